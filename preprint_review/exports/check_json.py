"""Layer 1 and Trust as the JSON that `check` promises, and as one row of a spreadsheet."""

from collections.abc import Sequence
from typing import Any, get_args

from core.findings import Findings
from core.markers import MARKER_NAMES
from core.numbers import CheckedNumber
from core.signals import SignalKind
from core.trust import Trust

Json = dict[str, Any]
NO_QUOTE: Json = {"quote": None, "line": None, "page": None}
SIGNAL_KINDS: tuple[SignalKind, ...] = get_args(SignalKind)
CHECK_COLUMNS = (
    *("title", "gate", "gate_reason"),
    *("trust", "trust_share", "provisional", "few_checks", "caps", "field", "paper_kind"),
    *(f"{name}{part}" for name in MARKER_NAMES for part in ("", "_kind", "_credit")),
    *("p_values", "statistics_recomputed", "statistics_inconsistent", "statistics_decision_errors"),
    *("granularity_tested", "granularity_inconsistent", "intervals_tested", "intervals_inconsistent"),
    *("references", "retraction_index", "retracted_references", "expressions_of_concern"),
    *SIGNAL_KINDS,
)


def check_json(manuscript_title: str | None, findings: Findings, trust: Trust | None) -> Json:
    whole = flattened(findings.model_dump(mode="json"))
    citations = whole.pop("citations")
    return {
        "title": manuscript_title,
        "gate": whole.pop("gate"),
        "trust": flattened(trust.model_dump(mode="json")) if trust else None,
        **whole,
        "retraction_index": citations["index_date"],
        "newest_notice": citations["newest_notice"],
        "references": [
            shown | {"counts_against": citation.counts_against}
            for shown, citation in zip(citations["references"], findings.citations.references, strict=True)
        ],
    }


def check_row(manuscript_title: str | None, findings: Findings | None, trust: Trust | None) -> Json:
    """A value for each of CHECK_COLUMNS, in order. What was not checked is None, never zero."""
    row: Json = dict.fromkeys(CHECK_COLUMNS) | {"title": manuscript_title}
    if findings is None:
        return row
    row |= {"gate": "passed" if findings.gate.passed else "failed", "gate_reason": findings.gate.reason}
    row |= {"field": findings.profile.field, "paper_kind": findings.profile.kind}
    for name, marker in findings.markers.items():
        row |= {name: marker.status, f"{name}_kind": marker.kind}
    if trust:
        row |= {"trust": trust.letter, "trust_share": round(trust.share, 3), "provisional": trust.provisional}
        row |= {"few_checks": trust.few_checks, "caps": " ".join(cap.rule for cap in trust.caps)}
        row |= {
            f"{check.name}_credit": check.credit
            for check in trust.checks
            if check.applies and check.name in MARKER_NAMES
        }
    row |= {
        "p_values": findings.p_values,
        "statistics_recomputed": _tested(findings.statistics),
        "statistics_inconsistent": _count(findings.statistics, "inconsistent"),
        "statistics_decision_errors": _count(findings.statistics, "decision_error"),
        "references": len(findings.citations.references),
        "retraction_index": findings.citations.index_date or "not checked",
    }
    for check, numbers in (("granularity", findings.granularity), ("intervals", findings.intervals)):
        row |= {
            f"{check}_tested": _tested(numbers),
            f"{check}_inconsistent": _tested(numbers) - _count(numbers, "consistent"),
        }
    if findings.citations.index_date:
        cited = findings.citations.references
        row["retracted_references"] = sum(citation.counts_against for citation in cited)
        row["expressions_of_concern"] = sum(citation.notice == "expression_of_concern" for citation in cited)
    row |= {kind: len({s.key for s in findings.signals if s.kind == kind}) for kind in SIGNAL_KINDS}
    return row if findings.templates_compared else row | {"shared_template": None}


def _count(numbers: Sequence[CheckedNumber], verdict: str) -> int:
    return sum(number.verdict == verdict for number in numbers)


def _tested(numbers: Sequence[CheckedNumber]) -> int:
    return len(numbers) - _count(numbers, "unchecked")


def flattened(value: Any) -> Any:
    """Each quote's words, line and page move up beside the finding that they belong to."""
    if isinstance(value, list):
        return [flattened(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {"start", "end", "text", "line", "page"}:
        return {"quote": value["text"], "line": value["line"], "page": value["page"]}
    fields = {name: flattened(item) for name, item in value.items()}
    return fields | (fields["quote"] or NO_QUOTE) if "quote" in fields else fields
