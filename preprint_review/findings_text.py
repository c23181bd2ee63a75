"""The sentences about Layer 1 and Trust. The terminal, the pages and every export share them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.citations import Citation, Citations
from core.findings import Findings
from core.manuscript import Quote
from core.numbers import CheckedNumber
from core.signals import SignalKind
from core.trust import TRUST_RULES, Trust

SIGNAL_TITLES: dict[SignalKind, str] = {
    "hidden_instructions": "Hidden instructions",
    "hidden_text": "Hidden text",
    "generator_fingerprint": "Generator's phrase",
    "chatbot_leftover": "Chatbot leftover",
    "tortured_phrase": "Tortured phrase",
    "shared_template": "Shared text",
}
SOURCES = {"declaration": "on the server's form, ", "supplement": "in a supplement, "}
LIMIT = "Trust counts statements that were found, not verified. It says nothing of the work's quality."
UNKNOWN = "Any other statement is unknown, not absent."


class Point(NamedTuple):
    title: str
    note: str
    quote: Quote


class Group(NamedTuple):
    heading: str
    overview: str  # a sentence a line
    points: list[Point]


def groups(findings: Findings) -> tuple[Group, ...]:
    """What there is to look at, and what was and was not checked."""
    return (
        Group("Numbers", _numbers_overview(findings), list(_numbers(findings))),
        Group("References", _references_overview(findings.citations), list(_references(findings.citations))),
        Group("Passages", _passages_overview(findings), list(_passages(findings))),
    )


def read_as(findings: Findings) -> str:
    profile = findings.profile
    field = "" if profile.field == "unknown" else f", in {profile.field}"
    unread = f" Not read: {'; '.join(findings.not_read)}." if findings.not_read else ""
    return f"Read as: {profile.kind}{field}.".replace("_", " ") + unread


def trust_marks(findings: Findings, trust: Trust) -> list[str]:
    marks = {
        "provisional": trust.provisional,
        "few checks apply": trust.few_checks,
        "anonymised": findings.profile.anonymised,
    }
    return [mark for mark, holds in marks.items() if holds]


def uncounted(trust: Trust) -> list[str]:
    """The checks that do not apply, a sentence for each reason."""
    titles: dict[str, list[str]] = {}
    for check in trust.checks:
        if not check.applies and check.name != "citations":
            titles.setdefault(check.why, []).append(check.title)
    return [f"Not counted: {', '.join(names)}. {why}" for why, names in titles.items()]


def points_text(value: float) -> str:
    return f"{round(value, 2):g}"


def share_text(trust: Trust) -> str:
    return f"{int(trust.share * 100 + 1e-6)}%"  # rounded down, or 84.6 would read as an A


def share_remarks(trust: Trust) -> str:
    """How the share becomes a letter, to follow `share_text`."""
    bands = ", ".join(f"{letter} from {least:.0%}" for letter, least in TRUST_RULES.letters.items() if least)
    remarks = [f" ({bands})"] if trust.rules_version == TRUST_RULES.version else []
    if trust.few_checks:
        remarks.append(f"\nThe weight that is short of {TRUST_RULES.least_weight:g} counts as half met.")
    if trust.held_by_data:
        remarks.append("\nA or B needs data that earn at least half of their weight.")
    return "".join(remarks)


def _numbers(findings: Findings) -> Iterator[Point]:
    for verdict, title in (("decision_error", "Changes significance"), ("inconsistent", "Inconsistent")):
        repeats: dict[tuple[str, str], list[CheckedNumber]] = {}
        for number in findings.numbers:
            if number.verdict == verdict:
                repeats.setdefault(("".join(number.quote.text.split()), number.note), []).append(number)
        for first, *others in repeats.values():
            again = f" It is printed {len(others) + 1} times." if others else ""
            yield Point(title, first.note + again, first.quote)


def _numbers_overview(findings: Findings) -> str:
    def tally(numbers: Sequence[CheckedNumber]) -> str:
        verdicts = [number.verdict for number in numbers]
        unchecked = verdicts.count("unchecked")
        tested = len(verdicts) - unchecked
        held = f"{verdicts.count('consistent')} of {tested} hold" if tested else "none could be tested"
        return f"{held}; {unchecked} left unchecked." if unchecked else f"{held}."

    return (
        f"P-values ({findings.p_values} printed): {tally(findings.statistics)}\n"
        f"Means and percentages against their n: {tally(findings.granularity)}\n"
        f"Confidence intervals: {tally(findings.intervals)}"
    )


def _references(citations: Citations) -> Iterator[Point]:
    for citation in sorted(citations.references, key=lambda citation: not citation.counts_against):
        if citation.notice and not citation.repeated:
            yield Point(citation.notice.replace("_", " ").capitalize(), _notice(citation), citation.quote)


def _notice(citation: Citation) -> str:
    record = next((record for record in reversed(citation.records) if record.notice == citation.notice), None)
    parts = []
    if record:
        parts.append(" ".join(filter(None, ("Notice", record.notice_doi, record.date and f"of {record.date}"))) + ".")
    if citation.matched_by == "title":
        parts.append("Matched by title, year and author.")
    if citation.cited_as_retracted:
        parts.append("The authors cite it as retracted, so it does not count.")
    elif citation.replaced:
        parts.append("A corrected version replaced it, so it does not count.")
    elif citation.notice != "retraction":
        parts.append("It does not count against the paper.")
    return " ".join(parts)


def _references_overview(citations: Citations) -> str:
    listed = f"{len(citations.references)} listed, {sum(bool(each.doi) for each in citations.references)} with a DOI."
    if citations.index_date is None:
        return f"{listed} Retractions: not checked. Run `preprint retractions update` to get the index."
    noticed = sum(citation.notice is not None for citation in citations.references)
    newest = f" (newest notice {citations.newest_notice})" if citations.newest_notice else ""
    return f"{listed} {noticed or 'None'} found in the Retraction Watch index of {citations.index_date}{newest}."


def _passages(findings: Findings) -> Iterator[Point]:
    shown = set()
    for kind, title in SIGNAL_TITLES.items():
        for signal in findings.signals:
            same = (kind, signal.key) if kind == "tortured_phrase" else signal.quote
            if signal.kind == kind and same not in shown:
                shown.add(same)
                yield Point(title, signal.note, signal.quote)


def _passages_overview(findings: Findings) -> str:
    found = "No hidden text, tortured phrase, or generator's or chatbot's wording was found."
    if findings.signals:
        found = "Things to look at; none of them proves misconduct."
    # No cause is given: the store may be empty or unopened, or the comparison may not be this reader's to see.
    return found if findings.templates_compared else f"{found}\nShared text: not checked against other papers."
