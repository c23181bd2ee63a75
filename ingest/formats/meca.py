"""MECA, the package in which servers and journals hand a manuscript on. Its manifest says which file is the paper."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING
from urllib.parse import unquote

from core.errors import InputError
from core.text_files import decode
from ingest import limits
from ingest.draft import Draft
from ingest.formats import jats, pdf
from ingest.formats.archive import inside, is_zip, names_in, unpacked

if TYPE_CHECKING:
    from ingest.formats.xml import Element

_PAPER = re.compile(r"article|manuscript|main|merged", re.IGNORECASE)
_NOT_THE_PAPER = re.compile(
    r"review|decision|letter|response|rebuttal|transfer|supp|fig|table|track|mark", re.IGNORECASE
)
_OTHER_WAYS = {".docx": "docx", ".tex": "latex"}


def recognises(data: bytes) -> bool:
    # A LaTeX archive can hold some other program's manifest.
    manifest = _manifest(data) if is_zip(data) else None
    return manifest is not None and "instance" in decode(unpacked(data, manifest.__eq__)[manifest])


def ways(data: bytes) -> tuple[str, ...]:
    files = _papers(data)
    found = ["jats"] if _has_body(files.get(".xml", b"")) else []
    found += [way for suffix, way in _OTHER_WAYS.items() if suffix in files]
    found += pdf.ways(files[".pdf"]) if ".pdf" in files else ()
    if not found:
        raise InputError("The MECA package holds no full text as JATS, DOCX, LaTeX or PDF.")
    return tuple(found)


def read(data: bytes, way: str) -> Draft:
    draft = _read_paper(data, way)
    if count := sum("supp" in _kind(item).lower() for item in _items(data)):
        draft.left_out.append(f"{count} supplementary {'files' if count > 1 else 'file'} in the package")
    return draft


def _read_paper(data: bytes, way: str) -> Draft:
    files = _papers(data)
    if way == "jats":
        return jats.read(files[".xml"], way)
    suffix = next((suffix for suffix, name in _OTHER_WAYS.items() if name == way), ".pdf")
    reader = import_module(f"ingest.formats.{_OTHER_WAYS.get(suffix, 'pdf')}")
    draft: Draft = reader.read(data if suffix == ".tex" else files[suffix], way)
    if ".xml" in files:
        with suppress(InputError):  # damaged JATS is one reason to be reading the PDF
            draft.posting = jats.posting_in(files[".xml"]) or draft.posting
    return draft


def pdf_in(data: bytes) -> bytes | None:
    return _papers(data).get(".pdf")


def _manifest(data: bytes) -> str | None:
    names = names_in(data)
    found = [name for name in names if name.lower().endswith("manifest.xml") and "meta-inf/" not in name.lower()]
    return min(found, key=len, default=None)


def _has_body(xml: bytes) -> bool:
    """Journals' packages carry JATS with metadata only."""
    return bool(re.search(rb"<body[\s>](?s:.*?)<p[\s>]", xml[xml.find(b"<body") :][:100_000]))


def _items(data: bytes) -> Iterator["Element"]:
    from ingest.formats.xml import parsed

    manifest = _manifest(data) or ""
    return parsed(unpacked(data, manifest.__eq__)[manifest]).iter("item")


def _kind(item: "Element") -> str:
    return item.get("item-type") or item.get("type", "")


def _papers(data: bytes) -> dict[str, bytes]:
    """The paper's first file of each suffix."""
    manifest, names = _manifest(data) or "", set(names_in(data))
    chosen: dict[str, str] = {}
    for item in _items(data):
        if _PAPER.search(_kind(item)) and not _NOT_THE_PAPER.search(_kind(item)):
            for href in (instance.get("href", "") for instance in item.iter("instance")):
                paths = (inside(posixpath.dirname(manifest), spelling) for spelling in (href, unquote(href)))
                if path := next((path for path in paths if path in names), None):
                    chosen.setdefault(posixpath.splitext(path)[1].lower(), path)
    wanted = {path: suffix for suffix, path in chosen.items() if suffix in (".xml", ".pdf", *_OTHER_WAYS)}
    return {wanted[path]: file for path, file in unpacked(data, wanted.__contains__, limits.FILE_BYTES).items()}
