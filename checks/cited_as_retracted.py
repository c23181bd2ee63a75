"""Whether the authors themselves say that a work they cite was retracted."""

import re
from functools import cached_property

from checks.cited_numbers import ENTRY_NUMBER, NUMBERS, SUPERSCRIPTS, numbers_in
from core.manuscript import Manuscript, Reference

A_WORK = r"(?:paper|article|study|report|publication|preprint|manuscript)s?"
# "Retraction" alone is also what neurites, clots and droplets do.
SAID_IN_PROSE = re.compile(
    r"retracted|\b(?:its|their|the|subsequent|later|before|after|despite) retractions?\b|\bretraction notice"
    rf"|\b{A_WORK},? (?:\w+ ){{0,4}}withdrawn|\bwithdrawn\)? (?:\w+ )?(?<!the )(?<!this )(?<!from ){A_WORK}\b",
    re.IGNORECASE,
)
SAID_IN_ENTRY = re.compile(
    r"\bretracted(?! [a-z])|\bretracted (?:article|paper|publication|in|on|by|at|see|due)\b|(?-i:RETRACTED)"
    r"|[(\[](?:retract|withdrawn)|\. (?:retraction|withdrawn)(?! [a-z])"
    r"|\bretraction(?::| (?:in|notice|note|published|of|to)\b)"
    r"|\b(?:withdrawn:|notice of retraction)",
    re.IGNORECASE,
)
# A superscript citation can stand between the full stop and the space.
SENTENCE_END = re.compile(r"(?<! al)(?<!\b[A-Z])(?<![Rr]ef)[.?!][\d,–-]{0,20} (?=[A-Z])")
NUMBERED_CITATION = re.compile(
    rf"[\[(]({NUMBERS})[\])]|(?:[a-z)][.,]?\^?|[Rr]efs?\.? |[Rr]eferences? )({NUMBERS})(?![\w%])"
)
NAMED_CITATION = re.compile(r"et al|\b(?:19|20)\d\d[a-z]?\)")
NAME = re.compile(r"[^\W\d_]{2,}")
REACH = 600


class Admissions:
    """The sentences of a paper that speak of a retraction."""

    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript

    def cover(self, reference: Reference, position: int) -> bool:
        """`position` counts the references from 1; it stands in where the list's numbers were not kept."""
        entry = self._manuscript.text[reference.start : reference.end]
        if SAID_IN_ENTRY.search(entry):
            return True
        numbers, names = self._cited
        label = ENTRY_NUMBER.match(entry)
        author = next((name for name in NAME.findall(entry[:80]) if name[0].isupper() and name[1:].islower()), None)
        return (int(label[1]) if label else position) in numbers or author in names

    @cached_property
    def _cited(self) -> tuple[set[int], set[str]]:
        numbers: set[int] = set()
        names: set[str] = set()
        prose = self._manuscript.prose
        lowered = prose.lower()
        if "retract" in lowered or "withdrawn" in lowered:
            for said in SAID_IN_PROSE.finditer(prose):
                passage = _passage(prose, said.start())
                numbers |= _cited_numbers(passage)
                names.update(NAME.findall(passage))
        return numbers, names


def _passage(prose: str, offset: int) -> str:
    """The sentence at `offset`; with the one before when it cites nothing, as in "That paper was retracted."."""
    before = prose[max(0, offset - REACH) : offset].rpartition("\n")[2].translate(SUPERSCRIPTS)
    after = prose[offset : offset + REACH].partition("\n")[0].translate(SUPERSCRIPTS)
    starts = [0, 0, *(end.end() for end in SENTENCE_END.finditer(before))]
    end = SENTENCE_END.search(after)
    after = after[: end.end()] if end else after
    sentence = before[starts[-1] :] + after
    cites = NUMBERED_CITATION.search(sentence) or NAMED_CITATION.search(sentence)
    return sentence if cites else before[starts[-2] :] + after


def _cited_numbers(passage: str) -> set[int]:
    return {number for cited in NUMBERED_CITATION.finditer(passage) for number in numbers_in(cited[1] or cited[2])}
