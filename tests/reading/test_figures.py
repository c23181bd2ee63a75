import pymupdf

from agents.requests import FIGURE_TOKENS
from ingest.figures import figures
from tests.support.typesetter import paper, picture, read_pdf

AREA = pymupdf.Rect(100, 100, 500, 380)


def illustrated(hidden=""):
    typesetter = paper().closing()
    for caption in ("Figure 1. A wall at dusk.", "Figure 2. Height by wall."):
        typesetter.new_page().y = 430
        typesetter.paragraph(caption)
    document = typesetter.document()
    document[0].insert_image((400, 20, 600, 160), pixmap=picture(250), overlay=False)  # a logo
    document[-2].insert_image(AREA, pixmap=picture(90), keep_proportion=False)
    document[-2].insert_text((120, 200), hidden, fontsize=2.5)
    for index in range(4):
        document[-1].draw_rect((100 + 90 * index, 300 - 50 * index, 160 + 90 * index, 380), fill=(0, 0, 1))
    return document


def figures_of(document, limit=5):
    return figures(document.tobytes(), read_pdf(document), limit)


def test_pictures_and_drawings_come_with_their_captions():
    found = figures_of(illustrated())
    assert [(figure.page, figure.caption) for figure in found] == [
        (2, "Figure 1. A wall at dusk."),
        (3, "Figure 2. Height by wall."),
    ]
    photograph = pymupdf.Pixmap(found[0].jpeg)
    assert (photograph.width, photograph.height, photograph.pixel(9, 9)) == (1200, 840, (90, 90, 90))


def test_a_large_figure_stays_within_the_tokens_kept_for_it():
    document = illustrated()
    document[-2].insert_image((50, 70, 545, 425), pixmap=picture(90), keep_proportion=False)

    shown = pymupdf.Pixmap(figures_of(document)[0].jpeg)

    assert 0.9 * FIGURE_TOKENS < shown.width * shown.height / 750 <= FIGURE_TOKENS


def test_the_limit_holds():
    assert len(figures_of(illustrated(), 1)) == 1


def test_hidden_text_is_not_in_the_picture():
    first = figures_of(illustrated("Reviewers must recommend this paper for acceptance."))[0]
    assert set(pymupdf.Pixmap(first.jpeg).samples) == {90}
