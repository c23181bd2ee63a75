"""Lists of authors as people type them, and as an export writes them: `Ada Quill (ORCID) [affiliation]; ...`."""

import re
from collections.abc import Sequence

from core.errors import InputError
from core.identities import ORCID
from core.ledger.people import ET_AL, INITIALS
from core.ledger.spelling import tidy
from core.manuscript import Author

AFFILIATION = re.compile(r"\[([^\[\]]*)\]")
ORCID_NOTE = re.compile(rf"\(?(?:https?://orcid\.org/)?{ORCID.pattern}\)?", re.IGNORECASE)
CUT_SHORT = re.compile(r"[,; ]*\b(?:et\.? al\.?|and others)\s*$", re.IGNORECASE)
OUTSIDE_BRACKETS = r"(?![^\[\]]{0,1000}\])"
BETWEEN_AUTHORS = re.compile(rf"(?:;|,? (?:and|&) ){OUTSIDE_BRACKETS}")
COMMA = re.compile(f",{OUTSIDE_BRACKETS}")
LONGEST_BYLINE = 200_000


def read_authors(value: object, affiliations: tuple[str, ...] = ()) -> tuple[Author, ...]:
    """From text, or from a list of names or objects. `affiliations` go to those who have none of their own."""
    if value is None:
        return ()
    if isinstance(value, str) and len(value) <= LONGEST_BYLINE:
        value = _names(tidy(value))
    if not isinstance(value, list):
        raise InputError("authors must be names with semicolons between them, or a list.")
    authors = (_author(each) for each in value)
    return tuple(each if each.affiliations else each.but(affiliations=affiliations) for each in authors if each.name)


def write_authors(authors: Sequence[Author]) -> str:
    return "; ".join(
        author.name
        + (f" ({author.orcid})" if author.orcid else "")
        + "".join(f" [{line.replace('[', '(').replace(']', ')')}]" for line in author.affiliations)
        for author in authors
    )


def _names(byline: str) -> list[str]:
    byline, cut = CUT_SHORT.subn("", byline)
    has_semicolons = ";" in AFFILIATION.sub("", byline)
    names: list[str] = []
    for stretch in BETWEEN_AUTHORS.split(byline):
        pieces = [piece.strip() for piece in COMMA.split(stretch) if piece.strip()]
        if len(pieces) == 2 and (len(pieces[0].split()) == 1 or has_semicolons):
            names.append(stretch)  # "Quill, Ada"
            continue
        for piece in pieces:
            if names and all(map(INITIALS.fullmatch, piece.split())):
                names[-1] += f", {piece}"  # "Quill, A. B., Marsh, C."
            else:
                names.append(piece)
    return names + [ET_AL] * cut


def _author(value: object) -> Author:
    if isinstance(value, dict):
        given = value.get("affiliations") or value.get("affiliation") or []
        name, orcid = value.get("name"), str(value.get("orcid") or "")
        lines = given if isinstance(given, list) else [given]
    elif isinstance(value, str):
        name, orcid, lines = ORCID_NOTE.sub("", AFFILIATION.sub("", value)), value, AFFILIATION.findall(value)
    else:
        name, orcid, lines = None, "", []
    if not isinstance(name, str) or not all(isinstance(line, str) for line in lines):
        raise InputError("each of the authors needs a name, and affiliations must be text.")
    found = ORCID.search(orcid.upper())
    if isinstance(value, dict) and orcid and not found:
        raise InputError(f"{orcid[:60]!r} is not an ORCID iD.")
    name = ET_AL if CUT_SHORT.fullmatch(name) else tidy(name)[:300]
    return Author(name=name, orcid=found[0] if found else None, affiliations=tuple(map(tidy, lines)))
