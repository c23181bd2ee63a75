import re

import pytest

from core.access import allows_showing
from tests.support.scripted_panel import REVISED
from tests.support.web import API, AS_BROWSER, PDF, Page, upload

ASSESSMENTS = f"{API}/assessments"
OPEN_TO_ALL = {
    *("GET /", "GET /corpus", "GET /method", "GET /api", "GET /sign-in", "POST /sign-out"),
    *(f"GET {API}/assessments", f"GET {API}/health"),
}


def requests_for(operations, name):
    for path, methods in operations["paths"].items():
        address = re.sub(r"\{\w+\}", "1", re.sub(r"\{(id|later)\}", name, path.replace("{format}", "html")))
        for method in methods:
            yield method.upper(), path, address


def test_a_stranger_is_refused_everywhere_but_in_the_listed_places(guarded, stored, operations):
    answered = {
        f"{method} {path}"
        for method, path, address in requests_for(operations, stored.first)
        if "/inbox" not in path and guarded.stranger.request(method, address).status_code != 401
    }
    assert answered == OPEN_TO_ALL
    assert guarded.stranger.get(ASSESSMENTS).json()["assessments"] == []
    assert guarded.stranger.get(f"{ASSESSMENTS}/{'0' * 12}").status_code == 401


def test_a_submitter_reaches_nothing_of_another(guarded, stored, operations):
    for method, path, address in requests_for(operations, stored.first):
        if re.search(r"\{id\}|ledger|claim|challenge|queue|metrics|worklist", path):
            assert guarded.ann.request(method, address).status_code in (403, 404), (method, path)


@pytest.mark.parametrize("visitor", ["reader", "stranger", "ann"])
def test_reading_a_published_assessment_gives_no_right_to_change_it(guarded, stored, operations, visitor):
    guarded.editor.put(f"{ASSESSMENTS}/{stored.first}/publication")
    allowed = {
        path.rpartition("/")[2]
        for method, path, address in requests_for(operations, stored.first)
        if method != "GET" and "{id}" in path
        if getattr(guarded, visitor).request(method, address).status_code not in (401, 403)
    }
    assert allowed == {"replay", "audit"}


def test_a_reader_cannot_submit(guarded):
    assert guarded.reader.post(ASSESSMENTS, files=upload(PDF)).status_code == 403


def test_two_submitters_of_one_file_see_only_their_own_names(guarded, stored):
    for name in ("ann", "bob"):
        sent = getattr(guarded, name).post(
            ASSESSMENTS, files=upload(PDF, f"{name}.pdf"), data={"reference": f"{name}-1"}
        )
        assert (sent.json()["id"], sent.json()["name"], sent.json()["reference"]) == (
            stored.first,
            f"{name}.pdf",
            f"{name}-1",
        )

    def found(**query):
        return [each["id"] for each in guarded.bob.get(ASSESSMENTS, params=query).json()["assessments"]]

    assert found() == found(reference="bob-1") == found(latest=True) == [stored.first]
    assert found(q="ann-1") == found(q="MS-1") == found(q="manuscript.pdf") == []
    assert stored.second not in guarded.bob.get(f"/assessments/{stored.first}/versions").text
    assert guarded.bob.get(f"/assessments/{stored.first}/versions?against={stored.second}").status_code == 404


def test_publishing_shows_the_report_and_withholds_the_manuscript(guarded, stored):
    page, api, stranger = f"/assessments/{stored.first}", f"{ASSESSMENTS}/{stored.first}", guarded.stranger
    assert guarded.editor.put(f"{api}/publication").json() == {"with_manuscript": False}
    whole = stranger.get(api).json()
    assert whole["grade"] and whole["reference"] is None and "flags" not in whole
    assert [stranger.get(page + end).status_code for end in ("/pages/1", "/manuscript")] == [403, 403]
    assert stranger.get(f"{api}/calls/1").json()["request"] is None
    unquoted = "sustained attention, indoor plants, workplace"
    for address in (f"{page}?text=1", f"{page}/evidence?text=1", f"{page}/audit/1", f"{api}/calls/2"):
        assert unquoted in guarded.reader.get(address).text and unquoted not in Page(stranger.get(address)).text
    assert stranger.get(f"{api}/badge.svg").headers["cross-origin-resource-policy"] == "cross-origin"

    guarded.editor.post(f"{page}/publish", data={"permitted": "true"})
    assert stranger.get(f"{page}/manuscript").content == PDF.read_bytes()
    guarded.editor.post(f"{page}/withdraw")
    assert stranger.get(api).status_code == 401


def test_an_open_licence_shows_the_manuscript_but_not_text_shared_with_a_private_one(guarded, stored):
    api = f"{ASSESSMENTS}/{stored.checked}"
    assert guarded.editor.put(f"{api}/publication").json() == {"with_manuscript": True}
    assert "Many office workers" in guarded.stranger.get(f"/assessments/{stored.checked}").text
    assert "shared_template" in guarded.reader.get(api).text and "shared_template" not in guarded.stranger.get(api).text


def test_a_correction_does_not_give_shared_text_away(guarded, stored):
    api = f"{ASSESSMENTS}/{stored.checked}"
    guarded.editor.put(f"{api}/publication")
    shared = next(each for each in guarded.editor.get(f"{api}/correctable").json() if "shared" in each["key"])
    for target, value in ((shared["name"], "dismissed"), ("coi", "none")):
        guarded.editor.post(f"{api}/corrections", json={"target": target, "value": value, "reason": "Looked at."})
    for visitor, shown in ((guarded.reader, ["K1", "K2"]), (guarded.stranger, ["K2"])):
        assert [each["id"] for each in visitor.get(api).json()["corrections"]] == shown


def test_a_published_revision_gives_nothing_of_a_private_earlier_version(guarded, stored):
    api = f"{ASSESSMENTS}/{stored.second}"
    guarded.editor.put(f"{api}/publication", json={"permitted": True})
    (follow_up,) = [call["number"] for call in guarded.reader.get(f"{api}/calls").json() if call["kind"] == "follow_up"]
    guarded.ann.post(ASSESSMENTS, files=upload(REVISED))
    for visitor in (guarded.stranger, guarded.ann):
        whole = visitor.get(api).json()
        assert (whole["follow_ups"], whole["previous"]) == ([], None)
        assert visitor.get(f"{api}/calls/{follow_up}").status_code == 404
    guarded.editor.put(f"{ASSESSMENTS}/{stored.first}/publication")
    assert guarded.stranger.get(api).json()["follow_ups"]


@pytest.mark.parametrize(
    ("licence", "allows"),
    [
        *((name, True) for name in ("cc_by", "cc_by_nd", "cc0_ng", "CC-BY 4.0", "CC-By Attribution 4.0 International")),
        ("https://creativecommons.org/licenses/by-sa/4.0/", True),
        ("http://creativecommons.org/publicdomain/zero/1.0/", True),
        *((name, False) for name in (None, "cc_no", "cc_by_nc_nd", "CC-BY-NC 4.0", "All rights reserved")),
        ("CC-BY Attribution-NonCommercial 4.0", False),
        ("http://arxiv.org/licenses/nonexclusive-distrib/1.0/", False),
    ],
)
def test_which_licences_allow_showing(licence, allows):
    assert allows_showing(licence) is allows


def test_a_public_ledger_takes_challenges_from_anyone_and_answers_from_editors(stored, start):
    stranger = start(allowed_hosts="reviews.example", public_ledger=True)
    assert (
        stranger.post(f"{API}/claims/1/challenges", json={"text": "No.", "by": "editor"}).json()["by"]
        == "editor (unverified)"
    )
    assert stranger.post(f"{API}/challenges/1/answer", json={"outcome": "upheld", "text": "Yes."}).status_code == 401


def test_signing_in_and_revoking(stored, start, preprint):
    secret, browser = preprint("tokens", "create", "eve", "--role", "reader").out.strip(), start(host="0.0.0.0")
    assert "/sign-in?next=%2Fworklist" in Page(browser.get("/worklist", headers=AS_BROWSER), 401).values("href")
    assert browser.post("/sign-in", data={"token": secret[:-1]}).status_code == 401
    signed = browser.post("/sign-in", data={"token": f" {secret}\n", "next": "/worklist"})
    assert "HttpOnly" in signed.history[0].headers["set-cookie"] and "To do (2)" in Page(signed).text
    assert secret.encode() not in b"".join(
        file.read_bytes() for file in browser.app.state.site.settings.folder.iterdir()
    )
    assert preprint("tokens", "create", "eve", "--role", "editor").status == 2
    assert preprint("tokens", "list", "--json").json["role"] == "reader"
    assert preprint("tokens", "revoke", "eve").status == 0
    assert browser.get("/worklist").status_code == 401
