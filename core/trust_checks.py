"""The rows that Trust adds up: one for each check, whether or not it applies."""

from core.findings import Findings
from core.manuscript import Quote
from core.markers import Ground, Marker, MarkerName, Origin, Profile
from core.records import Record
from core.trust_rules import CheckName, TrustRules

TITLES: dict[CheckName, str] = {
    "data": "Data availability",
    "code": "Code availability",
    "coi": "Conflicts of interest",
    "funding": "Funding",
    "contributions": "Author contributions",
    "ethics": "Ethics",
    "registration": "Preregistration",
    "orcid": "ORCID",
    "rrid": "RRIDs",
    "power": "Power analysis",
    "randomisation": "Randomisation",
    "blinding": "Blinding",
    "statistics": "Statistics",
    "citations": "Citation health",
}
READINGS = {
    "repository": "in a repository",
    "in_paper": "in the paper",
    "controlled": "under controlled access",
    "third_party": "from a third party",
    "on_request": "on request",
    "promised": "promised",
    "not_available": "not available",
    "not_applicable": "stated not to apply",
    "none": "none, as stated",
    "declared": "declared",
    "funded": "stated",
    "approved": "approved",
    "exempt": "stated to be exempt",
    "consent": "consent stated",
    "guidelines": "guidelines followed",
    "done": "reported",
    "not_done": "stated as not done",
}
NAMED_READINGS = {"in_paper": "in a named table or file", "third_party": "from a named third party"}


class Check(Record):
    name: CheckName
    title: str
    weight: float
    credit: float  # from 0 to 1; it counts only if the check applies
    applies: bool
    why: str  # it applies, or does not
    why_quote: Quote | None = None
    reading: str  # what was found, in a few plain words
    quote: Quote | None = None
    note: str | None = None
    source: Origin = "paper"

    @property
    def earned(self) -> float:
        return self.weight * self.credit if self.applies else 0.0


def checks_of(findings: Findings, rules: TrustRules) -> tuple[Check, ...]:
    return tuple(
        _statistics(findings, rules)
        if name == "statistics"
        else _citations(findings, rules)
        if name == "citations"
        else _statement(name, findings, rules)
        for name in rules.weights
    )


def _statement(name: MarkerName, findings: Findings, rules: TrustRules) -> Check:
    marker = findings.markers.get(name, Marker(status="unknown"))
    applies, ground = _applies(name, marker, findings.profile)
    return Check(
        name=name,
        title=TITLES[name],
        weight=rules.weights[name],
        credit=_credit(name, marker, rules),
        applies=applies,
        why=ground.reason,
        why_quote=ground.quote,
        reading=_reading(marker, applies, findings.profile.form_unseen),
        quote=marker.quote,
        note=marker.note,
        source=marker.source,
    )


def _applies(name: MarkerName, marker: Marker, profile: Profile) -> tuple[bool, Ground]:
    if marker.masked and profile.anonymised:
        return False, Ground(reason="Blind submissions withhold it.", quote=marker.quote)
    rule = profile.applies.get(name, "if_present")
    # Words that show nothing to disclose, or that could not be read, must not bring a check upon a paper.
    is_stated = marker.status == "present" and marker.kind != "not_applicable" and not marker.unclear
    if rule == "if_present" and is_stated and not (name == "registration" and marker.masked):
        return True, Ground(reason="The paper states it, so it counts.")
    ground = profile.grounds.get(name, Ground(reason="Counts only when present."))
    return rule == "yes" and marker.status != "unknown", ground


def _credit(name: MarkerName, marker: Marker, rules: TrustRules) -> float:
    if marker.status != "present" or marker.masked or marker.kind in ("not_done", "not_applicable"):
        return 0.0
    if name not in ("data", "code"):
        return 1.0
    if marker.named and marker.kind in NAMED_READINGS:
        return rules.named_credit
    return rules.sharing_credit.get(marker.kind or "", 0.0)


def _reading(marker: Marker, applies: bool, form_unseen: bool) -> str:
    if marker.status == "unknown":
        return "not checked"
    if marker.masked:
        return "withheld, or a placeholder"
    if marker.unclear:
        return "stated, without saying where"
    if marker.status == "present" or marker.kind == "not_done":
        kind = marker.kind or ""
        return (marker.named and NAMED_READINGS.get(kind)) or READINGS.get(kind, "stated")
    if not applies:
        return "does not apply"
    return "not in this file" if form_unseen else "not found"


def _statistics(findings: Findings, rules: TrustRules) -> Check:
    recomputed = [result for result in findings.statistics if result.verdict != "unchecked"]
    failing = [result for result in recomputed if result.verdict != "consistent"]
    holding = len(recomputed) - len(failing)
    applies = len(recomputed) >= rules.least_recomputed
    none = "no result could be checked" if findings.statistics or findings.p_values else "nothing to recompute"
    return Check(
        name="statistics",
        title=TITLES["statistics"],
        weight=rules.weights["statistics"],
        credit=holding / len(recomputed) if recomputed else 0.0,
        applies=applies,
        why=f"{'At least' if applies else 'Fewer than'} {rules.least_recomputed} results could be recomputed.",
        reading=f"{holding} of {len(recomputed)} recomputed results hold" if recomputed else none,
        quote=(failing or recomputed)[0].quote if recomputed else None,
    )


def _citations(findings: Findings, rules: TrustRules) -> Check:
    retracted = [citation for citation in findings.citations.references if citation.counts_against]
    if retracted:
        why = "A retracted work is cited."
        reading = f"{len(retracted)} retracted {'work' if len(retracted) == 1 else 'works'} cited"
    elif findings.citations.index_date is None:
        why, reading = "There is no retraction index.", "not checked"
    else:
        why, reading = "Counts only against a paper that cites a retracted work.", "no retraction counts against it"
    return Check(
        name="citations",
        title=TITLES["citations"],
        weight=rules.weights["citations"],
        credit=0.0,
        applies=bool(retracted),
        why=why,
        reading=reading,
        quote=retracted[0].quote if retracted else None,
    )
