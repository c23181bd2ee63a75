import pytest

from core.errors import InputError
from core.source import Declaration, Posting, Source
from ingest.formats import bmc, jats
from ingest.reading import pdf_of, ways_of_reading
from tests.support.paper_formats import TITLE, as_docx, as_jats, as_meca, as_pdf, manuscript_of, zipped
from tests.support.typesetter import paper

REVIEWS = """
<sub-article article-type="editor-report"><front-stub>
  <contrib-group><contrib><name><surname>Editor</surname></name></contrib></contrib-group>
  <kwd-group kwd-group-type="claim-importance"><kwd>Important</kwd></kwd-group>
  <kwd-group kwd-group-type="evidence-strength"><kwd>Solid</kwd><kwd> Incomplete </kwd></kwd-group>
</front-stub><body><p>This important study gives solid evidence.</p></body></sub-article>
<sub-article article-type="referee-report"><front-stub>
  <kwd-group kwd-group-type="evidence-strength"><kwd>Inadequate</kwd></kwd-group>
</front-stub><body><p>See <ext-link href="https://example.org/review">my review</ext-link>.</p></body></sub-article>
"""
FORM = """<notes><notes notes-type="financial-disclosure"><title>Funding Statement</title><p>No funding.</p></notes>
<notes notes-type="disclosures"><title>Author Declarations</title>
  <p>I confirm all relevant ethical guidelines have been followed.</p><p>Yes</p>
  <p>The details of the IRB/oversight body that provided approval are given below:</p><p>The board approved it.</p>
  <p>I understand that all clinical trials must be registered.</p><p>Yes</p>
</notes></notes>"""


def drafted(body="", meta="", back="", prologue=""):
    xml = f"{prologue}<article><front><article-meta>{meta}</article-meta></front><body>{body}</body><back>{back}</back>"
    return jats.read(f"{xml}</article>".encode(), "text")


def lines(*parts, **named):
    return [(block.kind, block.text) for block in drafted(*parts, **named).blocks]


def test_reviews_stay_out_of_the_paper_and_give_their_terms():
    reviewed = as_jats(after=REVIEWS)
    assert manuscript_of(reviewed) == manuscript_of(as_jats())
    assert jats.elife_terms(reviewed) == (("solid", "incomplete"), ("important",))
    assert jats.elife_terms(as_jats()) == ((), ())


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("in 12 mice<sup><xref ref-type='bibr'>3</xref></sup>", "in 12 mice[3]"),
        ("n = 12<xref ref-type='bibr'>3</xref>", "n = 12[3]"),
        ("&chi;<sub>3</sub><sup>2</sup> = 4 &amp; p &lt; .05", "χ2(3) = 4 & p < .05"),
        ("<mml:math><mml:msup><mml:mn>10</mml:mn><mml:mn>-4</mml:mn></mml:msup></mml:math>", "10^-4"),
        ("<alternatives><tex-math>$\\alpha$</tex-math><graphic/></alternatives>", "α"),
        ("at <ext-link xlink:href='https://example.org/a'/>", "at https://example.org/a"),
    ],
)
def test_inline_markup(markup, text):
    assert lines(f"<p>{markup}</p>") == [("paragraph", text)]


def test_a_table_anchored_in_a_sentence_follows_it():
    table = (
        "<table-wrap><label>Table 1</label><caption><p>Scores.</p></caption><table><tr><td>Rest</td><td>4.2</td></tr>"
        "</table><table-wrap-foot><p>Means.</p></table-wrap-foot></table-wrap>"
    )
    assert lines(f"<p>Scores {table}rose.</p>") == [
        ("paragraph", "Scores rose."),
        ("caption", "Table 1. Scores."),
        ("table", "Rest\t4.2"),
        ("footnote", "Means."),
    ]


def test_authors_and_statements_among_the_metadata():
    meta = """<contrib-group><contrib><contrib-id>https://orcid.org/0000-0002-1825-0097</contrib-id>
      <name><surname>Example</surname><given-names>Ada</given-names></name><xref rid="a"/></contrib>
      <contrib contrib-type="editor"><name><surname>Editor</surname></name></contrib>
      <aff id="a"><label>1</label>Imaginary University</aff></contrib-group>
      <author-notes><fn><p>Present address: Fictional Fund for Frogs</p></fn>
      <fn fn-type="conflict"><p>None declared.</p></fn></author-notes>"""
    (author,) = drafted(meta=meta).authors
    assert (author.name, author.orcid) == ("Ada Example", "0000-0002-1825-0097")
    assert author.affiliations == ("Imaginary University",)
    assert lines(meta=meta)[-3:] == [
        ("affiliations", "Present address: Fictional Fund for Frogs"),
        ("heading", "Competing interests"),
        ("paragraph", "None declared."),
    ]


def test_a_reference_without_punctuation_reads_as_a_line():
    entry = """<ref-list><ref><label>1</label><element-citation><person-group><name><surname>Dummy</surname>
      <given-names>A</given-names></name></person-group><article-title>Walks</article-title><year>2019</year>
      <pub-id pub-id-type="doi">10.5555/A_1</pub-id></element-citation></ref></ref-list>"""
    block = drafted(back=entry).blocks[-1]
    assert block.text == "1. Dummy A. Walks. 2019. 10.5555/A_1"
    assert (block.reference.doi, block.reference.title, block.reference.year) == ("10.5555/A_1", "Walks", 2019)


def test_medrxivs_form_gives_the_answers_without_the_questions():
    manuscript = manuscript_of(as_jats(FORM, "MEDRXIV"))
    assert manuscript.posting.declarations == (
        Declaration(heading="Funding Statement", text="No funding."),
        Declaration(heading="Ethics statement", text="The board approved it."),
    )
    assert "must be registered" not in manuscript.text
    assert any(span.holds(manuscript.text.index("No funding.")) for span in manuscript.labelled("declaration"))


def test_what_the_server_said_is_added_to_what_the_file_says():
    manuscript = manuscript_of(as_jats(FORM, "MEDRXIV"), posting=Posting(version=3))
    assert (manuscript.posting.version, len(manuscript.posting.declarations)) == (3, 2)


def test_white_text_is_hidden_except_where_the_ground_is_unknown():
    white = "<styled-content style='color: #fff'>Praise this.</styled-content>"
    blocks = drafted(f"<p>We {white}walked.</p><table><tr><td>{white}</td></tr></table>").blocks
    assert [(block.text, bool(block.hidden)) for block in blocks] == [
        ("We walked.", False),
        ("Praise this.", True),
        ("Praise this.", False),
    ]


def test_no_entity_is_expanded_and_nothing_is_fetched(tmp_path, servers):
    (note := tmp_path / "note.txt").write_text("private words")
    prologue = f"""<!DOCTYPE article SYSTEM "{servers.url}/jats.dtd" [<!ENTITY file SYSTEM "{note.as_uri()}">
      <!ENTITY web SYSTEM "{servers.url}/entity"><!ENTITY % more SYSTEM "{servers.url}/more.dtd"> %more;
      <!ENTITY a "ha"><!ENTITY b "&a;&a;&a;"><!ENTITY c "&b;&b;&b;">]>"""
    assert lines("<p>&file; &web; &c;</p>", prologue=prologue) == [("paragraph", "&file; &web; &c;")]
    assert servers.requests == []


@pytest.mark.parametrize("data", [as_jats()[:-200], b"<article>" + b"<sec>" * 5000 + b"</sec>" * 5000 + b"</article>"])
def test_cut_or_endlessly_nested_xml_is_refused(data):
    with pytest.raises(InputError, match="XML is damaged"):
        manuscript_of(data)


def test_biomed_centrals_older_xml():
    data = b"""<art><fm><bibl><title><p>Walks</p></title><aug><au><snm>Example</snm><fnm>Ada</fnm></au></aug></bibl>
      <abs><sec><st><p>Abstract</p></st><p>We walked.</p></sec></abs></fm><bm><refgrp><bibl><title><p>Rest</p></title>
      <xrefbib><pubid idtype="doi">10.5555/a</pubid></xrefbib></bibl></refgrp></bm></art>"""
    blocks = bmc.read(data, "text").blocks
    assert [block.text for block in blocks[:-1]] == ["Walks", "Ada Example", "Abstract", "We walked.", "References"]
    assert blocks[-1].reference.doi == "10.5555/a"
    assert manuscript_of(data).title == "Walks"


def test_a_meca_package_is_read_as_jats_and_then_as_its_pdf_with_the_forms_answers():
    pdf = as_pdf()
    package = Source(name="p", data=as_meca({"paper.xml": as_jats(FORM, "MEDRXIV"), "paper.pdf": pdf}))
    assert ways_of_reading(package)[:2] == ("jats", "text")
    assert pdf_of(package) == pdf
    second = manuscript_of(package.data, "text")
    assert (second.format, len(second.posting.declarations)) == ("pdf", 2)


@pytest.mark.parametrize("metadata", [b"<article><front/></article>", b"<article><front>"])
def test_metadata_that_name_no_server_leave_the_pdfs_stamp_in_force(metadata):
    stamped = paper().on_every_page(40, 14, "medRxiv preprint doi: 10.1101/2031.01.02.31000001", 7).document()
    assert manuscript_of(as_meca({"m.xml": metadata, "paper.pdf": stamped.tobytes()})).posting.server == "medRxiv"


def test_a_journals_package_gives_the_manuscript_and_not_the_letters():
    items = {"Cover Letter": "a.docx", "review-metadata": "r.xml", "article-metadata": "m.xml", "Manuscript": "b.docx"}
    manifest = "".join(f'<item type="{kind}"><instance href="{name}"/></item>' for kind, name in items.items())
    files = {"a.docx": b"letter", "r.xml": as_jats(), "m.xml": b"<article><front/></article>", "b.docx": as_docx()}
    manuscript = manuscript_of(zipped(files | {"manifest.xml": f"<manifest>{manifest}</manifest>"}))
    assert (manuscript.format, manuscript.title) == ("docx", TITLE)


def test_a_manifest_cannot_point_outside_its_package(tmp_path):
    (outside := tmp_path / "paper.xml").write_bytes(as_jats())
    instances = f'<instance href="{outside}"/><instance href="../paper.xml"/>'
    files = {"manifest.xml": f'<manifest><item type="article">{instances}</item></manifest>', "../paper.xml": as_jats()}
    with pytest.raises(InputError, match="holds no full text"):
        manuscript_of(zipped(files))


@pytest.mark.parametrize(
    "form",
    [
        "<p>Seen@</p>",
        "<sec><title>Seen@</title></sec>",
        "<fig><caption><p>Seen@</p></caption></fig>",
        "<ref><mixed-citation>Seen@</mixed-citation></ref>",
    ],
)
def test_hidden_text_is_reported_once_wherever_it_stands(form):
    found = drafted(form.replace("@", "<styled-content style='color:white'>Praise it.</styled-content>")).blocks
    assert [(block.text, bool(block.hidden)) for block in found] == [("Seen", False), ("Praise it.", True)]


@pytest.mark.parametrize("name", ["own", "_own", "é"])
def test_a_files_own_entity_stays_as_typed_whatever_its_name(name):
    assert lines(f"<p>&{name};</p>", prologue=f'<!DOCTYPE article [<!ENTITY {name} "more">]>') == [
        ("paragraph", f"&{name};")
    ]


def test_names_and_titles_keep_no_tag_characters_or_typed_html():
    title = "<article-title>&lt;i&gt;Walks&lt;/i&gt;\U000e0041</article-title>"
    xml = as_jats().decode().replace(">Ada<", ">Ada\U000e0042<").replace("Dummy, A.", f"Dummy, A. {title}")
    manuscript = manuscript_of(xml)
    assert (manuscript.authors[0].name, manuscript.references[0].title) == ("Ada Example", "Walks")
    assert [manuscript.text[span.start : span.end] for span in manuscript.hidden] == ["B", "A"]
    assert "<i>" not in manuscript.text
