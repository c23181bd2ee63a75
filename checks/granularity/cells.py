"""Percentages in the cells of tables."""

import re
from collections.abc import Iterator
from dataclasses import replace

from checks.granularity.percentages import PERCENT_VALUE, Share
from checks.notation.counts import DIGITS, count_of
from checks.notation.printed import printed
from checks.notation.tables import Row, Table, find_tables

_FRACTION = re.compile(rf"(?<=\t)(?P<count>{DIGITS}) ?/ ?(?P<n>{DIGITS}) ?\({PERCENT_VALUE}\)(?=[\t\n]|$)")
_COUNT = re.compile(rf"(?P<count>{DIGITS}) ?\({PERCENT_VALUE} ?%?\)")
_COLUMN_SIZE = re.compile(rf"\b[nN] ?= ?(?P<n>{DIGITS})")
_NOT_A_COUNT = re.compile(r"mean|median|\bS[DE]\b|IQR|range|events|rate", re.IGNORECASE)
_AGREEING = 0.8  # of a column's cells; with fewer, its n is not the base of its percentages
_FEWEST_CELLS = 4


def _with_their_own_n(text: str, table: Table) -> Iterator[Share]:
    """`14/52 (26.9)`, in a table that gives the percent sign once."""
    start, end = table.rows[0].start, table.rows[-1].end
    if "(%)" in text[start:end] or "(%)" in table.surroundings:
        for cell in _FRACTION.finditer(text, start, end):
            value = printed(cell["value"], decimal_comma=True)
            yield Share(*cell.span(), value, count_of(cell["n"]), count_of(cell["count"]))


def _in_row(row: Row, header: Row, sizes: dict[int, int]) -> dict[int, Share]:
    cells = row.under(header)
    if not cells or _NOT_A_COUNT.search(row.cells[0]):
        return {}
    return {
        column: Share(row.start, row.quoted_end, printed(cell["value"], decimal_comma=True), n, count_of(cell["count"]))
        for column, n in sizes.items()
        if (cell := _COUNT.fullmatch(cells[column]))
    }


def _blocks(table: Table) -> Iterator[list[dict[int, Share]]]:
    """The rows under each header that gives its columns an n."""
    header, sizes = table.rows[0], dict[int, int]()
    rows: list[dict[int, Share]] = []
    for row in table.rows:
        named = {i: found for i, cell in enumerate(row.cells) if "=" in cell and (found := _COLUMN_SIZE.findall(cell))}
        if named:
            yield rows
            header, sizes, rows = row, {i: count_of(found[0]) for i, found in named.items() if len(found) == 1}, []
        elif sizes:
            rows.append(_in_row(row, header, sizes))
    yield rows


def _with_their_columns_n(rows: list[dict[int, Share]]) -> Iterator[Share]:
    """`14 (26.9)` under `n = 52`. A cell that disagrees needs its row and its column to show that it should agree."""
    for column in sorted({column for row in rows for column in row}):
        cells = [(row[column], row) for row in rows if column in row]
        if len(cells) < _FEWEST_CELLS or sum(share.agrees for share, _ in cells) < _AGREEING * len(cells):
            continue
        for share, row in cells:
            others = [other for other in row.values() if other is not share and other.count]
            if share.agrees or not share.agrees_out_of_fewer(1):
                row_is_shares = others and all(other.agrees for other in others)
                yield share if row_is_shares else replace(share, doubt="this row may have another base")
            else:
                yield replace(share, doubt="it agrees if some had no data")


def shares_in_tables(text: str) -> Iterator[Share]:
    for table in find_tables(text):
        under_headers = (share for rows in _blocks(table) for share in _with_their_columns_n(rows))
        yield from (share for share in (*_with_their_own_n(text, table), *under_headers) if share.is_a_part)
