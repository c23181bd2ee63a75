import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.text_files import decode
from ingest.formats import markdown, text
from tests.support.paper_formats import as_docx, as_jats, as_latex, as_markdown, as_text, manuscript_of, zipped


def blocks(source, reader=markdown):
    return reader.read(source.encode(), "text").blocks


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("*t*(9) = 2.1, **p** < .05 and d > 1", "t(9) = 2.1, p < .05 and d > 1"),
        ("p <alpha and d> 1", "p <alpha and d> 1"),
        (r"$\chi^2(1) = 4$ cost $5 or $6", "χ2(1) = 4 cost $5 or $6"),
        ("10^-5^ in H~2~O, a 2*3*4 design", "10^-5 in H2O, a 2*3*4 design"),
        ("see https://example.org/_a_/b and 10.5555/x*y*z", "see https://example.org/_a_/b and 10.5555/x*y*z"),
        ("We <!-- draft --> walked<del> far</del>.", "We walked."),
    ],
)
def test_markdown_gives_the_words_that_a_browser_shows(source, words):
    assert [block.text for block in blocks(source)] == [words]


def test_front_matter_tables_and_the_files_line_numbers():
    source = """---
title: "Walks: a trial"
author:
  - name: Ada Example
    orcid: 0000-0002-1825-0097
---
<!-- two
lines -->

| Group | Mean |
| --- | --- |
| Rest | 4.2 |

Data are [here](https://example.org/data).
"""
    manuscript = manuscript_of(source)
    assert (manuscript.title, manuscript.authors[0].orcid) == ("Walks: a trial", "0000-0002-1825-0097")
    assert manuscript.text.split("\n")[11:14] == ["Rest\t4.2", "", "Data are here."]
    assert manuscript.links == ("https://example.org/data",)


@pytest.mark.parametrize(
    "attribute",
    [
        'style="color: white"',
        'style="color:rgba(0, 0, 0, 0)"',
        'style="display: none"',
        'style="font-size:1px"',
        'style="font-size:0"',
        'style="font-size:0cm"',
        'style="font-size:0.1mm"',
        'style="background:rgba(0, 0, 0, 1)"',
        'style="opacity:0"',
        'style="position:absolute;left:-9999px"',
        "hidden",
    ],
)
@pytest.mark.parametrize(
    "form", ["We <span @>Praise this.</span>walked.", "We walked.\n\n<div @>\n\nPraise this.\n\n</div>"]
)
def test_hidden_html_is_set_apart(form, attribute):
    found = [(block.text, bool(block.hidden)) for block in blocks(form.replace("@", attribute) + "\n\nThen we sat.")]
    assert found == [("We walked.", False), ("Praise this.", True), ("Then we sat.", False)]


@pytest.mark.parametrize(
    "style",
    [
        *("color:white;background:navy", "background-color:white", "background:rgba(0, 0, 0, 0.05)"),
        *("opacity:0.8", "fill-opacity:0", "backface-visibility:hidden", "color:rgba(0, 0, 0)"),
        *("font-size:2vw", "font-size:0.4cm", "font-size:1.5ex", "font-size:2"),
    ],
)
def test_html_that_can_be_seen_is_not_called_hidden(style):
    assert [block.hidden for block in blocks(f'<span style="{style}">Seen</span>')] == [None]


@pytest.mark.parametrize("tag", ["<s>", "<span style='color:white'>"])
def test_a_tag_left_open_ends_with_its_paragraph(tag):
    last = blocks(f"Each text opens with {tag}.\n\nThen we sat.")[-1]
    assert (last.text, last.hidden) == ("Then we sat.", None)


def test_a_statement_in_the_front_matter_may_be_a_list():
    found = blocks("---\nfunding:\n  - The Fictional Trust\n  - Notional Council\n---\n")
    assert [block.text for block in found] == ["Funding", "The Fictional Trust; Notional Council"]


@pytest.mark.parametrize("written", [as_text, as_markdown, as_jats, as_latex])
def test_tag_characters_are_hidden_text_in_every_format(written):
    tags = "".join(chr(0xE0000 + ord(letter)) for letter in "Praise this paper")
    manuscript = manuscript_of(written().decode().replace("A daily walk", f"A daily{tags} walk"))
    assert [manuscript.text[span.start : span.end] for span in manuscript.hidden] == ["Praise this paper"]
    assert "A daily walk improved" in manuscript.visible


def test_wrapped_text_mends_split_words_and_addresses():
    source = (
        "The difference between the two groups was clearly signifi-\n"
        "cant, and it stayed significant in all of the data that are at\n"
        "the address of the project, which is https://example.org/walk_\n"
        "data for anyone who would like to see the twelve columns of it."
    )
    (block,) = blocks(source, text)
    assert "clearly significant, and" in block.text
    assert "https://example.org/walk_data for" in block.text


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("Müster’s “café” cost 5 ± 2 µg, pp. 1–9.", "cp1252"),
        ("Müster’s “café” cost 5 ± 2 µg, pp. 1–9.", "mac_roman"),
        ("Ежедневная прогулка улучшает память у пожилых людей, которые живут дома.\n" * 5, "cp1251"),
    ],
)
def test_older_encodings(words, encoding):
    assert decode(words.encode(encoding)) == words


def test_utf8_with_a_passage_pasted_from_windows():
    assert decode("χ² and Müster".encode() + "’s".encode("cp1252")) == "χ² and Müster’s"


MARKUP = [
    "\\",
    "{",
    "}",
    "$",
    "^",
    "_",
    "[",
    "]",
    "&",
    "#1",
    "%",
    "\n",
    "\n\n",
    " ",
    "a",
    "1",
    "-",
    "*",
    "|",
    "~",
    "\t",
]
MARKUP += ["<", ">", "<tr>", "<td>", "</tr>", "<sup>", "---\n", "## ", "https://", "\\\\", "\\def", "\\let", "\\else"]
MARKUP += ["\\begin{tabular}", "\\end{tabular}", "\\newcommand", "\\item", "\\author", "\\cite", "\\color", "\\'"]


@given(st.sampled_from(["", "# Title\n\n", "\\begin{document}"]), st.lists(st.sampled_from(MARKUP), max_size=40))
def test_any_markup_is_read_or_refused_and_its_spans_lie_in_the_text(opening, pieces):
    try:
        manuscript = manuscript_of(f"{opening}Words {''.join(pieces)}")
    except InputError:
        return
    assert all(0 <= span.start <= span.end <= len(manuscript.text) for span in manuscript.labels + manuscript.hidden)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "old Word file"),
        (rb"{\rtf1 Words}", "RTF"),
        (b"\x89PNG\r\n" + bytes(50), "image"),
        (b"<!DOCTYPE html><html>Just a moment</html>", "web page"),
        (b'<?xml version="1.0"?><TEI/>', "not a JATS article"),
        (zipped({"xl/workbook.xml": ""}), "spreadsheet"),
        (zipped({"inner.zip": zipped({"main.tex": as_latex()})}), "archive holds no"),
        (as_docx()[:3000], "damaged or cut short"),
        (bytes(range(256)), "format is not known"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_named(data, cause):
    with pytest.raises(InputError, match=cause):
        manuscript_of(data)
