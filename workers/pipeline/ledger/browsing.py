"""Reading the ledger: a page of claims, one claim in full, or the whole graph."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from sqlalchemy import exists, or_, select
from sqlalchemy.orm import Session

from core.ledger.challenges import Challenge
from core.ledger.dates import Dates
from core.ledger.evaluation import Evaluation, evaluate
from core.ledger.flags import FlagKind
from core.ledger.nouns import noun
from core.ledger.scoring import Tally
from core.ledger.spelling import folded, tidy
from core.ledger.statements import Statement
from core.ledger.terms import State
from core.records import Record
from store.ledger.dossiers import dossiers
from store.ledger.wordings import as_statement, find_claim, live_claims
from store.tables.ledger import ClaimRow, HistoryRow, SourceRow, WordingRow
from workers.pipeline.ledger.challenges import list_challenges
from workers.pipeline.ledger.matches import Match, matches_of
from workers.pipeline.ledger.refiling import Refiling, refilings_of

MOST_WORDS = 20


class ClaimSummary(Record):
    id: int
    statement: Statement
    tally: Tally
    flags: tuple[FlagKind, ...]
    sources: int  # counted or not
    dates: Dates


class Wording(Record):
    id: int
    statement: Statement
    opposite: bool


class ClaimNode(Record):
    id: int
    statement: Statement
    dates: Dates
    wordings: tuple[Wording, ...]
    evaluation: Evaluation


class HistoryPoint(Record):
    at: float
    cause: str
    source: str | None
    state: State
    score: float | None
    counted: int
    groups: int


class ClaimDetails(ClaimNode):
    history: tuple[HistoryPoint, ...]
    challenges: tuple[Challenge, ...]
    matches: tuple[Match, ...]
    refilings: tuple[Refiling, ...]


def list_claims(
    session: Session,
    words: str = "",
    *,
    state: State | None = None,
    flag: FlagKind | None = None,
    after: int = 0,
    limit: int = 50,
) -> tuple[ClaimSummary, ...]:
    """By number; `after` is the last one on the page before. Any one wording must hold all the words."""
    query = select(ClaimRow).filter_by(merged_into=None).where(ClaimRow.id > after)
    if state:
        query = query.where(ClaimRow.state == state)
    if flag:
        query = query.where(ClaimRow.flags.contains(flag, autoescape=True))
    if wanted := folded(tidy(words)).split()[:MOST_WORDS]:
        spellings = ({word, " ".join(noun(word))} for word in wanted)
        holds = (or_(*(WordingRow.searchable.contains(each, autoescape=True) for each in ways)) for ways in spellings)
        query = query.where(exists().where(WordingRow.claim_id == ClaimRow.id, *holds))
    return tuple(
        ClaimSummary(
            id=row.id,
            statement=as_statement(row),
            tally=Tally.model_validate(row.tally or {}),
            flags=row.flags.split(),
            sources=row.sources,
            dates=_dates(row),
        )
        for row in session.scalars(query.order_by(ClaimRow.id).limit(limit))
    )


def claim_details(session: Session, claim_id: int) -> ClaimDetails:
    """The number of a merged claim gives the claim that it joined."""
    (node,) = claim_graph(session, [claim_id])
    points = select(HistoryRow, SourceRow.name).outerjoin(SourceRow).where(HistoryRow.claim_id == node.id)
    return ClaimDetails(
        **dict(node),
        history=tuple(
            HistoryPoint.model_validate(vars(row) | {"source": name})
            for row, name in session.execute(points.order_by(HistoryRow.id))
        ),
        challenges=list_challenges(session, None, claim_id=node.id),
        matches=matches_of(session, node.id),
        refilings=refilings_of(session, node.id),
    )


def claim_graph(session: Session, claim_ids: Iterable[int] | None = None) -> Iterator[ClaimNode]:
    """These claims or all, by number, evaluated afresh. Use it up before the session closes."""
    ids = live_claims(session) if claim_ids is None else {find_claim(session, each).id for each in claim_ids}
    return _nodes(session, ids)


def _nodes(session: Session, ids: Iterable[int]) -> Iterator[ClaimNode]:
    for loaded in dossiers(session, ids):
        wordings: dict[int, list[Wording]] = defaultdict(list)
        for each in session.scalars(select(WordingRow).where(WordingRow.claim_id.in_(loaded)).order_by(WordingRow.id)):
            wordings[each.claim_id].append(Wording(id=each.id, statement=as_statement(each), opposite=each.opposite))
        for row in session.scalars(select(ClaimRow).where(ClaimRow.id.in_(loaded)).order_by(ClaimRow.id)).all():
            yield ClaimNode(
                id=row.id,
                statement=as_statement(row),
                dates=_dates(row),
                wordings=tuple(wordings[row.id]),
                evaluation=evaluate(loaded[row.id]),
            )


def _dates(row: ClaimRow) -> Dates:
    return Dates(last_reviewed=row.reviewed_on, reviewed_by=row.reviewed_by, last_recomputed=row.recomputed_at)
