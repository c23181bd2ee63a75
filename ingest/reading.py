"""From a source's bytes to a Manuscript. The content tells the format; the file's name plays no part."""

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from types import ModuleType

from core.errors import InputError
from core.manuscript import Manuscript, pages_text
from core.source import Declaration, Posting, Source
from ingest import limits
from ingest.cleaning import clean, split_tag_characters
from ingest.draft import Block, Draft
from ingest.formats.unreadable import why_unreadable

# Modules of ingest.formats, asked in this order and imported only when asked.
FORMATS = ("pdf", "docx", "meca", "jats", "bmc", "latex", "markdown", "text")
ONLY_WAY = "text"


def ways_of_reading(source: Source) -> tuple[str, ...]:
    """Best first. The gate sends a paper on to the next when one gives too little."""
    return _ways(_format_of(source), source.data)


def read(source: Source, way: str | None = None) -> Manuscript:
    from ingest.assembly.assemble import assemble

    if len(source.supplements) > limits.SUPPLEMENTS:
        raise InputError(f"There are more than {limits.SUPPLEMENTS} supplements.")
    draft = _draft(source, way)
    for number, supplement in enumerate(source.supplements, 1):
        try:
            attached = _draft(supplement, None)
        except InputError as error:
            raise InputError(f"Supplement {supplement.name}: {error}") from None
        draft.blocks += map(_as_supplement, attached.blocks)
        draft.links += attached.links
        draft.supplement_by_ocr |= bool(attached.ocr_pages)
        if attached.unread_pages:
            draft.left_out.append(f"{pages_text(attached.unread_pages)} of supplement {number}, given as pictures")
    draft.posting = _merged(source.posting, draft.posting)
    if draft.posting and draft.posting.declarations:
        draft.blocks += _declared(draft.posting.declarations, {block.text for block in draft.blocks})
    limits.refuse_long_text(sum(len(block.text) for block in draft.blocks))
    _drop_tags_from_fields(draft)
    return assemble(draft)


def pdf_of(source: Source) -> bytes | None:
    """The source itself if it is a PDF, or the PDF in its package."""
    reader = _format_of(source)
    if reader.__name__.endswith(".pdf"):
        return source.data
    return reader.pdf_in(source.data) if hasattr(reader, "pdf_in") else None


def _format_of(source: Source) -> ModuleType:
    limits.refuse_over(len(source.data), limits.FILE_BYTES, "The file")
    for name in FORMATS:
        reader = import_module(f"ingest.formats.{name}")
        if reader.recognises(source.data):
            return reader
    raise InputError(why_unreadable(source.data))


def _ways(reader: ModuleType, data: bytes) -> tuple[str, ...]:
    return reader.ways(data) if hasattr(reader, "ways") else (ONLY_WAY,)


def _draft(source: Source, way: str | None) -> Draft:
    reader = _format_of(source)
    ways = _ways(reader, source.data)
    if way is not None and way not in ways:
        raise InputError(f"This file cannot be read by way of {way!r} here. The ways are: {', '.join(ways)}.")
    try:
        draft: Draft = reader.read(source.data, way or ways[0])
    except RecursionError:
        raise InputError("The file's markup is nested too deeply to read.") from None
    draft.reading = way or ways[0]
    return draft


def _drop_tags_from_fields(draft: Draft) -> None:
    """Assembly reports the tag characters in the text. The fields that repeat that text must not keep them."""

    def shown(text: str) -> str:
        return split_tag_characters(text)[0]

    draft.authors = [
        author.but(name=shown(author.name), affiliations=tuple(map(shown, author.affiliations)))
        for author in draft.authors
    ]
    for fields in filter(None, (block.reference for block in draft.blocks)):
        fields.title = fields.title and shown(fields.title)
        fields.first_author = fields.first_author and shown(fields.first_author)


def _as_supplement(block: Block) -> Block:
    # Lines and boxes count in the paper's own file, so a supplement has neither.
    kind = "heading" if block.kind == "title" else block.kind
    return replace(block, kind=kind, origin="supplement", line=None, boxes=[])


def _merged(from_server: Posting | None, from_file: Posting | None) -> Posting | None:
    if from_server is None or from_file is None:
        return from_server or from_file
    merged = from_file.but(**{name: value for name, value in from_server if value is not None})
    if from_server.declarations and from_file.declarations:
        return merged.but(declarations=tuple(dict.fromkeys(from_server.declarations + from_file.declarations)))
    return merged.but(declarations=from_server.declarations or from_file.declarations or merged.declarations)


def _declared(declarations: tuple[Declaration, ...], printed: set[str]) -> Iterator[Block]:
    for declaration in declarations:
        lines = [clean(line).strip() for line in declaration.text.split("\n")]
        if new := [line for line in lines if line and line not in printed]:
            yield Block(clean(declaration.heading), "heading", level=1, origin="declaration")
            yield from (Block(line, origin="declaration") for line in new)
