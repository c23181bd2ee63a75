"""Which sections and references changed. The words decide, since a PDF's headings can be read differently."""

from collections.abc import Iterator, Sequence
from typing import Literal

from rapidfuzz.distance import Postfix, Prefix

from core.changes.pairing import best_pairs
from core.changes.wording import WORD, Wording, fold, stretches
from core.manuscript import Manuscript, Quote, Reference, Section
from core.records import Record

SAME_SECTION = 0.3  # of the shorter one's runs of words
REWRITTEN = 0.5  # of the words on both sides
SAME_REFERENCE = 0.6  # of the shorter entry's words; a preprint that has since appeared keeps its authors and title
Kind = Literal["added", "removed", "rewritten", "edited", "renamed", "split off", "merged"]
WITHOUT_HEADING = {"front": "Title page", "introduction": "Main text", "other": "Text without a heading"}


class SectionChange(Record):
    heading: str
    kind: Kind
    other_heading: str | None = None  # its earlier name, or the section that it was split off or merged into
    words: int  # in the later version
    words_added: int
    words_removed: int
    after: Quote | None = None  # the longest new passage
    before: Quote | None = None  # the longest one that went


class TextChanges(Record):
    sections: tuple[SectionChange, ...] = ()
    unchanged_sections: int = 0
    references_added: tuple[Quote, ...] = ()
    references_removed: tuple[Quote, ...] = ()


class _Version:
    def __init__(self, own: Wording, other: Wording) -> None:
        self.wording, self.shared = own, own.shared_with(other)
        manuscript = own.manuscript
        whole = (Section(start=0, end=len(manuscript.text), heading="", kind="other"),)
        self.sections = [section for section in manuscript.sections or whole if section.kind != "references"]
        self.runs = {section: own.runs_in(section) for section in self.sections}

    def body(self, section: Section | None) -> range:
        """The numbers of its words, without the heading's."""
        if section is None:
            return range(0)
        at = self.wording.manuscript.text.find(section.heading, section.start, section.end)
        return self.wording.within(section.but(start=at + len(section.heading)) if at >= 0 else section)

    def own_words(self, words: range) -> tuple[int, Quote | None]:
        """How many of them the other version lacks, and the longest passage of those."""
        found = list(stretches(words, self.shared))
        return sum(map(len, found)), self.wording.sentence(max(found, key=len)) if found else None


def text_changes(before: Manuscript, after: Manuscript) -> TextChanges:
    earlier, later = Wording(before), Wording(after)
    old, new = _Version(earlier, later), _Version(later, earlier)
    origins = _origins(old, new)
    pairs: list[tuple[Section | None, Section | None]] = [(origins.get(section), section) for section in new.sections]
    kept = set(origins.values())
    pairs += [(section, None) for section in old.sections if section not in kept]
    changes = [_change(old, new, *pair) for pair in pairs]
    return TextChanges(
        sections=tuple(filter(None, changes)),
        unchanged_sections=sum(
            not change and bool(new.body(later)) for (_, later), change in zip(pairs, changes, strict=True)
        ),
        references_added=tuple(_uncited(later, earlier)),
        references_removed=tuple(_uncited(earlier, later)),
    )


def _name(section: Section) -> str:
    """Without its number, which moves when a section is put in before it."""
    return " ".join(fold(word) for word in WORD.findall(section.heading) if not word[0].isdigit()) or section.kind


def _origins(old: _Version, new: _Version) -> dict[Section, Section]:
    """For each later section, the earlier one that it continues: by heading first, then by shared words."""
    names = {section: _name(section) for section in (*old.sections, *new.sections)}
    candidates = []
    for later in new.sections:
        for earlier in old.sections:
            shared = len(new.runs[later] & old.runs[earlier])
            overlap = shared / max(min(len(new.runs[later]), len(old.runs[earlier])), 1)
            if (same_name := names[later] == names[earlier]) or overlap >= SAME_SECTION:
                candidates.append(((same_name, shared), later, earlier))
    return best_pairs(candidates)


def _change(old: _Version, new: _Version, earlier: Section | None, later: Section | None) -> SectionChange | None:
    was, now = old.body(earlier), new.body(later)
    first, second = old.wording.words[was.start : was.stop], new.wording.words[now.start : now.stop]
    # A short section's ends share no run with the other version when its neighbours changed.
    opening = Prefix.similarity(first, second)
    closing = Postfix.similarity(first[opening:], second[opening:])
    removed, before = old.own_words(was[opening : len(was) - closing])
    added, after = new.own_words(now[opening : len(now) - closing])
    mostly_own = added + removed >= REWRITTEN * (len(was) + len(now))
    kind: Kind
    if earlier and later:
        renamed = bool(earlier.heading and later.heading) and _name(earlier) != _name(later)
        if not (added or removed or renamed):
            return None
        kind = "renamed" if not (added or removed) else "rewritten" if mostly_own else "edited"
        section, other = later, earlier if renamed else None
    elif later and now:
        kind, section = "added" if mostly_own else "split off", later
        other = None if mostly_own else max(old.sections, key=lambda each: len(old.runs[each] & new.runs[later]))
    elif earlier and was:
        kind, section = "removed" if mostly_own else "merged", earlier
        other = None if mostly_own else max(new.sections, key=lambda each: len(new.runs[each] & old.runs[earlier]))
    else:  # a heading with only subsections under it
        return None
    return SectionChange(
        heading=_title(section),
        kind=kind,
        other_heading=other and _title(other),
        words=len(now),
        words_added=added,
        words_removed=removed,
        after=after,
        before=before,
    )


def _title(section: Section) -> str:
    return section.heading or WITHOUT_HEADING.get(section.kind, section.kind.capitalize())


def _uncited(own: Wording, other: Wording) -> Iterator[Quote]:
    """The references of one version that the other does not list."""

    def words(wording: Wording, references: Sequence[Reference]) -> list[set[str]]:
        return [{wording.words[n] for n in wording.within(each) if len(wording.words[n]) > 2} for each in references]

    ours, theirs = own.manuscript.references, other.manuscript.references
    if not (ours and theirs):  # a list that was not read says nothing
        return
    dois, entries = {each.doi for each in theirs if each.doi}, words(other, theirs)
    for reference, entry in zip(ours, words(own, ours), strict=True):
        listed = any(len(entry & each) >= SAME_REFERENCE * min(len(entry), len(each)) for each in entries if each)
        if not listed and reference.doi not in dois:
            yield own.manuscript.quote(reference.start, reference.end)
