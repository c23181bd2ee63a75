"""Turn a reader's blocks into the one canonical text."""

from collections.abc import Iterator
from dataclasses import replace

from core.manuscript import Author, Box, Hidden, Label, Manuscript, Reference
from ingest.assembly.authors import authors_of, signed_lines
from ingest.assembly.front_lines import AUTHORS_LABEL, bare_title
from ingest.assembly.front_matter import with_front_matter
from ingest.assembly.printed_lines import printed_lines
from ingest.assembly.reference_fields import fields_of
from ingest.assembly.reference_lists import with_references
from ingest.assembly.sections import mark_headings, sections
from ingest.cleaning import has_tag_characters, split_tag_characters
from ingest.draft import Block, Draft, ReferenceFields

TAG_CHARACTERS = "written in Unicode tag characters, which no screen shows"


def assemble(draft: Draft) -> Manuscript:
    blocks = [part for block in draft.blocks for part in _tags_set_apart(block) if part.text]
    mark_headings(blocks)
    blocks = with_front_matter(with_references(blocks, draft.links))
    text, placed = _laid_out(blocks)
    shown = [(start, block) for start, block in placed if not block.hidden]
    front = [b for _, b in shown if b.kind in ("authors", "affiliations") and b.origin == "paper"]
    title = next((block.text for _, block in shown if block.kind == "title"), None)
    return Manuscript(
        text=text,
        format=draft.format,
        reading=draft.reading,
        title=bare_title(title) if title else None,
        authors=tuple(draft.authors or _authors(front, draft.linked_orcids)),
        labels=tuple(label for start, block in shown for label in _labels(start, block)),
        sections=tuple(sections(shown, len(text))),
        references=tuple(_reference(start, block) for start, block in shown if block.kind == "reference"),
        hidden=tuple(Hidden(start=at, end=at + len(b.text), reason=b.hidden) for at, b in placed if b.hidden),
        boxes=tuple([Box(box[0] + at, box[1] + at, *box[2:]) for at, block in placed for box in block.boxes]),
        pages=draft.pages,
        unread_pages=tuple(draft.unread_pages),
        ocr_pages=tuple(draft.ocr_pages),
        supplement_by_ocr=draft.supplement_by_ocr,
        left_out=tuple(draft.left_out),
        links=tuple(draft.links),
        posting=draft.posting,
    )


def _authors(front: list[Block], linked_orcids: list[tuple[str, str]]) -> list[Author]:
    named = authors_of([(block.kind, block.text) for block in front], linked_orcids)
    lines = [line.text for block in front for line in printed_lines(block, 0) if not AUTHORS_LABEL.fullmatch(line.text)]
    return max(named, signed_lines(lines), key=len)


def _tags_set_apart(block: Block) -> list[Block]:
    if not has_tag_characters(block.text):
        return [block]
    shown, spelt = split_tag_characters(block.text)

    def whole(text: str) -> list[Box]:
        return [box._replace(start=0, end=len(text)) for box in block.boxes[:1]]

    return [
        replace(block, text=shown, boxes=whole(shown)),
        Block(spelt, hidden=TAG_CHARACTERS, origin=block.origin, boxes=whole(spelt)),
    ]


def _laid_out(blocks: list[Block]) -> tuple[str, list[tuple[int, Block]]]:
    """The text, and where each block starts in it. A text file's blocks keep their line numbers."""
    lines: list[str] = []
    placed, position = [], 0
    for block in blocks:
        padding = max(0, (block.line or 0) - len(lines) - 1)
        lines += [""] * padding + [block.text]
        placed.append((position + padding, block))
        position += padding + len(block.text) + 1
    return "\n".join(lines), placed


def _labels(start: int, block: Block) -> Iterator[Label]:
    end = start + len(block.text)
    if block.kind != "paragraph":
        yield Label(start=start, end=end, part="references" if block.kind == "reference" else block.kind)
    if block.origin != "paper":
        yield Label(start=start, end=end, part=block.origin)


def _reference(start: int, block: Block) -> Reference:
    marked = block.reference or ReferenceFields()
    read = marked if marked.doi and marked.title else fields_of(block.text)
    return Reference(
        start=start,
        end=start + len(block.text),
        doi=marked.doi or read.doi,
        title=marked.title or read.title,
        year=marked.year or read.year,
        first_author=marked.first_author or read.first_author,
    )
