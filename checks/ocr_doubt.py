"""OCR misreads digits and signs, so a number from a scan is never held against its authors."""

from collections.abc import Iterable
from typing import TypeVar

from core.manuscript import Manuscript, Quote
from core.numbers import FLAGGED, CheckedNumber

N = TypeVar("N", bound=CheckedNumber)
DOUBT = "It was read by OCR, which may have misread it; compare it with the page. As read:"


def allowing_for_ocr(manuscript: Manuscript, numbers: Iterable[N]) -> tuple[N, ...]:
    return tuple(
        number.but(verdict="unchecked", note=f"{DOUBT} {number.note}")
        if number.verdict in FLAGGED and _is_by_ocr(manuscript, number.quote)
        else number
        for number in numbers
    )


def _is_by_ocr(manuscript: Manuscript, quote: Quote) -> bool:
    """A supplement's quotes have no page, so one scanned page casts doubt on them all."""
    if manuscript.supplement_by_ocr and any(label.holds(quote.start) for label in manuscript.labelled("supplement")):
        return True
    return quote.page in manuscript.ocr_pages
