"""Exclusions and overlaps. A new ruling replaces the old one."""

from sqlalchemy import delete, insert, select
from sqlalchemy.orm import Session, aliased

from core.ledger.dossier import Exclusion, Overlap
from store.database import upsert
from store.tables.ledger import ExclusionRow, OverlapRow, SourceRow, WordingRow


def put_exclusion(session: Session, wording: WordingRow, source_id: int, exclusion: Exclusion) -> None:
    drop_exclusion(session, wording.claim_id, source_id)
    values = exclusion.model_dump(exclude={"source"})
    session.execute(insert(ExclusionRow).values(wording_id=wording.id, source_id=source_id, **values))


def drop_exclusion(session: Session, claim_id: int, source_id: int) -> bool:
    on_claim = ExclusionRow.wording_id.in_(select(WordingRow.id).filter_by(claim_id=claim_id))
    dropped = delete(ExclusionRow).filter_by(source_id=source_id).where(on_claim).returning(ExclusionRow.source_id)
    return bool(session.scalars(dropped).all())


def put_overlap(session: Session, review_id: int, study_id: int, overlap: Overlap) -> None:
    values = overlap.model_dump(exclude={"review", "study"})
    row = upsert(session, OverlapRow).values(review_id=review_id, study_id=study_id, **values)
    session.execute(row.on_conflict_do_update(index_elements=["review_id", "study_id"], set_=values))


def confirmed_overlaps(session: Session) -> dict[str, set[str]]:
    """The studies inside each review, by their keys."""
    review, study = aliased(SourceRow), aliased(SourceRow)
    pairs = select(review.key, study.key).where(
        OverlapRow.review_id == review.id, OverlapRow.study_id == study.id, OverlapRow.status == "confirmed"
    )
    inside: dict[str, set[str]] = {}
    for outer, inner in session.execute(pairs):
        inside.setdefault(outer, set()).add(inner)
    return inside
