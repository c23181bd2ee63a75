"""OCR misreads digits and signs, so a number from a scan is never held against its authors."""

from collections.abc import Iterable
from typing import TypeVar

from core.manuscript import Manuscript
from core.numbers import FLAGGED, CheckedNumber

N = TypeVar("N", bound=CheckedNumber)
DOUBT = "It was read by OCR, which may have misread it; compare it with the page. As read:"


def allowing_for_ocr(manuscript: Manuscript, numbers: Iterable[N]) -> tuple[N, ...]:
    return tuple(
        number.but(verdict="unchecked", note=f"{DOUBT} {number.note}")
        if number.quote.page in manuscript.ocr_pages and number.verdict in FLAGGED
        else number
        for number in numbers
    )
