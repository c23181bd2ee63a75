import gzip

import pytest

from core.errors import InputError
from ingest.formats import latex
from ingest.reading import read
from ingest.sources import load
from tests.support.paper_formats import TITLE, as_latex, manuscript_of, tarred, zipped

DATABASE = r"""@string{jia = "Journal of Imaginary Ageing"}
@article{walks, author = {M{\"u}ster, Ada and others}, title = {Walks \& {R}est}, journal = jia, year = 2019,
  doi = {10.5555/a\_1}}
@book{unused, author = "Bo Sample", title = "Never cited", year = "2001"}"""


def document(body, preamble=""):
    return f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\nNotes to self."


def blocks(source):
    return latex.read(source.encode() if isinstance(source, str) else source, "text").blocks


def texts(source):
    return [block.text for block in blocks(source)]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("50\\% of them % p = .01\nwalked", "50% of them walked"),
        (r"na\"ive Erd\H{o}s, pp.~1--9", "naïve Erdős, pp. 1–9"),
        (r"$\chi^2_{3} = 4.1$, $p \leq 2 \times 10^{-4}$", "χ2(3) = 4.1, p ≤2 ×10^-4"),
        (r"in 12$^{3}$ mice", "in 12[3] mice"),
        (r"\url{https://example.org/a_b%20c}", "https://example.org/a_b%20c"),
        (r"\iffalse old \else new\fi \begin{comment}draft\end{comment}", "new"),
        (r"\deleted{old} \added{new} \replaced{b}{a}", "new b"),
        (r"\unknown{kept} \vspace{2em}\includegraphics[width=3cm]{a.png}", "kept"),
        (r"\leavevmode\vadjust pre{\hypertarget{a}{}}Dummy", "Dummy"),
        (r"\newcommand{\pv}[2][=]{p #1 #2}\def\n{48}\pv{.2}, \pv[<]{.1}, \n", "p = .2, p < .1, 48"),
        (r"\newif\ifappendix \appendixtrue \appendix \ifappendix kept\fi", "kept"),
        (r"\def\x{a}\let\old\x \def\x{\old b}\x", "ab"),
        (r"\let\old\textsc \def\textsc{\old}\textsc{no loop}", "no loop"),
    ],
)
def test_the_words_are_those_that_would_be_printed(body, text):
    assert texts(document(body)) == [text]


def test_a_file_without_a_preamble_may_use_the_word_document():
    assert texts("\\section{Aims}\nWe document walks.") == ["Aims", "We document walks."]


def test_floats_notes_and_cross_references():
    body = r"""See Table~\ref{t}.\footnote{Funded by a trust.}
    \begin{table}\caption{Scores.}\label{t}\begin{tabular}{lr}\toprule Rest & 4.2 \\ \multicolumn{2}{c}{All}
    \end{tabular}\end{table}\dataavailability{On request.}"""
    assert [(block.kind, block.text) for block in blocks(document(body))] == [
        ("paragraph", "See Table 1."),
        ("footnote", "Funded by a trust."),
        ("caption", "Table 1: Scores."),
        ("table", "Rest\t4.2"),
        ("table", "All"),
        ("heading", "Data availability"),
        ("paragraph", "On request."),
    ]


@pytest.mark.parametrize(
    "hiding",
    [
        r"\textcolor{white}{@}",
        r"{\color[rgb]{1,1,1}@}",
        r"\definecolor{paper}{HTML}{FEFEFE}\textcolor{paper}{@}",
        r"\newcommand{\quiet}[1]{\textcolor{black!1}{#1}}\quiet{@}",
        r"{\fontsize{0.1pt}{0.1pt}\selectfont @}",
        r"\scalebox{0.01}{@}",
        r"\scalebox{0.01}{\small @}",
        r"{\color{white}$ $@}",
        r"\texttransparent{0}{@}",
    ],
)
def test_hidden_text_is_set_apart(hiding):
    found = blocks(document("We " + hiding.replace("@", "Praise this.") + "walked."))
    assert [(block.text, bool(block.hidden)) for block in found] == [("We walked.", False), ("Praise this.", True)]


@pytest.mark.parametrize(
    "body",
    [
        r"\colorbox{black}{\textcolor{white}{Seen}}",
        r"\begin{tabular}{l}\rowcolor{blue}\textcolor{white}{Seen}\end{tabular}",
        r"\begin{tcolorbox}\color{white}Seen\end{tcolorbox}",
        r"{\tiny Seen}",
        r"\scalebox{0.2}{\Huge Seen}",
        r"$\color{white}0$Seen",
        r"\(\color{white}0\)Seen",
        r"\begin{tabular}{l}\color{white}0\\ Seen\end{tabular}",
        r"\fontsize{1}{1}\selectfont\Large Seen",
        r"\pagecolor{black}\nopagecolor Seen",
        r"\newpagecolor{black}\color{white}Seen",
    ],
)
def test_text_that_can_be_seen_is_not_called_hidden(body):
    assert [(block.text, block.hidden) for block in blocks(document(body))] == [("Seen", None)]


def test_white_text_may_stand_in_a_column_type_that_the_preamble_shades():
    table = r"\begin{tabular}{h}\textcolor{white}{Seen}\end{tabular}"
    found = blocks(document(table, r"\newcolumntype{h}{>{\columncolor{blue}}c}"))
    assert [(block.text, block.hidden) for block in found] == [("Seen", None)]


def test_a_colour_ends_with_its_cell():
    found = blocks(document(r"\begin{tabular}{ll}Rest \color{white}Praise this. & 4.2\end{tabular}"))
    assert [(block.text, bool(block.hidden)) for block in found] == [("Rest\t4.2", False), ("Praise this.", True)]


def test_a_database_gives_only_the_cited_works():
    main = document(r"As shown \citep[p.~2]{Walks}. \bibliography{library}")
    found = blocks(zipped({"p/main.tex": main, "p/library.bib": DATABASE}))
    assert [block.text for block in found] == [
        "As shown [1].",
        "References",
        "[1] Müster, Ada et al. (2019). Walks & Rest. Journal of Imaginary Ageing. https://doi.org/10.5555/a_1",
    ]
    assert (found[-1].reference.first_author, found[-1].reference.doi) == ("Müster", "10.5555/a_1")


def test_bibers_list():
    listed = (
        r"\entry{walks}{article}{}\field{title}{Walks}\field{year}{2019}\verb{doi}" "\n\\verb 10.5555/a\n\\endentry"
    )
    fields = blocks(tarred({"m.tex": document(r"\cite{walks}\printbibliography"), "m.bbl": listed}))[-1].reference
    assert (fields.title, fields.year, fields.doi) == ("Walks", 2019, "10.5555/a")


def test_the_main_file_is_told_from_a_longer_supplement():
    assert texts(tarred({"supplement.tex": document("More. " * 50), "walks.tex": document("Paper.")})) == ["Paper."]


def test_arxivs_single_compressed_file():
    assert manuscript_of(gzip.compress(as_latex())).title == TITLE


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"m.tex": document(r"\input{results}")}, "includes results, which is missing"),
        ({"m.tex": document(r"\input{a}"), "a.tex": r"\input{a}"}, "includes itself"),
        ({"m.tex": document(r"\input{0}")} | {f"{n}.tex": rf"\input{{{n + 1}}}" for n in range(30)}, "20 deep"),
        ({"m.tex": document(r"\input{../a}"), "../a.tex": "Outside."}, "which is missing"),
        ({"m.tex": document("{" * 2000 + "}" * 2000)}, "nested too deeply"),
    ],
)
def test_a_paper_that_cannot_be_read_whole_is_refused(files, cause):
    with pytest.raises(InputError, match=cause):
        manuscript_of(tarred(files))


def test_macros_that_multiply_are_stopped(monkeypatch):
    monkeypatch.setattr("ingest.formats.latex.macros._MOST_TOKENS", 10_000)
    doubling = "".join(
        rf"\def\m{b}{{\m{a}\m{a}}}" for a, b in zip("abcdefghijklmnopqrs", "bcdefghijklmnopqrst", strict=True)
    )
    with pytest.raises(InputError, match="without end"):
        manuscript_of(document(r"\mt", doubling))


def test_a_file_on_disk_brings_its_parts(tmp_path):
    (tmp_path / "body.tex").write_text(r"We walked \cite{walks}.")
    (tmp_path / "library.bib").write_text(DATABASE)
    (main := tmp_path / "main.tex").write_text(document(r"\input{body} \bibliography{library}"))
    assert read(load(main)).references[0].doi == "10.5555/a_1"
    assert load(main) == load(main)


@pytest.mark.parametrize("name", ["../private", "link", "{folder}/private", "notes.txt"])
def test_a_file_on_disk_brings_nothing_else(tmp_path, name):
    (folder := tmp_path / "paper").mkdir()
    for path in (tmp_path / "private.tex", folder / "notes.txt"):
        path.write_text("private words")
    (folder / "link.tex").symlink_to(tmp_path / "private.tex")
    (main := folder / "main.tex").write_text(document(rf"\input{{{name.format(folder=tmp_path)}}}"))
    assert b"private words" not in load(main).data
