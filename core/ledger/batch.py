"""Entries that came together: what they say of each source, and which of them stands where two meet."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from core.errors import InputError
from core.ledger.dossier import Dossier, Overlap
from core.ledger.entries import Entry
from core.ledger.files import EntryFile, refuse
from core.ledger.overlap import closes_circle
from core.ledger.sources import Facts, Study
from core.ledger.spelling import caseless
from core.ledger.statements import meaning


def facts_by_source(entries: Sequence[Entry]) -> dict[str, Facts]:
    """Rows about one source add up. Those about one version must not disagree on what moves a score."""
    stated: dict[str, dict[str, Any]] = defaultdict(dict)
    first: dict[tuple[str, int, str], tuple[Entry, str]] = {}
    problems = []
    for entry in sorted(entries, key=lambda entry: entry.version):
        stated[entry.key] |= {name: getattr(entry.facts, name) for name in entry.facts.model_fields_set}
        for name in entry.facts.model_fields_set & {"group", "retracted"}:
            value = caseless(str(getattr(entry.facts, name)))
            earlier, its_value = first.setdefault((entry.key, entry.version, name), (entry, value))
            if value != its_value:
                problems.append(f"{entry.place}: {name} of {entry.name} differs from {earlier.place.lower()}.")
    refuse(problems)
    return {key: Facts(**facts) for key, facts in stated.items()}


def latest(entries: Sequence[Entry], claim_of: Callable[[Entry], tuple[Hashable, bool]]) -> list[Entry]:
    """One for each source on each claim. `claim_of` also says whether the entry's words run against the claim."""
    kept: dict[tuple[Hashable, str], Entry] = {}
    problems = []

    def vote(entry: Entry) -> object:
        each = entry.appraisal and entry.appraisal.but(opposite=claim_of(entry)[1])
        return each and (each.bearing, each.design, each.quality), entry.exclusion and entry.exclusion.reason

    for entry in sorted(entries, key=lambda entry: -entry.version):
        other = kept.setdefault((claim_of(entry)[0], entry.key), entry)
        if other is not entry and other.version == entry.version and vote(other) != vote(entry):
            problems.append(
                f"{entry.place}: {entry.name} votes once on a claim, and {other.place.lower()} appraises it "
                "differently. Remove one, or give each its version."
            )
    refuse(problems)
    return list(kept.values())


def overlaps_in(entries: Sequence[Entry], reviews: set[str], inside: dict[str, set[str]]) -> list[Overlap]:
    """`inside` holds the studies that each review is known to include, and gains those that are found."""
    found, problems = [], []
    for entry in entries:
        if (outer := entry.superseded_by) is None:
            continue
        if outer not in reviews:
            problems.append(f"{entry.place}: superseded_by names {outer}, which is not a source filed as a review.")
        elif closes_circle(inside, outer, entry.key):
            problems.append(f"{entry.place}: {entry.name} and {outer} cannot each include the other.")
        else:
            inside.setdefault(outer, set()).add(entry.key)
            by = entry.appraisal.by if entry.appraisal else ""
            found.append(Overlap(review=outer, study=entry.key, status="confirmed", quote=entry.included_quote, by=by))
    refuse(problems)
    return found


def one_dossier(file: EntryFile) -> Dossier:
    """A file that holds one claim, in the words of its first record."""
    meanings = {statement: meaning(statement) for statement in file.statements}
    if (count := len({each.key for each in meanings.values()})) != 1:
        raise InputError(f"It holds {count} claims, and one is scored at a time. `preprint claims import` takes many.")
    against = {statement: each.sign != meanings[file.statements[0]].sign for statement, each in meanings.items()}
    facts = facts_by_source(file.entries)
    entries = latest(file.entries, lambda entry: (None, against[entry.statement]))
    reviews = {each.key for each in entries if each.appraisal and each.appraisal.design == "meta_analysis"}
    return Dossier(
        sources=tuple(
            Study(key=each.key, name=each.name, facts=facts[each.key], retracted=facts[each.key].retracted)
            for each in entries
        ),
        appraisals=tuple(each.appraisal.but(opposite=against[each.statement]) for each in entries if each.appraisal),
        exclusions=tuple(each.exclusion for each in entries if each.exclusion),
        overlaps=tuple(overlaps_in(file.entries, reviews, {})),
    )
