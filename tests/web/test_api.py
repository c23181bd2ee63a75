from xml.etree import ElementTree

import pytest

from core.errors import UnavailableError
from tests.support.scripted_panel import EXAMPLE, REVISED
from tests.support.web import API, PDF, Page, see_through, upload

ASSESSMENTS = f"{API}/assessments"


def test_submit_follow_and_fetch(claude, start, preprint):
    client = start()
    sent = client.post(ASSESSMENTS, files=upload(EXAMPLE, "../../up/paper.md"), data={"reference": "MS-7"})
    assert (sent.status_code, sent.json()["status"], sent.json()["name"]) == (202, "queued", "paper.md")
    address = sent.headers["location"]
    assert client.get(f"{address}/status").json()["open_steps"] == 1
    name = see_through(client.app.state.site.services, sent.json()["id"])
    assert {role["state"] for role in client.get(f"{address}/status").json()["roles"]} == {"done"}
    assert client.get(address).json() == preprint("show", name, "--json").json | {"published": False}
    again = client.post(ASSESSMENTS, files=upload(EXAMPLE))
    assert (again.status_code, again.json()["id"], again.json()["new"]) == (200, name, False)


@pytest.mark.parametrize(
    ("request_parts", "status", "cause"),
    [
        ({}, 400, "Give a file or an identifier."),
        ({"data": {"identifier": str(PDF)}}, 400, "That is not a DOI"),
        ({"data": {"identifier": "https://unknown.example/paper.pdf"}}, 400, "That is not a DOI"),
        ({"data": {"identifier": "10.1101/2024.01.02.123456"}}, 400, "PREPRINT_LOOKUPS=off"),
        ({"files": {"file": ("a.pdf", b"")}}, 400, "a.pdf is empty."),
        ({"files": {"supplement": ("a.pdf", b"x")}}, 400, "A supplement goes with a file"),
        ({"data": {"file": "a.pdf"}}, 422, "file: "),
        ({"files": upload(PDF), "data": {"batch": "perhaps"}}, 422, "batch: "),
        ({"json": {"identifier": "10.1101/2024.01.02.123456"}}, 415, "as a form"),
        ({"files": upload(EXAMPLE), "data": {"local-only": "true"}}, 400, "no field 'local-only'"),
        ({"files": upload(EXAMPLE) | {"appendix": ("a.md", b"x")}}, 400, "no field 'appendix'"),
    ],
)
def test_a_bad_submission_names_its_cause(start, request_parts, status, cause):
    client = start()
    refused = client.post(ASSESSMENTS, **request_parts)
    assert (refused.status_code, cause in refused.json()["error"]) == (status, True), refused.text
    assert client.get(ASSESSMENTS).json()["assessments"] == []


def test_an_identifier_is_queued_and_can_be_cancelled_and_retried(start):
    client = start(lookups="on")  # no worker runs, so nothing is fetched
    sent = client.post(ASSESSMENTS, data={"identifier": " doi:10.1101/2024.01.02.123456 "})
    assert "10.1101/2024.01.02.123456" in sent.json()["name"]
    ends = [client.post(f"{sent.headers['location']}/{action}").json()["status"] for action in ("cancel", "retry")]
    assert ends == ["cancelled", "queued"]


def test_the_list_pages_and_filters(client, stored):
    def ids(**query):
        return [each["id"] for each in client.get(ASSESSMENTS, params=query).json()["assessments"]]

    first = client.get(ASSESSMENTS, params={"limit": 2}).json()
    assert ids(limit=2) == [stored.checked, stored.second] and ids(after=first["next"]) == [stored.first]
    assert client.get(ASSESSMENTS, params={"limit": 3}).json()["next"] is None
    assert ids(reference="MS-1", latest=True) == [stored.second] and ids(reference="MS") == []
    client.put(f"{ASSESSMENTS}/{stored.first}/handled")
    assert ids(handled=True) == [stored.first]


def test_rescore_diff_and_replay(client, stored):
    home = f"{ASSESSMENTS}/{stored.first}"
    known, afresh = client.post(f"{home}/rescore", files=upload(REVISED)), client.post(f"{home}/rescore")
    assert (known.status_code, known.json()["id"]) == (200, stored.second)
    assert (afresh.status_code, afresh.json()["previous"], afresh.json()["reference"]) == (202, stored.first, "MS-1")
    moved = client.get(f"{home}/diff/{stored.second}").json()
    assert [(each["before"], each["after"]) for each in moved["axes"] if each["axis"] == "Trust"] == [("C", "A")]
    assert client.get(f"{home}/diff/{afresh.json()['id']}").status_code == 400
    assert client.post(f"{home}/replay").json()["identical"]


def test_a_revision_that_would_be_ignored_does_not_become_a_review_of_the_old_version(client, stored):
    address, text = f"{ASSESSMENTS}/{stored.first}/rescore", REVISED.read_bytes()
    refusals = [
        client.post(address, files={"manuscript": ("a.md", text)}),
        client.post(address, content=text, headers={"Content-Type": "application/x-www-form-urlencoded"}),
        client.post(address, content=text, headers={"Content-Type": "text/markdown"}),
        client.post(address, content=iter([text])),
    ]
    assert [each.status_code for each in refusals] == [400, 400, 415, 415]
    assert len(client.get(ASSESSMENTS).json()["assessments"]) == 3
    assert client.post(address, files=upload(REVISED), data={"sent_by": "a script"}).json()["id"] == stored.second


def test_the_badge_gives_the_grade_with_its_standing(client, stored):
    def label(name):
        return ElementTree.fromstring(client.get(f"{ASSESSMENTS}/{name}/badge.svg").text).get("aria-label")

    assert label(stored.second) == "machine review: BA4 · uncalibrated"
    assert label(stored.checked) == "machine review: Trust C · not graded"


def test_claims_and_challenges(client):
    assert [each["tally"]["state"] for each in client.get(f"{API}/claims?q=tea").json()["claims"]] == ["contested"]
    raised = client.post(f"{API}/claims/1/challenges", json={"text": "One cohort.", "source": "10.5555/two"}).json()
    assert client.get(f"{API}/challenges?status=open").json()["challenges"] == [raised]
    answer = {"outcome": "declined", "text": "They differ."}
    assert [client.post(f"{API}/challenges/1/answer", json=answer).status_code for _ in range(2)] == [200, 400]
    assert client.get(f"{API}/claims/1").json()["challenges"][0]["answer"] == "They differ."
    assert len(client.get(f"{API}/claim-graph").json()["@graph"]) == 1 + 1 + 4


def test_health_and_metrics(guarded, monkeypatch):
    assert 'preprint_assessments{status="graded"} 2.0' in guarded.reader.get(f"{API}/metrics").text
    assert guarded.stranger.head(f"{API}/health").status_code == 200

    def down():
        raise UnavailableError("The database at secret.internal cannot be used.")

    monkeypatch.setattr(guarded.stranger.app.state.site.database, "reading", down)
    for visitor in (guarded.stranger, guarded.reader):
        refused = visitor.get(f"{API}/health")
        assert refused.status_code == 503 and "secret.internal" not in refused.text


def test_lists_work_on_postgresql(postgres, claude, start):
    client = start(database_url=postgres.url)
    sent = client.post(ASSESSMENTS, files=upload(EXAMPLE), data={"reference": "MS\0-7"}).json()
    name = see_through(client.app.state.site.services, sent["id"])
    assert Page(client.get("/worklist?q=desk")).values("data-id") == [name]
    found = Page(client.get("/corpus?evidence=B&trust=C&novelty=4&order=tier&q=ms%00"))
    assert "Novelty 4: 1 paper" in found.values("aria-label") and f"/assessments/{name}" in found.values("href")
    assert "Cut points in force here" in Page(client.get("/method")).text
    assert client.put(f"{ASSESSMENTS}/{name}/publication").json() == {"with_manuscript": False}
