"""Reasons why a statistic and a p may disagree through no fault of the paper."""

import re

from checks.notation.p_values import PValue
from checks.notation.printed import SPACED_GROUP
from checks.statistics.terms import DfTerm, SizeTerm, StatisticTerm

ANOTHER_P = "the p may belong to another test"

_OTHER_TEST = re.compile(r"(?<![\w'])(?<!'s )(?:U|W|D|RMSEA|τ|tau)(?:\([\d, ]{1,12}\))? ?=")
_TEST_OF_AN_ASSUMPTION = re.compile(r"mauchly|levene|shapiro|bartlett|box's|durbin", re.IGNORECASE)
_DEFINES = re.compile(r"(?:Let|Suppose|Assume|Define|We (?:define|assume|suppose))\b")
_COEFFICIENT = re.compile(r"(?<!\w)(?:[bBβ]|beta) ?=")
_PARTIAL = re.compile(r"partial|controll|adjust|repeated.measures|kendall|intraclass|rank.biserial", re.IGNORECASE)
_EFFECT_SIZE = re.compile(r"(?i:effect.size|pooled|meta.anal)|\b[UWVZzk] ?=")
_CORRELATION = re.compile(r"pearson|spearman|correlat", re.IGNORECASE)
_RANK_TEST = re.compile(r"wilcoxon|signed.rank|mann.whitney|hotelling", re.IGNORECASE)
_KRUSKAL = re.compile(r"kruskal|wallis", re.IGNORECASE)
_RANGE_TEST = re.compile(r"tukey|dixon|keuls", re.IGNORECASE)
_OWN_DISTRIBUTION = re.compile(r"dickey|\bADF\b|unit.root|chi.bar|cointegrat|kolmogorov", re.IGNORECASE)
_IMAGING = re.compile(r"\bMNI\b|talairach|coordinate|voxel|threshold|redshift|\bslice", re.IGNORECASE)
_STANDARD_SCORE = re.compile(
    r"\b(?:mean|median|average|pooled|BMI|BMD|height|weight|for.age|fisher(?:'s)?)[- ]z\b"
    r"|\bz.scores? (?:(?:of|for) [a-z]|was|were)",
    re.IGNORECASE,
)
_PHYSICAL = re.compile(r"\btemperature (?:was )?T\b|\bdensity (?:was )?ρ|\bunit cell")
_TIME_TO_A_SHARE = re.compile(r"germinat|half.(?:time|life|max)|time to|dissolution", re.IGNORECASE)
_SETS_PARAMETERS = re.compile(
    r"\b(?:[Ww]e (?:set|define|fix|assume|chose|simulate|dr[ae]w|generate)|(?:was|were) (?:set|fixed|drawn|generated)"
    r"|with parameters|(?:simulation|graph|network)s? with)"
)
_P_RUNS_ON = re.compile(r" ?[×x] ?10| 10 ?[-^]| ?[eE] ?\d|-0?\.\d|\^?-\d| to 0?\.\d|(?:,| and) 0?\.\d")
_RUNS_ON = re.compile(SPACED_GROUP)


def doubt_about_name(term: StatisticTerm, sentence: str) -> str | None:
    label_like = term.lowered and (
        term.df in ("0", "1", "2") or (term.df in ("50", "90") and _TIME_TO_A_SHARE.search(sentence))
    )
    if _OWN_DISTRIBUTION.search(sentence):
        return "this test has a distribution of its own"
    if term.test == "t" and (label_like or (term.name == "T" and (term.lowered or _RANK_TEST.search(sentence)))):
        return f"this {term.name} may not be Student's t with these degrees of freedom"
    if term.test == "H" and term.lowered and not _KRUSKAL.search(sentence):
        return "this H may not be the Kruskal-Wallis statistic"
    if term.test == "Q" and (term.lowered or _RANGE_TEST.search(sentence)):
        return "this Q may not be a chi-square statistic"
    if term.test == "z" and (_IMAGING.search(sentence) or term.value.lstrip("-+ ").isdigit() or term.lowered):
        return "this z may be a coordinate or a threshold"
    if term.test == "z" and _STANDARD_SCORE.search(sentence):
        return "this z may be a standard score or a transformed correlation"
    if term.name in ("T", "ρ", "Z") and _PHYSICAL.search(sentence):
        return f"this {term.name} may be a physical quantity"
    if term.name == "R" and not _CORRELATION.search(sentence):
        return "this R may not be a simple correlation"
    may_be_a_parameter = term.test in ("z", "r", "rho", "H") and not term.df
    if _DEFINES.match(sentence) or (may_be_a_parameter and _SETS_PARAMETERS.search(sentence)):
        return "these may be the parameters of a model"
    if term.name == "f" or (term.name in ("c2", "v2") and (term.lowered or not term.df)):
        return "the name of the statistic is unclear"
    return None


def doubt_about_p(text: str, term: StatisticTerm, p: PValue) -> str | None:
    between = text[term.end : p.start]
    if (term.test != "z" and _OTHER_TEST.search(between)) or _TEST_OF_AN_ASSUMPTION.search(between):
        return ANOTHER_P
    if term.test in ("F", "chi2") and _COEFFICIENT.search(between):
        return ANOTHER_P
    if p.number and (_P_RUNS_ON.match(text, p.end) or (p.number.step == 1 and p.number.value > 1)):
        return "the p is not printed as one clear number"
    return None


def doubt_about_digits(text: str, term: DfTerm | SizeTerm | None) -> str | None:
    """Of `df = 1 204`, only the 1 was read."""
    return "its n or df is not printed as one clear number" if term and _RUNS_ON.match(text, term.end) else None


def doubt_about_n(name: str, sentence: str, *, of_clusters: bool = False) -> str | None:
    """For a correlation whose degrees of freedom were taken to be n - 2."""
    if of_clusters or _PARTIAL.search(sentence) or name.lstrip("r_") in ("p", "partial", "rm"):
        return "the degrees of freedom of this correlation do not follow from n alone"
    return "this r may be the effect size of another test" if _EFFECT_SIZE.search(sentence) else None
