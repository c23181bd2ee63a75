"""Sentences in which a paper describes its own work."""

from collections.abc import Iterable
from itertools import islice

from checks.markers.passages import Paper, Passage
from checks.markers.patterns import Pattern, is_background

OPENING_LENGTH = 4000


def own_sentences(paper: Paper, keywords: Iterable[str], pattern: Pattern, most: int) -> list[Passage]:
    matching = (sentence for sentence in paper.mentioning(*keywords) if pattern.search(sentence.lower))
    return list(islice((sentence for sentence in matching if not is_background(paper, sentence)), most))


def own_sentence(paper: Paper, keywords: Iterable[str], pattern: Pattern) -> Passage | None:
    return next(iter(own_sentences(paper, keywords, pattern, 1)), None)


def title(paper: Paper) -> list[Passage]:
    labels = paper.manuscript.labelled("title")
    return [sentence for label in labels[:1] for sentence in paper.split(label.start, label.end)][:3]


def summary(paper: Paper) -> list[Passage]:
    """The sentences of the abstract; of the first page or so where none was recognised."""
    spans = [(section.start, section.end) for section in paper.manuscript.sections if section.kind == "abstract"]
    start, end = (spans[0][0], spans[-1][1]) if spans else (0, OPENING_LENGTH)
    return paper.sentences_in(start, min(end, start + OPENING_LENGTH, len(paper.text)))


def first(sentences: Iterable[Passage], pattern: Pattern) -> Passage | None:
    return next((sentence for sentence in sentences if pattern.search(sentence.lower)), None)
