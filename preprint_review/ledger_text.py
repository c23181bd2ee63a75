"""The sentences about the ledger that the terminal and the pages share."""

from collections.abc import Iterator

from core.ledger.evaluation import Evaluation
from core.ledger.lines import Line
from workers.pipeline.ledger.audit import Audit


def signed_score(score: float | None) -> str:
    return "none" if score is None else f"{score:+.3f}"


def source_notes(line: Line) -> Iterator[str]:
    if vote := line.appraisal:
        where = f" (line {vote.line}" + (f", page {vote.page})" if vote.page else ")") if vote.line else ""
        yield f'"{vote.quote}"{where}' if vote.quote else ""
        made = f"Assessment {vote.assessment_id}, claim {vote.claim_number}. " if vote.assessment_id else ""
        yield f"{made}{f'By {vote.by}. ' if vote.by else ''}{vote.note}".rstrip()
        if vote.opposite:
            yield f"Its stance on the opposite wording is {vote.stance}, which here counts as {vote.bearing}."
    if line.status == "replaced":
        yield "Not counted: another appraisal of the same work casts its one vote."
    if line.exclusion:
        yield f"Excluded as {line.exclusion.reason}. {line.exclusion.note}".rstrip()
    if line.superseded_by:
        yield f'Included in {line.superseded_by.review}: "{line.superseded_by.quote}"'
    if line.misfiled:
        yield f'It reads as a review: "{line.source.review_sign}"'
    if line.industry:
        yield f"Funded by {', '.join(line.source.facts.companies) or 'industry'}."


def group_notes(evaluation: Evaluation) -> Iterator[str]:
    for group in evaluation.grouping.groups:
        if len(group.sources) > 1:
            yield f"Group {group.number}: {', '.join(group.sources)}"
            for tie in group.ties:
                yield f"  {tie.why}" + ("" if tie.sources == group.sources else f" ({', '.join(tie.sources)})")
    for loose in evaluation.grouping.loose:
        yield f"Not grouped, because {loose.because}: {', '.join(loose.tie.sources)} ({loose.tie.why})"
    if unknown := [group.sources[0] for group in evaluation.grouping.groups if not group.known]:
        yield f"Group not known, so each counts as its own: {', '.join(unknown)}"


def blind_spots(audit: Audit) -> tuple[tuple[str, int, dict[str, int]], ...]:
    """For each kind of thing: its name, how many there are, and how many of them are so or so."""
    known = audit.coverage
    claims = {
        "never reviewed by a person": audit.never_reviewed,
        "out of date (`preprint claims recompute`)": audit.out_of_date,
    }
    sources = {
        "with a known group": known.with_known_group,
        "with known funding": known.with_known_funding,
        "with a DOI to look up in the retraction index": known.with_doi,
        "appraised by a model": known.appraised_by_model,
    }
    reviews = {
        "checked for overlap": known.reviews_checked,
        "with their list of included studies read": known.reviews_with_list,
        "filed as primary studies": known.misfiled_reviews,
    }
    return (
        ("Claims", audit.claims, claims),
        ("Counted sources", known.sources, sources),
        ("Counted reviews", known.reviews, reviews),
    )
