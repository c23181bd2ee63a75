"""Open a PDF, or say why it cannot be read."""

from collections.abc import Iterator
from contextlib import contextmanager

import pymupdf

from core.errors import InputError
from ingest import limits

_DAMAGED = "The PDF is damaged and cannot be read. Export or download it again."


@contextmanager
def opened(data: bytes) -> Iterator[pymupdf.Document]:
    if not data.strip():
        raise InputError("The PDF is empty.")
    # MuPDF would print its complaints on standard output, where the results go.
    pymupdf.TOOLS.mupdf_display_errors(False)
    try:
        with pymupdf.open(stream=data, filetype="pdf") as document:
            _refuse_unreadable(document, data)
            yield document
    except (RuntimeError, pymupdf.mupdf.FzErrorBase) as error:
        raise InputError(_DAMAGED) from error
    finally:
        pymupdf.TOOLS.reset_mupdf_warnings()
        pymupdf.TOOLS.store_shrink(100)  # or decoded pictures of closed files fill 256 MB


def _refuse_unreadable(document: pymupdf.Document, data: bytes) -> None:
    if not document.is_pdf:
        raise InputError(_DAMAGED)
    if document.needs_pass:
        raise InputError("The PDF is encrypted. Save a copy without a password.")
    if document.is_repaired and data.rfind(b"%%EOF") < 0.9 * len(data.rstrip(b"\0\r\n ")) - 1024:
        raise InputError("The PDF is damaged: the file is cut off before its end. Export or download it again.")
    if document.page_count == 0:
        raise InputError("The PDF is empty or damaged: it has no pages.")
    if document.page_count > limits.PAGES:
        raise InputError(f"The PDF has {document.page_count:,} pages; the limit is {limits.PAGES:,}.")
