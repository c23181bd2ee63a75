"""The text-capture gate. "No statement found" is true only of text that was read."""

import re
from collections.abc import Sequence
from itertools import pairwise

from core.findings import Gate
from core.legibility import SAMPLE, is_garbled
from core.manuscript import Manuscript, blanked, pages_text

FEWEST_WORDS = 15
MOST_GARBLED = 0.15  # of the text
MOST_UNREAD = 0.25  # of the pages, when all of them come after the references
FEWEST_MISSING = 5  # cited works, to say that a list is cut short
MOST_IN_A_BOX = 5  # references
_CITED_NUMBERS = re.compile(r"\[(\d{1,3}(?:\s?[,–-]\s?\d{1,3})*)\]")
_CITED_NAME = re.compile(r"(?<=[(;] |.\()([A-Z][a-z]{2,})(?: et al\.| (?:&|and) [A-Z][a-z]+)?,? (?:19|20)\d\d")
_BETTER_COPY = "Export the PDF again from the original document, or send the DOCX, LaTeX or JATS file."
_WHOLE_PAPER = "Send the complete manuscript, with its reference list."


def check_gate(manuscript: Manuscript) -> Gate:
    for rule in (_unread_pages, _no_text, _illegible, _no_references, _too_few_references, _cut_in_references):
        if reason_and_remedy := rule(manuscript):
            return Gate(passed=False, reason=reason_and_remedy[0], remedy=reason_and_remedy[1])
    return Gate(passed=True)


def not_read(manuscript: Manuscript) -> tuple[str, ...]:
    """What the gate lets pass unread."""
    pages = [f"{pages_text(manuscript.unread_pages)}, given as pictures"] if manuscript.unread_pages else []
    return (*pages, *manuscript.left_out)


def fullest(readings: Sequence[Manuscript]) -> Manuscript:
    """Of readings that all failed the gate: the first, unless a later one found far more text."""
    words = [len(reading.visible.split()) + 1 for reading in readings]
    return next(reading for reading, count in zip(readings, words, strict=True) if 2 * count >= max(words))


def _better_copy(manuscript: Manuscript) -> str:
    if manuscript.format != "pdf":
        return "Save the file again from the original document, or send the PDF."
    return _BETTER_COPY + (
        "" if manuscript.reading == "ocr" else " Scans are read by OCR where Tesseract is installed."
    )


def _unread_pages(manuscript: Manuscript) -> tuple[str, str] | None:
    """A scanned form in an appendix does not hold the paper up; a scanned page of the paper does."""
    unread = manuscript.unread_pages
    if not unread:
        return None
    first = manuscript.references[0] if manuscript.references else None
    end_of_paper = (manuscript.quote(first.start, first.end).page if first else None) or unread[-1]
    if unread[0] > end_of_paper and len(unread) <= MOST_UNREAD * (manuscript.pages or 0):
        return None
    pages = f"{pages_text(unread).capitalize()} {'show' if len(unread) > 1 else 'shows'}"
    return f"{pages} writing that the file does not give as legible text, as a scan does.", _better_copy(manuscript)


def _no_text(manuscript: Manuscript) -> tuple[str, str] | None:
    if len(manuscript.visible.split(maxsplit=FEWEST_WORDS)) < FEWEST_WORDS:
        return "The file has almost no text.", _better_copy(manuscript)
    if len(manuscript.prose.split(maxsplit=FEWEST_WORDS)) < FEWEST_WORDS:
        return "The file has a reference list and almost no other text.", _WHOLE_PAPER
    return None


def _illegible(manuscript: Manuscript) -> tuple[str, str] | None:
    # Tables of identifiers and appendices of sequences are not words either, so the paper's own lines decide.
    end = manuscript.references[0].start if manuscript.references else len(manuscript.text)
    lines = [line for line in manuscript.prose[:end].split("\n") if "\t" not in line]
    text = " ".join([line for line in lines if len(line) > 40] or lines)
    window = SAMPLE // 2
    verdicts = [is_garbled(text[start : start + window]) for start in range(0, len(text), max(window, len(text) // 30))]
    if sum(verdicts) > MOST_GARBLED * len(verdicts):
        return "Much of the text is not legible: its characters do not form words.", _better_copy(manuscript)
    return None


def _no_references(manuscript: Manuscript) -> tuple[str, str] | None:
    supplements = manuscript.labelled("supplement")
    end_of_paper = supplements[0].start if supplements else len(manuscript.text)
    if any(reference.start < end_of_paper for reference in manuscript.references):
        return None
    return "No reference list was found, so the text may be cut off.", _WHOLE_PAPER


def _too_few_references(manuscript: Manuscript) -> tuple[str, str] | None:
    """A box of further reading, or a footnote that cites, can stand well before the place where a PDF is cut."""
    listed = len(manuscript.references)
    if not manuscript.pages or listed > MOST_IN_A_BOX:
        return None
    body = blanked(manuscript.prose, manuscript.labelled("authors", "affiliations", "table"))
    cited = max(len(_cited_numbers(body)), len(set(_CITED_NAME.findall(body))))
    if cited < 3 * MOST_IN_A_BOX:
        return None
    return f"The text cites at least {cited} works and lists {listed}, so it may be cut off.", _WHOLE_PAPER


def _cut_in_references(manuscript: Manuscript) -> tuple[str, str] | None:
    """The list runs to the foot of the last page, and the text cites many works that would come after it."""
    if not manuscript.pages or manuscript.labelled("supplement"):
        return None
    last = manuscript.references[-1]
    boxes = manuscript.boxes_of(last.start, last.end)
    foot = sorted(box.y1 for box in manuscript.boxes)[int(0.9 * len(manuscript.boxes))] if boxes else 0
    if not boxes or boxes[-1].page < manuscript.pages or boxes[-1].y1 < 0.9 * foot:
        return None
    if max(_numbers_beyond(manuscript), _names_beyond(manuscript)) < FEWEST_MISSING:
        return None
    return "The file ends in the middle of its reference list, so it is cut off.", _WHOLE_PAPER


def _cited_numbers(text: str) -> set[int]:
    """Only the ends of a range, or a scale of "[0-100]" would cite a hundred works."""
    return {int(number) for group in _CITED_NUMBERS.findall(text) for number in re.findall(r"\d+", group)}


def _numbers_beyond(manuscript: Manuscript) -> int:
    cited = _cited_numbers(manuscript.prose)
    last = manuscript.references[-1]
    label = re.match(r"\W?(\d{1,3})\b", manuscript.text[last.start : last.end])
    return len(cited & set(range(int(label[1]) + 1, int(label[1]) + 2 * FEWEST_MISSING))) if label else 0


def _names_beyond(manuscript: Manuscript) -> int:
    listed = [reference.first_author.casefold() for reference in manuscript.references if reference.first_author]
    if not listed or sum(one <= other for one, other in pairwise(listed)) < 0.85 * (len(listed) - 1):
        return 0
    entries = manuscript.text[manuscript.references[0].start : manuscript.references[-1].end]
    cited = {name for name in _CITED_NAME.findall(manuscript.prose) if name not in entries}
    return sum(name.casefold() > max(listed[-3:]) for name in cited)
