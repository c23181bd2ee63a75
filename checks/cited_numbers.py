"""How a text cites its reference list by number: `[3, 5-7]`."""

import re

NUMBERS = r"\d{1,3}(?: ?[,;–-] ?\d{1,3}){0,30}"
ENTRY_NUMBER = re.compile(r"\W{0,3}(\d{1,3})\b")
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_RANGE = re.compile(r"(\d+)(?: ?[–-] ?(\d+))?")


def numbers_in(cited: str) -> list[int]:
    """From a match of `NUMBERS`, with its ranges filled in."""
    return [number for first, last in _RANGE.findall(cited) for number in range(int(first), int(last or first) + 1)]
