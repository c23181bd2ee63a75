"""Finds percentages that are printed with the count behind them, or with their n."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from checks.granularity.percentages import PERCENT_VALUE, Share
from checks.granularity.words import SETTINGS, begins_with_verb, counted_noun, names_individuals
from checks.notation.counts import COUNT, DIGITS, count_of
from checks.notation.plain import PlainText
from checks.notation.printed import Printed, printed

_REACH = 130
_FEWEST_WITH_DATA = 0.9  # of an n that is printed apart from its count
_PERCENT_SIGN = re.compile(r"%|per ?cent\b")
_PERCENTAGE = re.compile(rf"(?<![\w.,]){PERCENT_VALUE} ?$")
_CONFIDENCE = re.compile(r" ?(?:CI|CrI|UI|[Cc]onfidence|[Cc]redible)")
_INEXACT = re.compile(
    r"(?:[-<>≤≥≈±+/] ?|\b(?:about|around|approximately|roughly|nearly|almost|over|under|than|least|most|\d to|up to|"
    r"estimated) )$",
    re.IGNORECASE,
)
_WORD = r" [A-Za-z][A-Za-z'-]{0,24}"
_WORDS = rf"(?P<words>(?:{_WORD}){{0,6}})"
_A_WORD = r"(?: [a-z]{2,20})?"
_THE = r"(?:the |all |these |those |our |a total of )?"
_FRACTION = rf"(?P<count>{COUNT}|[Nn]one)(?: ?/ ?|{_A_WORD} (?:out )?of {_THE})(?P<n>{COUNT})"
_ALONE = r"(?<![\w.,/-])"
_SEX = r" (?:were )?(?:wo)?(?:fe)?(?:males?|men|girls|boys)\b"

# Read backwards from the percentage.
_FRACTION_BEFORE = re.compile(
    rf"{_ALONE}{_FRACTION}{_WORDS}(?P<joint> ?[(\[]|[,;:] (?:or |a rate of )?| ?= ?)(?:i\.e\.,? )?$"
)
_COUNT_BEFORE = re.compile(rf"{_ALONE}(?P<count>{COUNT}){_A_WORD} ?[(\[]$")
_AMONG = (
    rf"(?:^|[(;] ?)(?i:of|in|from|among|amongst|out of|in a (?:sample|cohort|survey|group) of) {_THE}"
    rf"(?:(?P<n>{COUNT})(?P<words>(?:{_WORD}){{1,7}})|(?P<things>[a-z ]{{3,30}}) \([nN] ?= ?(?P<named>{DIGITS})\)),? "
    r"(?:only |just |fully )?"
)
_AMONG_BEFORE = re.compile(rf"{_AMONG}(?:[\d.]{{1,6}} ?%(?:(?! of\b){_WORD}){{1,4}}(?:,|,? and) ){{0,3}}$")
_AMONG_FOUND_IN = re.compile(
    rf"{_AMONG}(?:[a-z ]{{3,40}} (?:occurred|was (?:seen|found|observed|present)) in|"
    r"the prevalence(?: of [a-z ]{3,30})? was) $"
)
# "We enrolled 52 infants, of whom", in a sentence with no number before the 52.
_ENROLLED = (
    rf"^\D{{0,40}}?{_ALONE}(?P<n>{COUNT})(?P<words>(?:{_WORD}){{1,6}}?)"
    r"(?:[,;]? (?P<of_whom>of (?:whom|which|these|them)),?| and found that|;|, and) (?:only )?"
)
_ENROLS = re.compile(r"enrol|recruit|include|followed|surveyed|studied|examined|interviewed|participated|took part")
_OWN_GROUP = re.compile(r"\) (?:of|in|from|among|assigned|allocated)\b|[^,;]{0,50}\b(?:groups?|arms?|vs|versus)\b")
_ENROLLED_BEFORE = re.compile(f"{_ENROLLED}$")
_ANTECEDENT_BEFORE = re.compile(rf"\D{{0,40}}?{_ALONE}(?P<n>{COUNT})(?P<words>(?:{_WORD}){{1,3}}), $")
_EARLIER_COUNTS = rf"(?P<earlier>(?:{COUNT} \([\d.]{{1,5}} ?%\)(?:{_WORD}){{1,5}}?(?:,|,? and) ){{0,3}})"
_THE_COUNT = (
    rf"{_EARLIER_COUNTS}(?:[a-z ]{{3,40}} in )?(?P<count>{COUNT})(?: of them)?(?P<said>(?:{_WORD}){{0,3}}) ?\($"
)
_AMONG_COUNT_BEFORE = re.compile(_AMONG + _THE_COUNT)
_ENROLLED_COUNT_BEFORE = re.compile(_ENROLLED + _THE_COUNT)
_AGES = r"(?:(?:M|SD)[\w ]{0,5}= ?[\d.]{1,6}(?: years)?[,;] ){0,2}"
_SAMPLE_BEFORE = re.compile(
    rf"(?:{_ALONE}(?P<n>{COUNT})(?P<words>(?:{_WORD}){{1,3}})(?: \({_AGES}|,? \(?of whom )"
    rf"|\(N ?= ?(?P<named>{DIGITS})(?:[,;] |\) (?:was|were) ))$"
)
_PART_BEFORE = re.compile(rf"{COUNT} (?:out )?of {_THE}$")
_SHARE_BEFORE = re.compile(
    r"\b(?:most|majority|minority|half|third|quarter|few|many|several|some|proportion of|share of)\b[^.;:()\d]{0,50}\($"
    r"|\b(?:prevalence|(?:response|completion|success|failure|relapse) rate|proportion)\b[^.;:()\d]{0,40} was $",
    re.IGNORECASE,
)
# "Grade 3/4", "BRCA 1/2" and "at least 2 of 3 criteria" name a class; the percentage is that of its members.
_NAMES_A_CLASS = re.compile(
    r"(?:\b(?i:grades?|stages?|types?|class|phases?|levels?|scores? of|scores?|scored|vision was|acuity|least|than|"
    r"below|above)|[≥≤<>]) ?$"
)
_NAMES_A_PAIR = re.compile(r"\b(?:[Oo]n|[A-Z]{3,6}) $")  # a date, or two genes
# Read forwards from it.
_FRACTION_AFTER = re.compile(
    rf"{_WORDS}(?P<joint>,? ?[(\[] ?|[,;] )(?:n(?:/N)? ?[=:] ?)?{_FRACTION}{_A_WORD}(?:(?<= in) \w{{1,20}})?[)\];,]"
)
_OF_AFTER = re.compile(
    rf"(?P<closed>[)\]])? (?:(?:out )?of|(?P<among>among|in)) {_THE}(?P<n>{COUNT})(?P<words>(?:{_WORD}){{0,3}})"
)
_COUNT_AND_N_AFTER = re.compile(rf" \(n ?= ?(?P<count>{DIGITS})\) of {_THE}(?P<n>{COUNT})(?P<words>(?:{_WORD}){{1,3}})")
_N_AFTER = re.compile(rf"{_WORDS}(?: ?\(|[,;] )(?P<letter>[nN]) ?= ?(?P<n>{DIGITS}){_A_WORD}\)")
_LIST_GOES_ON = re.compile(r",? (?:and )?[\d.]{1,6}(?: ?%(?! ?(?:CI|conf))|/\d)")
_IS_AN_ESTIMATE = re.compile(
    r"\b(?:mean|average|median|reduction|increase|decrease|coverage|covered|dilution|ratio)\b", re.IGNORECASE
)
# Each person can have a share of these, and a percentage of them is then an average over people.
_OCCASIONS = re.compile(
    r"planned|prescribed|scheduled|possible|sessions|classes|doses|visits|trials|items|questions|tablets|responses"
)

_ANOTHER_BASE = "the percentage may have another base"
_SOME_MISSING = "it agrees if a few had no data"
_SOMETHING_ELSE = "the percentage may describe something else"


@dataclass(frozen=True, slots=True)
class Percentage:
    """A percentage with the words on either side of it, within its sentence or its cell."""

    start: int
    end: int
    value: Printed
    before: str
    after: str

    def share(self, back: int, on: int, n: str, count: str | None = None, doubt: str | None = None) -> Share:
        """`back` is an offset in `before`, and `on` one in `after`."""
        start, part = self.start - len(self.before) + back, count_of(count) if count else None
        return Share(start, self.end + on, self.value, count_of(n), part, doubt)


def _fraction_before(found: Percentage) -> Share | None:
    before, after = found.before, found.after
    match = _FRACTION_BEFORE.search(before) if "/" in before or " of " in before else None
    # In "3/9, 40% of whom" and "3/9 (40% lower)" the percentage is another matter.
    if not match or after[:1] not in ")],;." or _NAMES_A_CLASS.search(before, 0, match.start()):
        return None
    if "/" in match[0] and len(match["n"]) < 3 and _NAMES_A_PAIR.search(before, 0, match.start()):
        return None
    long_way = len(match["words"].split()) > 4 and not match["words"].endswith("s")
    unclear = long_way or _IS_AN_ESTIMATE.search(match["words"]) or _LIST_GOES_ON.match(after)
    closes = after[:1] in (")", "]") and match["joint"].strip() in ("(", "[")
    return found.share(match.start(), closes, match["n"], match["count"], _SOMETHING_ELSE if unclear else None)


def _counted(found: Percentage) -> Iterator[Share | None]:
    """Every way to read a count and its n round the percentage."""
    before, after = found.before, found.after
    yield _fraction_before(found)
    match = _FRACTION_AFTER.match(after)
    bracketed = match and match["joint"].rstrip().endswith(("(", "["))
    if match and (bracketed or before.endswith(("(", "["))):
        listed = bracketed and _LIST_GOES_ON.match(after, match.end() - 1)
        doubt = _SOMETHING_ELSE if listed or len(match["words"].split()) > 4 else None
        yield found.share(len(before), match.end(), match["n"], match["count"], doubt)
    match = _OF_AFTER.match(after)
    if match and match["closed"] and not match["among"] and (count := _COUNT_BEFORE.search(before)):
        things = (
            counted_noun(match["words"]) or begins_with_verb(match["words"]) or after[match.end("n") :][:1] in ".,;)"
        )
        yield found.share(count.start(), match.end("n"), match["n"], count["count"], None if things else _ANOTHER_BASE)
    elif match and after.startswith(")", match.end("n")) and (count := _COUNT_BEFORE.search(before)):
        yield found.share(count.start(), match.end("n") + 1, match["n"], count["count"])
    if (match := _COUNT_AND_N_AFTER.match(after)) and counted_noun(match["words"]):
        yield found.share(len(before), match.end("n"), match["n"], match["count"])
    if after.startswith(")") and before.endswith("("):
        yield _with_n_earlier(found)


def _enrolled(pattern: re.Pattern[str], before: str) -> re.Match[str] | None:
    match = pattern.match(before)
    is_the_sample = match and counted_noun(match["words"]) and (match["of_whom"] or _ENROLS.search(before))
    return match if is_the_sample else None


def _with_n_earlier(found: Percentage) -> Share | None:
    """ "Of 52 infants, 14 (26.9%)". The base is only implied, so any other that explains the percentage excuses it."""
    match = _AMONG_COUNT_BEFORE.search(found.before) or _enrolled(_ENROLLED_COUNT_BEFORE, found.before)
    if not match:
        return None
    share = found.share(match.start(), 1, match["n"] or match["named"], match["count"])
    # "40 (76.9%) were tested, and 14 (35.0%) had fever"
    earlier = [count_of(count) for count in re.findall(rf"({COUNT}) \(", match["earlier"])]
    of_a_part = any(replace(share, n=n).agrees for n in (*earlier, share.n - sum(earlier)) if n > 0)
    if of_a_part or _OWN_GROUP.match(found.after) or (match["said"] and not begins_with_verb(match["said"])):
        return replace(share, doubt=_ANOTHER_BASE)
    return replace(share, doubt=_SOME_MISSING) if share.agrees_out_of_fewer(int(share.n * _FEWEST_WITH_DATA)) else share


def _could_be_the_count(value: Printed, count: int) -> bool:
    """In "(45%, n = 28)" the n is often the part and not the whole."""
    return value.low <= 0 or int(100 * count / value.low) >= 100 * count / value.high


def _with_n_after(found: Percentage) -> Share | None:
    if not (match := _N_AFTER.match(found.after)):
        return None
    words, doubt = match["words"], None
    base = words.removeprefix(" of ").removeprefix("the ")
    of_things = words.startswith(" of ") and (counted_noun(base) or base in ("sample", "cohort"))
    if not (of_things or begins_with_verb(words) or _SHARE_BEFORE.search(found.before)):
        return None
    if _could_be_the_count(found.value, count_of(match["n"])):
        doubt = "n may be the part and not the whole"
    elif _OCCASIONS.search(found.before + words) or (match["letter"] == "n" and words):
        doubt = _ANOTHER_BASE
    return found.share(len(found.before), match.end(), match["n"], doubt=doubt)


def _names_a_sample(words: str) -> bool:
    return bool(counted_noun(words)) or words.endswith(("group", "arm", "sample", "cohort"))


def _uncounted(found: Percentage) -> Share | None:
    before, after = found.before, found.after
    match = _OF_AFTER.match(after)
    plainly_a_share = match and (not (match["closed"] or match["among"]) or _SHARE_BEFORE.search(before))
    if match and plainly_a_share and (noun := counted_noun(match["words"])):
        doubt = _SOMETHING_ELSE if _OCCASIONS.search(match["words"]) or _IS_AN_ESTIMATE.search(before) else None
        if match["among"] and (noun in SETTINGS or "proportion of" in before):
            doubt = _ANOTHER_BASE
        end = match.start("words") + match["words"].lower().index(noun) + len(noun)
        return found.share(len(before), end, match["n"], doubt=doubt)
    says_what = begins_with_verb(re.sub(r"^ of (?:them|these|whom|which)", "", after)) and after[:1] == " "
    found_in = after[:1] in ".;" and before.endswith((" in ", " was ")) and _AMONG_FOUND_IN.search(before)
    if (match := found_in or _AMONG_BEFORE.search(before)) and _names_a_sample(match["words"] or match["things"]):
        noun = counted_noun(match["words"] or match["things"])
        inside = noun and not names_individuals(noun) and re.match(r"\W*(?:in|from) (?!a )", match[0].lower())
        of_people_in_them = inside or (noun in SETTINGS and re.match(_SEX, after))
        doubt = None if (found_in or says_what or re.match(_SEX, after)) and not of_people_in_them else _ANOTHER_BASE
        return found.share(match.start(), 0, match["n"] or match["named"], doubt=doubt)
    of_sample = re.match(_SEX, after) or (says_what and before.endswith("whom "))
    if of_sample and (match := _SAMPLE_BEFORE.search(before)) and (match["named"] or counted_noun(match["words"])):
        doubt = _ANOTHER_BASE if _PART_BEFORE.search(before, 0, match.start()) else None
        return found.share(match.start(), 0, match["n"] or match["named"], doubt=doubt)
    match = _ANTECEDENT_BEFORE.match(before) if says_what and after.startswith((" of whom", " of which")) else None
    if match and counted_noun(match["words"]) == match["words"].split()[-1]:
        return found.share(match.start("n"), 0, match["n"])
    if says_what and (match := _enrolled(_ENROLLED_BEFORE, before)):
        return found.share(match.start("n"), 0, match["n"])
    return _with_n_after(found)


def _percentages(plain: PlainText) -> Iterator[Percentage]:
    text = plain.text
    for sign in _PERCENT_SIGN.finditer(text):
        number = _PERCENTAGE.search(text, max(0, sign.start() - 9), sign.start())
        if not number or _CONFIDENCE.match(text, sign.end()):
            continue
        start, end = number.start(), sign.end()
        first, last = plain.sentence_span(start, end)
        before = text[max(first, start - _REACH) : start].rpartition("\t")[2]
        after = text[end : min(last, end + _REACH)].partition("\t")[0].rstrip("\n")
        value = printed(number["value"], decimal_comma=True)
        if (before or after) and value.value <= 100 and not _INEXACT.search(before[-16:]):
            yield Percentage(start, end, value, before, after)


def shares_in_sentences(plain: PlainText) -> Iterator[Share]:
    for found in _percentages(plain):
        readings = [share for share in _counted(found) if share and share.is_a_part]
        if readings:
            yield next((share for share in readings if share.agrees), readings[0])
        elif (share := _uncounted(found)) and share.is_a_part:
            yield share
