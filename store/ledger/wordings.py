"""Filing statements under claims."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from sqlalchemy import select
from sqlalchemy.orm import InstrumentedAttribute, Session

from core.errors import NotFoundError
from core.ledger.spelling import folded
from core.ledger.statements import Statement, meaning
from store.batches import batches
from store.tables.ledger import AppraisalRow, ClaimRow, WordingRow

Row = TypeVar("Row")
LARGEST_ID = 2**31 - 1


def as_statement(row: ClaimRow | WordingRow) -> Statement:
    return Statement(subject=row.subject, predicate=row.predicate, object=row.object)


def numbered(session: Session, table: type[Row], number: int) -> Row | None:
    """A typed number may be too large for the database."""
    return session.get(table, number, populate_existing=True) if 0 < number <= LARGEST_ID else None


def live_claims(session: Session) -> Sequence[int]:
    return session.scalars(select(ClaimRow.id).filter_by(merged_into=None)).all()


def find_claim(session: Session, claim_id: int) -> ClaimRow:
    """The claim, or the one that it was merged into."""
    row = numbered(session, ClaimRow, claim_id)
    if row is None:
        raise NotFoundError(f"There is no claim {claim_id}. `preprint claims list` shows their numbers.")
    return find_claim(session, row.merged_into) if row.merged_into else row


def of_claim(session: Session, claim_id: int) -> list[WordingRow]:
    return list(session.scalars(select(WordingRow).filter_by(claim_id=claim_id).order_by(WordingRow.id)))


def wording_for(session: Session, claim: ClaimRow, source_id: int | None) -> WordingRow:
    """The source's own words for the claim, so that what hangs on them follows a split; or else the claim's."""
    own = select(WordingRow).filter_by(claim_id=claim.id).join(AppraisalRow).filter_by(source_id=source_id)
    return (
        session.scalar(own.order_by(WordingRow.id).limit(1))
        or session.scalars(select(WordingRow).filter_by(spelling=claim.spelling)).one()
    )


def file_statements(
    session: Session, statements: Iterable[Statement], paper_id: str | None = None
) -> dict[Statement, WordingRow]:
    """New words join the claim of the oldest wording with their meaning, or else begin a claim."""
    spellings = {statement: statement.spelling for statement in dict.fromkeys(statements)}
    rows = _oldest(session, WordingRow.spelling, set(spellings.values()))
    new: dict[str, WordingRow] = {}
    for statement, spelling in spellings.items():
        if spelling not in rows and spelling not in new:
            new[spelling] = _wording(statement, paper_id)
    models = _oldest(session, WordingRow.meaning, {row.meaning for row in new.values()})
    founders = [row for row in new.values() if models.setdefault(row.meaning, row) is row]
    claims = [ClaimRow(spelling=row.spelling, **as_statement(row).model_dump()) for row in founders]
    session.add_all(claims)
    session.flush()
    for row, claim in zip(founders, claims, strict=True):
        row.claim_id = claim.id
    for row in new.values():
        model = models[row.meaning]
        row.claim_id, row.opposite = model.claim_id, model.opposite != (model.sign != row.sign)
    session.add_all(new.values())
    session.flush()
    rows |= new
    return {statement: rows[spelling] for statement, spelling in spellings.items()}


def _wording(statement: Statement, paper_id: str | None) -> WordingRow:
    sense = meaning(statement)
    return WordingRow(
        **statement.model_dump(),
        spelling=statement.spelling,
        opposite=False,
        meaning=sense.key,
        sign=sense.sign,
        handles=f" {' '.join(sense.handles)} ",
        searchable=" ".join([folded(statement.text), *sense.subject, *sense.object]),
        paper_id=paper_id,
    )


def _oldest(session: Session, column: InstrumentedAttribute[str], values: set[str]) -> dict[str, WordingRow]:
    query = select(column, WordingRow).order_by(WordingRow.id.desc()).execution_options(populate_existing=True)
    return {value: row for batch in batches(values) for value, row in session.execute(query.where(column.in_(batch)))}
