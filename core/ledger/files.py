"""Files of appraisals, as CSV, xlsx, JSON or JSON Lines. A record that cannot be read stops the whole file."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from core.errors import InputError
from core.ledger.entries import FIELDS, Entry, read_entry, read_statement
from core.ledger.statements import Statement
from core.records import Record
from core.sheets import heading_key, read_sheet
from core.text_files import decode

REQUIRED = 7  # the first so many of FIELDS are columns that a sheet must have
NAMES = {heading_key(heading): (rank, field[0]) for field in FIELDS for rank, heading in enumerate(field)}
NAMES["appraisals"] = (0, "appraisals")
READ = frozenset(name for _, name in NAMES.values())
# What an export adds for its reader. They are computed afresh.
DERIVED = ("claim", "state", "score", "status", "own_wording", "group_number", "k", "weight", "assessment")
JSON_START = re.compile(r'\s*(?:\{|\[\s*[\]\[{"\d])')
# A code fence or a comment. A JSON string holds no line break, so none of its text can begin a line.
REMARK = re.compile(r"^[ \t]*(?:```|//|#).*", re.MULTILINE)
PRINTED = re.compile(r"\S")
MOST_NAMED = 20
Values = dict[str, Any]


class EntryFile(Record):
    entries: tuple[Entry, ...]
    statements: tuple[Statement, ...]  # also of the claims that have no appraisal
    unread: tuple[str, ...]  # columns or keys that mean nothing here, or a field that another one gives


def read_entries(data: bytes, by: str = "") -> EntryFile:
    is_json = not data.startswith(b"PK\x03\x04") and JSON_START.match(REMARK.sub("", decode(data[:4096])))
    entries, statements, problems = [], [], []
    names: dict[str, Any] = {}
    for place, values in _json_records(REMARK.sub("", decode(data))) if is_json else _sheet_records(data):
        names.update(values)
        try:
            if values.get("appraisals") == []:
                statements.append(read_statement(values))
            else:
                entries.append(read_entry(values, place, by))
        except InputError as error:
            problems.append(f"{place}: {error}")
    refuse(problems)
    statements += [entry.statement for entry in entries]
    unread = (name for name in names if name not in READ and name not in DERIVED)
    return EntryFile(entries=tuple(entries), statements=tuple(dict.fromkeys(statements)), unread=tuple(unread))


def refuse(problems: Sequence[str]) -> None:
    if problems:
        more = [f"And {len(problems) - MOST_NAMED:,} more."] if len(problems) > MOST_NAMED else []
        raise InputError("\n".join([*problems[:MOST_NAMED], *more]))


def _sheet_records(data: bytes) -> Iterator[tuple[str, Values]]:
    for row in read_sheet(data, FIELDS[:REQUIRED], FIELDS[REQUIRED:], keep_others=True):
        yield f"Line {row.line}", row.cells


def _json_records(text: str) -> Iterator[tuple[str, Values]]:
    """A claim with its appraisals, or a flat appraisal; one, a list, one a line, or a list under "claims"."""
    items = []
    for value in _json_values(text):
        if isinstance(value, dict) and "@graph" in value:
            raise InputError("JSON-LD is written for other programs. Import the CSV export instead.")
        value = value["claims"] if isinstance(value, dict) and "claims" in value else value
        items += value if isinstance(value, list) else [value]
    for number, item in enumerate(items, 1):
        claim = _fields(item, f"Record {number}")
        if "appraisals" not in claim:
            yield f"Record {number}", claim
            continue
        appraisals = claim.pop("appraisals")
        if not isinstance(appraisals, list):
            raise InputError(f"Claim {number}: appraisals must be a list.")
        if not appraisals:
            yield f"Claim {number}", claim | {"appraisals": []}
        for count, appraisal in enumerate(appraisals, 1):
            place = f"Claim {number}, appraisal {count}" if len(items) > 1 else f"Appraisal {count}"
            yield place, claim | _fields(appraisal, place)


def _json_values(text: str) -> Iterator[Any]:
    # Python writes an empty cell as NaN, which as text is among the words for nothing.
    decoder, position = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_constant=str), 0
    while start := PRINTED.search(text, position):
        try:
            value, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise InputError(f"Line {error.lineno}, column {error.colno} is not JSON: {error.msg}.") from None
        except (RecursionError, ValueError):
            raise InputError("The JSON is nested too deeply, or holds a number that is too long.") from None
        yield value


def _without_repeats(pairs: list[tuple[str, Any]]) -> Values:
    values: Values = {}
    for name, value in pairs:
        if values.setdefault(name, value) != value:
            raise InputError(f"An object has two values for {name[:60]!r}. Remove one.")
    return values


def _fields(item: object, place: str) -> Values:
    if not isinstance(item, Mapping):
        raise InputError(f"{place} must be an object with a source, a stance, a design and a quality.")
    meant = {name: NAMES.get(heading_key(name), (0, name)) for name in item}
    values: Values = {}
    for name, (_, field) in sorted(meant.items(), key=lambda pair: pair[1][0]):
        values[name if field in values else field] = item[name]  # as in a sheet, a field's first heading wins
    return values
