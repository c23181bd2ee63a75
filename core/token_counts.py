"""Counting tokens without a tokenizer."""

import math
import string

LETTERS = f"{string.ascii_letters} ".encode()
CHARACTERS_PER_TOKEN = 4.4  # of letters and spaces in scientific English


def estimate_tokens(text: str) -> int:
    """Errs high: small models spend a token on each digit and mark, and on each byte outside ASCII."""
    data = text.encode("utf-8", "replace")
    others = len(data.translate(None, LETTERS))
    return math.ceil((len(data) - others) / CHARACTERS_PER_TOKEN) + others
