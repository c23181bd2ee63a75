import io
import json
import os
from pathlib import Path

import lxml.html
import pymupdf
import pytest
from lxml import etree
from markdown_it import MarkdownIt

from preprint_review.exports.markdown import _escaped
from preprint_review.exports.report import in_brief
from preprint_review.opening import open_assessment
from preprint_review.report_text import INTEGRITY, LIMITS, MACHINE_MADE, TRIAL_GRADE
from tests.support.preprint_servers import PreprintServers
from tests.support.scripted_ollama import Served
from tests.support.scripted_panel import EXAMPLE, EXAMPLES, concern
from tests.support.scripted_server import Status

PDF = EXAMPLES / "manuscript.pdf"
QUOTE = "Sustained attention was measured with a twelve-minute task on a laptop."
HOSTILE = '<script>alert(1)</script> ![x](http://a.example/x.png) | **b** ]]> &amp; </style> $x$ <img src="y">'
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
DOI = "10.1101/2026.01.02.123456"


def squeezed(text):
    return "".join(text.split())


def text_of(format, data):
    if format == "pdf":
        with pymupdf.open(stream=data) as document:
            return "".join(page.get_text(flags=0) for page in document.pages(pymupdf.open(PDF).page_count))
    if format == "jats":
        return "".join(etree.fromstring(data).find("body").itertext())
    page = lxml.html.fromstring(MARKDOWN.render(data.decode()) if format == "markdown" else data.decode())
    return (page.find(".//main") if format == "html" else page).text_content()


def test_every_format_says_what_the_assessment_says_and_keeps_foreign_text_as_text(panel, ollama, preprint, exported):
    panel.script = {"statistician": {"concerns": [concern(QUOTE, HOSTILE)]}, "methodologist": Status(400)}
    name = preprint("review", PDF, "--json").json["id"]
    assert preprint("correct", name, "coi", "does_not_apply", "--reason", "Declared by letter.").status == 0
    report = preprint("show", name, "--json").json
    said = [MACHINE_MADE, *LIMITS, report["grade"], "10 of 11 responded", "Methodologist gave no vote", HOSTILE]
    said += ["Uncalibrated", "Retractions: not checked", "t(46) = 1.71, p = .03", "Declared by letter."]
    said += [each[part] for each in (*report["concerns"], *report["strengths"]) for part in ("text", "quote")]

    files = {format: exported(name, format) for format in ("html", "markdown", "jats", "pdf")}

    for format, data in files.items():
        text = squeezed(text_of(format, data))
        assert [sentence for sentence in said if squeezed(sentence) not in text] == [], format
        assert text.index("Uncalibrated") < text.index("Concerns") < text.index("Decision:"), format
        assert "%" not in text[text.index("Consensus") :], format
    for page in map(lxml.html.fromstring, (files["html"], MARKDOWN.render(files["markdown"].decode()))):
        assert not page.xpath("//script | //img | //link | //*[@src] | //a[not(starts-with(@href, '#'))]")
    page = lxml.html.fromstring(files["html"])
    links = page.xpath("//blockquote[a]")
    assert len(links) > 10
    for quote in links:
        passage = page.get_element_by_id(quote.find("a").get("href")[1:]).getnext()
        assert passage.tag == "mark" and passage.text in quote.text


@pytest.mark.parametrize(
    "words",
    [
        "# One",
        "1. Two",
        "12) x",
        "- three",
        "---",
        "===",
        "> four",
        "`a` _b_ ~~c~~",
        "[a]: b",
        "<b>",
        "&lt;",
        "a\\",
        "0.5",
    ],
)
def test_no_words_become_markdown(words):
    (paragraph,) = lxml.html.fragments_fromstring(MARKDOWN.render(_escaped(words)))
    assert (paragraph.tag, paragraph.text, len(paragraph)) == ("p", words, 0)


def test_a_trial_and_a_cap_are_never_left_out(ollama, preprint, exported, tmp_path):
    ollama.models = [Served("smollm2:1.7b", window=8192)]
    paper = tmp_path / "odd \x07 name.md"
    paper.write_text(EXAMPLE.read_text().replace("## Funding", "Then t(40) = 1.02, p = .01.\n\n## Funding"))
    name = preprint("review", paper, "--json").json["id"]

    for format in ("html", "markdown", "jats"):
        text = text_of(format, exported(name, format))
        assert all(words in text for words in (TRIAL_GRADE, INTEGRITY, "At best C")) and "\x07" not in text
    assert b"peer-review-recommendation" not in exported(name, "jats")
    description = json.loads(exported(name, "docmap"))["description"]
    assert all(words in description for words in (MACHINE_MADE, "Trial.", INTEGRITY, *LIMITS))

    refused = preprint("export", name, "--format", "pdf", "-o", tmp_path / "none.pdf")
    assert (refused.status, "There is no PDF to annotate" in refused.err) == (2, True)
    assert not (tmp_path / "none.pdf").exists()


def test_a_paper_without_a_grade_says_why_and_one_without_a_result_is_refused(panel, preprint, exported, tmp_path):
    queued = preprint("submit", PDF, "--json").json["id"]
    refused = preprint("export", queued, "--format", "html", "-o", tmp_path / "none")
    assert (refused.status, "has no result to export: it is queued" in refused.err) == (2, True)

    (tmp_path / "cut.md").write_text(EXAMPLE.read_text().partition("## References")[0])
    name = preprint("review", tmp_path / "cut.md", "--json").json["id"]
    text = text_of("markdown", exported(name, "markdown"))
    assert all(words in text for words in ("Not graded", "No Trust letter", "unknown, not absent"))
    assert "Decision" not in text


@pytest.mark.parametrize(("mark", "label"), [("provisional", "Provisional Trust"), ("few_checks", "Few checks apply")])
def test_trust_keeps_its_warnings_without_a_grade(preprint, mark, label):
    result = open_assessment(preprint("review", EXAMPLE, "--json").json["id"]).result
    assert result.grade is None and label not in in_brief(result)
    assert label in in_brief(result.but(trust=result.trust.but(**{mark: True})))


@pytest.fixture
def posted(ollama, preprint, monkeypatch):
    monkeypatch.setenv("PREPRINT_PUBLIC_URL", "https://reviews.example")
    monkeypatch.setenv("PREPRINT_DOI_PREFIX", "10.5555/review.")
    with PreprintServers() as servers:
        servers.point_at(monkeypatch)
        servers.post_rxiv(DOI, pdf=PDF.read_bytes())
        return preprint("review", DOI, "--json").json["id"]


def test_a_docmap_and_a_sub_article_name_the_paper_the_review_and_the_machine(posted, preprint, exported, tmp_path):
    docmap = json.loads(exported(posted, "docmap"))
    (action,) = docmap["steps"][docmap["first-step"]]["actions"]
    assert (action["inputs"][0]["doi"], action["outputs"][0]["doi"]) == (DOI, f"10.5555/review.{posted}")
    assert action["outputs"][0]["url"] == f"https://reviews.example/assessments/{posted}"
    assert "machine" in action["participants"][0]["actor"]["name"]

    article = etree.parse(io.BytesIO(exported(posted, "jats")))
    assert article.xpath("/sub-article/@article-type") == ["reviewer-report"]
    assert article.xpath("//article-id[@pub-id-type='doi']/text()") == [f"10.5555/review.{posted}"]
    assert article.xpath("//related-object/@document-id") == [DOI]
    assert article.xpath("//contrib/role/@specific-use") == ["reviewer"]

    (tmp_path / "review.zip").write_bytes(exported(posted, "bundle"))
    assert json.loads(exported(tmp_path / "review.zip", "docmap")) == docmap


@pytest.mark.skipif("DOCMAPS_FOLDER" not in os.environ, reason="DOCMAPS_FOLDER names no copy of the published shapes")
def test_a_docmap_conforms_to_the_published_shapes(posted, preprint, exported, monkeypatch):
    import pyshacl
    import rdflib
    from rdflib import SH

    folder = Path(os.environ["DOCMAPS_FOLDER"])
    shapes = rdflib.Graph().parse(folder / "docmaps-shapes.ttl")
    own = rdflib.Namespace("https://w3id.org/docmaps/v0/")
    # The shapes target a class that the context never gives, so as published they would pass any document.
    shapes.add((own.DocmapShape, SH.targetClass, rdflib.URIRef("http://purl.org/spar/pwo/Workflow")))
    # pySHACL refuses a property shape with no path, and ignored properties on an open shape. Neither constrains.
    shapes.set((own.DocmapRoleAsPublishingRole, rdflib.RDF.type, SH.NodeShape))
    for shape in set(shapes.subjects(SH.ignoredProperties)) - set(shapes.subjects(SH.closed)):
        shapes.remove((shape, SH.ignoredProperties, None))

    def conforms(docmap):
        whole = docmap | json.loads((folder / "docmaps-context.jsonld").read_text())
        graph = rdflib.Graph().parse(data=json.dumps(whole), format="json-ld")
        return pyshacl.validate(graph, shacl_graph=shapes)[0]

    docmap = json.loads(exported(posted, "docmap"))
    assert conforms(docmap)
    docmap["steps"][docmap["first-step"]]["actions"][0]["participants"][0]["role"] = "oracle"
    assert not conforms(docmap)
    monkeypatch.delenv("PREPRINT_PUBLIC_URL"), monkeypatch.delenv("PREPRINT_DOI_PREFIX")
    assert conforms(json.loads(exported(preprint("review", EXAMPLE, "--json").json["id"], "docmap")))


def test_a_published_report_gives_away_the_manuscript_only_with_leave(ollama, preprint, visit):
    name = preprint("review", PDF, "--json").json["id"]
    editor, stranger, unquoted = visit("ed", "editor"), visit(), "A caretaker watered them"

    def fetched(client, format):
        return client.get(f"assessments/{name}/export/{format}")

    assert fetched(stranger, "markdown").status_code == 401
    assert unquoted in fetched(editor, "html").text
    editor.put(f"assessments/{name}/publication")
    for format in ("html", "markdown", "jats", "docmap"):
        answer = fetched(stranger, format)
        assert MACHINE_MADE in answer.text and unquoted not in answer.text and "manuscript.pdf" not in answer.text
        assert answer.headers["content-disposition"].startswith("attachment")
    assert fetched(stranger, "pdf").status_code == 403
    share = f"https://reviews.example/assessments/{name}/share"
    assert ["export/pdf" in client.get(share).text for client in (editor, stranger)] == [True, False]

    editor.put(f"assessments/{name}/publication", json={"permitted": True})
    assert fetched(stranger, "pdf").content.startswith(b"%PDF-")
    assert unquoted in fetched(stranger, "html").text
