"""Estimates that are printed with a confidence interval, in sentences and in tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from checks.notation.p_values import BARE_P, PValue, find_p_values, p_value
from checks.notation.plain import PlainText
from checks.notation.printed import EXPONENT, SPACED_GROUP, Printed, printed
from checks.notation.tables import Row, Table, find_tables, names_p

Kind = Literal["ratio", "difference", "other"]

_SIZE = (
    rf"(?:[1-9]\d{{0,2}}(?:,\d{{3}}){{1,3}}(?:\.\d{{1,8}})?|\d{{1,9}}(?:\.\d{{1,8}})?|\.\d{{1,8}})(?!\.?\d){EXPONENT}?"
)
_WITH_COMMA = r"\d{1,6},\d{1,4}(?![\d.])"
_NUMBER = rf"(?:[-+] ?)?{_SIZE}"
_UNIT = r"(?: ?%(?: points?)?| ?(?!to\b|and\b)[A-Za-zµμ°][\w/^°]{0,12}(?: Hg| points?| per \w{1,9})?)?"
_BOUNDS = (
    rf"(?:(?P<low>{_NUMBER}){_UNIT}(?: ?[,;~] ?| to ?| and | ?-(?:-(?= ))? ?)(?P<high>{_NUMBER})(?!,\d|{SPACED_GROUP})"
    rf"|(?P<comma_low>-?{_WITH_COMMA})(?: ?[;-] ?| to |, )(?P<comma_high>-?{_WITH_COMMA}))"
)
_ANCHORS = tuple(map(re.compile, (r"CI(?<![A-Za-z]CI)s?(?![A-Za-z])", r"C\.I\.", r"onfidence (?:[iI]nterval|limit)s?")))
_LEVEL_BEFORE = re.compile(r"(?:(?P<level>\d\d(?:\.\d{1,2})?) ?(?:%|percent)[- ]?)?[cC]?$")
_AFTER = re.compile(
    r"(?: ?[(\[]CI[)\]]|\))?(?:[_ ]?(?P<level>9[059]) ?%|_?(?P<bare_level>9[059])(?=[ :=\[]))?(?: of| from| was)?"
    rf"[ ,:=]{{0,3}}[(\[]? ?{_BOUNDS}{_UNIT}"
)
_ESTIMATE = re.compile(
    rf"(?:(?<![\w.,/^])|(?<=\b[OHR]R))(?<![\w%]-)(?<![\w%]- )(?<![\d%] - )"
    rf"(?P<value>(?:[-+] ?)?(?:{_WITH_COMMA}|{_SIZE}))(?P<unit>{_UNIT})"
    r"(?:[,;] (?:SE|[tzZ](?:\([\d.]{1,8}\))?) ?=? ?-?[\d.]{1,8}){0,2}(?:[,;] (?P<p>[pP]) ?[=<>] ?[\d.]{1,8})?"
    r"(?: ?[,;] ?| ?[(\[] ?|,? with an? | )$"
)
_NAME_ENDS = r"(?: ?[(\[]\w{1,5}[)\]])?[)\]]?(?: (?:of|was|is))?[ ,:=]{0,3}$"
_RATIO = re.compile(
    r"(?:\b(?:a|A|c|adj\.? ?|s)?(?:OR|RR|HR|IRR|PR|RRR)(?:_?adj)?|(?i:(?:odds|hazard|risk|rate|prevalence) ratio|"
    rf"relative risk)){_NAME_ENDS}"
)
_DIFFERENCE = re.compile(rf"(?:\b(?:[SW]?MD|RD|[bBβ]|beta|Δ|(?i:difference|slope|coefficient))){_NAME_ENDS}")
_NAMED = re.compile(
    rf"\b(?:AUC|ICC|r|rho|ρ|M|(?i:mean|median|prevalence|sensitivity|specificity|incidence|estimate)){_NAME_ENDS}"
)
_NOT_AN_ESTIMATE = re.compile(r"(?:[<>≤≥±]|\b(?:[pPnNtzZF]|S[DE]|df) ?=|\) ?=) ?$")
_LOGARITHM = re.compile(r"\b(?:log|ln)", re.IGNORECASE)
# HR, RR and PR are also heart, respiratory and response rates, which have a unit or a mean. A ratio has neither.
_UNIT_OF_A_RATE = re.compile(r" ?(?:%|bpm|beats|breaths|ms\b)")
_LEVEL_OF_A_RATE = re.compile(
    r"(?i:(?:difference|change|increase|decrease|reduction)s? (?:in|of)(?: the)?|mean|resting|peak) [HRP]R\b"
)
_P_FOLLOWS = re.compile(r"[)\]]?(?:[,; ]{1,3}[tzZ](?:\([\d.]{1,8}\))? ?= ?-?[\d.]{1,8})?[,; ]{0,3}\(?")
_CELL = re.compile(rf"(?P<value>{_NUMBER})%? ?[(\[] ?{_BOUNDS}%? ?[)\]]")
_HEADER = re.compile(r"(?P<name>.{0,60}?)[ ,(\[]{0,3}(?P<level>9[059]) ?% ?(?:CI|confidence interval)[)\]]?.{0,3}")


@dataclass(frozen=True, slots=True)
class Estimate:
    start: int
    end: int
    value: Printed
    low: Printed
    high: Printed
    level: float | None
    kind: Kind | None  # None: nothing names the number before the interval as its estimate
    p: PValue | None
    context: str


def _kind(name: str, unit: str = "") -> Kind | None:
    if _RATIO.search(name):
        is_no_ratio = _LOGARITHM.search(name) or _LEVEL_OF_A_RATE.search(name) or _UNIT_OF_A_RATE.match(unit)
        return "other" if is_no_ratio else "ratio"
    return "difference" if _DIFFERENCE.search(name) else "other" if _NAMED.search(name) else None


def _numbers(value: str, bounds: re.Match[str]) -> tuple[Printed, Printed, Printed]:
    low, high = bounds["low"] or bounds["comma_low"], bounds["high"] or bounds["comma_high"]
    comma = bounds["low"] is None
    return printed(value, decimal_comma=comma), printed(low, decimal_comma=comma), printed(high, decimal_comma=comma)


def _in_sentences(plain: PlainText) -> Iterator[Estimate]:
    text = plain.text
    p_values = {p.start: p for p in find_p_values(text)}
    for anchor in (match for pattern in _ANCHORS for match in pattern.finditer(text)):
        bounds = _AFTER.match(text, anchor.end())
        lead = bounds and _LEVEL_BEFORE.search(text, max(0, anchor.start() - 14), anchor.start())
        estimate = lead and _ESTIMATE.search(text, max(0, lead.start() - 70), lead.start())
        if not (bounds and lead and estimate):
            continue
        name = plain.before(estimate.start(), 40)
        kind = _kind(name, estimate["unit"])
        if kind is None and _NOT_AN_ESTIMATE.search(name):
            continue
        gap = _P_FOLLOWS.match(text, bounds.end())
        p = p_values.get(estimate.start("p") if estimate["p"] else gap.end() if gap else -1)
        level = lead["level"] or bounds["level"] or bounds["bare_level"]
        named = _RATIO.search(name) or _DIFFERENCE.search(name) or _NAMED.search(name)
        start = estimate.start() - (len(name) - named.start() if named else 0)
        end = max(p.end if p else 0, bounds.end() + text.startswith((")", "]"), bounds.end()))
        numbers = _numbers(estimate["value"], bounds)
        yield Estimate(start, end, *numbers, float(level) if level else None, kind, p, plain.sentence(start, end))


def _in_table(table: Table) -> Iterator[Estimate]:
    header: Row = table.rows[0]
    columns: list[tuple[int, re.Match[str]]] = []
    for row in table.rows:
        if named := [(i, m) for i, cell in enumerate(row.cells) if "%" in cell and (m := _HEADER.fullmatch(cell))]:
            header, columns = row, named
        elif columns and (cells := row.under(header)):
            for index, column in columns:
                if not (cell := _CELL.fullmatch(cells[index])):
                    continue
                has_p = index + 1 < len(cells) and names_p(header.cells[index + 1])
                bare = BARE_P.fullmatch(cells[index + 1]) if has_p else None
                p = p_value(bare, row.start, row.end) if bare else None
                numbers, context = _numbers(cell["value"], cell), f"{header.cells[index]} {table.surroundings}"
                end = row.quoted_end
                yield Estimate(row.start, end, *numbers, float(column["level"]), _kind(column["name"]), p, context)


def find_estimates(plain: PlainText) -> list[Estimate]:
    found = [*_in_sentences(plain), *(found for table in find_tables(plain.text) for found in _in_table(table))]
    return sorted(found, key=lambda estimate: estimate.start)
