"""Whether a passage shows that its data are whole numbers, and on what scale."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from checks.granularity.sizes import Size
from checks.notation.counts import COUNT, count_of

_ANCHOR_WORDS = r"(?: ?(?:\([^()]{1,30}\)|= ?[^\d()]{1,30}?))?"
_RANGE = (
    r"(?P<lowest>-?\d{1,3})"
    + _ANCHOR_WORDS
    + r"(?: ?--? ?|,? to | through |, (?=\d{1,2} ?= ?[a-z])|(?<=between \d) and )\+?(?P<highest>\d{1,3})"
)
_ANY_RANGE = re.compile(rf"(?<![\w.,-]){_RANGE}(?![.,]?\d)")
_SCALE_WORD = re.compile(r"item|scale|rat(?:ing|ed)|whole|integer|likert|question|scor", re.IGNORECASE)
_OTHER_RANGE = re.compile(r"(?:(?:aged?|ages|days?|weeks?|IQR|CI|trials|Figs?\.?|\[)[ :=,]{0,3}|(?:items|questions) )$")
# The words between a count and "items". A plural among them is what was counted, as in "ten guides rated items".
_DESCRIPTION = r"(?:[- ](?!(?:of|or|and|more|[a-z]{2,20}[^\Wsu]s|(?:wo)?men|people|children) )[\w+/-]{1,20}){0,5}?"
_SINGLE = re.compile(
    rf"\b(?:single|one){_DESCRIPTION}[- ](?:item|question|rating|statement)\b|\b1-item\b|\bsingle{_DESCRIPTION} scale"
    r"|\b(?:an?|the|this) (?:-?\d{1,2}(?:-| to )\+?\d{1,3}|\w{1,6}-point|likert)(?: likert)?(?:-type)?"
    r" (?:item|question)\b|\brated (?:\w+ ){1,2}once on\b",
    re.IGNORECASE,
)
_SEVERAL = re.compile(
    rf"(?<![\w.+-])(?<!to )(?P<items>{COUNT})"
    rf"(?:[- ]item\b|(?!-point){_DESCRIPTION} (?:items|questions|ratings|statements)\b)",
    re.IGNORECASE,
)
_WHOLE = re.compile(
    r"whole[- ](?:number|point|year|day|star)|\binteger|completed years|right or wrong|yes/no", re.IGNORECASE
)
_UNDER_A_MICROSCOPE = re.compile(
    r"\b(?:cell|platelet|\w{3,12}cyte|neutrophil|CD\d|neuron|spine|foci|puncta|vesicle|synapse|nuclei|CFU|"
    r"cop(?:y|ies)|bacteria|particle|follicle|vessel|sperm|allele)",
    re.IGNORECASE,
)
_NOT_ONE_ANSWER = re.compile(
    r"proportion|accuracy|averaged(?! ?0?[.,]\d)|choices|trials|responses|probability|not at all|ranging|\bindex\b",
    re.IGNORECASE,
)
_PART_OF_A_SCALE = re.compile(r"\bitems\b|composite|subscale|remov|revers|delet|omitt|\bscale mean", re.IGNORECASE)
_POINT_COUNT = re.compile(rf"\b(?P<count>{COUNT})-point\b")
_BINARY = re.compile(
    r"\b0 ?= ?[a-z][^=\d]{0,30}1 ?= ?[a-z]|\b1 ?= ?[a-z][^=\d]{0,30}0 ?= ?[a-z]"
    r"|[a-z] ?= ?[01][,;] [a-z ]{1,20}= ?[01]\b(?![.,]\d)|\b0/1\b|\b1/0\b|\b0 or 1\b|\b0-1 (?:indicator|variable)\b"
    r"|\bcoded (?:as )?[01](?: for [\w ]{1,20}| \(\w{1,20}\))?,? (?:or|and|vs\.?) [01]\b"
    r"|\bbinary\b|\bdichotomous\b|\bdummy\b|\byes/no\b",
    re.IGNORECASE,
)
_THIRD_CODE = re.compile(r"(?<![\w.])(?:[2-9] ?= ?[a-z]|1/2)|[a-z]{2} ?= ?2\b(?![.,]\d)", re.IGNORECASE)
_POINTS = re.compile(r"likert|-point\b|\b\d{1,2}(?:-| to )\d{1,2} (?:\w+ )?scale|\bscale (?:of|from) \d", re.IGNORECASE)
_SUMMED = re.compile(r"\b(?:total|sum|summed|sums|added)\b(?! (?:sample|of \d{2,} [a-z]+s\b(?<!items)))", re.IGNORECASE)
_AVERAGED = re.compile(
    r"\baveraged? (?:of \D|over|across)|(?:was|were|then|and) averaged|divided|item average|"
    r"\bmean of (?:the )?\w+ [\w -]{0,20}items|\bitem mean|\bcomposite",
    re.IGNORECASE,
)
_NOT_WHOLE = re.compile(
    r"slider|continuous|visual[- ]analog|\bVAS\b|half[- ](?:point|step|mark|credit)|halves|quarter[- ]point|decimal"
    r"|\b(?:steps?|increments?) of 0?[.,]\d|0?\.\d{1,2}[- ](?:point )?(?:step|increment)|partial credit|fraction"
    r"|adjusted|weighted|imput|estimated|marginal|geometric|harmonic|trimmed|winsori|least.squares|standardi[sz]ed"
    r"|normali[sz]ed|transformed|rescaled|\blog\b|z.scor|cent(?:e?red)\b|prorated|predicted"
    r"|not (?:\w+ ){0,3}(?:whole|integer)|non-integer",
    re.IGNORECASE,
)
_REPEATED = re.compile(
    r"\b(?:across|over) (?:[\w-]{1,15} ){0,3}(?:trials|days|weeks|sessions|blocks|raters|judges|visits|occasions|"
    r"stimuli|conditions|nights|coders|waves|fields|sections|replicates|runs)\b|\b(?:daily|weekly|monthly|twice|"
    r"(?<![.,])(?:two|three|four|five|several|\d{1,2}) (?:times|occasions)|(?:before|pre) and (?:after|post)|"
    r"on (?:two|three|four|five|several|\d{1,2}) (?:\w+ )?(?:days|nights|visits)|"
    r"repeated(?:ly)?|each (?:day|week|trial|night|session))\b|\b(?:rated|scored|judged) (?:each of )?"
    rf"(?:(?:the )?(?!one\b){COUNT}|the|their) (?!items|statements|questions)[a-z]+[^\Wsui]s\b",
    re.IGNORECASE,
)
_MISSING = re.compile(
    r"missing|exclu|skipp|drop(?:ped|out)|withdr|not (?:all|every)|did not (?:answer|respond)|blank|those who|subgroup",
    re.IGNORECASE,
)
_UNIT_OF_COUNT = re.compile(
    r"\bper (?:\w+ )?(?P<unit>[a-z]+|\d)|\b(?:a|an|each)[ /](?P<time>day|week|night|hour)\b", re.IGNORECASE
)
_PERSONS = ("participant", "person", "patient", "subject", "respondent", "child", "individual", "animal", "woman")


@dataclass(frozen=True, slots=True)
class Scale:
    items: int = 1  # each value is the mean of this many whole numbers
    limits: tuple[int, int] | None = None  # of one of those whole numbers
    loose_limits: bool = False  # the limits are not printed, but hold every scale that the text could mean
    binary: bool = False
    doubt: str | None = None


def _limits(passage: str) -> tuple[int, int] | None:
    """The one range in the passage, if it describes the scale."""
    ranges = {
        (int(match["lowest"]), int(match["highest"]))
        for match in _ANY_RANGE.finditer(passage)
        if _SCALE_WORD.search(passage, max(0, match.start() - 25), match.end() + 20)
        and not _OTHER_RANGE.search(passage, max(0, match.start() - 12), match.start())
    }
    return next(((low, high) for low, high in ranges if low < high and low <= 1), None) if len(ranges) == 1 else None


def _is_rate(passage: str) -> bool:
    """Eggs per hen are whole numbers when hens were sampled. Eggs per day may be each hen's own average."""
    words = passage.lower()
    for match in _UNIT_OF_COUNT.finditer(words):
        unit = match["unit"] or match["time"]
        units = {unit, match[0].split()[1] if match["unit"] else unit}
        plurals = [plural for one in units for plural in (one + "s", one + "es", one[:-1] + "ies")]
        sampled = any(re.search(rf"(?:\d|ty|teen) (?:\w+ )?{plural}\b", words) for plural in plurals)
        if not (sampled or units.intersection(_PERSONS)):
            return True
    return False


def _doubt(passage: str) -> str | None:
    if _REPEATED.search(passage):
        return "each value may itself be an average of several"
    return "the mean may rest on fewer values than n" if _MISSING.search(passage) else None


def _binary(passage: str, doubt: str | None) -> Scale:
    if _NOT_ONE_ANSWER.search(passage):
        doubt = "each value may itself be a proportion"
    return Scale(1, (0, 1), binary=True, doubt=doubt)


def _counts(passage: str, doubt: str | None) -> Scale:
    if _is_rate(passage) or _UNDER_A_MICROSCOPE.search(passage):
        doubt = "each value may be a rate or an average"
    return Scale(doubt=doubt)


def _several_items(passage: str, items: int, mean: float, doubt: str | None) -> Scale:
    limits = _limits(passage)
    if not (limits or _POINTS.search(passage) or _WHOLE.search(passage) or _SUMMED.search(passage)):
        doubt = doubt or "the items may not be scored in whole numbers"
    # Whole sums are among the multiples of 1/items, so taking a sum for an average accuses nobody.
    above_the_scale = limits is not None and mean > limits[1]
    if _SUMMED.search(passage) and (above_the_scale or not _AVERAGED.search(passage)):
        return Scale(doubt=doubt)
    return Scale(items, None if above_the_scale else limits, doubt=doubt)


def _one_item(passage: str, mean: float, doubt: str | None) -> Scale:
    limits = _limits(passage)
    if _PART_OF_A_SCALE.search(passage):
        doubt = "the number of items is not clear"
    elif not (limits or _POINTS.search(passage) or _WHOLE.search(passage)):
        doubt = doubt or "the item may not be answered in whole numbers"
    if not limits and (points := _POINT_COUNT.search(passage)):
        # Five points may run from 1 to 5, from 0 to 4 or from -2 to 2: take limits that hold them all.
        count = count_of(points["count"])
        return Scale(1, (-count if mean <= count / 2 else 0, max(count, 1)), doubt=doubt, loose_limits=True)
    return Scale(1, limits, doubt=doubt)


def read_scale(passage: str, sizes: Sequence[Size], *, mean: float, counts_things: bool) -> Scale | None:
    """None unless the passage shows whole numbers. `counts_things`: its own words make the mean a count."""
    if _NOT_WHOLE.search(passage):
        return None
    doubt = _doubt(passage)
    several = {count_of(match["items"]) for match in _SEVERAL.finditer(passage)} - {0, 1}
    if {size.n for size in sizes if size.noun == "ratings"} == several == {size.n for size in sizes}:
        several = set()  # "the mean of 20 ratings": they are the sample
    single = _SINGLE.search(passage)
    if _BINARY.search(passage) and not _THIRD_CODE.search(passage) and not several:
        return _binary(passage, doubt) if mean <= 1 else None
    if counts_things and not single and not (several and _limits(passage)):
        return _counts(passage, doubt)
    if several:
        if len(several) > 1 or (single and "each" not in passage):
            doubt = "the number of items is not clear"
        return _several_items(passage, max(several), mean, doubt)
    if single or _WHOLE.search(passage):
        return _one_item(passage, mean, doubt)
    return Scale(doubt="the text does not say how many items the scale has") if _POINTS.search(passage) else None
