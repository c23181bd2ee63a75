from tests.support.scripted_panel import EXAMPLE


def parts_of(done):
    return {part["name"]: part for part in done.json["parts"]}


def test_with_nothing_set_up_every_gap_has_its_fix(preprint):
    done = preprint("doctor", "--json")

    parts = parts_of(done)
    assert (done.status, done.json["roles"]) == (0, {})
    assert all(parts[name]["state"] == "absent" and parts[name]["fix"] for name in ("Claude", "Ollama", "Retractions"))
    assert "--local" in parts["Panel"]["fix"]


def test_roles_go_to_the_models_that_are_really_there(claude, ollama, preprint):
    roles = preprint("doctor", "--json").json["roles"]

    assert roles["methodologist"][0] == "claude/claude-sonnet-5-6"
    assert roles["statistician"][0] == "ollama/qwen3:8b"
    assert roles["arbiter"][:2] == ["ollama/deepseek-r1:14b", "claude/claude-opus-5-6"]
    assert "ollama/qwen3:8b" in preprint("doctor").out


def test_what_was_asked_for_and_fails_is_named_without_its_secret(claude, preprint, monkeypatch, closed_port):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "hunter2-key")
    monkeypatch.setenv("PREPRINT_BROKER_URL", f"redis://:hunter2@127.0.0.1:{closed_port}/0")
    monkeypatch.setenv("PREPRINT_DATABASE_URL", f"postgresql://me:hunter2@127.0.0.1:{closed_port}/db")

    done = preprint("doctor", "--json")

    assert done.status == 1
    assert [name for name, part in parts_of(done).items() if part["state"] == "broken"] == [
        "Database",
        "Queue",
        "Claude",
    ]
    assert "hunter2" not in done.out + done.err


def test_a_paused_queue_is_shown_with_its_cause(claude, preprint, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "a-wrong-key")
    assert preprint("review", EXAMPLE).status == 3
    monkeypatch.setenv("ANTHROPIC_API_KEY", claude.key)

    paused = [part for part in preprint("doctor", "--json").json["parts"] if part["state"] == "paused"]

    assert [part["name"] for part in paused] == ["Queue reading"]
    assert "ANTHROPIC_API_KEY" in paused[0]["detail"]
