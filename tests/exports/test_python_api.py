import subprocess
import sys

import pytest
import structlog

import preprint_review
from tests.support.scripted_panel import EXAMPLE
from tests.support.scripted_server import Status


def test_importing_the_package_loads_no_library():
    script = "import sys; before = set(sys.modules); import preprint_review; print(*set(sys.modules) - before)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"preprint_review", "core"}


def test_check_gives_typed_findings_and_stores_nothing(tmp_path):
    checked = preprint_review.check(EXAMPLE)

    quote = checked.findings.markers["data"].quote
    assert (checked.trust.letter, checked.text[quote.start : quote.end]) == ("C", quote.text)
    assert not (tmp_path / "home").exists()


def test_one_supplement_needs_no_list(tmp_path):
    (supplement := tmp_path / "more.md").write_text("## Competing interests\n\nThe authors declare none.")
    assert "The authors declare none." in preprint_review.check(EXAMPLE, supplements=supplement).text


def test_review_resumes_pays_once_and_replays(panel, ollama, exported, tmp_path, capsys):
    panel.script["agents"], stages, logging = Status(400), [], structlog.get_config()
    short = preprint_review.review(EXAMPLE, on_progress=stages.append)
    assert (short.row.status, short.result.grade, short.trust.letter) == ("incomplete", None, "C")
    assert stages and structlog.get_config() == logging

    panel.script.clear()
    whole = preprint_review.review(str(EXAMPLE))
    calls = len(panel.asked)
    assert (whole.row.id, whole.result.grade, len(whole.result.concerns)) == (short.row.id, "BC4", 3)
    assert (preprint_review.review(EXAMPLE).result, len(panel.asked)) == (whole.result, calls)
    assert capsys.readouterr() == ("", "")

    (tmp_path / "review.zip").write_bytes(exported(whole.row.id, "bundle"))
    for name in (whole.row.id, tmp_path / "review.zip"):
        replayed = preprint_review.replay(name)
        assert (replayed.identical, replayed.grade) == (True, "BC4")


@pytest.mark.parametrize("job", ["check", "review", "replay"])
def test_bad_input_raises_an_error_that_names_the_cause(panel, tmp_path, job):
    (tmp_path / "cut.pdf").write_bytes(b"%PDF-1.7 and nothing more")
    for file, cause in (("none.pdf", "There is no file"), ("cut.pdf", "damaged|not a bundle")):
        with pytest.raises(preprint_review.InputError, match=cause):
            getattr(preprint_review, job)(tmp_path / file)
