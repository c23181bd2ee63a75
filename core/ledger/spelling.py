"""Text as the ledger stores it, and the forms in which it compares names and words."""

import re
import unicodedata

COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # of text copied from a terminal
UNPRINTABLE = re.compile("[\x00-\x1f\ud800-\udfff]")
UNSPLIT_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae"})  # NFKD leaves these whole


def tidy(text: str) -> str:
    """One line that either database can hold."""
    return " ".join(UNPRINTABLE.sub(" ", COLOUR.sub("", text)).split())


def caseless(text: str) -> str:
    """The same for the same words, whatever their case and spacing."""
    return " ".join(text.casefold().split())


def folded(text: str) -> str:
    """Lower case, without accents."""
    text = text.casefold()
    if text.isascii():
        return text
    split = unicodedata.normalize("NFKD", text.translate(UNSPLIT_LETTERS))
    return "".join(each for each in split if not unicodedata.combining(each))


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, folded(text)))
