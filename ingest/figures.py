"""Pictures of a PDF's figures, for models that can see."""

import math
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import itemgetter

import pymupdf

from core.manuscript import Box, Figure, Manuscript
from ingest.pdf.document import opened
from ingest.pdf.page import Rect

LONGEST_SIDE = 1400  # pixels
MOST_PIXELS = 1_150_000  # Claude bills by area, and more would exceed the tokens that are kept free for a figure
QUALITY = 80  # as JPEG: a third of PNG's size, and every agent is sent every figure
SMALLEST = 0.04  # of the page's area
FEWEST_SHAPES = 12
LABELS = 30  # points beyond the drawing in which its labels stand
_FIGURE = re.compile(r"(?:supp\w*\.? |extended data |s\d+ )?fig", re.IGNORECASE)
Caption = tuple[str, pymupdf.Rect]


def figures(data: bytes, manuscript: Manuscript, limit: int) -> tuple[Figure, ...]:
    """The first `limit` figures. Hidden text, authors and affiliations are taken off the page first."""
    with opened(data) as document:
        return tuple(islice(_figures(document, manuscript), max(limit, 0)))


def _figures(document: pymupdf.Document, manuscript: Manuscript) -> Iterator[Figure]:
    captions = _captions(manuscript)
    withheld = _by_page(
        manuscript, [(s.start, s.end) for s in (*manuscript.hidden, *manuscript.labelled("authors", "affiliations"))]
    )
    written = _by_page(manuscript, [(0, len(manuscript.text))])
    title_pages = _by_page(manuscript, [(s.start, s.end) for s in manuscript.labelled("title", "authors")])
    for number, page in enumerate(document.pages(), 1):
        if number in title_pages and not captions[number]:
            continue  # its pictures are logos
        for caption, area in _areas(page, captions[number], written[number]):
            yield Figure(page=number, caption=caption, jpeg=_jpeg(page, area, withheld.pop(number, [])))


def _by_page(manuscript: Manuscript, spans: list[tuple[int, int]]) -> dict[int, list[Box]]:
    boxes = defaultdict(list)
    for start, end in spans:
        for box in manuscript.boxes_of(start, end):
            boxes[box.page].append(box)
    return boxes


def _rect(box: Box) -> pymupdf.Rect:
    return pymupdf.Rect(box.x0, box.y0, box.x1, box.y1)


def _captions(manuscript: Manuscript) -> dict[int, list[Caption]]:
    captions = defaultdict(list)
    for label in manuscript.labelled("caption"):
        text = manuscript.text[label.start : label.end]
        if _FIGURE.match(text) and (boxes := manuscript.boxes_of(label.start, label.end)):
            captions[boxes[0].page].append((text, _rect(boxes[0])))
    return captions


def _areas(page: pymupdf.Page, captions: list[Caption], lines: list[Box]) -> Iterator[Caption]:
    """What is drawn belongs to the first caption under it, or else to the last one above it."""
    sheet = page.rect
    captions = sorted(captions, key=lambda caption: caption[1].y0)
    tops = [at.y0 for _, at in captions]
    prose = [box for box in lines if box.end - box.start > 60]
    groups: dict[int, list[Rect]] = defaultdict(list)
    pictured: dict[int, float] = defaultdict(float)
    for is_picture, shape in _drawn(page):
        x0, y0, x1, y1 = shape
        # A picture behind prose is a scan, a watermark or a text box.
        if x1 - x0 > 150 and sum(x0 <= at.x0 and y0 <= at.y0 and at.x1 <= x1 and at.y1 <= y1 for at in prose) > 5:
            continue
        index = bisect_right(tops, (y0 + y1) / 2)
        index -= index == len(tops)
        groups[index].append(shape)
        if is_picture:
            pictured[index] += (x1 - x0) * (y1 - y0)
    least = SMALLEST * sheet.get_area()
    for index, drawn in sorted(groups.items()):
        area = _union(drawn)
        is_drawing = len(drawn) >= (FEWEST_SHAPES if index < 0 else 2) and (index >= 0 or len(prose) < 3)
        if area.get_area() > least and (is_drawing or pictured[index] > least):
            reach = area + (-LABELS, -LABELS, LABELS, LABELS)  # noqa: RUF005
            labels = [_rect(box) for box in lines if box.end - box.start <= 60 and reach.intersects(_rect(box))]
            yield captions[index][0] if index >= 0 else "", _union([area, *labels]) & sheet


def _drawn(page: pymupdf.Page) -> Iterator[tuple[bool, Rect]]:
    """Pictures and shapes, leaving out the rules of tables and whatever fills the page.

    In plain numbers: a scatter plot can have 100,000 shapes, and PyMuPDF's rectangles are slow.
    """
    width, height, is_turned = page.rect.width, page.rect.height, bool(page.rotation)
    turn = page.rotation_matrix
    a, b, c, d, e, f = turn.a, turn.b, turn.c, turn.d, turn.e, turn.f
    for kind, (x0, y0, x1, y1) in page.get_bboxlog():
        wide, high = x1 - x0, y1 - y0
        is_rule = (wide < 3 and high > 20) or (high < 3 and wide > 20)
        if "text" in kind or is_rule or wide <= 0 or high <= 0:
            continue
        if is_turned:
            across, down = (a * x0 + c * y0 + e, a * x1 + c * y1 + e), (b * x0 + d * y0 + f, b * x1 + d * y1 + f)
            (x0, x1), (y0, y1) = sorted(across), sorted(down)
        if x0 < 0 or y0 < 0 or x1 > width or y1 > height:
            x0, y0, x1, y1 = max(x0, 0), max(y0, 0), min(x1, width), min(y1, height)
        is_picture = "image" in kind or "shade" in kind
        is_seen = x0 < x1 and y0 < y1 and y1 >= 0.08 * height and y0 <= 0.93 * height
        if is_seen and (is_picture or (x1 - x0) * (y1 - y0) < 0.8 * width * height):
            yield is_picture, (x0, y0, x1, y1)


def _union(areas: Sequence[pymupdf.Rect | Rect]) -> pymupdf.Rect:
    x0, y0, x1, y1 = (map(itemgetter(side), areas) for side in range(4))
    return pymupdf.Rect(min(x0), min(y0), max(x1), max(y1))


def _jpeg(page: pymupdf.Page, area: pymupdf.Rect, withheld: list[Box]) -> bytes:
    for box in withheld:
        page.add_redact_annot(_rect(box) * page.derotation_matrix, fill=None, cross_out=False)
    if withheld:
        page.apply_redactions(images=pymupdf.PDF_REDACT_IMAGE_NONE, graphics=pymupdf.PDF_REDACT_LINE_ART_NONE)
    zoom = min(3.0, (LONGEST_SIDE - 2) / max(area.width, area.height), math.sqrt(MOST_PIXELS / area.get_area()))
    picture = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), clip=area, annots=False)
    return bytes(picture.pil_tobytes("JPEG", quality=QUALITY))  # MuPDF's own encoder is many times slower
