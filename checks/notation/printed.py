"""A printed number, which stands for every value that rounds to it."""

import re
from dataclasses import dataclass
from fractions import Fraction

GAP = r"[ \n]{0,2}"
_GROUPED = r"[1-9]\d{0,2}(?:,\d{3}){1,3}(?!\d)"
UNSIGNED = rf"(?:{_GROUPED}(?:\.\d{{1,12}})?|\d{{1,12}}(?:\.\d{{1,20}}|,\d{{1,12}}(?!\.?\d))?|\.\d{{1,20}})(?!\d)"
SIGNED = rf"(?:[-+] ?)?{UNSIGNED}"
SPACED_GROUP = r" \d{3}(?!\d)"  # the rest of `12 345`, or else another number
_POWER = r"\^?\(?- ?\d{1,3}(?!\d)"
TEN_TO_THE = rf"10 ?{_POWER}"
EXPONENT = rf"(?:(?: ?[×x])? ?[eE]\^? ?(?:- ?\d{{1,3}}|\+\d{{1,2}})(?!\d)| ?[×xX] ?{TEN_TO_THE})"

_SCIENTIFIC = re.compile(r"(?:(?P<mantissa>[-+\d.,]+?)(?:[×x]?[eE]|[×xX]10)|10)\^?\(?(?P<power>[-+]\d+)")
_THOUSANDS = re.compile(rf"[-+]?{_GROUPED}(?:\.\d+)?")


@dataclass(frozen=True, slots=True)
class Printed:
    text: str
    value: Fraction
    step: Fraction  # one unit in the last printed place

    @property
    def low(self) -> Fraction:
        return self.value - self.step / 2

    @property
    def high(self) -> Fraction:
        return self.value + self.step / 2

    def admits(self, exact: Fraction) -> bool:
        """A tie may round either way."""
        return self.low <= exact <= self.high


def printed(text: str, *, decimal_comma: bool = False) -> Printed:
    """`1,382` is a thousand and more unless `decimal_comma` is set; `1,38` and `0,382` are always decimals."""
    digits, scale = "".join(text.split()), Fraction(1)
    if scientific := _SCIENTIFIC.fullmatch(digits):
        digits, scale = scientific["mantissa"] or "1", Fraction(10) ** int(scientific["power"])
        decimal_comma = True
    grouped = _THOUSANDS.fullmatch(digits) and ("." in digits or digits.count(",") > 1 or not decimal_comma)
    whole, _, decimals = digits.replace(",", "" if grouped else ".").partition(".")
    step = scale / 10 ** len(decimals)
    return Printed(text, int(whole + decimals) * step, step)
