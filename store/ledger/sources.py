"""The ledger's sources."""

from collections.abc import Collection, Iterable

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from core.errors import NotFoundError
from core.ledger.dossier import IncludedStudy
from core.ledger.sources import PAPER, Facts, Study, doi_of, identify
from core.ledger.spelling import tidy
from store import assessments
from store.batches import batches
from store.retractions import retracted_among
from store.tables.ledger import AppraisalRow, ExclusionRow, LinkRow, SourceRow, WordingRow

SHORTEST_ID = 8  # a shorter name, such as "2019", is not taken for the start of an assessment's id


def as_study(row: SourceRow) -> Study:
    facts = Facts.model_validate((row.read or {}) | (row.entered or {}))
    return Study(
        key=row.key,
        name=row.name,
        facts=facts,
        retracted=row.in_retraction_index or facts.retracted,
        paper_id=row.paper_id,
        added_at=row.added_at,
        overlap_checked_at=row.overlap_checked_at,
    )


def included_in(row: SourceRow) -> tuple[IncludedStudy, ...]:
    return tuple(map(IncludedStudy.model_validate, row.included or ()))


def put_included(row: SourceRow, studies: Iterable[IncludedStudy]) -> None:
    """Another list has to be checked again. An empty one leaves the last as it is."""
    listed = [study.model_dump(mode="json", exclude_defaults=True) for study in studies]
    if listed and listed != row.included:
        row.included, row.overlap_checked_at, row.overlap_checked_by = listed, None, None


def is_review(session: Session, row: SourceRow) -> bool:
    pooled = select(AppraisalRow.id).filter_by(source_id=row.id, design="meta_analysis").limit(1)
    return bool(as_study(row).review_sign or session.scalar(pooled))


def of_paper(session: Session, paper_id: str) -> SourceRow | None:
    return session.scalar(select(SourceRow).filter_by(paper_id=paper_id).execution_options(populate_existing=True))


def by_key(session: Session, keys: Iterable[str]) -> dict[str, SourceRow]:
    query = select(SourceRow).execution_options(populate_existing=True)
    return {row.key: row for batch in batches(keys) for row in session.scalars(query.where(SourceRow.key.in_(batch)))}


def look_up(session: Session, name: str) -> SourceRow | None:
    """By any way of writing its identifier, or by the id of one of its assessments."""
    key, _ = identify(tidy(name))
    if row := by_key(session, [key]).get(key):
        return row
    if key.startswith(PAPER):
        return of_paper(session, key.removeprefix(PAPER))
    if len(key) < SHORTEST_ID:
        return None
    try:
        return of_paper(session, assessments.find(session, key).paper_id)
    except NotFoundError:
        return None


def find(session: Session, name: str) -> SourceRow:
    if row := look_up(session, name):
        return row
    raise NotFoundError(f"The ledger has no source {name!r}. `preprint claims show` gives their names.")


def ensure(session: Session, names: dict[str, str], now: float) -> dict[str, SourceRow]:
    """The row of each key, made with its name if it is new."""
    rows = by_key(session, names)
    new = [key for key in names if key not in rows]
    retracted = retracted_among(session, [key for key in new if doi_of(key)])
    made = {
        key: SourceRow(key=key, name=doi_of(key) or names[key], added_at=now, in_retraction_index=key in retracted)
        for key in new
    }
    session.add_all(made.values())
    return rows | made


def other_versions(session: Session, source_ids: Collection[int]) -> set[int]:
    """The sources that people have linked to these as one work, however indirectly."""
    found, fresh = set(source_ids), set(source_ids)
    while fresh:
        linked: set[int] = set()
        for batch in batches(fresh):
            touching = or_(LinkRow.first_id.in_(batch), LinkRow.second_id.in_(batch))
            query = select(LinkRow.first_id, LinkRow.second_id).where(LinkRow.kind == "same-work", touching)
            linked.update(each for pair in session.execute(query) for each in pair)
        fresh = linked - found
        found |= fresh
    return found - set(source_ids)


def claims_of(session: Session, source_ids: Collection[int]) -> set[int]:
    """The claims that list any version of these sources."""
    claims: set[int] = set()
    for batch in batches({*source_ids, *other_versions(session, source_ids)}):
        listed = [
            select(WordingRow.claim_id).join(table).where(table.source_id.in_(batch))
            for table in (AppraisalRow, ExclusionRow)
        ]
        claims.update(session.scalars(listed[0].union(listed[1])))
    return claims
