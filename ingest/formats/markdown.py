"""Markdown, with the extensions that papers use: front matter, tables, footnotes, maths and some HTML."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from core.text_files import decode
from ingest.draft import Block, BlockKind, Draft
from ingest.formats.front_matter import front_matter
from ingest.formats.html_text import HtmlText, escape_stray_brackets
from ingest.formats.inline import Paragraph, table_row
from ingest.formats.paragraphs import joined, starts_afresh
from ingest.formats.unreadable import is_prose
from ingest.wrapping import Unwrapper

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_SIGNS = re.compile(
    r"^#{1,6} +\S.*\n\s*\n|^#{2,6} +\S|\A# +\S|^\|? *:?-{3,}:? *\|"
    r"|\]\(https?://|\A---\n\w+:|^\*\*\w.*\*\*|<(?:!--|su[bp]>|span )"
    r"|(?<![^\s(])([*_])[tFprz]\1(?: ?[=<>]|\(\d)",  # a statistic's letter in italics
    re.MULTILINE,
)
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_MARKUP = re.compile(r"[*_`<\[\\&~^$]")
_ATTRIBUTES = re.compile(r"\{(?:[#.][A-Za-z][^{}\n]*|-|(?:width|height)=[^{}\n]*)\}|^:::.*$", re.MULTILINE)
_MATHS = re.compile(r"\$\$(.{1,5000}?)\$\$|(?<![\\\w])\$(?=\S)([^$]{1,1000}?)(?<=[^\s\\])\$(?!\d)")
_RAISED = re.compile(r"(?<![\[\\])\^([\w,+−–*†‡\\-]{1,30})\^")
_LOWERED = re.compile(r"(?<![~\\])~((?:[\w,.()+-]|\\ |(?<=,) ){1,30})~(?!~)")
_BARE_ADDRESS = re.compile(r"(?<![(<\[\"'=/\w])(?:https?://|10\.\d{4,}/)[^\s\"]*[^\s*_]")
_PRODUCT = re.compile(r"(?<=[\w)])\*(?=[\d(]\d*[\d.*])|(?<=\d)\*(?=\w)")
_FOOTNOTE = re.compile(r"\[\^([^\]\s]+)\]:")
_TITLED_CAPTION = re.compile(r"(?:Table)?: +")


def recognises(data: bytes) -> bool:
    return is_prose(data) and bool(_SIGNS.search(decode(data)))


def read(data: bytes, way: str) -> Draft:
    lines = decode(data).replace("\xa0", " ").split("\n")
    draft = Draft("markdown", [])
    used = front_matter(lines, draft)
    text = "\n" * used + "\n".join(lines[used:])
    # Comments go, but their line ends stay, so that lines still count as in the file.
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    text = _FOOTNOTE.sub(r"\\[\1]", _ATTRIBUTES.sub("", text))
    draft.blocks += _blocks(text, draft.links)
    _mark_title(draft.blocks)
    return draft


@cache
def _parsers() -> tuple["MarkdownIt", "MarkdownIt"]:
    from markdown_it import MarkdownIt

    # An indented paragraph in a paper is prose, not code.
    return MarkdownIt("commonmark").enable("table").disable(["inline", "code"]), MarkdownIt("commonmark")


def _blocks(text: str, links: list[str]) -> Iterator[Block]:
    definitions: dict[str, object] = {}
    page, unwrapper = HtmlText(links), Unwrapper([line.strip() for line in text.split("\n")])
    kind: BlockKind = "paragraph"
    level, line, marker = 0, 1, ""
    cells: list[Paragraph] | None = None
    for token in _parsers()[0].parse(text, definitions):
        line = token.map[0] + 1 if token.map else line
        match token.type:
            case "heading_open":
                kind, level = "heading", int(token.tag[1])
            case "heading_close":
                kind, level = "paragraph", 0
            case "list_item_open":
                marker = f"{token.info}{token.markup} " if token.info else ""
            case "tr_open":
                cells = []
            case "tr_close":
                yield from table_row(cells or [], line)
                cells = None
            case "inline" if cells is not None:
                with page.inline():
                    cells.append(page.paragraph(_html(token.content, definitions)))
            case "inline":
                with page.inline():
                    for offset, words in _paragraphs(marker + token.content, unwrapper):
                        caption = _TITLED_CAPTION.match(words)
                        html = _html(words[caption.end() :] if caption else words, definitions)
                        is_caption = caption or (words.startswith("![") and kind == "paragraph")
                        yield from page.blocks(html, "caption" if is_caption else kind, level, line + offset)
                marker = ""
            case "html_block":
                yield from page.blocks(escape_stray_brackets(token.content), "paragraph", 0, line)
            case "fence":
                for offset, code in enumerate(token.content.split("\n"), 1):
                    yield from page.blocks(code.replace("&", "&amp;").replace("<", "&lt;"), kind, 0, line + offset)


def _paragraphs(content: str, unwrapper: Unwrapper) -> Iterator[tuple[int, str]]:
    """Markdown runs neighbouring lines together, but a list typed one entry a line is meant as a list."""
    lines, first = content.split("\n"), 0
    for index in range(1, len(lines) + 1):
        previous = lines[index - 1]
        is_break = previous.endswith("\\") or (previous.endswith("  ") and not lines[index % len(lines)][:1].islower())
        if index == len(lines) or is_break or starts_afresh(previous, lines[index]):
            yield first, joined(lines[first:index], unwrapper).removesuffix("\\")
            first = index


def _html(words: str, definitions: dict[str, object]) -> str:
    if not _MARKUP.search(words):
        return words
    words = _MATHS.sub(_maths, words)
    words = _BARE_ADDRESS.sub(lambda address: re.sub(r"(?<!\\)[*_~]", r"\\\g<0>", address[0]), words)
    words = _LOWERED.sub(
        lambda low: "<sub>" + low[1].replace("\\ ", " ") + "</sub>", _RAISED.sub(r"<sup>\1</sup>", words)
    )
    words = _PRODUCT.sub(r"\\*", words) if not re.search(r"(?<![\w)*])\*+\w", words) else words
    html: str = _parsers()[1].renderInline(words, definitions)
    return escape_stray_brackets(html)


def _maths(found: re.Match[str]) -> str:
    from ingest.formats.latex.convert import maths_text

    return re.sub(r"[*_`<\[\]\\&~^]", r"\\\g<0>", maths_text(found[1] or found[2]))


def _mark_title(blocks: list[Block]) -> None:
    """A heading that opens the file and has no equal further down is the title."""
    visible = [block for block in blocks if not block.hidden]
    if visible and visible[0].kind == "heading" and sum(0 < block.level <= visible[0].level for block in visible) == 1:
        visible[0].kind, visible[0].level = "title", 0
