"""Stored claims as text and as JSON: the list, and all that surrounds one claim's arithmetic."""

from collections.abc import Iterator, Sequence
from typing import Any

from core.ledger.challenges import Challenge
from preprint_review.cli.claims.view import evaluation_json, section, show_evaluation, table, when, write
from preprint_review.ledger_text import signed_score
from workers.pipeline.ledger.browsing import ClaimDetails, ClaimSummary, HistoryPoint
from workers.pipeline.ledger.matches import Match
from workers.pipeline.ledger.refiling import Refiling

REFILED = {
    "merge": "claim {} merged into claim {}",
    "split": "claim {} split, giving claim {}",
    "differ": "claims {} and {} differ",
}


def summary_json(claim: ClaimSummary) -> dict[str, Any]:
    rest = claim.model_dump(mode="json", include={"flags", "sources", "dates"})
    return {"id": claim.id, **claim.statement.model_dump(), **claim.tally.model_dump(), **rest}


def details_json(claim: ClaimDetails) -> dict[str, Any]:
    rest = claim.model_dump(mode="json", exclude={"statement", "evaluation"})
    return {"id": claim.id, **claim.statement.model_dump(), **evaluation_json(claim.evaluation), **rest}


def show_list(claims: Sequence[ClaimSummary]) -> None:
    table(("No.", "Claim", "State", "Score", "Counted", "Groups", "Ceiling", "Flags"), map(_list_row, claims))


def show_details(claim: ClaimDetails) -> None:
    show_evaluation(f"Claim {claim.id}: {claim.statement.text}", claim.evaluation)
    if len(claim.wordings) > 1:
        section("Wordings", (f"{w.id}: {w.statement.text}{' (opposite)' * w.opposite}" for w in claim.wordings))
    section("May be the same claim (`preprint claims merge`)", map(match_line, claim.matches))
    section("Merges and splits", map(refiling_line, claim.refilings))
    section("Challenges", (line for each in claim.challenges for line in challenge_lines(each)))
    write("\nHistory")
    table(("When (UTC)", "State", "Score", "Counted", "Groups", "Cause"), map(_history_row, claim.history))
    dates = claim.dates
    write(
        f"\nLast reviewed by a person: {dates.last_reviewed or 'never'}{_by(dates.reviewed_by)}. "
        f"Last recomputed: {when(dates.last_recomputed)}."
    )


def match_line(match: Match) -> str:
    return f"{'the opposite of ' * match.opposite}claim {match.other}, {match.other_statement.text} ({match.why})"


def refiling_line(change: Refiling) -> str:
    what = REFILED[change.kind].format(change.from_id, change.to_id) + ", in the opposite direction" * change.turned
    undone = f" Undone {when(change.undone_at)}." if change.undone_at else ""
    return f"Change {change.id}, {when(change.at)}{_by(change.by)}: {what}.{undone}"


def challenge_lines(challenge: Challenge) -> Iterator[str]:
    about = f"claim {challenge.claim}" + (f", source {challenge.source}" if challenge.source else "")
    yield f"Challenge {challenge.id} ({challenge.status}) to {about}"
    yield f"  Raised {when(challenge.at)}{_by(challenge.by)}: {challenge.text}"
    if challenge.answer:
        yield f"  Answered {when(challenge.answered_at)}{_by(challenge.answered_by)}: {challenge.answer}"


def _by(name: str | None) -> str:
    return f" ({name})" if name else ""


def _list_row(claim: ClaimSummary) -> tuple[object, ...]:
    tally = claim.tally
    counts = f"{tally.counted} of {claim.sources}", tally.groups, tally.ceiling or "none"
    return claim.id, claim.statement.text, tally.state, signed_score(tally.score), *counts, " ".join(claim.flags)


def _history_row(point: HistoryPoint) -> tuple[object, ...]:
    cause = f"{point.cause}: {point.source}" if point.source else point.cause
    return when(point.at), point.state, signed_score(point.score), point.counted, point.groups, cause
