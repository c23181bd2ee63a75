import pytest

from core.roles import AGENTS
from tests.support.scripted_panel import EXAMPLE
from tests.support.scripted_server import Cut, EarlyEnd, Refusal, Slow, Status, StreamError
from workers.pipeline.history import load_history
from workers.pipeline.steps import call
from workers.pipeline.steps.call_endings import save_replies


def vote_of(report, agent):
    return next(vote for vote in report["panel"]["votes"] if vote["agent"] == agent)


def test_each_fault_of_one_call_is_mended_and_logged(panel, claude, preprint, database):
    panel.script = {
        "methodologist": [Status(429, retry_after=0), Status(529), None],
        "statistician": [Cut(), None],
        "scientific_validity": ["I would rather write prose.", None],
        "domain_primary": [{"evidence": 250}, None],
        "domain_methods": [StreamError(), EarlyEnd(), None],
        "devils_advocate": [Refusal(), None],
    }

    report = preprint("review", EXAMPLE, "--json").json

    assert (report["grade"], report["panel"]["responded"]) == ("BC4", 11)
    assert [vote["agent"] for vote in report["panel"]["votes"] if vote["fallback"]] == ["devils_advocate"]
    assert vote_of(report, "domain_primary")["evidence"] == 75
    _, history = load_history(database, report["id"])
    assert len(history.all("request")) == len(claude.requests) == 13 + 8
    assert len(history.all("failure")) == 4
    assert preprint("replay", report["id"], "--json").json["identical"]


def test_a_failing_agent_is_a_missing_vote_and_a_retry_asks_it_alone(panel, claude, preprint):
    panel.script["statistician"] = "never JSON"

    report = preprint("review", EXAMPLE, "--json").json

    assert panel.asked.count("statistician") == 4  # one repair each, on its model and its fallback
    assert (report["status"], report["panel"]["responded"]) == ("graded", 10)
    assert (report["agreement"]["level"], report["agreement"]["disagreed"]) == ("consensus", 0)
    assert "10 of 11 responded" in preprint("show", report["id"]).out

    panel.script, panel.asked = {}, []
    assert preprint("retry", report["id"], "--json").json["panel"]["responded"] == 11
    assert panel.asked == ["statistician", "agreement"]
    replayed = preprint("replay", report["id"], "--json").json
    assert (replayed["identical"], replayed["results"]) == (True, 2)


def test_below_the_quorum_there_is_no_grade(panel, claude, preprint):
    panel.script = dict.fromkeys(list(AGENTS)[:5], Refusal())

    done = preprint("review", EXAMPLE, "--json")

    assert (done.status, done.json["status"], done.json["panel"]["responded"]) == (3, "incomplete", 6)
    assert done.json["grade"] is done.json["decision"] is None
    assert {claim["verdict"] for claim in done.json["claims"]} == {"not assessed"}


def test_a_wrong_key_pauses_the_review_until_it_is_right(panel, claude, preprint, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "wrong-key")

    done = preprint("review", EXAMPLE, "--json")

    assert (done.status, done.json["status"], done.json["trust"]["letter"]) == (3, "paused", "C")
    assert "ANTHROPIC_API_KEY" in done.err
    assert "wrong-key" not in done.out + done.err
    monkeypatch.setenv("ANTHROPIC_API_KEY", claude.key)
    resumed = preprint("review", EXAMPLE, "--json").json
    assert (resumed["id"], resumed["grade"]) == (done.json["id"], "BC4")


def test_an_outage_pauses_the_review_and_costs_no_vote(panel, ollama, preprint):
    panel.script["statistician"] = [lambda _: ollama.stop(), None]

    done = preprint("review", EXAMPLE, "--json")

    assert (done.status, done.json["status"]) == (3, "paused")
    assert "Ollama" in done.json["reason"]
    ollama.start()
    assert preprint("review", EXAMPLE, "--json").json["panel"]["responded"] == 11
    assert len(panel.asked) == 14


def test_a_model_that_the_server_lacks_is_named(ollama, preprint, monkeypatch, tmp_path):
    (tmp_path / "panel.toml").write_text('[default]\nprovider = "ollama"\nmodel = "absent:7b"\n')
    monkeypatch.setenv("PREPRINT_PANEL", str(tmp_path / "panel.toml"))

    done = preprint("review", EXAMPLE)

    assert (done.status, ollama.requests) == (3, [])
    assert "ollama pull absent:7b" in done.err


@pytest.mark.parametrize("setting", ["PREPRINT_PAPER_BUDGET", "PREPRINT_DAILY_BUDGET"])
def test_a_budget_is_never_passed_and_raising_it_resumes(panel, claude, preprint, monkeypatch, setting):
    monkeypatch.setenv(setting, "0.14")

    done = preprint("review", EXAMPLE, "--json")

    assert (done.status, done.json["status"]) == (3, "paused")
    assert setting in done.err
    assert 0 < done.json["dollars"] <= 0.14
    monkeypatch.setenv(setting, "5")
    assert preprint("review", EXAMPLE, "--json").json["grade"] == "BC4"
    assert len(panel.asked) == 13


def test_an_unreadable_classification_is_not_guessed_at(panel, ollama, preprint):
    panel.script["agreement"] = {"responses": {"R1": "A"}}

    report = preprint("review", EXAMPLE, "--json").json

    assert (report["grade"], report["agreement"]["level"], report["agreement"]["agreed"]) == ("BC4", "not scored", None)


def test_the_arbiter_falls_back_to_opus_and_then_leaves_the_grade_unarbitrated(panel, claude, ollama, preprint):
    panel.script["agents"] = {"evidence": 70}
    panel.script["arbiter"] = lambda request: None if "opus" in request.model else Status(500)

    assert preprint("review", EXAMPLE, "--json").json["arbitration"]["ruling"]["model"] == "claude/claude-opus-5-6"

    panel.script["arbiter"] = Status(401)
    report = preprint("review", EXAMPLE, "--json", "--again").json
    assert (report["status"], report["grade"], report["arbitration"]["state"]) == ("graded", "BC4", "unarbitrated")
    assert "Unarbitrated" in preprint("show", report["id"]).out


def test_a_call_that_hangs_ends_at_its_deadline(panel, claude, preprint, monkeypatch):
    monkeypatch.setenv("PREPRINT_CALL_SECONDS", "1.5")
    panel.script["statistician"] = [Slow(None, after=600), None]

    assert vote_of(preprint("review", EXAMPLE, "--json").json, "statistician")["evidence"] == 75
    assert panel.asked.count("statistician") >= 2


def test_a_late_reply_that_is_saved_after_the_next_claim_is_not_paid_for_again(panel, claude, preprint, monkeypatch):
    choose, late = call.provider_for, []

    def after_a_lost_worker_has_saved_its_reply(job, request):
        provider = choose(job, request)
        if job.lease.task.role == "statistician" and not late:
            late.append(provider.send(request, lambda: None, 60))
            save_replies(job, {job.lease.task: (request.model, late[0])})
        return provider

    monkeypatch.setattr(call, "provider_for", after_a_lost_worker_has_saved_its_reply)

    report = preprint("review", EXAMPLE, "--json").json

    assert (report["panel"]["responded"], panel.asked.count("statistician"), len(late)) == (11, 1, 1)
