"""A source votes once on a claim, whatever its versions: a preprint and its journal article are one work."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from core.ledger.dossier import Appraisal, Link
from core.ledger.people import person
from core.ledger.sources import Study
from core.ledger.spelling import letters
from core.ledger.terms import DESIGN_WEIGHT, QUALITY_FACTOR
from core.opinions import Stance

TELLING_TITLE = 30  # letters


def works_of(sources: Sequence[Study], links: Sequence[Link]) -> dict[str, tuple[Study, ...]]:
    """For each source's key, all versions of its work; a journal's comes first."""
    by_key = {source.key: source for source in sources}
    apart = {frozenset((link.first, link.second)) for link in links if link.kind == "apart"}
    twins: dict[str, list[Study]] = defaultdict(list)
    for key in sorted(by_key):
        if mark := _mark(by_key[key]):
            twins[mark].append(by_key[key])
    pairs = [(link.first, link.second) for link in links if link.kind == "same-work"]
    for alike in twins.values():
        pairs += [(a.key, b.key) for a, b in pairwise(alike) if frozenset((a.key, b.key)) not in apart]
    works: dict[str, tuple[Study, ...]] = {key: (source,) for key, source in by_key.items()}
    for first, second in pairs:
        if first in works and second in works and works[first] is not works[second]:
            joined = tuple(sorted(works[first] + works[second], key=lambda source: (source.is_preprint, source.key)))
            works.update(dict.fromkeys((source.key for source in joined), joined))
    return works


def _mark(source: Study) -> str | None:
    title = letters(source.facts.title or "")
    first = person(source.facts.authors[0]) if source.facts.authors else None
    return f"{first.family} {title}" if first and len(title) >= TELLING_TITLE else None


def one_vote(appraisals: Sequence[Appraisal], versions: Sequence[Study]) -> tuple[Appraisal, Stance]:
    """A person's appraisal outranks a model's, a journal's version its preprint, and the later the earlier.

    Equals are several findings of one paper on one claim: where they differ in stance, the paper is mixed.
    """
    published = {source.key for source in versions if not source.is_preprint}
    ranks = [(each.made_by == "person", each.source in published, each.at) for each in appraisals]
    equals = [each for each, rank in zip(appraisals, ranks, strict=True) if rank == max(ranks)]
    chosen = min(equals, key=lambda each: (-DESIGN_WEIGHT[each.design], QUALITY_FACTOR[each.quality], _order(each)))
    return chosen, chosen.bearing if len({each.bearing for each in equals}) == 1 else "mixed"


def _order(appraisal: Appraisal) -> tuple[str, int, int, str]:
    return appraisal.source, appraisal.claim_number or 0, appraisal.wording or 0, appraisal.stance
