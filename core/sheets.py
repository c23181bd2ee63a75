"""Tables as people and spreadsheets save them (CSV, TSV, xlsx), and CSV that a spreadsheet opens safely."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, islice

from core.errors import InputError
from core.text_files import decode, is_text

# A column's name, or its name followed by other headings that mean the same.
Column = str | tuple[str, ...]
Line = tuple[int, list[str]]

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 50
_UNPACKED_BYTES = 1_000_000_000
_DECLARED_DELIMITER = re.compile(r'"?sep=([^"\n])"?[,;\t ]*\n', re.IGNORECASE)
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_END = "\ue000"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_GUARDED = re.compile(r"""'([-=+@].*)|="([^"]*)\"""", re.DOTALL)

csv.field_size_limit(10_000_000)


@dataclass(frozen=True, slots=True)
class Row:
    """`row["doi"]` is the trimmed cell, and "" for an optional column that the sheet lacks."""

    line: int
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


def read_sheet(
    data: bytes, required: Sequence[Column], optional: Sequence[Column] = (), *, keep_others: bool = False
) -> Iterator[Row]:
    """The rows under the header, wherever it stands and however its headings are cased or spaced.

    A missing column is raised at once, a broken row when it is reached. `keep_others` adds the
    columns that were not asked for, under their own headings.
    """
    names = {heading_key(heading): _name(column) for column in (*optional, *required) for heading in _headings(column)}
    wanted = [_name(column) for column in required]
    best: tuple[tuple[int, int, int], list[str], Iterator[Line]] | None = None
    for lines in readings(data):
        top, rest = top_rows(lines)
        for index, (_, cells) in enumerate(top):
            found = {names.get(heading_key(cell), "") for cell in cells} - {""}
            fit = (len(found.intersection(wanted)), len(found), len(cells) if found else 0)
            if best is None or fit > best[0]:
                best = fit, cells, chain(top[index + 1 :], rest)
            if found and found.issuperset(wanted) and len(found) > 1:
                break
    if best is None:
        raise InputError("The sheet is empty, or its first line opens a quotation mark that is never closed.")
    _, header, body = best
    positions = _positions(header, names, keep_others)
    if missing := [name for name in wanted if name not in positions]:
        seen = ", ".join(cell.strip()[:30] for cell in header[:20])
        raise InputError(f"The sheet has no column named {' or '.join(missing)}. Its header seems to be: {seen}.")
    return _rows(body, header, positions)


def readings(data: bytes) -> Iterator[Iterator[Line]]:
    """Each way to split the file into numbered rows, blank ones left out: one a delimiter, or one a worksheet."""
    if data.startswith(b"PK\x03\x04"):
        yield from _worksheets(data)
        return
    if not is_text(data):
        raise InputError("This is not a CSV, TSV or xlsx file. Save the sheet as one of those.")
    text = decode(data)
    if declared := _DECLARED_DELIMITER.match(text):
        yield _split("\n" + text[declared.end() :], declared[1])
        return
    for delimiter in [each for each in _DELIMITERS if each in text[:100_000]] or [","]:
        yield _split(text, delimiter)


def top_rows(lines: Iterator[Line]) -> tuple[list[Line], Iterator[Line]]:
    """Those that may hold the header, and the rest. A fault waits in the rest: the delimiter may be the wrong one."""
    top: list[Line] = []
    try:
        top.extend(islice(lines, _ROWS_ABOVE_HEADER))
    except InputError as error:
        return top, _failing(error)
    return top, lines


def write_sheet(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "".join(map(sheet_line, chain([header], rows)))


def sheet_line(cells: Sequence[object]) -> str:
    """One CSV line. Text that a spreadsheet would run as a formula gets an apostrophe, which `read_sheet` removes."""
    line = io.StringIO()
    csv.writer(line).writerow(
        f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell for cell in cells
    )
    return line.getvalue().removesuffix("\r\n") + "\n"


def heading_key(heading: str) -> str:
    return "".join(filter(str.isalnum, heading[:200].casefold()))


def _failing(error: InputError) -> Iterator[Line]:
    yield from ()
    raise error


def _headings(column: Column) -> tuple[str, ...]:
    return (column,) if isinstance(column, str) else column


def _name(column: Column) -> str:
    return _headings(column)[0]


def _positions(header: list[str], names: dict[str, str], keep_others: bool) -> dict[str, int]:
    keys = [heading_key(cell) for cell in header]
    positions: dict[str, int] = {}
    for key, name in names.items():
        if keys.count(key) > 1:
            raise InputError(f"The sheet has two columns named {name}. Remove or rename one.")
        if key in keys:
            positions.setdefault(name, keys.index(key))
    if keep_others:
        for index, cell in enumerate(header):
            if keys[index] and index not in positions.values():
                positions.setdefault(cell.strip(), index)
    return positions


def _rows(lines: Iterator[Line], header: list[str], positions: dict[str, int]) -> Iterator[Row]:
    width = len(header)
    for line, cells in lines:
        if cells == header or (cells[0].startswith("#") and not any(cells[1:]) and width > 1):
            continue
        if len(cells) > width and any(map(str.strip, cells[width:])):
            raise InputError(
                f"Line {line} has {len(cells)} cells and the header has {width}. "
                "Put quotation marks round a cell that holds the separator."
            )
        cells += [""] * (width - len(cells))
        yield Row(line, {name: _plain(cells[index].strip()) for name, index in positions.items()})


def _plain(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).replace("\xa0", " ")
    guarded = cell[:1] in "'=" and _GUARDED.fullmatch(cell)
    return (guarded[1] or guarded[2]) if guarded else cell


def _split(text: str, delimiter: str) -> Iterator[Line]:
    # The closing line shows a quotation mark left open, which would otherwise swallow the rest unseen.
    lines = chain((line[0] for line in _LINE.finditer(text)), [_END])
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise InputError(f"Line {number} opens a quotation mark that is never closed.")
            if any(map(str.strip, cells)) and not cells[0].startswith("```"):  # copied with its code fence
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"Line {number} cannot be read: {error}.") from None


def _worksheets(data: bytes) -> Iterator[Iterator[Line]]:
    from openpyxl import load_workbook

    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _UNPACKED_BYTES:
            raise ValueError("too large")
        sheets = []
        for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # type: ignore[attr-defined,unused-ignore]
            rows = [[_cell_text(value) for value in row] for row in sheet.iter_rows(values_only=True)]
            width = max(map(len, rows), default=0)
            sheets.append([(n, row + [""] * (width - len(row))) for n, row in enumerate(rows, 1) if any(row)])
    except Exception:  # openpyxl passes on whatever its zip and XML parsers raise
        raise InputError("This workbook is damaged, too large or not xlsx. Save it as xlsx or CSV.") from None
    return map(iter, sheets)


def _cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).strip()
