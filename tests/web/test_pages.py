import html
import re
from unicodedata import normalize

import pymupdf
import pytest

from core.trust import TRUST_RULES
from preprint_review import report_text
from preprint_review.web.pages import corpus
from prompts.library import current_prompts
from tests.support.scripted_panel import EXAMPLE
from tests.support.web import API, AS_BROWSER, MARKUP, PDF, Page, see_through, upload


def test_every_link_leads_somewhere_and_no_markup_gets_through(client, stored):
    client.post("/ledger/claims/1", data={"text": MARKUP, "by": MARKUP})
    client.post(
        f"{API}/assessments/{stored.first}/corrections", json={"target": "coi", "value": "none", "reason": MARKUP}
    )
    to_visit, seen, with_markup = ["/"], {"/"}, set()
    while to_visit:
        address = to_visit.pop()
        response = client.get(address, headers=AS_BROWSER)
        page = Page(response)
        if "text/html" not in response.headers["content-type"]:
            continue
        assert len(page.values("src", "script")) == sum(tag == "script" for tag, _ in page.elements), address
        assert all(source.startswith("/") for source in page.values("src")), address
        assert not page.values("onerror") and not page.values("style"), address
        assert [tag for tag, _ in page.elements].count("h1") == 1, address
        ids = page.values("id")
        assert len(ids) == len(set(ids)), address
        assert {link[1:] for link in page.values("href") if link.startswith("#")} <= set(ids), address
        if MARKUP in page.text:
            with_markup.add(re.sub(r"\d*\?.*|\d+$", "", re.sub(r"[0-9a-f]{12}", "ID", address)))
        for link in page.values("href"):
            if link.startswith("/") and link not in seen and not re.search(r"/export/|^/corpus\?|/audit/\d\d", link):
                seen.add(link)
                to_visit.append(link)
    assert with_markup >= {
        *(f"/assessments/ID{end}" for end in ("", "/evidence", "/versions", "/corrections")),
        *("/worklist", "/corpus", "/ledger/claims/", "/ledger/challenges"),
    }


def test_the_report_says_all_that_a_reader_needs(client, stored):
    whole, page = (
        client.get(f"{API}/assessments/{stored.first}").json(),
        Page(client.get(f"/assessments/{stored.first}")),
    )
    for words in (
        f"Grade {whole['grade']}",
        "Evidence B Compelling",
        "Uncalibrated.",
        "Provisional Novelty.",
        "The panel is split between 2 positions.",
        "No majority: 5 agreed, 5 disagreed, 10 responded.",
        "Domain: clinical gave no vote.",
        "Its rationale. The concerns bear the grade out.",
        *report_text.LIMITS,
        *(each["quote"] for each in (*whole["concerns"], *whole["strengths"], *whole["claims"])),
    ):
        assert words in page.text
    assert page.text.index("Top concerns") < page.text.index(whole["decision"])  # it is uncalibrated


def test_each_highlight_covers_its_quote_on_the_page(client, stored):
    markup = client.get(f"/assessments/{stored.first}/evidence").text
    quotes = dict(re.findall(r'href="#(at-[\d-]+)"><q>(.*?)</q>', markup))
    covered = dict.fromkeys(quotes, "")
    with pymupdf.open(PDF) as document:
        for page, sheet in zip(document, markup.split('<figure class="sheet"')[1:], strict=True):
            for anchor, shapes in re.findall(r'<g data-for="([^"]+)"[^>]*>(.*?)</g>', sheet):
                for sides in re.findall(r'<rect x="(.+?)" y="(.+?)" width="(.+?)" height="(.+?)"', shapes):
                    x, y, width, height = map(float, sides)
                    under = pymupdf.Rect(x, y, x + width, y + height)
                    words = [word for word in page.get_text("words") if _middle(word) in under]
                    covered[anchor] += " " + " ".join(word[4] for word in words)
    assert len(quotes) > 8
    for anchor, quote in quotes.items():
        wanted, found = (
            re.findall(r"\w+", normalize("NFKC", text)) for text in (html.unescape(quote), covered[anchor])
        )
        assert len(set(wanted) ^ set(found)) <= 1, (quote, covered[anchor])


def _middle(word):
    return pymupdf.Point((word[0] + word[2]) / 2, (word[1] + word[3]) / 2)


def test_in_a_text_each_mark_holds_exactly_its_quote(client, stored):
    markup = client.get(f"/assessments/{stored.second}/evidence").text
    marks = re.findall(r'<mark data-for="([^"]+)">(.*?)</mark>', markup)
    quotes = dict(re.findall(r'href="#(at-[\d-]+)"><q>(.*?)</q>', markup))
    assert len(quotes) > 8
    assert quotes == {name: "".join(text for names, text in marks if name in names.split()) for name in quotes}


def test_pages_are_pictures_and_the_file_is_a_download(client, stored):
    home = f"/assessments/{stored.first}"
    assert pymupdf.Pixmap(client.get(f"{home}/pages/2").content).height == 1800
    assert [client.get(f"{home}/pages/{number}").status_code for number in (0, 99)] == [404, 404]
    assert client.get(f"/assessments/{stored.second}/pages/1").status_code == 404
    assert client.get(f"{home}/manuscript").content == PDF.read_bytes()
    named = client.get(f"/assessments/{stored.checked}/manuscript").headers["content-disposition"]
    assert named == f'attachment; filename="{stored.checked}-manuscript.md"'


def test_the_evidence_gives_each_check_its_share(client, stored):
    page = Page(client.get(f"/assessments/{stored.first}/evidence"))
    assert re.search(r"Data availability On request 0\.75 of 3 worth \d+% The data that .* page 3, line \d+", page.text)
    assert "Retractions: not checked." in page.text


def test_the_audit_shows_calls_and_replays(client, stored, monkeypatch):
    home = f"/assessments/{stored.first}/audit"
    call = Page(client.get(f"{home}/1")).text
    assert "Call 1: Brief" in call and current_prompts().texts["system"][:40] in call and "field experiment" in call
    assert "Identical." in Page(client.post(home)).text
    monkeypatch.setitem(TRUST_RULES.weights, "coi", 30)
    assert "Different. The stored grade is BC4; today’s code gives BE4." in Page(client.post(home)).text


def test_only_conditions_that_were_compared_are_called_the_same(client, stored):
    versions = f"/assessments/{stored.second}/versions"
    assert "The same rules, prompts, models and cut points." in Page(client.get(versions)).text
    assert "The same rules." in Page(client.get(f"{versions}?against={stored.checked}")).text


def test_the_worklist_puts_flags_first_and_keeps_a_handled_mark(client, stored):
    page = Page(client.get("/worklist"))
    assert page.values("data-id") == [stored.checked, stored.second]
    assert "Integrity check needed: statistics" in page.text and "MS-1" in page.text and "Dear authors," in page.text
    after = Page(client.post(f"/assessments/{stored.checked}/handled", data={"handled": "true"}))
    assert after.values("data-id") == [stored.second]
    assert Page(client.get("/worklist?handled=true")).values("data-id") == [stored.checked]
    client.post(f"/assessments/{stored.checked}/handled", data={"handled": "false"})
    assert Page(client.get("/worklist?q=ms-1")).values("data-id") == [stored.second]
    assert "To do (2)" in Page(client.get("/worklist")).text


def test_a_refused_correction_keeps_what_was_typed(client, stored):
    address, typed = (
        f"/assessments/{stored.first}/corrections",
        {"target": "coi", "value": "none", "reason": "On the form."},
    )
    refused = Page(client.post(address, data=typed | {"quote": "words that are nowhere"}), 400)
    assert "The quote is not in the manuscript" in refused.text and "On the form." in refused.values("value")
    assert "The reason of local user: On the form." in Page(client.post(address, data=typed)).text
    assert "Corrected. An editor made 1 correction" in Page(client.get(f"/assessments/{stored.first}")).text


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("", ["checked", "second"]),
        ("q=FERNS&evidence=&novelty=", ["checked"]),
        ("q=%25", []),
        ("evidence=B&novelty=4", ["second"]),
        ("novelty=1", []),
        ("status=checked", ["checked"]),
        ("order=tier", ["second", "checked"]),
    ],
)
def test_the_corpus_filters(client, stored, query, found):
    links = Page(client.get(f"/corpus?{query}")).values("href")
    assert [link for link in links if "/assessments/" in link] == [f"/assessments/{getattr(stored, n)}" for n in found]


def test_the_corpus_pages_and_plots_all_its_papers(client, stored, monkeypatch):
    monkeypatch.setattr(corpus, "PER_PAGE", 1)
    page = Page(client.get("/corpus?page=2"))
    assert "Page 2 of 2" in page.text and f"/assessments/{stored.second}" in page.values("href")
    bars = [label for label in page.values("aria-label", "a") if "0 papers" not in label]
    assert bars == ["Evidence B: 1 paper", "Trust A: 1 paper", "Trust C: 1 paper", "Novelty 4: 1 paper"]


def test_a_claim_shows_its_arithmetic(client):
    page = Page(client.get("/ledger/claims/1"))
    assert "5 × 1.5 / √2" in page.text and "Score = (7.42 for − 5 against) / 12.42 in all = +0.195" in page.text
    assert page.values("width", "rect")[-3:] == ["71.43%", "28.57%", "67.34%"]
    assert "The challenge is missing." in Page(client.post("/ledger/claims/1", data={"text": " "}), 400).text


def test_the_method_follows_the_code(client, monkeypatch):
    monkeypatch.setitem(TRUST_RULES.weights, "orcid", 7.25)
    page = Page(client.get("/method"))
    assert "ORCID7.25" in page.text and "Evidence, uncalibrated: exceptional from 90" in page.text
    assert " ".join(current_prompts().texts["arbiter"].split()) in page.text


@pytest.mark.parametrize(
    "address", ["/worklist", "/corpus", "/queue", "/method", "/ledger", "/ledger/graph", "/ledger/blind-spots"]
)
def test_an_empty_store_has_pages(start, address):
    assert "preprint-review" in Page(start().get(address)).text


def test_a_paper_that_cannot_be_read_or_graded_says_why(start):
    client = start()
    outcomes = {}
    for data in (b"%PDF-1.4 and no more", EXAMPLE.read_bytes()[:3000], EXAMPLE.read_bytes()):
        waiting = client.post("/", files={"file": ("paper", data)})
        assert "Waiting for a worker." in Page(waiting).text
        name = see_through(client.app.state.site.services, waiting.url.path.rpartition("/")[2])
        pages = [
            Page(client.get(f"/assessments/{name}{end}")) for end in ("", "/evidence", "/audit", "/versions", "/share")
        ]
        outcomes[client.get(f"{API}/assessments/{name}").json()["status"]] = pages[0].text
    assert "Failed. The PDF is damaged" in outcomes["failed"]
    assert "Not graded." in outcomes["waiting"] and "Send a better copy" in outcomes["waiting"]
    assert "Not graded. The panel did not run" in outcomes["incomplete"] and "Trust C" in outcomes["incomplete"]
    assert "The PDF is damaged" in Page(client.get("/worklist")).text


def test_a_refused_submission_keeps_the_form(start):
    refused = Page(
        start().post("/", data={"identifier": "10.1101/2024.01.02.123456", "reference": "MS-9"}, files=upload(PDF)), 400
    )
    assert "not both" in refused.text and "MS-9" in refused.values("value")


def test_a_report_says_why_its_claims_are_not_in_the_ledger(client, stored):
    assert "These claims are not in the evidence ledger: " in Page(client.get(f"/assessments/{stored.first}")).text
