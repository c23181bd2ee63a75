"""One canonical text with labelled spans. Every quote in the system is a span of it."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from core.records import Record
from core.source import Posting

PAGES_NAMED = 8
Part = Literal[
    "title",
    "authors",
    "affiliations",
    "heading",
    "caption",
    "table",
    "footnote",
    "references",
    "declaration",  # made on the preprint server's form, not in the file
    "supplement",
]
SectionKind = Literal[
    "front", "abstract", "introduction", "methods", "results", "discussion", "statements", "references", "other"
]


class Span(Record):
    start: int
    end: int

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end


class Quote(Span):
    """Words of the manuscript, letter for letter, and where they begin."""

    text: str
    line: int
    page: int | None = None

    @property
    def place(self) -> str:
        return f"page {self.page}, line {self.line}" if self.page else f"line {self.line}"


class Label(Span):
    part: Part


class Section(Span):
    """From one heading to the next. A subsection has the kind of the section above it."""

    heading: str
    kind: SectionKind


class Reference(Span):
    doi: str | None = None
    title: str | None = None
    year: int | None = None
    first_author: str | None = None


class Hidden(Span):
    reason: str


class Author(Record):
    name: str
    orcid: str | None = None
    affiliations: tuple[str, ...] = ()


class Box(NamedTuple):
    """Where a run of the text is printed, in PDF points from the top left of a page that counts from 1."""

    start: int
    end: int
    page: int
    x0: float
    y0: float
    x1: float
    y1: float


class Figure(Record):
    page: int | None
    caption: str
    jpeg: bytes


class Manuscript(Record):
    """Each paragraph, heading, reference and table row is one line of `text`; a tab separates cells."""

    text: str
    format: str
    reading: str = "text"
    title: str | None = None
    authors: tuple[Author, ...] = ()
    labels: tuple[Label, ...] = ()
    sections: tuple[Section, ...] = ()
    references: tuple[Reference, ...] = ()
    hidden: tuple[Hidden, ...] = ()
    boxes: tuple[Box, ...] = ()
    pages: int | None = None
    unread_pages: tuple[int, ...] = ()  # they show writing that the file does not give as legible text
    ocr_pages: tuple[int, ...] = ()  # read by OCR, ours or the scanner's
    supplement_by_ocr: bool = False  # some page of a supplement was
    left_out: tuple[str, ...] = ()  # what came with the paper and was not read
    links: tuple[str, ...] = ()
    posting: Posting | None = None

    @cached_property
    def visible(self) -> str:
        """`text` with its hidden spans blanked, so that offsets still hold."""
        return blanked(self.text, self.hidden)

    @cached_property
    def prose(self) -> str:
        """`visible` with the reference lists blanked too: the authors' own words."""
        return blanked(self.visible, self.labelled("references"))

    @cached_property
    def _line_starts(self) -> list[int]:
        starts = [0]
        for line in self.text.split("\n")[:-1]:
            starts.append(starts[-1] + len(line) + 1)
        return starts

    def labelled(self, *parts: Part) -> tuple[Label, ...]:
        return tuple(label for label in self.labels if label.part in parts)

    def section_at(self, offset: int) -> Section | None:
        index = bisect_right(self.sections, offset, key=lambda section: section.start) - 1
        return self.sections[index] if index >= 0 and self.sections[index].holds(offset) else None

    def boxes_of(self, start: int, end: int) -> tuple[Box, ...]:
        first = bisect_right(self.boxes, start, key=lambda box: box.end)
        return self.boxes[first : bisect_right(self.boxes, end - 1, key=lambda box: box.start)]

    def quote(self, start: int, end: int) -> Quote:
        words = self.text[start:end]
        start += len(words) - len(words.lstrip())
        words = words.strip()
        end = start + len(words)
        boxes = self.boxes_of(start, end)
        line = bisect_right(self._line_starts, start)
        return Quote(start=start, end=end, text=words, line=line, page=boxes[0].page if boxes else None)


def blanked(text: str, spans: tuple[Span, ...]) -> str:
    pieces, position = [], 0
    for span in sorted(spans, key=lambda span: span.start):
        start = max(span.start, position)
        if span.end > start:
            pieces += [text[position:start], "\n".join(" " * len(line) for line in text[start : span.end].split("\n"))]
            position = span.end
    return "".join([*pieces, text[position:]])


def pages_text(numbers: Sequence[int]) -> str:
    listed = ", ".join(map(str, numbers[:PAGES_NAMED])) + " and more" * (len(numbers) > PAGES_NAMED)
    return f"pages {listed}" if len(numbers) > 1 else f"page {listed}"
