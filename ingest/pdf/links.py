"""The addresses that a page links to, and whose name an ORCID icon stands beside."""

from typing import Any

import pymupdf

from core.identities import ORCID
from ingest.cleaning import clean
from ingest.pdf.page import Rect

FRONT_PAGES = 3
ICON = 20  # points; a wider link covers words


def links_of(source: pymupdf.Page) -> list[tuple[str, Rect]]:
    """`Page.get_links` would also resolve every link to a place in the document, at ten times the cost."""
    found = []
    link = (owner := source.this.fz_load_links()).m_internal
    while link is not None:
        if (target := link.uri or "").startswith(("http", "mailto:")):
            area = link.rect
            found.append((clean(target), (area.x0, area.y0, area.x1, area.y1)))
        link = link.next
    del owner  # held until now, or MuPDF frees the links
    return found


def linked_orcids(source: pymupdf.Page, links: list[tuple[str, Rect]]) -> list[tuple[str, str]]:
    """Each ORCID, with the words that end in its owner's name."""
    orcids = [(found[0], area) for target, area in links if "orcid.org" in target and (found := ORCID.search(target))]
    if not orcids:
        return []
    words = source.get_text("words")
    sides = [_either_side(words, area) for _, area in orcids]
    # Some templates put the icon before the name, which shows where it opens the byline.
    first = min(range(len(orcids)), key=lambda index: (round(orcids[index][1][1] / 5), orcids[index][1][0]))
    leads = not sides[first][0]
    return [
        (orcid, clean(" ".join(after[:3]).split(", ")[0] if leads else " ".join(before[-6:])))
        for (orcid, _), (before, after) in zip(orcids, sides, strict=True)
    ]


def _either_side(words: list[Any], area: Rect) -> tuple[list[str], list[str]]:
    x0, y0, x1, y1 = area
    level = sorted(word for word in words if word[1] < (y0 + y1) / 2 + 3 and word[3] > (y0 + y1) / 2 - 3)
    edge = x1 - 2 if x1 - x0 > ICON else x0
    return [word[4] for word in level if word[0] < edge], [word[4] for word in level if word[0] >= edge]
