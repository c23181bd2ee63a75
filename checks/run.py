"""All of Layer 1, in order."""

from checks.citations import check_citations
from checks.gate import check_gate, not_read
from checks.granularity.check import check_granularity
from checks.intervals import check_intervals
from checks.markers.check import check_markers
from checks.ocr_doubt import allowing_for_ocr
from checks.profile import profile_of
from checks.signals.check import check_signals
from checks.statistics.check import check_statistics, count_p_values
from core.findings import CheckInputs, Findings
from core.manuscript import Manuscript


def run_checks(manuscript: Manuscript, inputs: CheckInputs) -> Findings:
    """The same manuscript and inputs always give the same findings."""
    gate = check_gate(manuscript)
    profile = profile_of(manuscript, inputs.anonymised)
    return Findings(
        gate=gate,
        profile=profile,
        markers=check_markers(manuscript, profile, gate.passed),
        statistics=allowing_for_ocr(manuscript, check_statistics(manuscript)),
        p_values=count_p_values(manuscript),
        granularity=allowing_for_ocr(manuscript, check_granularity(manuscript)),
        intervals=allowing_for_ocr(manuscript, check_intervals(manuscript)),
        citations=check_citations(manuscript, inputs.retractions),
        signals=check_signals(manuscript, inputs.signals),
        templates_compared=inputs.signals.templates_compared,
        not_read=not_read(manuscript) if gate.passed else (),
    )
