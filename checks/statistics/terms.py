"""The pieces of a reported test: the statistic, and degrees of freedom or a sample size printed apart from it."""

import re
from dataclasses import dataclass

from checks.notation.printed import EXPONENT, GAP, SIGNED

_SQUARED = r" ?\^? ?2\^?"
_SUFFIX = r"(?:[-. ]?(?i:val(?:ues?)?|stat(?:istics?)?|ratio|score|test)(?![a-z])){0,2}"
_EFFECT = (
    r"(?i:change|obs(?:erved)?|calc|diff|int(?:eraction)?|group|time|treatment|condition|welch|student|lin(?:ear)?)"
)
_Q_KIND = r"[-_ ]?(?i:b(?:et(?:ween)?)?|w(?:ithin)?|m(?:od(?:el|erators?)?)?|e(?:rror)?|t(?:otal)?|res\w{0,5}|het)"
_F_LABEL = r"[A-Za-z×]{3,20}(?: [×x] [A-Za-z]{3,20}){0,2}"
NAMES = {
    "chi2": rf"(?:[XχG][- ]squared?|(?:S-?B|LR)?χ(?:_?r)?(?:{_SQUARED})?|[XxGcv]{_SQUARED}|G(?= ?[=(])"
    rf"|(?i:chi(?:[- ]?sq(?:uared?|\.)?|-?{_SQUARED}))|LRT|Wald)"
    rf"(?:[_ ]?(?:{_EFFECT}|(?i:LRT?|Wald|Yates|trend|SB|MH)|[Fr]))?",
    "rho": r"(?:ρ|[Rr]ho|r[_ ]?[sS]|R_?s|r_?[Ss]pearman)",
    "r": r"(?:r(?:_?(?:pb|partial|p|rm|xy|Pearson))?|R|cor|pr(?=\())",
    "t": rf"(?:t(?:'?s|[_ ]?{_EFFECT}|[_ ]?(?:paired|ind))?|T)",
    "F": rf"(?:(?:min)?F(?:'s?|s|[-_ ]?{_EFFECT}|_[A-Za-z×]{{1,20}}|{_F_LABEL}(?= ?\(\d+, ?\d))?|f)",
    "z": r"[zZ](?:'?s)?",
    "Q": rf"Q(?:{_Q_KIND})?",
    "H": r"H",
}
_ANY_NAME = "|".join(rf"(?P<{test}>{name})" for test, name in NAMES.items())
_IN_BRACKETS = r"(?:[\d.,;:=/ \n]|[dD]\.? ?[fF][nd]?|[Nn]\b){1,40}"
_AFTER_BRACKETS = r"(?:(?<=\d\))(?:\^?2|_?[a-z]{3,20}|,)(?= ?=))?"
_BRACKETED = rf"(?:_?[12](?=[ (\[]))?_?{GAP}[(\[](?P<bracketed>{_IN_BRACKETS})[)\]]{_AFTER_BRACKETS}"
_LOWERED = r"[_ ]?(?P<lowered>\d{1,8}(?:\.\d{1,4})?(?: ?[,;] ?\d{1,8}(?:\.\d{1,4})?){0,2})(?:\^2)?"
_NAMED_DF = r"[_ ]?(?:[dD][fF] ?= ?|(?=\d{1,4} ?df))(?P<named>\d[\d.,]{0,12})(?: ?df)?"
HEAD = rf"(?:{_ANY_NAME}){_SUFFIX}(?:\|s?)?(?:{_BRACKETED}|{_LOWERED}|{_NAMED_DF})?{_SUFFIX}"
_RELATION = r"<=|>=|[=<>≤≥≈:]|(?<= )(?:of|was)(?= )|(?<=\) )5(?= -?\d*\.\d)|(?<=[)\]] )(?=-?\d*\.\d)"
_UNIT = r" ?(?:[%°]|(?:[kM]?Hz|[mµμn]?[sm]|cm|min|h|K|N|kg|mV|days?|years?)\b(?! ?[=<>.]))"
_SPACED_THOUSANDS = r"[1-9] \d{3}\.\d{1,4}"
_DF_AFTER = r"(?: ?[(\[](?P<after>\d{1,6}(?:, ?\d{1,6})?)(?:\)|\](?=,? ?[pP] ?[=<>])))?"

_STATISTIC = re.compile(
    rf"(?=[χXxGcCvLSWρrRtTFmfzZQHp])(?<![^\W_Δ])(?<![/_^]){HEAD}\|?{GAP}(?P<relation>{_RELATION}){GAP}"
    rf"(?P<value>{_SPACED_THOUSANDS}|{SIGNED}{EXPONENT}?)(?![.,]\d|{_UNIT}){_DF_AFTER}"
)
_A_DF = r"\d{1,8}(?:\.\d{1,6})?"
_DFS = rf"{_A_DF}(?:(?: ?[,;/] ?| and ){_A_DF}(?![\d.]{{0,6}} ?%)){{0,2}}"
_DF_NAME = r"(?:Δ?d\.? ?f\.?s?|(?-i:ν)(?= ?=)|d\.?o\.?f\.?|degrees? of freedom(?: \(df\))?|(?:gl|ddl)(?= ?=))"
_DF_PAIR = (
    rf"(?:num\.? ?df|df[_ ]?(?:1|n|num)) ?= ?(?P<first>{_A_DF})[,; ]{{1,3}}"
    rf"(?:den(?:om)?\.? ?df|df[_ ]?(?:2|d|den)) ?= ?(?P<second>{_A_DF})"
)
_DF = re.compile(
    rf"(?=[dgnΔν\d])(?<![\w/.])(?:{_DF_PAIR}|{_DF_NAME}{GAP}[=:]?{GAP}[(\[]?(?P<following>{_DFS})"
    rf"|(?P<leading>{_A_DF}(?:(?:, ?| and ){_A_DF})?) ?{_DF_NAME}(?![a-z]| ?[=:]| ?\d))",
    re.IGNORECASE,
)
_N = re.compile(
    rf"[nN](?<!\w[nN]){GAP}={GAP}(?P<n>\d{{1,3}}(?:,\d{{3}})+|\d{{1,9}})(?!\.?\d)"
    r"(?: (?P<noun>[a-z]{3,20})(?![ ]?[\w=<>]))?"
)
_ANIMALS = ("mice", "rats", "animals", "monkeys", "flies", "experiments", "donors")
_COORDINATE = re.compile(r"\b[xXyY] ?[=:] ?[-+]? ?[\d.]{1,6}(?: ?mm)?[,; ]{1,3}(?:and )?$|\b[xX], ?[yY], ?$|/ ?$")
_NOT_A_STATISTIC = re.compile(
    r"\b(?:redshifts?|time(?: ?point| step)?|temperature|age|radius|height|depth|slice|plane|frequency|rate|"
    r"at|for|when|where|if|let|setting) $",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class StatisticTerm:
    start: int
    end: int
    test: str
    name: str
    relation: str
    value: str
    df: str | None
    lowered: bool  # the df is a flattened subscript, which could also be a label, as in t1 and H2


@dataclass(frozen=True, slots=True)
class DfTerm:
    start: int
    end: int
    df: str


@dataclass(frozen=True, slots=True)
class SizeTerm:
    start: int
    end: int
    n: int
    of_clusters: bool  # "n = 10 mice" often stands beside a correlation over their cells


def named_test(match: re.Match[str]) -> str:
    return next(test for test in NAMES if match[test])


def as_described(test: str, context: str) -> str:
    """Many write r for Spearman's rho."""
    return "rho" if test == "r" and "spearman" in context.lower() else test


def _statistic(match: re.Match[str]) -> StatisticTerm | None:
    test, before = named_test(match), match.string[max(0, match.start() - 24) : match.start()]
    name, lowered = match[test], match["lowered"]
    df = match["bracketed"] or lowered or match["named"] or match["after"]
    if test in ("r", "rho") and lowered in ("0", "1", "2"):  # a share of variance, a label or a reproduction number
        return None
    if name == "χ" and lowered and len(lowered) > 1 and "^" not in match[0]:
        df = lowered.removesuffix("2")
    if name == "f" and not (df and "," in df):
        return None
    if name in ("T", "t") and lowered == "2" and "^" in match[0]:  # Hotelling's
        return None
    if (test == "z" and _COORDINATE.search(before)) or (not df and _NOT_A_STATISTIC.search(before)):
        return None
    sign = match["relation"][:1]
    relation = "<" if sign in ("<", "≤") else ">" if sign in (">", "≥") else "="
    return StatisticTerm(*match.span(), test, name, relation, match["value"], df, bool(lowered))


def find_terms(text: str, start: int, end: int) -> list[StatisticTerm | DfTerm | SizeTerm]:
    """Nothing, where there is no statistic."""
    terms: list[StatisticTerm | DfTerm | SizeTerm] = [
        term for match in _STATISTIC.finditer(text, start, end) if (term := _statistic(match))
    ]
    if terms:
        # A statistic's own value must not be taken for the 12 of "12 df".
        edges = [start, *(edge for term in terms for edge in (term.start, term.end)), end]
        for first, last in zip(edges[::2], edges[1::2], strict=True):
            for match in _DF.finditer(text, first, last):
                df = match["following"] or match["leading"] or f"{match['first']}, {match['second']}"
                terms.append(DfTerm(*match.span(), df))
            for match in _N.finditer(text, first, last):
                terms.append(SizeTerm(*match.span(), int(match["n"].replace(",", "")), match["noun"] in _ANIMALS))
    return terms
