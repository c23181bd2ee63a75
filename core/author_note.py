"""The plain-text note that an editor can paste to the authors: what is missing, and what to look at."""

from collections.abc import Iterator

from core.findings import Findings
from core.manuscript import Quote
from core.markers import Marker, MarkerName
from core.numbers import FLAGGED
from core.trust import Check, Trust
from core.trust_rules import CheckName

LONGEST_QUOTE = 240
MOST_LISTED = 15
REQUESTS: dict[CheckName, str] = {
    "data": "Please say where the data can be found, with a link or accession number, or why they cannot be shared.",
    "code": "Please say where the code can be found, or why it cannot be shared.",
    "coi": "Please declare any competing interests, or state that there are none.",
    "funding": "Please name the funders, or state that the work had no funding.",
    "contributions": "Please say what each author did.",
    "ethics": "Please name the body that approved the study, or say why no approval was needed.",
    "registration": "Please give the registry and number, or state that the study was not registered.",
    "power": "Please say how the sample size was chosen.",
    "randomisation": "Please say whether and how treatments were assigned at random.",
    "blinding": "Please say who, if anyone, was blind to the assignment.",
}
SHARING_ADVICE = {
    "in_paper": "A public repository would make reuse easier; failing that, please name the table or file.",
    "third_party": "Please name the source, with a link or accession number.",
    "on_request": "If you can, please use a repository, with controlled access where that is needed.",
    "promised": "Please add the link or accession number once you have it.",
    "not_available": "If open sharing is ruled out, please consider controlled access.",
    "not_applicable": "The paper seems to have some, so please check this statement.",
}
OPENING = "Dear authors,\n\nWe ran automated checks on your manuscript."
CLOSING = (
    "These checks match patterns in the text and can be wrong. They are not peer review and say nothing about the "
    "merit of the work. If a point is mistaken or does not apply, please tell us."
)
FORM_UNSEEN = "We saw only the file. If you made these statements on the preprint server's form, please let us know."


def author_note(findings: Findings, trust: Trust | None) -> str:
    if trust is None:
        advice = findings.gate.advice
        return f"{OPENING} We could not read all of it, so we drew no conclusions. {advice}".rstrip() + "\n"
    applicable = [check for check in trust.checks if check.applies and check.name in REQUESTS]
    sections = {
        "Statements that we could not find": list(_missing(findings, applicable)),
        "Statements that could say more": list(_partial(findings, applicable)),
        "Numbers to look at again": list(_numbers(findings)),
        "References to look at again": list(_references(findings)),
        "Passages to look at again": list(_passages(findings)),
    }
    body = [_section(heading, points) for heading, points in sections.items() if points]
    verdict = "We would be grateful if you could look at the points below." if body else "They raised no points."
    limits = [FORM_UNSEEN] if trust.provisional else []
    if findings.citations.index_date is None:
        limits.append("The references were not checked for retractions.")
    return "\n\n".join([f"{OPENING} {verdict}", *body, *limits, CLOSING]) + "\n"


def _missing(findings: Findings, checks: list[Check]) -> Iterator[str]:
    # Authors who say that they did not register have nothing to add.
    answered = {name for name, m in findings.markers.items() if m.status == "present" or m.kind == "not_done"}
    for check in checks:
        if check.name not in answered:
            yield _point(f"{check.title}: {REQUESTS[check.name]} {check.note or ''}", check.quote)


def _partial(findings: Findings, checks: list[Check]) -> Iterator[str]:
    by_name = {check.name: check for check in checks}
    for name, marker in findings.markers.items():
        if (check := by_name.get(name)) and marker.status == "present" and (advice := _advice(name, marker)):
            yield _point(f"{check.title} ({check.reading}): {advice} {check.note or ''}", check.quote)


def _advice(name: MarkerName, marker: Marker) -> str | None:
    if marker.unclear or marker.masked:
        return REQUESTS[name]
    if name in ("data", "code"):
        return None if marker.named else SHARING_ADVICE.get(marker.kind or "")
    return REQUESTS[name] if name == "ethics" and marker.kind in ("not_applicable", "consent", "guidelines") else None


def _numbers(findings: Findings) -> Iterator[str]:
    for number in sorted(findings.numbers, key=lambda n: n.quote.start):
        if number.verdict in FLAGGED:
            yield _point(number.note, number.quote)


def _references(findings: Findings) -> Iterator[str]:
    for citation in findings.citations.references:
        if citation.counts_against:
            yield _point("This work has been retracted. Please replace it, or cite it as retracted.", citation.quote)
        elif citation.notice == "expression_of_concern":
            yield _point("An expression of concern has been published about this work.", citation.quote)


def _passages(findings: Findings) -> Iterator[str]:
    for signal in findings.signals:
        # A shared passage points to another stored manuscript, which may be confidential.
        if signal.kind != "shared_template":
            yield _point(signal.note, signal.quote)


def _section(heading: str, points: list[str]) -> str:
    more = [f"- And {len(points) - MOST_LISTED} more of this kind."] if len(points) > MOST_LISTED else []
    return "\n".join([f"{heading}:", *points[:MOST_LISTED], *more])


def _point(words: str, quote: Quote | None) -> str:
    if quote is None:
        return f"- {_plain(words)}"
    text = _plain(quote.text)
    shown = text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE].rstrip() + " [...]"
    return f'- {_plain(words)}\n  {quote.place.capitalize()}: "{shown}"'


def _plain(words: str) -> str:
    """One line without control characters, so that a manuscript's words cannot pose as the editor's."""
    return "".join(filter(str.isprintable, " ".join(words.split())))
