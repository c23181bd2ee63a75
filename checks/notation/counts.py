"""Counts, in digits or in words: `1,204`, `Twenty-six`."""

import re

from checks.notation.printed import SPACED_GROUP

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_UNITS = {word: value for value, word in enumerate([*_SMALL.split(), "eighteen", "nineteen"], 1)}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
_BELOW_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(list(_UNITS)[:9])})\b)?|{'|'.join(_UNITS)})\b"
# A pattern that ignores case takes these for i and s, and some PDFs give the "fi" of "five" as "fı".
_LOOKALIKES = str.maketrans("ıİſ", "iis")

SPELT = rf"(?i:(?:a|{_BELOW_100}) hundred(?: (?:and )?{_BELOW_100})?|{_BELOW_100})"
# "12 345" may be one number or two, so neither half is read.
DIGITS = (
    r"(?:[1-9]\d{0,2}(?:,\d{3}){1,2}|\d{4,7}"
    rf"|\d{{1,3}}(?<!\b\d \d{{3}})(?<!\b\d\d \d{{3}})(?<!\b\d{{3}} \d{{3}})(?!{SPACED_GROUP}))(?![.,]?\d)"
)
COUNT = rf"(?:{DIGITS}|{SPELT})"


def count_of(text: str) -> int:
    if text[0].isdigit():
        return int(text.replace(",", ""))
    total = 0
    for word in re.split(r"[- ]", text.translate(_LOOKALIKES).lower()):
        total = max(total, 1) * 100 if word == "hundred" else total + (_UNITS | _TENS).get(word, 0)
    return total
