"""What people type and meet on their first day."""

import shutil

import pytest

from tests.support.scripted_panel import EXAMPLE, REVISED, concern
from tests.support.scripted_server import Status


def least(schema):
    """The smallest value that a schema allows."""
    if "enum" in schema:
        return schema["enum"][0]
    if schema["type"] == "object":
        return {name: least(schema["properties"][name]) for name in schema["required"]}
    if schema["type"] == "array":
        return [least(schema["items"])] * schema.get("minItems", 0)
    return "x" * schema.get("minLength", 0) if schema["type"] == "string" else schema.get("minimum", 0)


@pytest.mark.parametrize("provider", ["claude", "ollama"])
def test_the_least_valid_replies_need_no_repair_and_are_marked_ungrounded(panel, preprint, request, provider):
    request.getfixturevalue(provider)
    panel.script = dict.fromkeys(("brief", "agents", "agreement"), lambda asked: least(asked.schema))

    report = preprint("review", EXAMPLE, "--json").json

    assert (report["grade"], report["agreement"]["level"], len(panel.asked)) == ("EC10", "consensus", 13)
    assert report["notices"][0]["label"] == "Ungrounded"
    assert report["notices"][0]["text"].startswith("11 of 11 agents")


def test_a_quote_with_no_point_is_no_concern_and_caps_nothing(panel, ollama, preprint):
    quote = "The first author ran all sessions"
    panel.script["agents"] = {"concerns": [concern(quote, " ", "fatal")], "strengths": [{"quote": quote, "point": ""}]}
    panel.script["brief"] = {"claims": [{"quote": quote, "statement": ""}]}

    report = preprint("review", EXAMPLE, "--json").json

    assert (report["grade"], report["concerns"], report["strengths"], report["claims"]) == ("BC4", [], [], [])


@pytest.mark.parametrize("name", ["claude-sonnet-5-6", "claude/claude-opus-5-6", "Opus"])
def test_naming_claude_as_the_model_starts_no_local_set_up(preprint, name):
    done = preprint("review", EXAMPLE, "--model", name, "--estimate")

    assert (done.status, "PREPRINT_PANEL" in done.err) == (2, True)


def test_after_a_review(panel, claude, ollama, preprint, tmp_path):
    paper = shutil.copy(EXAMPLE, tmp_path)
    report = preprint("review", paper, "--json").json
    name = report["id"]
    assert "Ungrounded" not in str(report["notices"])

    assert preprint("list").out.endswith("Accept; Numbers to check: 2; Conflicts of interest: not found\n")
    for title, role in (("Devil's advocate", "devils_advocate"), ("Ethics and transparency", "ethics_transparency")):
        assert preprint("show", name, "--call", title, "--json").json["role"] == role
    assert "at least 4 characters" in preprint("show", name[:3]).err
    assert "Anthropic" not in (whole := preprint("retry", name).err)
    assert "Nothing is missing" in whole
    assert preprint("ask", name, "Why?").err == "Asking the panel's models.\n"

    assert preprint("export", name, "--format", "markdown", "-o", paper).status == 2
    assert (tmp_path / EXAMPLE.name).read_bytes() == EXAMPLE.read_bytes()

    (tmp_path / "letter.pdf").write_bytes(b"%PDF-1.7 cut short")
    refused = preprint("rescore", name, REVISED, "--letter", tmp_path / "letter.pdf")
    assert (refused.status, refused.out, refused.err.count("letter.pdf cannot be read")) == (2, "", 1)

    claude.requests.clear()
    assert preprint("rescore", name, REVISED, "--local-only").status == 0
    assert claude.requests == []


def test_a_pause_is_not_blamed_on_an_earlier_lack_of_models(panel, preprint, request):
    assert "no model is available" in preprint("review", EXAMPLE).out
    request.getfixturevalue("claude")
    panel.script["brief"] = Status(401)

    paused = preprint("review", EXAMPLE)

    assert "refused the key" in paused.out
    assert "no model is available" not in paused.out
    assert "refused the key" in preprint("list").out


def test_a_panel_file_without_claude_announces_no_outside_service(claude, preprint, monkeypatch, tmp_path):
    (tmp_path / "panel.toml").write_text('default = "ollama/gemma3:12b"')
    monkeypatch.setenv("PREPRINT_PANEL", str(tmp_path / "panel.toml"))

    assert "Anthropic" not in preprint("submit", EXAMPLE).err


def test_help_cuts_no_line_and_the_version_can_be_asked(preprint):
    assert not [line for line in preprint("-h").out.split("Commands:")[1].splitlines() if line.endswith("...")]
    assert preprint("--version").out.startswith("preprint-review 0.")
