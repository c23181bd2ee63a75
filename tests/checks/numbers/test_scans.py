import pytest

from checks.run import run_checks
from core.findings import CheckInputs
from core.source import Source
from ingest.reading import read
from tests.support.scripted_panel import EXAMPLES
from tests.support.typesetter import paper, scanned


def test_a_mismatch_that_was_read_by_ocr_is_left_unchecked():
    typed = read(Source(name="paper.pdf", data=(EXAMPLES / "manuscript.pdf").read_bytes()))

    def verdicts(manuscript):
        findings = run_checks(manuscript, CheckInputs())
        return {number.verdict for number in (*findings.statistics, *findings.granularity)}

    assert verdicts(typed) == {"consistent", "inconsistent", "decision_error"}
    assert verdicts(typed.but(ocr_pages=tuple(range(1, typed.pages + 1)))) == {"consistent", "unchecked"}


@pytest.mark.parametrize(("layer", "verdict"), [(None, "decision_error"), ("over", "unchecked")])
def test_so_is_one_in_a_scanned_supplement(layer, verdict):
    typesetter = paper()
    typesetter.paragraph("The groups differed, t(28) = 1.20, p = .01, as we had expected.")
    document = scanned(typesetter, layer) if layer else typesetter.document()
    supplement = Source(name="s.pdf", data=document.tobytes())

    manuscript = read(Source(name="p.pdf", data=paper().closing().document().tobytes(), supplements=(supplement,)))

    assert [number.verdict for number in run_checks(manuscript, CheckInputs()).statistics] == [verdict]
