"""Reviews and the studies inside them. A review's own list proposes; only a person's word counts."""

import time
from collections.abc import Sequence

from sqlalchemy.orm import Session

from checks.included_studies import included_studies
from core.errors import InputError
from core.ledger.dossier import Overlap
from core.ledger.entries import signer, text
from core.ledger.evaluation import evaluate
from core.ledger.overlap import IncludedList, closes_circle
from core.manuscript import Manuscript
from store.ledger import rulings, sources
from store.ledger.dossiers import dossiers
from store.ledger.lock import lock_ledger
from store.tables.ledger import SourceRow
from workers.pipeline.ledger.recompute import Movement, recompute


def read_list(session: Session, review: str, manuscript: Manuscript) -> int:
    """Takes the included studies from the review's own text, and gives their number."""
    listed = included_studies(manuscript)
    if not listed:
        raise InputError("No table or list of included studies was found in it. Name each study with --quote.")
    lock_ledger(session)
    row = _review(session, review)
    sources.put_included(row, listed)
    recompute(session, sources.claims_of(session, [row.id]), "included studies read", row.id)
    return len(listed)


def proposed_overlaps(session: Session, review: str) -> tuple[Overlap, ...]:
    """The counted studies on the review's claims that its list names, and that nobody has ruled on."""
    row = _review(session, review)
    found: dict[str, Overlap] = {}
    for loaded in dossiers(session, sources.claims_of(session, [row.id])):
        for dossier in loaded.values():
            found |= {each.study: each for each in evaluate(dossier).proposed if each.review == row.key}
    return tuple(found[study] for study in sorted(found))


def confirm_overlaps(
    session: Session, review: str, studies: Sequence[str], *, by: str, quote: str = ""
) -> tuple[Movement, ...]:
    """`quote` is needed for a study that the stored list does not name."""
    lock_ledger(session)
    row, quote = _review(session, review), text("quote", quote)
    listed = IncludedList(row.key, sources.included_in(row))
    inside = rulings.confirmed_overlaps(session)
    ruled = {}
    for study in (sources.find(session, name) for name in studies):
        if closes_circle(inside, row.key, study.key):
            raise InputError(f"{row.name} cannot include {study.name}, which is that review or includes it.")
        named = Overlap(review=row.key, study=study.key, status="proposed", quote=quote) if quote else None
        if (named := named or listed.naming(sources.as_study(study))) is None:
            raise InputError(
                f"No list of the studies included in {row.name} names {study.name}; a citation is not enough. "
                "Give the list's words with --quote, or the review's text with --read."
            )
        ruled[study.id] = named.but(status="confirmed", by=signer(by))
    return _record(session, row, ruled, "overlap confirmed")


def reject_overlaps(session: Session, review: str, studies: Sequence[str], *, by: str) -> tuple[Movement, ...]:
    """The review does not include these. It also takes back a confirmation."""
    lock_ledger(session)
    row = _review(session, review)
    ruled = {
        study.id: Overlap(review=row.key, study=study.key, status="rejected", by=signer(by))
        for study in (sources.find(session, name) for name in studies)
    }
    return _record(session, row, ruled, "overlap rejected")


def mark_checked(session: Session, review: str, *, by: str) -> None:
    """A person went through the review's list: it includes none of today's other sources."""
    lock_ledger(session)
    row = _review(session, review)
    if waiting := proposed_overlaps(session, review):
        raise InputError(f"Confirm or reject what its list names first: {', '.join(each.study for each in waiting)}.")
    row.overlap_checked_at, row.overlap_checked_by = time.time(), signer(by)


def _record(session: Session, review: SourceRow, ruled: dict[int, Overlap], cause: str) -> tuple[Movement, ...]:
    for study_id, overlap in ruled.items():
        rulings.put_overlap(session, review.id, study_id, overlap)
    return recompute(session, sources.claims_of(session, ruled), cause, review.id)


def _review(session: Session, name: str) -> SourceRow:
    row = sources.find(session, name)
    if not sources.is_review(session, row):
        raise InputError(f"{row.name} is not filed as a review. Add it with the design meta_analysis.")
    return row
