import re

import pytest

from workers.pipeline.history import load_history

# As short as a paper can be, since a real model reads it on one core.
PAPER = """# Plants and attention

## Results

Forty workers sat with or without a desk plant for a month. Those with one made fewer errors, t(38) = 2.40, p = .021.

## References

1. Instance, D. (2015). The time course of vigilance. Journal of Imaginary Psychology, 12, 101-115.
"""


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_a_real_model_gives_a_trial_grade_that_replays(real_ollama, preprint, monkeypatch, tmp_path, database):
    (tmp_path / "paper.md").write_text(PAPER)
    for name, value in real_ollama.environment.items():
        monkeypatch.setenv(name, value)

    done = preprint("review", tmp_path / "paper.md", "--local", "--json")

    assert (done.status, done.json["trial"]) == (0, True), done.err
    assert re.fullmatch(r"[A-E]{2}(10|[1-9])", done.json["grade"])
    _, history = load_history(database, done.json["id"])
    assert all(entry.body["usage"]["output"] > 0 for entry in history.all("reply"))
    real_ollama.stop()
    replayed = preprint("replay", done.json["id"], "--json").json
    assert (replayed["identical"], replayed["grade"]) == (True, done.json["grade"])
