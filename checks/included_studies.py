"""The studies that a review itself lists as included: in a table, under a heading, by asterisks or in one sentence.

A citation anywhere else is not read, and neither is a table of excluded or ongoing studies.
"""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from checks.cited_numbers import ENTRY_NUMBER, NUMBERS, SUPERSCRIPTS, numbers_in
from checks.markers.registration import NUMBER as TRIAL_NUMBER
from checks.notation.counts import SPELT, count_of
from core.citations import doi_key
from core.ledger.dossier import IncludedStudy
from core.ledger.spelling import folded
from core.manuscript import Manuscript, Reference

STUDIES = r"(?:studies|trials|rcts|articles|papers|reports|publications|reviews|meta-analyses)"
INCLUDED = (
    rf"(?:(?:included|eligible|selected|reviewed) (?:[\w-]+ ){{0,3}}{STUDIES}|{STUDIES} (?:\w+ ){{0,2}}included"
    rf"|characteristics of (?:the )?(?:[\w-]+ ){{0,3}}{STUDIES}|(?:study|trial) characteristics)"
)
TABLE = r"(?:(?:supplementary|supplemental|appendix) )?e?table ?[a-z]?[\divx]{1,4}\b"
CAPTION = re.compile(rf"{TABLE}(?! (?:shows|lists|presents|summari[sz]es|gives|describes|provides))", re.IGNORECASE)
ABOUT_INCLUDED = re.compile(INCLUDED, re.IGNORECASE)
LEFT_OUT = re.compile(
    r"exclu(?:ded|sion)|ongoing|awaiting|not included|\b(?:previous|earlier|other|prior) (?:\w+ )?(?:reviews?|meta)",
    re.IGNORECASE,
)
LIST_HEADING = re.compile(
    rf"(?:appendix ?\w{{0,3}}[.:]? |[\d.]+ )?(?:references (?:to|of|for) |list of )?(?:the )?{INCLUDED}"
    r"(?: in (?:this|the) (?:[\w-]+ ){0,2}[\w-]+)?:?",
    re.IGNORECASE,
)
OTHER_LIST = re.compile(r"(?:additional |other )?references\b|.{0,30}(?:excluded|ongoing|awaiting)", re.IGNORECASE)
ASTERISKS = re.compile(
    r"asterisks?\b[^.\n]{0,80}included in|included in[^.\n]{0,80}asterisk"
    r"|\* ?(?:indicates?|denotes?)[^.\n]{0,40}included",
    re.IGNORECASE,
)
STARRED = re.compile(r"(?:\W?\d{1,3}\W? )?[*∗]")
SURNAME = r"(?:(?:van|von|de|der|den|da|del|di|la|le|al|el) ){0,2}[^\W\d_a-z][^\W\d_]*(?:['’-][^\W\d_]+)*"
YEAR = re.compile(r"(?<![\d./])((?:19|20)\d\d)[a-h]?(?![\d/])")
LEADING_NAME = re.compile(rf"(?:[*∗•-] ?|\[?\d{{1,3}}[.)\]]? )?({SURNAME})")
COAUTHORS = rf"(?: et\.? al\.?| (?:and|&) {SURNAME})"
NAMED = re.compile(rf"({SURNAME}){COAUTHORS}?,? \(?{YEAR.pattern}")
# How an entry of a list begins, and a sentence does not: "Quill 2019" and little more, or "Quill AB,".
LIST_ENTRY = re.compile(
    rf"{LEADING_NAME.pattern}(?:{COAUTHORS}?,? \(?{YEAR.pattern}\)?(?! [a-z])"
    r"|,? (?:[A-Z]\.? ?){1,3}[,.&(])"
)
CITED = re.compile(rf"\[({NUMBERS})\]|\(({NUMBERS})\)|(?:[a-z.]|(?<=\d{{4}})\)?(?=\^))\^?({NUMBERS})$")
STUDY_COLUMN = re.compile(
    r"author|^(?:study|trial|reference|source|citation)(?: ?(?:id|name|\(|,|and|/)|$)", re.IGNORECASE
)
YEAR_COLUMN = re.compile(r"(?:publication |pub\.? )?year(?: of publication| published)?", re.IGNORECASE)
COUNTED = rf"\b(?P<count>\d{{1,3}}|{SPELT}) (?:[\w-]+ ){{0,3}}{STUDIES}\b"
SAYS_INCLUDED = re.compile(
    r"we included|(?:were|was) (?:\w+ly )?included|met (?:the|our|all) (?:inclusion|eligibility)", re.IGNORECASE
)
ONE_SENTENCE = re.compile(
    rf"{COUNTED}[^.\[\n]{{0,120}}?\.? ?[\[(](?P<cited>[^\])\n]{{1,1500}})[\])][^.\n]{{0,120}}", re.IGNORECASE
)
LONGEST_CAPTION, LONGEST_QUOTE, LONGEST_CELL = 400, 400, 120


class _Line(NamedTuple):
    start: int
    text: str


def included_studies(manuscript: Manuscript) -> tuple[IncludedStudy, ...]:
    reader = _Reader(manuscript)
    found = (*reader.in_tables(), *reader.under_headings(), *reader.starred(), *reader.in_sentences())
    return tuple(dict.fromkeys(found))


class _Reader:
    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript
        self._lines = [
            _Line(line.start(), line[0]) for line in re.finditer(r".+", manuscript.visible) if line[0].strip()
        ]
        self._headings = {label.start for label in manuscript.labelled("heading")}
        self._by_start = {reference.start: reference for reference in manuscript.references}
        labels = {each: ENTRY_NUMBER.match(self._text(each)) for each in manuscript.references}
        printed = {int(label[1]): each for each, label in labels.items() if label}
        self._numbered = printed if 2 * len(printed) > len(labels) else dict(enumerate(manuscript.references, 1))

    def in_tables(self) -> Iterator[IncludedStudy]:
        for index, line in enumerate(self._lines):
            caption = line.text[:LONGEST_CAPTION].partition("\t")[0]
            if CAPTION.match(caption) and ABOUT_INCLUDED.search(caption) and not LEFT_OUT.search(caption):
                rows = self._rows_of(index)
                yield from list(self._in_rows(rows)) or self._in_columns(rows)

    def _rows_of(self, caption: int) -> list[_Line]:
        """The table under a caption, past a line of legend; or else the one that ends just above it."""
        rows: list[_Line] = []
        strays = 0
        for line in self._lines[caption + 1 :]:
            goes_on = CAPTION.match(line.text) and "continued" in line.text[:LONGEST_CAPTION].lower()
            if not goes_on and (CAPTION.match(line.text) or line.start in self._headings):
                break
            if "\t" in line.text:
                if rows and strays and line.text.count("\t") != rows[0].text.count("\t"):
                    break  # another table
                rows, strays = [*rows, line], 0
            elif not goes_on and ((strays := strays + 1) > 2 or (rows and LEFT_OUT.search(line.text))):
                break
        if rows:
            return rows
        above = list(takewhile(lambda line: "\t" in line.text, reversed(self._lines[:caption])))[::-1]
        before = self._lines[max(caption - len(above) - 1, 0)]
        return [] if CAPTION.match(before.text) else above

    def _in_rows(self, rows: list[_Line]) -> Iterator[IncludedStudy]:
        header = [cell.strip() for cell in rows[0].text.split("\t")] if rows else []
        column = next((at for at, cell in enumerate(header) if STUDY_COLUMN.search(cell)), 0)
        years = next((at for at, cell in enumerate(header) if YEAR_COLUMN.fullmatch(cell)), None)
        for row in rows:
            cells = [cell.strip() for cell in row.text.translate(SUPERSCRIPTS).split("\t")]
            if LEFT_OUT.search(cells[0]) and not any(cells[1:]):
                return
            cell = cells[column][:LONGEST_CELL] if column < len(cells) else ""
            name = LEADING_NAME.match(cell)
            year = YEAR.search(cell) or (
                YEAR.search(cells[years]) if years is not None and years < len(cells) else None
            )
            cited = CITED.search(cell)
            numbers = numbers_in(next(filter(None, cited.groups()))) if cited else []
            references: list[Reference | None] = [self._numbered[n] for n in numbers if n in self._numbered]
            if name and (year or references or TRIAL_NUMBER.search(row.text.lower())):
                for reference in references or [None]:
                    yield self._study(row, name[1], int(year[1]) if year else None, reference)

    def _in_columns(self, rows: list[_Line]) -> list[IncludedStudy]:
        """A review of a few trials often gives each a column."""
        cells = re.finditer(r"(?<=\t)[^\t]+", rows[0].text) if rows else ()
        found = [study for cell in cells for study in self._in_rows([_Line(rows[0].start + cell.start(), cell[0])])]
        return found if len(found) > 1 else []

    def under_headings(self) -> Iterator[IncludedStudy]:
        for index, heading in enumerate(self._lines):
            if len(heading.text) > LONGEST_CELL or not LIST_HEADING.fullmatch(heading.text.strip()):
                continue
            strays = 0
            for line in self._lines[index + 1 :]:
                entry = LIST_ENTRY.match(line.text)
                strays = 0 if entry else strays + 1
                if not entry and (
                    strays > 1
                    or line.start in self._headings
                    or OTHER_LIST.match(line.text)
                    or CAPTION.match(line.text)
                ):
                    break
                if entry and (year := YEAR.search(line.text)):
                    yield self._study(line, entry[1], int(year[1]), self._by_start.get(line.start), own_entry=True)

    def starred(self) -> Iterator[IncludedStudy]:
        if ASTERISKS.search(self._manuscript.visible):
            for reference in self._manuscript.references:
                if STARRED.match(text := self._text(reference)) and not ASTERISKS.search(text):
                    yield self._study(_Line(reference.start, text), None, None, reference)

    def in_sentences(self) -> Iterator[IncludedStudy]:
        """ "We included three trials [4-6]": only when it cites as many as it counts."""
        for line in self._lines:
            section = self._manuscript.section_at(line.start)
            if (section and section.kind in ("introduction", "discussion")) or not SAYS_INCLUDED.search(line.text):
                continue
            for said in ONE_SENTENCE.finditer(line.text):
                start = line.text.rfind(". ", 0, said.start()) + 1
                sentence = _Line(line.start + start, line.text[start : said.end()])
                if not SAYS_INCLUDED.search(sentence.text) or LEFT_OUT.search(sentence.text):
                    continue
                cited = said["cited"]
                studies = [
                    self._study(sentence, name, int(year), None, shared=True) for name, year in NAMED.findall(cited)
                ]
                if re.fullmatch(NUMBERS, cited):
                    known = [self._numbered[number] for number in numbers_in(cited) if number in self._numbered]
                    studies = [self._study(sentence, None, None, reference, shared=True) for reference in known]
                if len(studies) == count_of(said["count"]):
                    yield from studies

    def _study(
        self,
        line: _Line,
        name: str | None,
        year: int | None,
        reference: Reference | None,
        *,
        own_entry: bool = False,
        shared: bool = False,
    ) -> IncludedStudy:
        """`own_entry`: the line may be a full reference. `shared`: it names other studies too."""
        full = own_entry and len(line.text) > LONGEST_CELL / 2
        reference = reference or (self._only_reference(name, year) if name and year and not full else None)
        cited = self._text(reference) if reference else line.text if full else ""
        own_words = "" if shared else line.text
        leading, printed_year = LEADING_NAME.match(cited), YEAR.search(cited)
        trials = (re.sub(r"[ :#]", "", number).upper() for number in TRIAL_NUMBER.findall(own_words.lower()))
        return IncludedStudy(
            quote=self._manuscript.quote(line.start, line.start + min(len(line.text), LONGEST_QUOTE)),
            first_author=name or (leading[1] if leading else None),
            year=year or (reference.year if reference else None) or (int(printed_year[1]) if printed_year else None),
            doi=doi_key(reference.doi if reference else None) or doi_key(own_words),
            trials=tuple(dict.fromkeys(trials)),
            reference=cited[:1000] or None,
        )

    def _only_reference(self, name: str, year: int) -> Reference | None:
        fitting = [
            each
            for each in self._manuscript.references
            if str(year) in (text := self._text(each))
            and (leading := LEADING_NAME.match(text))
            and folded(leading[1]) == folded(name)
        ]
        return fitting[0] if len(fitting) == 1 else None

    def _text(self, reference: Reference) -> str:
        return self._manuscript.text[reference.start : reference.end]
