"""Which of a claim's sources a review's own list of included studies names."""

from collections.abc import Mapping, Sequence

from core.ledger.dossier import IncludedStudy, Overlap
from core.ledger.people import person
from core.ledger.sources import Study, identify
from core.ledger.spelling import letters
from core.ledger.works import TELLING_TITLE
from core.manuscript import Author

WAYS = ("DOI", "trial number", "title", "first author and year")  # the surest first


class IncludedList:
    def __init__(self, review: str, entries: Sequence[IncludedStudy]) -> None:
        self._review = review
        self._entries = [
            (entry, identify(entry.doi)[0] if entry.doi else None, letters(entry.reference or ""), _family(entry))
            for entry in entries
        ]

    def naming(self, study: Study) -> Overlap | None:
        """A proposal, which counts for nothing until a person confirms it."""
        facts = study.facts
        title, trials = letters(facts.title or ""), set(map(letters, facts.trials))
        title = title if len(title) >= TELLING_TITLE else ""
        first = person(facts.authors[0]) if facts.authors else None
        found = []
        for entry, doi, reference, family in self._entries:
            # Its own reference shows the entry to be another paper of the same author and year.
            another = (doi and study.doi and not study.is_preprint) or (title and reference)
            signs = (
                doi == study.key,
                not trials.isdisjoint(map(letters, entry.trials)),
                bool(title) and title in reference,
                bool(first and facts.year and not another and (family, entry.year) == (first.family, facts.year)),
            )
            if any(signs):
                found.append((signs.index(True), entry.quote.start, entry.quote.text))
        if not found:
            return None
        way, _, quote = min(found)
        return Overlap(review=self._review, study=study.key, status="proposed", quote=quote, matched_by=WAYS[way])


def _family(entry: IncludedStudy) -> str | None:
    first = person(Author(name=entry.first_author)) if entry.first_author else None
    return first.family if first else None


def could_include(review: Study, study: Study) -> bool:
    """Nothing on record rules it out: the study is no later, and nobody has been through the list since it came."""
    later = study.facts.year and review.facts.year and study.facts.year > review.facts.year
    return not later and (review.overlap_checked_at is None or review.overlap_checked_at < study.added_at)


def closes_circle(inside: Mapping[str, set[str]], review: str, study: str) -> bool:
    """Whether the study already includes the review, directly or through others. `inside` goes by review."""
    reached = {study}
    while more := {inner for outer in reached for inner in inside.get(outer, ())} - reached:
        reached |= more
    return review in reached
