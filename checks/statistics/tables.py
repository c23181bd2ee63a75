"""Finds the tests in tables whose header names a statistic and a p."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

from checks.notation.p_values import BARE_P, p_value
from checks.notation.plain import REACH
from checks.notation.printed import SIGNED, printed
from checks.notation.tables import WIDEST_HEADER, Row, Table, names_p
from checks.statistics.anova import error_term, is_error_row
from checks.statistics.degrees import read_degrees
from checks.statistics.doubts import doubt_about_n
from checks.statistics.result import Degrees, Result
from checks.statistics.terms import HEAD, as_described, named_test

_FEWEST_PADDED = 3

_STATISTIC_HEADER = re.compile(
    rf"(?:Wald |LR |Pearson'?s? |Spearman'?s? )?(?P<change>Δ ?)?{HEAD}(?P<df_inside> ?\((?i:d\.?f\.?.{{0,8}})\))?"
)
_DF_HEADER = re.compile(r"(?:num|den(?:om)?|error|Δ)?[ .]{0,2}d\.?f\.?[_ ]?(?:[12nd]|num|den|error)?", re.IGNORECASE)
_MODEL_FIT = re.compile(r"\b(?:AICc?|BIC|log ?lik\w*|deviance|CFI|RMSEA|npar)\b", re.IGNORECASE)
_VALUE_CELL = re.compile(rf"(?P<value>{SIGNED}) ?(?:[(\[](?P<df>[\d.,; ]{{1,20}})[)\]])?[†‡]?")


@dataclass(frozen=True, slots=True)
class Columns:
    """Where one test stands in each row."""

    test: str
    name: str
    value: int
    p: int
    dfs: tuple[int, ...]
    n: int | None
    header_df: str | None
    df_inside: bool
    corrected: bool
    ambiguous: bool


def _columns(header: Row) -> Iterator[Columns]:
    """Each p goes with the statistic between it and the p before."""
    cells, first = header.cells, 0
    names = [cell.lower() for cell in cells]
    for index, cell in enumerate(cells):
        if not (p := names_p(cell)):
            continue
        span, first = range(first, index), index + 1
        found = [
            (i, m) for i in span if len(cells[i]) <= WIDEST_HEADER and (m := _STATISTIC_HEADER.fullmatch(cells[i]))
        ]
        # The z after x and y is a coordinate, R2 is a share of variance, and r beside t is an effect size.
        found = [(i, m) for i, m in found if not (m["z"] and names[i - 1] == "y") and m["lowered"] not in ("1", "2")]
        found = [(i, m) for i, m in found if not (m["r"] or m["rho"])] or found
        if not found:
            continue
        column, match = found[-1]
        dfs = tuple(i for i in span if len(cells[i]) <= WIDEST_HEADER and _DF_HEADER.fullmatch(cells[i]))
        # Beside a test of two models' difference, a plain df is often that of one model.
        compares_models = match["change"] or any(_MODEL_FIT.search(cells[i]) for i in span)
        own_df = tuple(i for i in dfs if cells[i].startswith("Δ"))
        yield Columns(
            test=named_test(match),
            name=match[named_test(match)],
            value=column,
            p=index,
            dfs=own_df or dfs,
            n=next((i for i in span if names[i] == "n"), None),
            header_df=match["bracketed"] if re.search(r"\d", match["bracketed"] or "") else match["lowered"],
            df_inside=bool(match["df_inside"] or match["bracketed"]),
            corrected=bool(p["before"] or p["after"]),
            ambiguous=not (own_df and match["change"]) and bool(compares_models or len(found) > 1),
        )


def _degrees(columns: Columns, cells: tuple[str, ...], inside: str | None) -> tuple[tuple[Degrees, ...], bool]:
    """And whether they were taken from n."""
    if columns.test == "z":
        return ((),), False
    df = (inside if columns.df_inside else None) or columns.header_df or ", ".join(cells[i] for i in columns.dfs)
    if not df and columns.test in ("r", "rho") and columns.n is not None and cells[columns.n].isdecimal():
        return read_degrees(columns.test, str(int(cells[columns.n][:9]) - 2)), True
    return read_degrees(columns.test, df, decimal_comma="," in cells[columns.p]), False


def _result(row: Row, cells: tuple[str, ...], columns: Columns, context: str) -> Result | None:
    value, p = _VALUE_CELL.fullmatch(cells[columns.value]), BARE_P.fullmatch(cells[columns.p].rstrip("†‡ "))
    if not (value and p):
        return None
    number = p_value(p, row.start, row.end, corrected=columns.corrected)
    values = (printed(value["value"], decimal_comma="," in p[0]),)
    result = Result(row.start, row.quoted_end, as_described(columns.test, context), "=", values, (), number, context)
    if columns.ambiguous:
        return replace(result, doubt="The table does not make clear which degrees of freedom belong to this test.")
    degrees, from_n = _degrees(columns, cells, value["df"])
    doubt = doubt_about_n(columns.name, context) if from_n and degrees else None
    return replace(result, degrees=degrees, doubt=doubt, df_from_n=from_n)


def _with_error_df(result: Result, header: Row, row: Row, error: Row, df_column: int) -> Result:
    term = error_term(header, row, error, df_column, result.values[0])
    if term is None:
        return result
    own = row.cells[df_column + len(row.cells) - len(header.cells)]
    doubt = None if term.gives_the_f else "this F may have been found with another error term"
    return replace(result, degrees=read_degrees("F", f"{own}, {term.df}"), doubt=doubt)


def results_in_table(table: Table) -> list[list[Result]]:
    """The results of each pair of a statistic's column and a p column."""
    by_column: list[list[Result]] = []
    header, context = table.rows[0], ""
    current: list[tuple[Columns, list[Result]]] = []
    errors = deque(row for row in table.rows if is_error_row(row))
    for row in table.rows:
        if errors and errors[0] is row:
            errors.popleft()
        elif columns := list(_columns(row)):
            header, current = row, [(column, []) for column in columns]
            context = f"{' '.join(row.cells)[:REACH]} {table.surroundings}"
            by_column += [results for _, results in current]
        elif current and (cells := row.under(header)):
            for column, results in current:
                if result := _result(row, cells, column, context):
                    if errors and column.test == "F" and len(column.dfs) == 1 and not (result.degrees or result.doubt):
                        result = _with_error_df(result, header, row, errors[0], column.dfs[0])
                    results.append(result)
    return [_without_padding(results) for results in by_column]


def _without_padding(results: list[Result]) -> list[Result]:
    """1.290, -0.913 and 22.100 in one column were rounded to three digits, and then filled up with zeros."""
    digits = [int(abs(result.values[0].value) / result.values[0].step) for result in results]
    kept = max((len(str(each).rstrip("0")) for each in digits), default=0)
    zeros = [max(0, len(str(each)) - kept) for each in digits]
    if sum(map(bool, zeros)) < _FEWEST_PADDED:
        return results
    return [
        replace(result, values=(replace(result.values[0], step=result.values[0].step * 10**count),))
        for result, count in zip(results, zeros, strict=True)
    ]


def count_p_cells(table: Table) -> int:
    """The numbers in columns headed p, whether or not a statistic stands beside them."""
    total, header = 0, table.rows[0]
    columns: list[int] = []
    for row in table.rows:
        if named := [index for index, cell in enumerate(row.cells) if names_p(cell)]:
            header, columns = row, named
        elif columns and (cells := row.under(header)):
            total += sum(bool(BARE_P.fullmatch(cells[index].rstrip("†‡ "))) for index in columns)
    return total
