"""What an editor should look at first. Flags order a worklist, and move no grade."""

from collections.abc import Iterator
from typing import NamedTuple

from core.numbers import FLAGGED
from core.result import Result

# Each outweighs any likely number of the next.
GRAVE, DOUBTFUL, LACKING = 10_000, 100, 1
REQUIRED = ("data", "code", "coi", "funding", "ethics", "registration")


class Flag(NamedTuple):
    text: str
    weight: int


def flags_of(result: Result) -> Iterator[Flag]:
    findings, trust = result.findings, result.trust
    if trust is None:
        yield Flag("Could not be read in full", DOUBTFUL)
        return
    for cap in trust.caps:
        yield Flag(f"Integrity check needed: {cap.rule.replace('_', ' ')}", GRAVE)
    if result.final and result.final.capped_by:
        yield Flag("Fatal flaw raised", GRAVE)
    numbers = findings.numbers
    counts = {
        "Numbers to check": len({n.quote.text for n in numbers if n.verdict in FLAGGED}),
        "Retracted references": sum(citation.counts_against for citation in findings.citations.references),
        "Passages to look at": len({signal.key or signal.quote.text for signal in findings.signals}),
    }
    yield from (Flag(f"{name}: {count}", DOUBTFUL) for name, count in counts.items() if count)
    if result.agreement.level == "no majority":
        yield Flag("Panel split", DOUBTFUL)
    for check in trust.checks:
        if check.name in REQUIRED and check.applies and not check.credit:
            yield Flag(f"{check.title}: {check.reading}", DOUBTFUL if check.name == "ethics" else LACKING)
