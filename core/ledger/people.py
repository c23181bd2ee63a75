"""Whether two bylines name the same person."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from core.identities import SUFFIXES
from core.ledger.spelling import folded, letters
from core.manuscript import Author

Likeness = Literal["ORCID", "name and affiliation", "name"]
ET_AL = "et al."  # stands last in a list of authors that was cut short

COLLECTIVE = re.compile(
    r"\b(?:consorti\w+|group|team|network|collaborat\w+|investigators|committee|initiative|study|project|et al)\b",
    re.IGNORECASE,
)
INITIALS = re.compile(r"(?:[^\W\d_a-z][.-]{0,2}){1,3}")
# An affiliation names several units. The first of these kinds that it has says where it is.
INSTITUTIONS = (
    re.compile(r"univers|hospital|h[oô]pital|klinik|\bclinic\b|institute of technology|polytechn", re.IGNORECASE),
    re.compile(r"college|institu|istitut|school|academy|\b(?:inc|ltd|llc|gmbh)\b", re.IGNORECASE),
    re.compile(r"cent(?:er|re|ro)\b|laborator|foundation|ministry|agency|council", re.IGNORECASE),
)
SUBUNIT = re.compile(r"\W*(?:dep(?:artment|t)|division|faculty|unit|section|program)", re.IGNORECASE)
UNTELLING = re.compile(
    r"univers\w*|hospitals?|college|institut\w*|school|cent(?:er|re|ro)|medic\w+|health|public|sciences?|research|"
    r"graduate|national|general|clinical|affiliated|first|second|faculty|inc|ltd|llc|gmbh|the|of|for|and|at|de|di|\w"
)
# So many researchers bear these that an initial says next to nothing.
COMMON_SURNAMES = frozenset(
    """ahmed ali anderson brown chang chen cheng cho choi das davis deng ding dong fernandez feng gao garcia gonzalez
    guo gupta han he hu huang ito jiang johnson jones jung kang khan kim kumar lee li liang lim lin liu lopez lu luo ma
    martin martinez miller muller nguyen park patel peng rodriguez santos sato sharma shi silva singh smith song sun
    suzuki takahashi tan tanaka tang taylor tran wang watanabe wei williams wilson wong wu xie xu yang yu yuan zhang
    zhao zheng zhou zhu""".split()  # noqa: SIM905
)


class Person(NamedTuple):
    name: str
    family: str
    given: str  # the first given name, or its initial
    middle: str  # the initial of the second
    orcid: str | None
    places: frozenset[frozenset[str]]


@lru_cache(maxsize=50_000)
def person(author: Author) -> Person | None:
    """From "Ada B. Quill", "Quill, Ada B." or "Quill AB". None for a consortium."""
    if COLLECTIVE.search(author.name):
        return None
    parts = [part.split() for part in author.name.split(",") if letters(part) and letters(part) not in SUFFIXES]
    if not parts:
        return None
    words = parts[1] + parts[0] if len(parts) > 1 else parts[0]
    while len(words) > 2 and letters(words[-1]) in SUFFIXES:
        words = words[:-1]
    mixed_case = not author.name.isupper()
    if len(parts) == 1 and not INITIALS.fullmatch(words[0]):
        while len(words) > 1 and _is_initials(words[-1], mixed_case):
            words = [words[-1], *words[:-1]]
    given = [
        name for word in words[:-1] for name in (letters(word) if _is_initials(word, mixed_case) else [letters(word)])
    ]
    first, second = [*filter(None, given), "", ""][:2]
    places = frozenset(place for line in author.affiliations for place in institutions(line))
    return Person(author.name, letters(words[-1]), first, second[:1], author.orcid, places)


def _is_initials(word: str, mixed_case: bool) -> bool:
    return bool(INITIALS.fullmatch(word)) and (mixed_case or "." in word or len(word) == 1)


@lru_cache(maxsize=50_000)
def institutions(affiliation: str) -> frozenset[frozenset[str]]:
    """The telling words of each institution: "University of Tarn Medical School" is {"tarn"}."""
    units = [unit for unit in re.split(r"[,;()\d]", re.sub(r"\S+@\S+", "", affiliation[:1000])) if unit.strip()]
    kinds = [[unit for unit in units if kind.search(unit)] for kind in INSTITUTIONS]
    for named in (*kinds, [unit for unit in units if not SUBUNIT.match(unit)][:1]):
        words = (re.findall(r"[^\W\d_]+", folded(unit)) for unit in named)
        telling = (frozenset(word for word in unit if not UNTELLING.fullmatch(word)) for unit in words)
        if found := frozenset(filter(None, telling)):
            return found
    return frozenset()


def names_institution(line: str) -> bool:
    return any(kind.search(line) for kind in INSTITUTIONS)


def likeness(one: Person, other: Person) -> Likeness | None:
    """How the two are known to be one person. "name" alone proves nothing."""
    if one.orcid and other.orcid:
        return "ORCID" if one.orcid == other.orcid else None
    if one.family != other.family or not one.given or one.given[0] != other.given[:1]:
        return None
    spelt_out = len(one.given) > 1 and len(other.given) > 1
    if (spelt_out and one.given != other.given) or (one.middle and other.middle and one.middle != other.middle):
        return None
    if one.family in COMMON_SURNAMES:
        same_place = spelt_out and bool(one.places & other.places)
    else:  # a PDF may run the department and the university together
        same_place = any(mine <= theirs or theirs <= mine for mine in one.places for theirs in other.places)
    return "name and affiliation" if same_place else "name"
