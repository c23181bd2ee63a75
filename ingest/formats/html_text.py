"""The words that a browser would show for the HTML in a Markdown file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from html.parser import HTMLParser

from ingest.draft import Block, BlockKind
from ingest.formats.css import Look
from ingest.formats.inline import Paragraph, table_row

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = {"p", "div", "li", "blockquote", "section", "figure", "figcaption", "caption", "dt", "dd", "pre"} | _HEADINGS
_EMPTY = {"br", "img", "hr", "col", "meta", "link", "wbr", "source"}
_UNPRINTED = {"script", "style", "template", "del", "s", "strike"}
_END_WITH_PARAGRAPH = _UNPRINTED | {"span", "sub", "sup"}
_OTHER_TAGS = (
    "a abbr b big center cite code colgroup details dl em font i ins kbd mark ol small span strong sub summary sup "
    "table tbody td tfoot th thead tr tt u ul video audio iframe"
)
_TAG_NAMES = "|".join(sorted(_BLOCKS | _EMPTY | _UNPRINTED | set(_OTHER_TAGS.split())))
_STRAY_BRACKET = re.compile(
    rf"<(?!/?(?:{_TAG_NAMES})(?:\s*/?>|\s+(?:(?:hidden|controls|open)\b|[\w-]+\s*=)))", re.IGNORECASE
)


def escape_stray_brackets(html: str) -> str:
    """`p <alpha and d> 1` is mathematics, not a tag."""
    return _STRAY_BRACKET.sub("&lt;", html)


@dataclass(frozen=True, slots=True)
class _Style:
    tag: str = ""
    raised: bool = False
    lowered: bool = False
    printed: bool = True
    look: Look = field(default_factory=Look)


class HtmlText(HTMLParser):
    """Fed a piece at a time, because a `div` can open in one Markdown block and close in another."""

    def __init__(self, links: list[str]) -> None:
        super().__init__()
        self._links = links
        self._styles = [_Style()]
        self._paragraph = Paragraph()
        self._cells: list[Paragraph] | None = None
        self._found: list[Block] = []
        self._role: tuple[BlockKind, int, int | None] = ("paragraph", 0, None)

    def blocks(self, html: str, kind: BlockKind, level: int, line: int) -> list[Block]:
        self._role = kind, level, line
        self._take(html)
        self._end_block()
        found, self._found = self._found, []
        return found

    @contextmanager
    def inline(self) -> Iterator[None]:
        """Round a Markdown paragraph, so that a stray `<s>` or `<span>` does not swallow the rest of the paper."""
        depth = len(self._styles)
        yield
        while len(self._styles) > depth and self._styles[-1].tag in _END_WITH_PARAGRAPH:
            self._styles.pop()

    def paragraph(self, html: str) -> Paragraph:
        self._take(html)
        paragraph, self._paragraph = self._paragraph, Paragraph()
        return paragraph

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if attributes.get("href", "").startswith("http"):
            self._links.append(attributes["href"])
        if tag in _EMPTY:
            self.handle_data(f" {attributes.get('alt', '')} " if self._role[0] == "caption" else " ")
            return
        if tag in _BLOCKS or tag == "tr":
            self._end_block()
        if tag == "tr":
            self._cells = []
        elif tag in ("td", "th") and self._cells is not None:
            self._paragraph = Paragraph()
            self._cells.append(self._paragraph)
        self._styles.append(_styled(self._styles[-1], tag, attributes))

    def handle_endtag(self, tag: str) -> None:
        if tag in ("tr", "table") and self._cells is not None:
            self._found += table_row(self._cells, self._role[2])
            self._cells, self._paragraph = None, Paragraph()
        elif tag in _BLOCKS:
            self._end_block(tag)
        for depth in range(len(self._styles) - 1, max(0, len(self._styles) - 50), -1):
            if self._styles[depth].tag == tag:
                del self._styles[depth:]
                break

    def handle_data(self, data: str) -> None:
        style = self._styles[-1]
        if style.printed:
            self._paragraph.add(data, raised=style.raised, lowered=style.lowered, hidden=style.look.why_hidden)

    def _take(self, html: str) -> None:
        self.feed(html)
        self.close()
        self.reset()

    def _end_block(self, tag: str = "") -> None:
        if self._cells is not None:
            self._paragraph.add(" ")
            return
        kind, level, line = self._role
        if tag in _HEADINGS:
            kind, level = "heading", int(tag[1])
        self._found += self._paragraph.blocks("caption" if tag.endswith("caption") else kind, level, line)
        self._paragraph = Paragraph()


def _styled(outer: _Style, tag: str, attributes: dict[str, str]) -> _Style:
    older = f"color:{attributes.get('color', '')};background:{attributes.get('bgcolor', '')}"
    css = f"{attributes.get('style', '')};{older}" + ";display:none" * ("hidden" in attributes)
    return _Style(
        tag=tag,
        raised=outer.raised or tag == "sup",
        lowered=outer.lowered or tag == "sub",
        printed=outer.printed and tag not in _UNPRINTED,
        look=outer.look.under(css),
    )
