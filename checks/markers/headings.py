"""Statements under a heading of their own, whether it stands on a line, runs into the text or is misspelt."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from checks.markers.passages import Paper, Passage
from checks.markers.patterns import UNFILLED

_OFFERED = r"(?:availab|accessib|access\b|sharing|deposit|archiving)"
# A heading is a run of known words; its topics follow from the words in it.
TOPICS = {
    "data": rf"data.*{_OFFERED}|(?:availability|accessibility|sharing) .*data"
    r"|^(?:open data|data statement|data ?and code)$"
    r"|^accession|^open (?:practices?|science|research)|^(?:resource )?availability(?: statement)?$|^data records$"
    r"|^transparency and openness|disponibili\w+ (?:de|dos|des) (?:los )?(?:dados|datos|données)|datenverfügbarkeit",
    "code": rf"(?:code|software|script).*{_OFFERED}|availability .*(?:code|software|implementation|requirements)"
    r"|^(?:source code|data and code|code and data)$",
    "coi": r"(?:conflict|competing|declaration|disclosure|duality|statement|financial).* interests?\b|^coi\b"
    r"|^conflicts?$"
    r"|^(?:authors? |financial |relationship )?disclosures?(?: statements?| summary| information)?$"
    r"|^transparency declarations?$"
    r"|conflitos? de interesses?|conflictos? de inter|conflits? d int|interessenkonflikt",
    "funding": r"^(?!role).*(?:funding|funders?\b|financing|financial support|grant (?:support|information))"
    r"|sources? of support|^(?:support|grants?|sponsorship|financial disclosures?(?: statement)?)$"
    r"|financiamento|financiaci|financement",
    "funder_role": r"^role of .*(?:fund|sponsor)",  # no marker reads it, but it ends the statement above
    "contributions": r"authors?\b.*(?:contribution|roles)|contributions? (?:of .*authors|statement)"
    r"|^contributors(?! information)"
    r"|^credit|authorship(?: statement)?$|^authorship contrib|^contributions$"
    r"|colaboradores|contribui\w+ dos autores|contribuci\w+ de (?:los )?autor",
    "ethics": r"ethic|review board|\birb\b|(?:study|regulatory) approvals?|aspectos [ée]ticos",
    "registration": r"^(?:clinical )?trials? (?:regist|number|id)|^(?:pre ?)?registration"
    r"|(?:study|review|protocol|prospero) "
    r"(?:pre ?)?registration",
    "thanks": r"^acknowledg|^agradec",
}
_TOPIC_PATTERNS = {topic: re.compile(pattern) for topic, pattern in TOPICS.items()}
_KEY_WORDS = """
    data dataset datasets code codes software script scripts availability available accessibility access sharing
    deposition archiving accession conflict conflicts conflicting competing declaration declarations disclosure
    disclosures duality interest interests coi financial funding funder funders financing support grant grants
    sponsorship sponsor author authors authorship contribution contributions contributors contributorship credit ethics
    ethical irb registration preregistration registry acknowledgement acknowledgements acknowledgment acknowledgments
    statement statements approval approvals transparency practices materials material
    conflito conflitos conflicto conflictos conflit conflits interesse interesses interés intereses intérêt intérêts
    interessenkonflikt financiamento financiación financement colaboradores contribuição contribuições contribución
    disponibilidade disponibilidad disponibilité datenverfügbarkeit
    autores autoría éticos agradecimentos agradecimientos
"""
_OTHER_WORDS = """
    and of the to for on s d de des dos los dados datos données fonte fontes fuente fuentes aspectos records openness
    open science research resource resources source sources information
    supporting potential relevant role roles study trial trials clinical review board institutional protocol prospero
    systematic number numbers id identifier details pre consent participate committee considerations issues aspects
    compliance with standards dissemination animal animals human subjects regulatory implementation requirements
    personal relationship summary policy plan computer statistical analysis sequence reagent other
    non patient informed clearance
"""
KEY_WORDS = sorted(_KEY_WORDS.split())
KNOWN_WORDS = frozenset(KEY_WORDS) | frozenset(_OTHER_WORDS.split())
# Where a reader has joined several statements into one paragraph, these find the headings inside it.
_INSIDE_A_LINE = (
    "funding",
    "interest",
    "ontribut",
    "availab",
    "sharing",
    "disclosure",
    "ethic",
    "registration",
    "acknowl",
)
_NUMBERING = re.compile(r"[\W\d_]{0,12}(?:(?:[IVX]{1,4}|[A-H])[.)] |(?:[ivx]{1,4}|[a-h])\) )?")
_WORD = re.compile(r"([^\W\d_]+)([ '’&/,()*-]{0,4})")
_CLOSED = re.compile(r"[*_ ]*(?:[:.—–|\t]|$)[\s:.—–*_-]*")
LONGEST_HEADING, MOST_HEADING_WORDS = 110, 7
LEAST_LIKENESS = 0.85  # one slip in a word of seven letters, two in one of twelve
MOST_LINES, MOST_SENTENCES = 12, 40


class Statement(NamedTuple):
    topics: frozenset[str]
    heading: Passage
    sentences: list[Passage]

    @property
    def lower(self) -> str:
        return " ".join(sentence.lower.strip() for sentence in self.sentences)


class Statements:
    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        labels = paper.manuscript.labelled("heading", "caption", "references")
        self._stops = {paper.line_at(label.start) for label in labels}
        headings = list(_headings(paper))
        limits = [heading.start for _, heading in headings[1:]] + [len(paper.text)]
        self._found = [
            Statement(topics, heading, self._body(heading, limit))
            for (topics, heading), limit in zip(headings, limits, strict=False)
        ]

    def on(self, *topics: str) -> list[Statement]:
        """A heading with nothing under it, or only a template's prompt, is no statement."""
        return [
            statement
            for statement in self._found
            if statement.sentences and statement.topics.intersection(topics) and not UNFILLED.match(statement.lower)
        ]

    def opening(self, statement: Statement) -> Passage:
        """Its first sentence; with the heading when it says little alone, as "None." does."""
        first = statement.sentences[0]
        short = len(first.text) < 40 and first.start - statement.heading.end < 10
        return self.paper.passage(statement.heading.start, first.end) if short else first

    def _body(self, heading: Passage, limit: int) -> list[Passage]:
        paper, first = self.paper, self.paper.line_at(heading.start)
        body = list(paper.split(heading.end, min(limit, paper.line_starts[first + 1] - 1)))
        runs_in, lines = bool(body), 0
        for line in range(first + 1, len(paper.line_starts) - 1):
            start, end = paper.line_starts[line], min(limit, paper.line_starts[line + 1] - 1)
            if start >= limit or lines == MOST_LINES:
                break
            text = paper.lower[start:end].strip()
            if not text:
                continue
            is_answer = not body and text.startswith(("none", "not ", "n/a", "no "))
            ended = runs_in and body[-1].text.rstrip().endswith(".") and not text.startswith(("http", "www"))
            if ended or (line in self._stops and not is_answer):
                break
            body += paper.split(start, end)
            lines += 1
        return body[:MOST_SENTENCES]


def _headings(paper: Paper) -> Iterator[tuple[frozenset[str], Passage]]:
    tables = {
        line
        for label in paper.manuscript.labelled("table")
        for line in range(paper.line_at(label.start), paper.line_at(label.end - 1) + 1)
    }
    line_starts = {start for start, following in pairwise(paper.line_starts) if following - start > 3}
    closing = _closing_headings(paper)
    reached = 0
    for start in sorted(line_starts | {sentence.start for sentence in paper.mentioning(*_INSIDE_A_LINE)}):
        opening = paper.text[start : start + LONGEST_HEADING].partition("\n")[0]
        if start < reached:
            continue
        found = _heading_in(opening) or (_freely_worded(opening) if start in closing else None)
        if found and paper.line_at(start) not in tables:
            topics, length = found
            reached = start + length
            yield topics, paper.passage(start, reached)


def _closing_headings(paper: Paper) -> set[int]:
    """Where the headings after the discussion begin. There a heading's topic is a statement, not the subject."""
    ends = [section.start for section in paper.manuscript.sections if section.kind in ("discussion", "results")]
    after = max(ends, default=len(paper.text))
    return {label.start for label in paper.manuscript.labelled("heading") if label.start > after}


def _freely_worded(heading: str) -> tuple[frozenset[str], int] | None:
    said = re.findall(r"[^\W\d_]+", heading.lower())
    topics = _topics(" ".join(said)) & {"coi", "funding", "contributions", "data", "code"}
    return (topics, len(heading)) if topics and len(said) <= MOST_HEADING_WORDS else None


def _heading_in(opening: str) -> tuple[frozenset[str], int] | None:
    """The longest run of known words that opens the text, names a topic and ends as a heading does."""
    numbering = _NUMBERING.match(opening)
    position, known, found = numbering.end() if numbering else 0, [], None
    if not opening[position : position + 1].isupper():
        return None
    while (word := _WORD.match(opening, position)) and (spelt := _respelt(word[1].lower())):
        known.append(spelt)
        position = word.end()
        closed = _CLOSED.match(opening, position)
        before_a_sentence = word[2].endswith(" ") and opening[position : position + 1].isupper()
        if (closed or before_a_sentence) and (topics := _topics(" ".join(known))):
            found = topics, closed.end() if closed else position
        if closed:
            break
    return found


@lru_cache(maxsize=1024)
def _topics(heading: str) -> frozenset[str]:
    return frozenset(topic for topic, pattern in _TOPIC_PATTERNS.items() if pattern.search(heading))


@lru_cache(maxsize=4096)
def _respelt(word: str) -> str | None:
    if word in KNOWN_WORDS:
        return word
    # Real words lie one slip from the short ones: finding, founding, ethnic, complete.
    if len(word) < 6 or word.startswith(("find", "found", "ethn", "comput", "contradi", "contributor")):
        return None
    candidates = [key for key in KEY_WORDS if key[0] == word[0] and len(key) > 6 and abs(len(key) - len(word)) < 3]
    return next(iter(get_close_matches(word, candidates, 1, LEAST_LIKENESS)), None)
