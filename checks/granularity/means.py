"""Means and SDs in running text, each with the n that it belongs to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from checks.granularity.sizes import Size
from checks.granularity.words import CLUSTERS, REPEATS, counted_noun, is_measure
from checks.notation.counts import COUNT
from checks.notation.printed import Printed, printed

_DECIMAL = r"-?(?:\d{1,5}[.,]\d{1,4}|\.\d{1,4})(?![.,]?\d)"
_SD_NAME = r"(?:SD|sd|S[tT][dD](?:ev)?|std(?:ev)?|S\.D\.|s\.d\.|[Ss]tandard deviation)"
_MEAN_WORD = r"\b(?:[Mm]eans?|[Aa]verage[ds]?|averaging)\b"
# The words between "mean" and its value may hold a range or a count, but no other decimal.
_WORDS = r"(?:[^.;:=<>±\n]|[nN] ?= ?\d){0,90}?"
_LEAD = (
    rf"(?<![\w'])(?:M(?:_?[a-z]{{2,12}}|_?\d)?|[xX]\u0304)(?: ?(?:\({_SD_NAME}\)|± ?{_SD_NAME}))? ?[=:] ?"
    r"|(?<=\()(?:[mμµ] ?= ?|avg\.?[ =:]{1,3})"
    rf"|{_MEAN_WORD}(?: (?:rating|score|total|count))?"
    rf"(?: ?(?:[(\[]{_SD_NAME}[)\]]|± ?{_SD_NAME}))?[ ,]{{0,2}}(?:[=:] ?)?"
    rf"|{_MEAN_WORD}{_WORDS}(?:\b(?:of|was|were|is|at|reached)|[=:]) ?\(?"
    rf"|\b[Oo]n average,{_WORDS} "
)
_SPREAD = (
    rf"(?: [a-z]{{2,15}})?(?: on average)?"
    r"(?:[,;] (?:Mdn|[Mm]edian) ?=? ?[\d.]{1,6}|[,;] [nN] ?= ?\d{1,5})?"
    rf"(?:[ ,;(\[]{{1,3}}(?:(?:and|with) (?:an? |the )?)?(?:± ?)?{_SD_NAME}"
    rf"(?:_?[a-z]{{3,12}})?(?: ?[=:,]| of| was)? ?(?P<named>{_DECIMAL})"
    rf"| ?(?:±|\+/-) ?(?P<plus_minus>{_DECIMAL})| ?[(\[](?P<bare>{_DECIMAL})[)\]])"
)
_MEAN = re.compile(
    rf"(?:(?:{_LEAD})(?P<led>{_DECIMAL})|(?<![\w.,-])(?P<unled>{_DECIMAL})"
    rf"(?= ?(?:±|\+/-)| ?\({_SD_NAME}|(?: [a-z]{{2,15}}){{0,3}} on average))"
    rf"(?=(?P<following>.{{0,40}}))(?:{_SPREAD})?"
)
_SD_IS_SHOWN = re.compile(
    rf"(?:±|\+/-) ?{_SD_NAME}|(?:[(\[]|and) ?{_SD_NAME}s?\b(?! ?[=:]? ?[\d.])|± ?[\d.,]{{2,8}} ?\(?{_SD_NAME}"
)
_A_MEASURE = re.compile(
    r" ?(?:[%°×/]|to \d+\.\d|(?:[kcmµμn]?[mgsLl]|h|min|Hz|mmHg|y|yr|d|kcal|dB|SDs?|times (?:more|less|\w+er|as))\b)"
)
_OTHER_QUANTITY = re.compile(
    r"\bM_?(?:age|diff|dn|RT)|\b(?:aged?|difference|change|increase|decrease|median|time|duration|latency|weight|"
    r"effect|variance|height|BMI|length|ratio|rate|error(?! count)|squares?|correlation|percentage|"
    r"income|cost|price|distance|depth|width|diameter|area|volume|mass|pressure|speed|temperature|concentration)\b",
    re.IGNORECASE,
)
_LABELLED_AGE = re.compile(r"\b(?:[Aa]ge|years|BMI|RT|weight|height)[ :,(]{1,3}$")
# "4.35 for runners and 3.40 for walkers": the second is a mean as well.
_NEXT_IN_LIST = re.compile(
    rf" (?:for|in|among) [^.;]{{3,40}}?(?:,|,? and|,? but| versus) (?P<value>{_DECIMAL})(?= (?:for|in|among) )"
)
_THINGS = re.compile(r"(?: ?(?:\([^()]{1,20}\)|± ?[\d.]{1,8}))?(?P<words>(?: [a-z-]{2,20}){1,3})(?![\w/^-])")
_OUT_OF_THINGS = re.compile(r" (?:out )?of (?:the )?\d{1,4}(?P<words>(?: [a-z-]{2,20}){1,3})")
_COUNT_IN_LEAD = re.compile(
    r"(?:mean|average)\S* (?:\S*SD\S* |total )?(?:(?:numbers?|counts?) of (?P<things>[a-z]+)|\w* ?count\b"
    r"|(?:litter|clutch|brood|household) size)",
    re.IGNORECASE,
)
# "The number of falls averaged 4.2", with no other clause between the count and its mean.
_COUNT_BEFORE = re.compile(
    r"(?:(?:^|\bthe )(?:total )?number of |\bhow many |(?<=s) were (?=counted)|\bcounted (?:the )?|^(?=[a-z]+s per ))"
    r"(?P<things>[a-z]+)"
    r"(?:(?!\b(?:and|but|while|with|than|by|to)\b)[^.]){0,70}$",
    re.IGNORECASE,
)
_BARE_LEAD = re.compile(r"(?:M|[Mm]ean|[Aa]veraged?)(?: count)?(?: was| of)?[ =:]*")
_MEDIAN = re.compile(r"\bmedian\b[^.;]{0,60}$", re.IGNORECASE)
_WHOLE_MEASURE = re.compile(r"whole[- ](?:year|day|number)|integer|completed years", re.IGNORECASE)
_EACH = re.compile(r"per (?:group|condition|arm|cell)|in each|\beach\)|each (?:group|condition|arm)")
_DIVIDED = re.compile(
    r"\b(?:(?:men|women|males|females|those|arm|half)\b|group|condition)"
    r"|(?:;|, (?:and|but|while|whereas)| and(?= the )) (?!(?:the |their |its )?(?:\w+ )?(?:mean|average|M\b))"
    rf"|^, (?:only )?{COUNT} "
)
_FROM_ANOTHER_STUDY = re.compile(r"et al\b|\((?:19|20)\d\d\)|\b(?:norms?|normative|published|previous(?:ly)?)\b")
_DRAWN_FROM = re.compile(r"^(?:[A-Za-z]+ ){0,2}[A-Za-z]+s (?:from|in|at|across) (?:the )?$")


@dataclass(frozen=True, slots=True)
class Mean:
    start: int
    value_end: int
    end: int
    mean: Printed
    sd: Printed | None
    counts_things: bool


def _is_measured(passage: str, match: re.Match[str]) -> bool:
    """Whether a unit or a name marks the number as a measurement, a median or a difference."""
    before, following = passage[max(0, match.start() - 70) : match.start()], match["following"]
    if match["unled"] and _MEDIAN.search(before):
        return True
    lead = passage[match.start() : match.start("led")] if match["led"] else before[-30:]
    unit = word[1] if (word := re.match(r" ([a-z]+)", following)) else ""
    if _WHOLE_MEASURE.search(passage) and (unit in ("years", "days") or re.search(r"\b[Aa]ge\b", before + lead)):
        return False
    another_symbol = re.search(r"[,(] ?(?!M)\w{1,3} ?= ?$", lead)
    named = another_symbol or _OTHER_QUANTITY.search(lead) or _LABELLED_AGE.search(before)
    return bool(named or _A_MEASURE.match(following) or (is_measure(unit) and unit != "points"))


def _counts_things(passage: str, match: re.Match[str]) -> bool:
    if (things := _THINGS.match(match["following"])) and (
        counted_noun(things["words"]) or things["words"].startswith((" correct", " times"))
    ):
        return True
    if (things := _OUT_OF_THINGS.match(match["following"])) and counted_noun(things["words"]):
        return True
    lead = passage[match.start() : match.start("led")] if match["led"] else ""
    count = _COUNT_IN_LEAD.match(lead)
    if not count and _BARE_LEAD.fullmatch(lead):
        count = _COUNT_BEFORE.search(passage, 0, match.start())
    return count is not None and not is_measure(count["things"])


def find_means(passage: str) -> list[Mean]:
    means = []
    sd_is_shown = _SD_IS_SHOWN.search(passage)
    for match in _MEAN.finditer(passage):
        if _is_measured(passage, match):
            continue
        value = match["led"] or match["unled"]
        # "3.2 ± 0.4" could as well give a standard error.
        sd = match["named"] or ((match["plus_minus"] or match["bare"]) if sd_is_shown else None)
        means.append(
            Mean(
                start=match.start(),
                value_end=max(match.end("led"), match.end("unled")),
                end=match.end(),
                mean=printed(value, decimal_comma=value.startswith("0,")),
                sd=printed(sd, decimal_comma=True) if sd else None,
                counts_things=_counts_things(passage, match),
            )
        )
        end = match.end()
        while listed := _NEXT_IN_LIST.match(passage, end):
            start, end = listed.span("value")
            means.append(Mean(start, end, end, printed(listed["value"]), None, means[-1].counts_things))
    return means


def _share_brackets(passage: str, mean: Mean, size: Size) -> bool:
    """Whether only other figures, such as an SD, stand between the two."""
    between = passage[min(mean.end, size.end) : max(mean.start, size.start)]
    if not size.named or (size.start < mean.start and ")" in between):
        return False
    return len(between) < 40 and not re.search(r"[a-z]{3}|\).*\(", between)


def _doubt_about_size(passage: str, mean: Mean, size: Size) -> str | None:
    if (
        size.noun in REPEATS
        or (size.noun in CLUSTERS and not mean.counts_things)
        or (_DRAWN_FROM.match(passage[: size.start]) and "counted" not in passage[: size.start])
    ):
        return "n may count clusters, and not the values that were averaged"
    if _FROM_ANOTHER_STUDY.search(passage, size.end, mean.value_end):
        return "the mean may be that of another study"
    if size.end < mean.start and _DIVIDED.search(passage[size.end : mean.value_end]) and not _EACH.search(passage):
        return "the mean may be that of a part of the sample, or of another measure"
    return None


def with_sizes(passage: str, means: list[Mean], sizes: list[Size]) -> Iterator[tuple[Mean, Size, str | None]]:
    """Each mean with an n, and any doubt about whether that n is its own."""
    one_size = len({size.n for size in sizes}) == 1
    order = [kind for _, kind in sorted([(m.start, "m") for m in means] + [(s.start, "n") for s in sizes])]
    alternate = "".join(order) in ("mn" * len(means), "nm" * len(means))
    for index, mean in enumerate(means):
        beside = [size for size in sizes if _share_brackets(passage, mean, size)]
        if alternate and (len(beside) != 1 or beside[0] is sizes[index]):
            yield mean, sizes[index], _doubt_about_size(passage, mean, sizes[index])
        elif len(beside) == 1:
            yield mean, beside[0], _doubt_about_size(passage, mean, beside[0])
        elif one_size:
            shared = len(means) == 1 or _EACH.search(passage)
            doubt = _doubt_about_size(passage, mean, sizes[0])
            yield mean, sizes[0], doubt if shared else "the means may be those of parts of the sample"
        else:
            nearest = min(sizes, key=lambda size: abs(size.start - mean.start))
            yield mean, nearest, "more than one n is given"
