"""What two sources share that makes them less than independent."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from core.ledger.people import COMMON_SURNAMES, ET_AL, Likeness, Person, likeness, person
from core.ledger.sources import Facts
from core.ledger.spelling import caseless, letters
from core.records import Record

# The strongest first. A namesake is shown, and never groups.
TieKind = Literal["ruling", "label", "trial", "senior author", "accession", "cohort", "authors", "namesake"]
TEAM_SIZE, TEAM_SHARE = 2, 1 / 3  # identified authors in common, and their share of the shorter byline
NAMES_SIZE, NAMES_SHARE = 3, 1 / 2  # the same, when only the names are known


class Tie(Record):
    kind: TieKind
    sources: tuple[str, ...]
    why: str


class Shared(NamedTuple):
    person: Person
    by: Likeness
    senior: int  # in how many of the two bylines
    leading: int  # first or senior


class Byline:
    def __init__(self, facts: Facts) -> None:
        self.people = [each for author in facts.authors if (each := person(author))]
        cut_short = bool(facts.authors) and facts.authors[-1].name == ET_AL
        self.senior = self.people[-1] if self.people and not cut_short else None
        self.by_handle: dict[str, list[Person]] = defaultdict(list)
        for each in self.people:
            for handle in filter(None, (each.orcid, f"{each.family} {each.given[:1]}")):
                self.by_handle[handle].append(each)

    def leads(self, who: Person) -> bool:
        return who is self.senior or who is self.people[0]


def ties_among(sources: Mapping[str, Sequence[Facts]]) -> list[Tie]:
    """Each source comes with the facts of all its versions."""
    return [*_shared_names(sources), *_shared_authors(sources)]


def _shared_names(sources: Mapping[str, Sequence[Facts]]) -> Iterator[Tie]:
    holders: dict[tuple[TieKind, str], dict[str, str]] = defaultdict(dict)
    for key in sorted(sources):
        for facts in sources[key]:
            if facts.group:
                holders["label", caseless(facts.group)][key] = f"same label: {facts.group}"
            named: dict[TieKind, tuple[str, ...]] = {
                "trial": facts.trials,
                "accession": facts.accessions,
                "cohort": facts.cohorts,
            }
            for kind, names in named.items():
                for name in names:
                    holders[kind, letters(name)][key] = f"same {kind}: {name}"
    for (kind, _), held in holders.items():
        if len(held) > 1:
            yield Tie(kind=kind, sources=tuple(held), why=next(iter(held.values())))


def _shared_authors(sources: Mapping[str, Sequence[Facts]]) -> Iterator[Tie]:
    bylines = {
        key: Byline(max(sources[key], key=lambda facts: (facts.groupable, len(facts.authors))))
        for key in sorted(sources)
    }
    holders: dict[str, list[str]] = defaultdict(list)
    for key, byline in bylines.items():
        for handle in byline.by_handle:
            holders[handle].append(key)
    handles: dict[tuple[str, str], list[str]] = defaultdict(list)
    for handle, keys in holders.items():
        for pair in combinations(keys, 2):
            handles[pair].append(handle)
    for pair, common in handles.items():
        if found := _author_tie(bylines[pair[0]], bylines[pair[1]], common):
            yield Tie(kind=found[0], sources=pair, why=found[1])


def _author_tie(one: Byline, other: Byline, handles: list[str]) -> tuple[TieKind, str] | None:
    """One co-author in the middle of a byline is never enough."""
    shared = _in_common(one, other, handles)
    known = [each for each in shared if each.by != "name"]
    telling = [each for each in shared if each.by != "name" or each.person.family not in COMMON_SURNAMES]
    senior = next((each for each in shared if each.senior == 2), None)
    shorter = min(len(one.people), len(other.people))
    if senior and senior in known:
        return "senior author", f"same senior author: {senior.person.name}, by {senior.by}"
    if senior and (others := [each for each in telling if each is not senior]):
        return "senior author", f"same senior author: {senior.person.name}, by name and with {_names(others)}"
    if leader := next((each for each in known if each.leading == 2), None):
        return "authors", f"first or senior author of both: {leader.person.name}, by {leader.by}"
    if len(known) >= max(TEAM_SIZE, TEAM_SHARE * shorter) or len(telling) >= max(NAMES_SIZE, NAMES_SHARE * shorter):
        return "authors", f"{len(telling)} of {shorter} authors in common: {_names(telling)}"
    if senior and senior in telling:
        return "namesake", f"the senior authors share a name, {senior.person.name}, but no ORCID or affiliation"
    return None


def _in_common(one: Byline, other: Byline, handles: list[str]) -> list[Shared]:
    found: dict[Person, Shared] = {}
    taken: set[Person] = set()
    for handle in sorted(handles):  # ORCIDs sort first
        for mine in reversed(one.by_handle[handle]):
            for theirs in reversed(other.by_handle[handle]):
                if mine not in found and theirs not in taken and (by := likeness(mine, theirs)):
                    senior = (mine is one.senior) + (theirs is other.senior)
                    found[mine] = Shared(mine, by, senior, one.leads(mine) + other.leads(theirs))
                    taken.add(theirs)
    return list(found.values())


def _names(shared: Sequence[Shared], most: int = 4) -> str:
    return ", ".join(each.person.name for each in shared[:most]) + (" and others" if len(shared) > most else "")
