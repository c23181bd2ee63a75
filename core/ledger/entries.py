"""An appraisal as a person enters it: in a file, a form or a command."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any, TypeVar, get_args

from core.errors import InputError
from core.ledger.bylines import read_authors
from core.ledger.dossier import Appraisal, Exclusion
from core.ledger.sources import Facts, identify
from core.ledger.spelling import tidy
from core.ledger.statements import LONGEST_PART, Statement
from core.ledger.terms import Design, Maker, Quality, Reason
from core.opinions import Stance
from core.records import Record
from core.sheets import heading_key

Choice = TypeVar("Choice")
# Each field's name, and then the other headings that mean it.
FIELDS: tuple[tuple[str, ...], ...] = (
    ("subject",),
    ("predicate",),
    ("object",),
    ("source", "source id", "doi"),
    ("stance",),
    ("design", "study design"),
    ("quality",),
    ("group", "research group", "lab"),
    ("retracted",),
    ("version",),
    ("title",),
    ("year", "publication year"),
    ("authors", "author"),
    ("affiliation", "affiliations"),
    ("trials", "trial", "registration", "trial number"),
    ("cohorts", "cohort"),
    ("accessions", "accession"),
    ("industry", "industry funded", "industry funding"),
    ("quote",),
    ("note", "notes"),
    ("made_by",),
    ("by", "appraiser"),
    ("excluded", "exclusion"),
    ("superseded_by",),
    ("included_quote",),
)
LONGEST_TEXT = 5000
NOTHING = frozenset({"", "na", "n/a", "#n/a", "-", "–", "—", "none", "null", "nan", "unknown", "?"})
YEARS = range(1600, 2200)


def _choices(terms: Any, **others: str) -> dict[str, Any]:
    known = {heading_key(term): term for term in get_args(terms)}
    return known | {
        heading_key(word): known[heading_key(term)] for term, words in others.items() for word in words.split(",")
    }


STANCES: dict[str, Stance] = _choices(Stance, supports="support", contradicts="contradict", tested_null="null")
DESIGNS: dict[str, Design] = _choices(
    Design,
    in_vitro="mechanism,mechanistic",
    observational="cohort,cohort study,case-control,cross-sectional",
    rct="n-of-1,randomised trial,randomized trial,randomised controlled trial,randomized controlled trial",
    meta_analysis="review,systematic review",
)
QUALITIES: dict[str, Quality] = _choices(Quality, moderate="medium")
REASONS: dict[str, Reason] = _choices(Reason)
MAKERS: dict[str, Maker] = _choices(Maker, person="human")
TRUTH = dict.fromkeys(("true", "yes", "y", "1", "x", "wahr", "vrai", "verdadero"), True) | dict.fromkeys(
    ("false", "no", "n", "0", "falsch", "faux", "falso"), False
)


class Entry(Record):
    place: str  # where it was written, for messages
    statement: Statement
    key: str
    name: str
    version: int = 0
    facts: Facts  # only those that were given are set
    appraisal: Appraisal | None  # None: the source was only seen, and excluded
    exclusion: Exclusion | None = None
    superseded_by: str | None = None  # the review's key
    included_quote: str = ""


def choice(field: str, word: str, choices: Mapping[str, Choice]) -> Choice:
    if (key := heading_key(unicodedata.normalize("NFKC", word))) not in choices:
        allowed = ", ".join(dict.fromkeys(map(str, choices.values())))
        raise InputError(
            f"{field} {word[:60]!r} is not one of {allowed}." if word else f"{field} is missing: give one of {allowed}."
        )
    return choices[key]


def text(field: str, value: object, longest: int = LONGEST_TEXT, *, required: bool = False) -> str:
    if isinstance(value, bool | list | dict):
        raise InputError(f"{field} must be text.")
    words = "" if value is None else tidy(str(value))
    if required and not words:
        raise InputError(f"{field} is missing.")
    if len(words) > longest:
        raise InputError(f"{field} is longer than {longest} characters.")
    return words


def read_statement(values: Mapping[str, Any]) -> Statement:
    return Statement(
        **{name: text(name, values.get(name), LONGEST_PART, required=True) for name in Statement.model_fields}
    )


def signer(name: str) -> str:
    return text("by", name, LONGEST_PART)


def read_source(value: object) -> tuple[str, str, int | None]:
    """Its name, its key, and the version that the name gives."""
    name = text("source", value, LONGEST_PART, required=True)
    if name.casefold() in NOTHING:
        raise InputError(f"source {name!r} names nothing. Give a DOI, or a name such as 'Quill 2019'.")
    return name, *identify(name)


def read_entry(values: Mapping[str, Any], place: str = "The entry", by: str = "") -> Entry:
    """`values` go by the first names in FIELDS."""
    statement = read_statement(values)
    name, key, version = read_source(values.get("source"))
    by, note = signer(_optional(values, "by") or by), text("note", values.get("note"))
    excluded = "" if values.get("excluded") is False else _optional(values, "excluded")
    exclusion = None
    if excluded and TRUTH.get(excluded.casefold()) is not False:
        exclusion = Exclusion(source=key, reason=choice("excluded", excluded, REASONS), note=note, by=by)
    grades = {field: text(field, values.get(field)) for field in ("stance", "design", "quality")}
    appraisal = None
    if any(grades.values()) or not exclusion:
        appraisal = Appraisal(
            source=key,
            stance=choice("stance", grades["stance"], STANCES),
            design=choice("design", grades["design"], DESIGNS),
            quality=choice("quality", grades["quality"], QUALITIES),
            made_by=choice("made_by", _optional(values, "made_by") or "person", MAKERS),
            by=by,
            note=note,
            quote=text("quote", values.get("quote")),
        )
    review, included_quote = _optional(values, "superseded_by"), _optional(values, "included_quote")
    if review and not included_quote:
        raise InputError("superseded_by needs included_quote: the words of the review's own list that name this study.")
    return Entry(
        place=place,
        statement=statement,
        key=key,
        name=name,
        version=_whole(values, "version", range(1000)) or version or 0,
        facts=_facts(values),
        appraisal=appraisal,
        exclusion=exclusion,
        superseded_by=identify(review)[0] if review else None,
        included_quote=included_quote,
    )


def _facts(values: Mapping[str, Any]) -> Facts:
    authors = values.get("authors")
    nobody = isinstance(authors, str) and authors.strip().casefold() in NOTHING
    given: dict[str, Any] = {
        "title": _optional(values, "title"),
        "year": _whole(values, "year", YEARS),
        "authors": () if nobody else read_authors(authors, _list(values, "affiliation", ";")),
        "group": _optional(values, "group"),
        "trials": _list(values, "trials", "[;,]"),
        "cohorts": _list(values, "cohorts", ";"),
        "accessions": _list(values, "accessions", "[;,]"),
        "industry": _truth(values, "industry"),
        "retracted": _truth(values, "retracted"),
    }
    return Facts(**{name: value for name, value in given.items() if value or value is False})


def _optional(values: Mapping[str, Any], field: str) -> str:
    words = text(field, values.get(field))
    return "" if words.casefold() in NOTHING else words


def _truth(values: Mapping[str, Any], field: str) -> bool | None:
    if isinstance(value := values.get(field), bool):
        return value
    word = _optional(values, field).casefold().removesuffix(".0")
    if word and word not in TRUTH:
        raise InputError(f"{field} {word[:60]!r} is neither yes nor no.")
    return TRUTH.get(word)


def _whole(values: Mapping[str, Any], field: str, within: range) -> int | None:
    word = _optional(values, field)
    digits = re.fullmatch(r"v?([0-9]{1,4})(?:[.,]0+)?", word)
    if word and not (digits and int(digits[1]) in within):
        raise InputError(f"{field} {word[:60]!r} is not a whole number from {within[0]} to {within[-1]}.")
    return int(digits[1]) if digits else None


def _list(values: Mapping[str, Any], field: str, separator: str) -> tuple[str, ...]:
    value = values.get(field)
    pieces = (
        each.strip()
        for item in (value if isinstance(value, list) else [value])
        for each in re.split(separator, text(field, item))
    )
    return tuple(dict.fromkeys(piece for piece in pieces if piece.casefold() not in NOTHING))
