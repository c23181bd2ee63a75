"""A manuscript as the markers read it: sentences found by keyword, so that patterns run on little text."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from core.manuscript import Manuscript, Quote, SectionKind
from core.markers import Marker, Origin, Status

# No sentence is longer, so no pattern ever sees more, however long or repetitive a line is.
LONGEST_SENTENCE = 900
LONGEST_INTRODUCTION = 4000
_ABBREVIATIONS = (
    ("no", "dr", "st", "vs", "al", "co", "mr", "ms", "nr", "cf", "ca"),
    ("fig", "ref", "inc", "ltd", "nos", "reg", "mrs", "drs", "tab"),
    ("prof", "figs", "corp", "supp", "dept", "univ"),
    ("suppl",),
)
_NOT_ABBREVIATED = "".join(rf"(?<!\b(?i:{'|'.join(words)})\.)" for words in _ABBREVIATIONS)
_SENTENCE_END = re.compile(rf"[.!?](?<!\b[A-Za-z]\.){_NOT_ABBREVIATED}[\"”’)]?\s+(?=[A-Z\"“(•*†]|\d+[.)]? [A-Z])")
_FOLDS = {"İ": "I", "’": "'", "‐": "-", "‑": "-", "–": "-", "\u00a0": " ", "\t": " "}


class Passage(NamedTuple):
    start: int
    end: int
    text: str
    lower: str


class Paper:
    def __init__(self, manuscript: Manuscript) -> None:
        self.manuscript = manuscript
        self.text = manuscript.prose
        self.lower = _folded(self.text)
        self._lines: dict[int, list[Passage]] = {}

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(newline.end() for newline in re.finditer("\n", self.text)), len(self.text) + 1]

    def passage(self, start: int, end: int) -> Passage:
        return Passage(start, end, self.text[start:end], self.lower[start:end])

    def line_at(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset) - 1

    def sentences_of(self, line: int) -> list[Passage]:
        if line not in self._lines:
            self._lines[line] = list(self.split(self.line_starts[line], self.line_starts[line + 1] - 1))
        return self._lines[line]

    def split(self, start: int, end: int) -> Iterator[Passage]:
        for stop in [*(mark.end() for mark in _SENTENCE_END.finditer(self.text, start, end)), end]:
            while start < stop:
                limit = start + LONGEST_SENTENCE
                cut = stop if stop <= limit else self.text.rfind(" ", start + LONGEST_SENTENCE // 2, limit) + 1 or limit
                if not self.text[start:cut].isspace():
                    yield self.passage(start, cut)
                start = cut

    def sentences_in(self, start: int, end: int) -> list[Passage]:
        """Those that begin in this range."""
        lines = range(self.line_at(start), self.line_at(max(start, end - 1)) + 1)
        return [sentence for line in lines for sentence in self.sentences_of(line) if start <= sentence.start < end]

    def sentence_at(self, offset: int) -> Passage:
        sentences = self.sentences_of(self.line_at(offset))
        return sentences[bisect_right(sentences, offset, key=lambda sentence: sentence.start) - 1]

    def mentioning(self, *keywords: str) -> list[Passage]:
        """The sentences that hold any of these lower-case strings, in reading order."""
        found = set()
        for keyword in keywords:
            offset = self.lower.find(keyword) if self._may_hold(keyword) else -1
            while offset >= 0:
                sentence = self.sentence_at(offset + len(keyword) - len(keyword.lstrip()))
                found.add(sentence)
                offset = self.lower.find(keyword, max(sentence.end - 1, offset + 1))
        return sorted(found)

    def _may_hold(self, keyword: str) -> bool:
        """Most keywords are absent, and the distinct words are quicker to search than the text."""
        return all(word in self._vocabulary for word in keyword.split())

    @cached_property
    def _vocabulary(self) -> str:
        return " ".join(set(self.lower.split()))

    def section_kind(self, passage: Passage) -> SectionKind:
        section = self.manuscript.section_at(passage.start)
        if section is None:
            return "other"
        # A letter prints no heading after its introduction, and soon turns to its own work.
        if section.kind == "introduction" and passage.start - section.start > LONGEST_INTRODUCTION:
            return "introduction" if self.has_section("methods") else "other"
        return section.kind

    def has_section(self, kind: SectionKind) -> bool:
        return kind in self._section_kinds

    @cached_property
    def _section_kinds(self) -> set[SectionKind]:
        return {section.kind for section in self.manuscript.sections}

    def quote(self, passage: Passage) -> Quote:
        """Cut short before any hidden words, which must not show in a report as if the authors had printed them."""
        start = passage.end - len(passage.text.lstrip())
        hidden = [span.start for span in self.manuscript.hidden if start < span.start < passage.end]
        return self.manuscript.quote(start, min([start + len(passage.text.strip()), *hidden]))

    def origin(self, passage: Passage) -> Origin:
        for label in self.manuscript.labelled("declaration", "supplement"):
            if label.holds(passage.start):
                return "declaration" if label.part == "declaration" else "supplement"
        return "paper"

    def marker(self, passage: Passage, status: Status = "present", **details: Any) -> Marker:
        return Marker(status=status, quote=self.quote(passage), source=self.origin(passage), **details)


def _folded(text: str) -> str:
    """Lower case and plain punctuation, at the same offsets."""
    for fancy, plain in _FOLDS.items():
        text = text.replace(fancy, plain)
    return text.lower()
