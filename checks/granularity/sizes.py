"""Sample sizes in a sentence: `n = 20`, `the 23 gardeners`, `Twenty-six tasters`."""

import re
from dataclasses import dataclass

from checks.granularity.words import APPARATUS, counted_noun
from checks.notation.counts import COUNT, DIGITS, count_of

_WORDS = r"(?=(?P<words>(?: [A-Za-z][A-Za-z-]{0,24}){0,3}))"
_GROUP_OF = r"(?:class|group|panel|cohort) of(?= \d+ ?[(,.;])|(?:mean|average) of(?= \d+ (?:integer|whole.number) )"
_NAMED = re.compile(
    rf"(?<![\w'])(?:[nN] ?[=:]|sample(?: size)? (?:of|was|=)|{_GROUP_OF}) ?(?P<n>{DIGITS})(?! ?[-/%]){_WORDS}"
)
_COUNTED = re.compile(rf"(?<![\w.,/=<>±-])(?<![=<>±-] )(?P<n>{COUNT}){_WORDS}")
_NOT_A_COUNT_AFTER = re.compile(
    r"(?:\d to|\d and|\b(?:table|figure|fig\.|study|experiment|day|week|month|year|time|wave|type|grade|stage|phase|"
    r"group|item|aged?|about|around|approximately|nearly|almost|over|under|than|least|most|up to|mean of|average of|"
    r"average|averaged|median of|every|per|top|first|last)) $",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Size:
    start: int
    end: int
    n: int
    noun: str | None
    named: bool  # printed as "n = 20"


def find_sizes(sentence: str) -> list[Size]:
    sizes = [
        Size(*match.span(), count_of(match["n"]), counted_noun(match["words"]), named=True)
        for match in _NAMED.finditer(sentence)
    ]
    named_ends = {size.end for size in sizes}
    for match in _COUNTED.finditer(sentence):
        noun = counted_noun(match["words"])
        before = sentence[max(0, match.start() - 16) : match.start()]
        if noun and noun not in APPARATUS and match.end() not in named_ends and not _NOT_A_COUNT_AFTER.search(before):
            end = match.end() + match["words"].lower().index(noun) + len(noun)
            sizes.append(Size(match.start(), end, count_of(match["n"]), noun, named=False))
    return sorted((size for size in sizes if size.n > 1), key=lambda size: size.start)
