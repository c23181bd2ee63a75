"""Finds the tests reported in running text, and decides which p belongs to which statistic."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from checks.notation.p_values import PValue
from checks.notation.plain import PlainText
from checks.notation.printed import printed
from checks.statistics.degrees import read_degrees, sample_size
from checks.statistics.doubts import ANOTHER_P, doubt_about_digits, doubt_about_n, doubt_about_name, doubt_about_p
from checks.statistics.result import Degrees, Result
from checks.statistics.terms import DfTerm, SizeTerm, StatisticTerm, as_described, find_terms

Term = StatisticTerm | DfTerm | SizeTerm | PValue

LONGEST_GAP = 160
_LOOK_BACK, _LOOK_AHEAD = 220, 90

# Between a statistic and its p stand effect sizes, intervals and a few linking words, and nothing else.
_PIECES = re.compile(r"[,;()\[\]\t]")
_LINKING = re.compile(
    r"(?>\b(?:and|with|on|all|both|an?|the|at|exact|asymptotic|(?:one|two|1|2)[- ]?(?:tail(?:ed)?|sided)|"
    r"(?:[\w-]{1,20}[- ]){0,2}(?:un)?(?:corrected|adjusted)|adj|bonferroni|"
    r"tukey|holm|fdr|respectively|yielding|giving|fig(?:ure|\.)? ?S?\d{1,2}[a-z]?)\b|[ .:#†‡\n-]){0,40}"
    r"(?:0?\.\d{1,4} ?[<>≤≥] ?)?",
    re.IGNORECASE,
)
_QUANTITY = re.compile(r" ?(?:[^\s=<>]{1,18} ){0,3}[^\s=<>]{0,18} ?[=<>≈] ?[-+ ]{0,2}[\d.]\S{0,14}(?: \S{1,8}){0,3} ?")
_INTERVAL = re.compile(
    r"(?:\d\d ?% ?)?(?:CI|confidence interval)s?(?:_?\d\d%?)?(?:[ :=]{0,3}(?:[(\[][-+\d.,; to]{3,40}[)\]]|"
    r"[-+ ]{0,2}[\d.]{1,10}(?: ?(?:,|-|to) ?-?[\d.]{1,10})))|\[[-+\d. ]{1,12}[,;][-+\d. ]{1,12}\]"
)
_BRACKETED_LABEL = re.compile(r"(?<=[^\W\d])\^?2?\((?:\w{1,8})\)(?= ?=)|(?<=\d),(?=\d)")
# "t(27) = 2.33, paired t test, p = .03": the name of the statistic's own test does not part it from its p.
_DESIGN = r"(?:(?:un)?paired|independent(?:.samples?)?|(?:one|two|three).(?:sample|way)|repeated.measures|RM|mixed)"
_OWN_TEST = {
    test: re.compile(rf"\b(?:{_DESIGN} ){{0,2}}(?:{name})(?:[- ]test)?\b", re.IGNORECASE)
    for tests, name in (
        (("t",), r"(?:(?:student|welch)(?:'s)? )?t[- ]test"),
        (("F",), r"ANC?OVA"),
        (("z",), r"mann.whitney(?: U)?|wilcoxon(?: signed.rank| rank.sum)?"),
        (("chi2", "H"), r"chi.squared?|kruskal.wallis|friedman|likelihood.ratio"),
        (("r", "rho"), r"(?:pearson|spearman)(?:'s)?(?: rank)?(?: correlation)?"),
    )
    for test in tests
}


@dataclass(slots=True)
class Group:
    """Terms that report one test."""

    start: int
    end: int
    joined: bool  # only punctuation and effect sizes part it from the group before
    statistic: StatisticTerm | None = None
    df: DfTerm | None = None
    size: SizeTerm | None = None
    p: PValue | None = None
    doubt: str | None = None

    def has_room_for(self, term: Term) -> bool:
        if isinstance(term, PValue):
            return self.p is None
        if isinstance(term, SizeTerm):
            return self.size is None or self.p is None
        if isinstance(term, DfTerm):
            return self.df is None and not (self.statistic and self.statistic.df and self.p)
        if self.statistic is None:
            return True
        return self.p is None and (_is_effect_size(term) or _is_effect_size(self.statistic))

    def add(self, term: Term) -> None:
        if isinstance(term, PValue):
            self.p = term
        elif isinstance(term, SizeTerm):
            self.doubt = "more than one n is given" if self.size and _is_effect_size(self.statistic) else self.doubt
            self.size = term
        elif isinstance(term, DfTerm):
            self.df = term
        elif self.statistic is None or _is_effect_size(self.statistic):
            self.statistic = term
        self.end = term.end


def _is_effect_size(term: StatisticTerm | None) -> bool:
    return term is not None and term.test in ("r", "rho") and not term.df


def _links(gap: str, statistic: Term | None) -> bool:
    if len(gap) > LONGEST_GAP or ("\n" in gap and gap.strip(" ,;") != "\n"):
        return False
    if isinstance(statistic, StatisticTerm) and statistic.test in _OWN_TEST:
        gap = _OWN_TEST[statistic.test].sub("", gap)
    gap = _BRACKETED_LABEL.sub("", _INTERVAL.sub("", gap))
    return all(_LINKING.fullmatch(piece) or _QUANTITY.fullmatch(piece) for piece in _PIECES.split(gap))


def _terms(text: str, p_values: Sequence[PValue]) -> list[Term]:
    """Only the text round p-values is searched, and each stretch of it once."""
    stretches: list[list[int]] = []
    for p in p_values:
        if stretches and p.start - _LOOK_BACK <= stretches[-1][1]:
            stretches[-1][1] = p.end + _LOOK_AHEAD
        else:
            stretches.append([max(0, p.start - _LOOK_BACK), p.end + _LOOK_AHEAD])
    found: list[Term] = [
        term for start, end in stretches for term in find_terms(text, start, end) if term.end < end - 2
    ]
    apart: list[Term] = []
    for term in sorted([*found, *p_values], key=lambda term: term.start) if found else ():
        if not apart or term.start >= apart[-1].end:
            apart.append(term)
    return apart


def _same_sentence(plain: PlainText, end: int, start: int) -> bool:
    wrapped = plain.text[end:start].strip(" ") in (",\n", ";\n")
    return wrapped or start < plain.sentence_span(end - 1, end)[1]


def _groups(plain: PlainText, terms: Sequence[Term]) -> list[Group]:
    groups: list[Group] = []
    for term, following in zip(terms, [*terms[1:], None], strict=False):
        last = groups[-1] if groups else None
        near = last is not None and term.start - last.end <= LONGEST_GAP and _same_sentence(plain, last.end, term.start)
        gap = plain.text[last.end : term.start] if last and near else ""
        joined = near and _links(gap, (last and last.statistic) or term)
        # "(p = .03), t(20) = 2": a closed bracket ends what stood in it, unless its p is still to come.
        closed = gap.count(")") > gap.count("(") and not isinstance(term, PValue)
        if ";" in gap and isinstance(following, StatisticTerm) and not isinstance(term, PValue):
            # "r = .3, p = .03; n = 10, r = .5": the n opens the next report.
            closed = closed or plain.text[term.end : following.start].strip() == ","
        if last and last.statistic and not last.p and near and not joined and isinstance(term, PValue):
            last.doubt = ANOTHER_P
        elif not (last and joined and last.has_room_for(term) and not (closed and (last.p or not last.statistic))):
            groups.append(Group(term.start, term.end, joined))
        groups[-1].add(term)
    return groups


def _settle_neighbours(groups: list[Group]) -> None:
    """Mends what reading from left to right gets wrong."""
    for before, group, after in zip([None, *groups], groups, [*groups[1:], None], strict=False):
        if not (group.statistic and group.p and after and after.p and not after.statistic):
            continue
        if after.joined and group.p.start < group.statistic.start:  # "p = .2; t(20) = 3.1, p = .006"
            group.start, group.end, group.p = group.statistic.start, after.end, after.p
        elif after.joined and before and before.statistic and not before.p:  # two statistics, then two p-values
            group.doubt = ANOTHER_P


def _result(plain: PlainText, group: Group, term: StatisticTerm, p: PValue) -> Result | None:
    sentence = plain.sentence(group.start, group.end)
    test = as_described(term.test, sentence)
    decimal_comma = p.number is not None and "," in p.number.text
    values = tuple(dict.fromkeys(printed(term.value, decimal_comma=comma) for comma in (decimal_comma, True, False)))
    doubt = group.doubt or doubt_about_p(plain.text, term, p) or doubt_about_name(term, sentence)
    doubt = doubt or doubt_about_digits(plain.text, group.df)
    degrees: tuple[Degrees, ...] = ()
    # Where both are printed, as in "F1 = 4.2, df = 1, 30", the subscript is a label.
    for df in (group.df and group.df.df, term.df)[:: 1 if term.lowered else -1]:
        degrees = degrees or (read_degrees(test, df, decimal_comma=decimal_comma) if df else ())
    n = sample_size(term.df or "") or (group.size.n if group.size else None)
    from_n = not degrees and test in ("r", "rho") and n is not None and n > 2
    if from_n and n:
        degrees = ((printed(str(n - 2)),),)
        doubt = doubt or doubt_about_digits(plain.text, group.size)
        doubt = doubt or doubt_about_n(term.name, sentence, of_clusters=bool(group.size and group.size.of_clusters))
    if test == "z":
        degrees = ((),)
    elif not degrees and (term.name in ("T", "R", "H", "Q", "G", "Wald", "f", "cor") or term.df or group.doubt):
        return None  # nothing shows that it is one of these tests
    return Result(group.start, group.end, test, term.relation, values, degrees, p, sentence, doubt, from_n)


def results_in_sentences(plain: PlainText, p_values: Sequence[PValue]) -> Iterator[Result]:
    groups = _groups(plain, _terms(plain.text, p_values))
    _settle_neighbours(groups)
    for group in groups:
        if group.statistic and group.p and (result := _result(plain, group, group.statistic, group.p)):
            yield replace(result, end=result.end + _unclosed(plain.text, result))


def _unclosed(text: str, result: Result) -> bool:
    """Whether the quote needs the next letter to close a bracket, as in "t(30) = 1.42 (p = .17)"."""
    words = text[result.start : result.end]
    return words.count("(") > words.count(")") and text.startswith(")", result.end)
