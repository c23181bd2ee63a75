"""Read names from a byline, and tie each to its affiliations and ORCID."""

import re
from dataclasses import dataclass, field

from core.identities import ORCID
from core.manuscript import Author
from ingest.assembly.front_lines import AUTHORS_LABEL, INSTITUTION, is_contact, looks_like_affiliation

_DEGREE = (
    r"(?:Ph\.? ?D|M\.?D|[MB]\.?Sc?|M\.?P\.?H|[MB]\.?A|D\.?Phil|MPhil|MBBS|MB ?ChB|MB ?BCh|Dr\.?PH|Sc\.?D|DSc|Pharm\.?D|"
    r"DVM|DDS|DO|RN|RD|MBA|MHSc?|MSPH|MSCE|MMed|MMSc|[MB]Eng|PsyD|[FM]RC[A-Z]\w{0,3}|FAC[A-Z]|FMedSci|Prof|Dr|Jr|Sr|"
    r"III?)"
)
_DEGREES = re.compile(rf"(?<![\w.]){_DEGREE}\b\.?(?! ?[A-Z][a-z]+(?:[,\[]|$))|^(?:Dr|Prof)\.? ")
_SYMBOLS = "*∗†‡§¶#^✉☯⋆∥@$+"
_MARKS = re.compile(rf"((?:,? ?(?:\[[^\]]{{1,30}}\]|\d{{1,2}}(?!\d)|\(\d[\d, ]*\)|[{re.escape(_SYMBOLS)}]))+)")
_SEPARATOR = re.compile(r"[,;&·•|\t]|\band\b|\bAND\b")
_PARTICLES = frozenset("van von de der den del della da das do dos di du la le ten ter el al bin e y of".split())  # noqa: SIM905
_NOT_NAMES = frozenset(
    "the in for with on from by to an is are using article research original paper review open access abstract "  # noqa: SIM905
    "journal running title keywords author authors corresponding correspondence study analysis format manuscript "
    "preprint draft version short report note january february july september october november december professor "
    "street road avenue usa uk united page words figures tables supplementary information data email".split()
)
_GROUP = re.compile(r"\b(?:consortium|group|team|collaborat\w+|investigators|network|initiative)\b", re.IGNORECASE)
_HALF_A_NAME = re.compile(r"(?:[,;&\]]|\band) [A-Z][a-z]+(?: [A-Z]\.?){1,2}$|[,;&\]] (?:[A-Z]\. ?){1,2}$")
_FIELD = re.compile(r"(?:ology|ics|istry)\b|\b(?:Sciences?|Medicine|Health|Research|Engineering|Diseases?|and|of)\b")
_ON_BEHALF = re.compile(r"\b(?:on behalf of|for the)\b.*", re.IGNORECASE)
_BRACKETED_KEY = re.compile(r"\[(\w{1,2})[^\]\w]*\] ?")
_PLAIN_KEY = re.compile(
    r"(?:^|(?<=[\n;,.]) ?| (?=\d+\. |\(\d+\) ))\(?(\d{1,2})[.)]? ?(?=[^\W\d_a-z])|(?:^|(?<=\n))([a-z])[.)]? ?(?=[A-Z])"
)


@dataclass(slots=True)
class Named:
    name: str
    marks: list[str] = field(default_factory=list)
    orcid: str | None = None
    affiliations: list[str] = field(default_factory=list)


def looks_like_names(text: str) -> bool:
    people, others = _people(text[:600])
    return len(people) > 2 * others or (len(people) > others and any(person.marks for person in people))


def ends_within_a_name(byline: str) -> bool:
    """Whether a line of a byline was wrapped after a given name or an initial."""
    return _HALF_A_NAME.search(byline[-60:]) is not None and not _DEGREES.search(byline[-6:])


def signed_lines(lines: list[str]) -> list[Author]:
    """The authors of a title page that gives each a line: `Ada Quill, MD, Department of Zoology, ...`."""
    authors = []
    for line in lines:
        name, _, rest = line.partition(",")
        people, others = _people(name)
        place = _place(re.sub(rf"^(?:\W*{_DEGREE}\b)*\W*", "", rest))
        if len(people) == 1 and not others and INSTITUTION.search(place[:80]) and not _FIELD.search(name):
            orcid = ORCID.search(line)
            authors.append(Author(name=people[0].name, orcid=orcid[0] if orcid else None, affiliations=(place,)))
        elif not authors:
            break
    return authors


def _people(byline: str) -> tuple[list[Named], int]:
    """The people named, and how many other things stand among them."""
    people: list[Named] = []
    others = 0
    byline = re.sub(
        r"\S+@\w\S+|\(?(?:https?://)?orcid\S+|\(?" + ORCID.pattern + r"\)?", "", AUTHORS_LABEL.sub("", byline)
    )
    pieces = _MARKS.split(_ON_BEHALF.sub("", byline))
    for words, marks in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        for part in _SEPARATOR.split(words):
            name = " ".join(_DEGREES.sub("", re.sub(r"\([^)]*\)?|[^\w\s.'’-]", "", part).strip()).split()).strip(" .'’")
            if _is_name(name):
                people.append(Named(name))
            elif len(name) > 5 and not _GROUP.search(name):
                others += 1 + name.count(" ") // 4
        if people:
            people[-1].marks += _keys(marks)
    return people, others


def _keys(marks: str) -> list[str]:
    spread = re.sub(
        r"(\d+)[-–](\d+)", lambda run: " ".join(map(str, range(int(run[1]), min(int(run[2]), 99) + 1))), marks
    )
    return re.findall(rf"\d+|[a-z]|[{re.escape(_SYMBOLS)}]", spread)


def _is_name(name: str) -> bool:
    words = name.split()
    if not 2 <= len(words) <= 6 or INSTITUTION.search(name) or _GROUP.search(name) or len(words[-1]) > 25:
        return False
    capitals = [word for word in words if word not in _PARTICLES]
    is_capitalised = all(word[0].isupper() or re.match(r"(?:d|l|al|el)['’-][A-Z]", word) for word in capitals)
    return 2 <= len(capitals) <= 5 and is_capitalised and _NOT_NAMES.isdisjoint(name.lower().split())


def authors_of(lines: list[tuple[str, str]], linked: list[tuple[str, str]]) -> list[Author]:
    """`lines` has the kind and text of the front matter; `linked` has ORCIDs with the words before their links."""
    people: dict[str, Named] = {}
    waiting: list[Named] = []  # named since the last affiliation
    places = _keyed("\n".join(text for kind, text in lines if kind == "affiliations"))
    previous = ""
    for kind, text in _with_names_rejoined(lines):
        if kind == "authors":
            named = [people.setdefault(person.name, person) for person in _people(text)[0]]
            waiting = waiting + named if previous == "authors" else named
        elif looks_like_affiliation(text) and (place := _place(text)) and not is_contact(place):
            for person in waiting:
                person.affiliations += [] if person.affiliations else [place]
        previous = kind
    printed = [(found[0], text[: found.start()]) for _, text in lines for found in ORCID.finditer(text)]
    for orcid, before in [*printed, *linked]:
        if (owner := _last_named(before, list(people.values()))) and all(p.orcid != orcid for p in people.values()):
            owner.orcid = owner.orcid or orcid
    is_keyed = any(mark in places for person in people.values() for mark in person.marks)
    return [
        Author(
            name=person.name,
            orcid=person.orcid,
            affiliations=tuple(places[mark] for mark in person.marks if mark in places)
            if is_keyed
            else tuple(person.affiliations),
        )
        for person in people.values()
    ]


def _with_names_rejoined(lines: list[tuple[str, str]]) -> list[tuple[str, str]]:
    joined: list[tuple[str, str]] = []
    for kind, text in lines:
        is_rest = joined and kind == joined[-1][0] == "authors" and ends_within_a_name(joined[-1][1])
        joined.append((kind, f"{joined.pop()[1]} {text}" if is_rest else text))
    return joined


def _keyed(text: str) -> dict[str, str]:
    keys = [(key[1], key) for key in _BRACKETED_KEY.finditer(text)]
    if len(keys) < 2:
        keys, expected = keys[:1], {"1", "a"} if not keys else {"2", "b"}
        for key in _PLAIN_KEY.finditer(text):
            if (mark := key[1] or key[2]) in expected:
                keys.append((mark, key))
                expected = {str(int(mark) + 1) if mark.isdigit() else chr(ord(mark) + 1)}
        keys.sort(key=lambda pair: pair[1].start())
    ends = [key.start() for _, key in keys[1:]] + [len(text)]
    places: dict[str, str] = {}
    for (mark, key), end in zip(keys, ends, strict=False):
        first, *more = text[key.end() : end].split("\n")
        goes_on = more and more[0][:1].isalnum() and not is_contact(more[0]) and "," in first[-1:] + more[0]
        if place := _place(f"{first} {more[0]}" if goes_on else first):
            places.setdefault(mark, place)
    return places


def _place(text: str) -> str:
    cut = re.split(r"(?i)\W*(?:\b(?:e-?mails?|tel|phone|correspond\w+)\b|\b[\w.+-]+@|[*∗†‡])", text.lstrip("*∗†‡ "))[0]
    return re.sub(r"(?:[\s,;.]|\band$)+$", "", cut).strip()


def _last_named(text: str, people: list[Named]) -> Named | None:
    near = text[-250:].casefold()

    def place(person: Named) -> tuple[int, bool]:
        surname = person.name.split()[-1].casefold()
        at = max((found.end() for found in re.finditer(rf"\b{re.escape(surname)}(?![^\W\d])", near)), default=-1)
        return at, near[:at].endswith(person.name.casefold())

    nearest = max(people, key=place, default=None)
    return nearest if nearest and (place(nearest)[0] >= 0 or len(people) == 1) else None
