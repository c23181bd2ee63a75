"""What a reader hands over: blocks of text in reading order, with whatever its format knows about them."""

from dataclasses import dataclass, field
from typing import Literal

from core.manuscript import Author, Box
from core.source import Posting

BlockKind = Literal[
    "paragraph",  # or not known: assembly may still find a heading, a title or a reference in it
    "title",
    "authors",
    "affiliations",
    "heading",
    "caption",
    "table",  # one row, its cells separated by tabs
    "footnote",
    "reference",  # exactly one entry
]


@dataclass(slots=True)
class ReferenceFields:
    doi: str | None = None
    title: str | None = None
    year: int | None = None
    first_author: str | None = None


@dataclass(slots=True)
class Block:
    """One line of the canonical text, already cleaned."""

    text: str
    kind: BlockKind = "paragraph"
    level: int = 0  # of a heading, from 1; 0 when not known
    hidden: str | None = None  # why a person would not see it
    origin: Literal["paper", "declaration", "supplement"] = "paper"
    line: int | None = None  # in a text file; assembly pads with empty lines to keep it
    boxes: list[Box] = field(default_factory=list)  # with offsets into `text`
    reference: ReferenceFields | None = None  # where the format marks them up
    size: float = 0.0  # of the type, in points; 0 when not known


@dataclass(slots=True)
class Draft:
    format: str
    blocks: list[Block]
    reading: str = "text"
    authors: list[Author] = field(default_factory=list)  # where the format marks them up
    pages: int | None = None
    links: list[str] = field(default_factory=list)
    linked_orcids: list[tuple[str, str]] = field(default_factory=list)  # each with the words before its link
    posting: Posting | None = None
    unread_pages: list[int] = field(default_factory=list)  # pictures of text
    ocr_pages: list[int] = field(default_factory=list)
    supplement_by_ocr: bool = False
    left_out: list[str] = field(default_factory=list)
