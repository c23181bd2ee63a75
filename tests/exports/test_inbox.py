import json

import pytest
from coarnotify.factory import COARNotifyFactory

from core.settings import load_settings
from preprint_review.following import following
from preprint_review.report_text import MACHINE_MADE
from tests.support.preprint_servers import PreprintServers
from tests.support.scripted_ollama import Served
from tests.support.scripted_panel import EXAMPLE
from workers.pipeline.services import Services

ORIGIN = "https://repository.example"
DOI = "10.1101/2026.01.02.123456"


@pytest.fixture
def servers(monkeypatch, receiver):
    with PreprintServers() as running:
        running.point_at(monkeypatch)
        monkeypatch.setenv("PREPRINT_PRIVATE_HOSTS", f"{receiver.host},{running.url}")
        running.files["/files/paper.md"] = EXAMPLE.read_bytes()
        yield running


@pytest.fixture
def sender(preprint, visit, receiver, servers):
    def listed(*options):
        added = preprint("senders", "add", "repo", "--origin", ORIGIN, "--inbox", receiver.url, *options)
        return visit(secret=added.out.strip())

    return listed


@pytest.fixture
def work_off(database):
    def work(client):
        name = client.get("assessments").json()["assessments"][0]["id"]
        with following(Services(load_settings(), database), name) as follower:
            follower.until_ended(lambda _: None)
        return name

    return work


@pytest.fixture
def answers(receiver, deliver):
    """The new messages in the sender's inbox, each validated by COAR's own library."""

    def new():
        receiver.received.clear()
        deliver()
        for message in receiver.received:
            assert message.headers["Content-Type"] == "application/ld+json"
            assert COARNotifyFactory.get_by_object(message.json).validate()
        return sorted((message.json for message in receiver.received), key=lambda message: str(message["type"]))

    return new


def offer(file=None, number=1, **work):
    item = {"ietf:item": {"id": file, "mediaType": "text/markdown", "type": ["Article"]}} if file else {}
    return {
        "@context": ["https://www.w3.org/ns/activitystreams", "https://coar-notify.net"],
        "id": f"urn:uuid:00000000-0000-4000-8000-{number:012}",
        "type": ["Offer", "coar-notify:ReviewAction"],
        "actor": {"id": ORIGIN, "name": "A repository", "type": "Service"},
        "origin": {"id": ORIGIN, "inbox": "https://elsewhere.example/inbox", "type": "Service"},
        "target": {"id": "https://reviews.example", "inbox": "https://reviews.example/api/v1/inbox", "type": "Service"},
        "object": {"id": f"{ORIGIN}/records/7", "type": ["Page", "sorg:AboutPage"], **item, **work},
    }


def send(client, notification):
    headers = {"Content-Type": 'application/ld+json; profile="https://www.w3.org/ns/activitystreams"'}
    return client.post("inbox", content=json.dumps(notification), headers=headers)


def test_an_offer_is_accepted_once_and_announced_when_published(ollama, servers, sender, visit, work_off, answers):
    repo, asked = sender(), offer(f"{servers.url}/files/paper.md")
    first, again = send(repo, asked), send(repo, asked)

    assert (first.status_code, again.headers["location"]) == (201, first.headers["location"])
    assert repo.get(first.headers["location"]).json() == asked
    assert repo.get("inbox").json()["contains"] == [first.headers["location"]]
    (accept,) = answers()
    assert (accept["type"], accept["inReplyTo"], accept["object"]["id"]) == ("Accept", asked["id"], asked["id"])

    name = work_off(repo)
    assert (repo.get(f"assessments/{name}").json()["status"], answers()) == ("graded", [])

    editor = visit("ed", "editor")
    editor.put(f"assessments/{name}/publication"), editor.put(f"assessments/{name}/publication")
    (announcement,) = answers()
    assert announcement["type"] == ["Announce", "coar-notify:ReviewAction"]
    assert (announcement["inReplyTo"], announcement["context"]["id"]) == (asked["id"], asked["object"]["id"])
    assert MACHINE_MADE in announcement["summary"]
    assert visit().get(announcement["object"]["id"]).status_code == 200


@pytest.mark.parametrize("trial", [False, True])
def test_a_sender_may_have_reviews_published_but_never_a_trial(
    ollama, servers, sender, visit, work_off, answers, trial
):
    ollama.models = [Served("smollm2:1.7b", window=8192)] if trial else ollama.models
    servers.post_rxiv(DOI, pdf=EXAMPLE.read_bytes())
    repo = sender("--publish")
    send(repo, offer(f"{servers.url}/files/none", **{"ietf:cite-as": f"https://doi.org/{DOI}"}))
    name = work_off(repo)

    assert repo.get(f"assessments/{name}").json()["status"] == "graded"
    assert len(answers()) == (1 if trial else 2)
    assert visit().get(f"assessments/{name}").status_code == (401 if trial else 200)
    assert "A caretaker watered" not in visit().get(f"assessments/{name}/export/html").text


def test_a_file_on_a_private_address_is_not_fetched_even_by_redirect(servers, sender, work_off, answers):
    repo = sender()
    with PreprintServers() as unlisted:
        send(repo, offer(f"{unlisted.url}/paper.md"))
        (reject,) = answers()
        servers.answer("/files/moved", 302, headers={"Location": f"{unlisted.url}/paper.md"})
        send(repo, offer(f"{servers.url}/files/moved", 2))
        work_off(repo)
        accept, failure = answers()
    assert [each["type"] for each in (reject, accept, failure)] == ["Reject", "Accept", "TentativeReject"]
    assert all("not a public address" in each["summary"] for each in (reject, failure))
    assert unlisted.requests == []


def test_an_undo_cancels_and_nothing_more_is_sent(servers, sender, answers):
    repo, asked = sender(), offer(f"{servers.url}/files/paper.md")
    send(repo, asked)
    assert send(repo, offer(number=2) | {"type": "Undo", "object": offer(number=9)}).status_code == 400
    assert send(repo, offer(number=2) | {"type": "Undo", "object": asked}).status_code == 201
    assert repo.get("assessments").json()["assessments"][0]["status"] == "cancelled"
    assert [each["type"] for each in answers()] == ["Accept"]


def test_only_listed_senders_and_only_review_requests(servers, sender, visit, preprint, answers):
    repo, asked = sender(), offer(f"{servers.url}/files/paper.md")
    refusals = [
        send(visit(), asked),
        send(visit("press"), asked),
        send(repo, asked | {"origin": {"id": "https://other.example"}}),
        send(repo, asked | {"type": ["Offer", "coar-notify:EndorsementAction"]}),
        send(repo, asked | {"id": "no address"}),
        send(repo, asked | {"id": "urn:\ud800"}),
        send(repo, [asked]),
        send(repo, asked | {"summary": "x" * 70_000}),
        send(repo, asked | {"summary": {"\ud800": 1}}),
        send(repo, asked | {"summary": json.loads("[" * 400 + "]" * 400)}),
    ]
    assert [each.status_code for each in refusals] == [401, 403, 403, 400, 422, 422, 422, 413, 422, 422]
    assert preprint("senders", "list", "--json").json["origin"] == ORIGIN
    assert preprint("senders", "remove", "repo").status == 0
    assert send(repo, asked).status_code == 403
    assert (repo.get("assessments").json()["assessments"], answers()) == ([], [])
