"""How a graded paper becomes appraisals."""

import re

from core.findings import Findings
from core.ledger.dossier import Appraisal
from core.ledger.people import names_institution
from core.ledger.sources import Facts
from core.ledger.spelling import tidy
from core.ledger.statements import LONGEST_PART, Statement
from core.ledger.terms import Design, Quality
from core.manuscript import Author, Manuscript
from core.markers import PaperKind
from core.opinions import Claim, ClaimVerdict
from core.result import Result
from core.trust import Letter

# By Evidence and the claim's verdict. All else is low: Evidence D or E, or an unsupported claim.
QUALITY: dict[tuple[Letter, ClaimVerdict], Quality] = {
    ("A", "supported"): "high",
    ("B", "supported"): "high",
    ("C", "supported"): "moderate",
    ("A", "partial"): "moderate",
    ("B", "partial"): "moderate",
    ("A", "not assessed"): "moderate",
    ("B", "not assessed"): "moderate",
    ("C", "not assessed"): "moderate",
}
DESIGN_OF_KIND: dict[PaperKind, Design] = {
    "systematic_review": "meta_analysis",
    "trial": "observational",  # the kind does not say that it was randomised
    "human_study": "observational",
    "case_report": "observational",
    "animal_study": "animal",
}


def kept_out(manuscript: Manuscript, result: Result, opted_in: bool) -> str | None:
    """Why the result does not enter the ledger."""
    posting = manuscript.posting
    if result.status != "graded" or result.final is None or result.brief is None:
        return "it is not graded"
    if result.trial:
        return "a trial model had a hand in its grade"
    if not (opted_in or (posting and (posting.doi or posting.arxiv_id or posting.server))):
        return "it is an unposted draft, and its submitter has not opted in"
    if result.findings.profile.kind == "protocol":
        return "it is a protocol, with no results yet"
    return None


def quality_of(evidence: Letter, verdict: ClaimVerdict) -> Quality:
    return QUALITY.get((evidence, verdict), "low")


def design_of(claim: Claim, kind: PaperKind) -> tuple[Design, str]:
    """The design, and a note where it is not the one that the brief gave."""
    if kind == "systematic_review" and claim.design != "meta_analysis":
        return (
            "meta_analysis",
            f"The brief gave the design as {claim.design or 'unknown'}; the paper is a systematic review.",
        )
    if claim.design == "theory":
        return "in_vitro", "Theory is weighed as mechanism."
    if claim.design is None:
        return DESIGN_OF_KIND.get(kind, "in_vitro"), "The brief gave no design; it follows from the kind of paper."
    return claim.design, ""


def appraisals_of(result: Result, source: str, assessment_id: str, now: float) -> list[tuple[Statement, Appraisal]]:
    """One for each major claim that the brief gave in three parts."""
    if result.brief is None or result.final is None:
        return []
    found = []
    for claim in result.brief.claims:
        subject, predicate, object_ = (
            tidy(part)[:LONGEST_PART] for part in (claim.subject, claim.predicate, claim.object)
        )
        if not (subject and predicate and object_):
            continue
        design, note = design_of(claim, result.findings.profile.kind)
        appraisal = Appraisal(
            source=source,
            stance=claim.stance,
            design=design,
            quality=quality_of(result.final.evidence, claim.verdict),
            made_by="model",
            by=", ".join(sorted({vote.model for vote in result.votes})),
            at=now,
            note=f"Evidence {result.final.evidence}, claim {claim.verdict}. {note}".strip(),
            quote=tidy(claim.quote.text),
            line=claim.quote.line,
            page=claim.quote.page,
            assessment_id=assessment_id,
            claim_number=claim.number,
        )
        found.append((Statement(subject=subject, predicate=predicate, object=object_), appraisal))
    return found


def facts_of(manuscript: Manuscript, findings: Findings) -> Facts:
    profile, markers = findings.profile, findings.markers
    present = {name: marker for name, marker in markers.items() if marker.status == "present"}
    is_review = profile.kind in ("systematic_review", "review")
    funding, date = present.get("funding"), (manuscript.posting.date if manuscript.posting else None) or ""
    return Facts(
        title=tidy(manuscript.title or "") or None,
        year=int(date[:4]) if re.match("[0-9]{4}", date) else None,
        authors=byline_of(manuscript),
        trials=present["registration"].identifiers if "registration" in present else (),
        cohorts=() if is_review else profile.cohorts,  # a review names the cohorts of the studies in it
        accessions=present["data"].identifiers if "data" in present else (),
        industry=bool(funding.companies) if funding else None,
        companies=funding.companies if funding else (),
        review_sign=tidy(profile.kind_quote.text) if is_review and profile.kind_quote else None,
    )


def byline_of(manuscript: Manuscript) -> tuple[Author, ...]:
    """Where the file does not say who works at which institution, everybody has the paper's."""
    if any(names_institution(line) for author in manuscript.authors for line in author.affiliations):
        return manuscript.authors
    lines = (manuscript.text[label.start : label.end] for label in manuscript.labelled("affiliations"))
    shared = tuple(filter(names_institution, lines))[:10]
    return tuple(author.but(affiliations=author.affiliations + shared) for author in manuscript.authors)
