"""PDF, which has a package of its own."""

import shutil

from ingest.draft import Draft


def recognises(data: bytes) -> bool:
    # Readers accept a preamble before the header; an archive that stores a PDF first is not one.
    return data.startswith(b"%PDF-") or (
        b"%PDF-" in data[:1024] and b"%%EOF" in data[-2048:] and data[:2] != b"PK" and data[257:262] != b"ustar"
    )


def ways(data: bytes) -> tuple[str, ...]:
    """In the order in which the text was drawn; by its place on the page; from pictures of the pages."""
    return ("text", "layout", "ocr") if shutil.which("tesseract") else ("text", "layout")


def read(data: bytes, way: str) -> Draft:
    from ingest.pdf.document import opened
    from ingest.pdf.steps import read_document

    with opened(data) as document:
        return read_document(document, way)
