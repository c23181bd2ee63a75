"""The sentences about replays, diffs, drift and matches, for the terminal and the pages alike."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from preprint_review.report_text import counted

if TYPE_CHECKING:
    from core.changes.sections import SectionChange
    from workers.pipeline.audit.live_replay import Drift
    from workers.pipeline.audit.replay import Difference, Replay
    from workers.pipeline.versions.diffs import Diff
    from workers.pipeline.versions.matches import Match

LONGEST_VALUE = 160


def replay_text(outcome: "Replay") -> str:
    if outcome.identical:
        results = f", all {outcome.results} results" if outcome.results > 1 else ""
        return f"identical{results}; grade {outcome.grade or 'none'}"
    then, now = (
        f"{grade} ({decision})" if grade else "none"
        for grade, decision in ((outcome.stored_grade, outcome.stored_decision), (outcome.grade, outcome.decision))
    )
    return f"different; the grade stays {now}" if then == now else f"different; stored {then}, today {now}"


def causes(outcome: "Replay") -> Iterator[str]:
    if outcome.changed_rules:
        effect = " They change nothing here." if outcome.identical else ""
        yield f"Rules changed since: {', '.join(outcome.changed_rules)}.{effect}"
    if outcome.changed_cut_points:
        yield f"Cut points moved since: {', '.join(map(str.capitalize, outcome.changed_cut_points))}."
    if not (outcome.identical or outcome.changed_rules or outcome.changed_cut_points):
        yield "No rule has changed, so a library has, or this is a bug. A bundle of the assessment will show it."


def difference_text(difference: "Difference") -> str:
    return f"{difference.path}: {_value(difference.stored)} -> {_value(difference.replayed)}"


def _value(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(_value, value[:3])) + f"; and {len(value) - 3} more" * (len(value) > 3) or "nothing"
    if isinstance(value, dict):  # a finding, by the words that it is about
        value = value.get("text") or value.get("reason") or (value.get("quote") or {}).get("text") or value
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "..."


def conditions_text(diff: "Diff") -> list[str]:
    return [*(condition.text for condition in diff.conditions), *filter(None, [same_conditions_text(diff)])]


def same_conditions_text(diff: "Diff") -> str | None:
    """Prompts, models and cut points are compared only between two panels."""
    has_panels = any(move.before and move.after for move in diff.votes)
    aspects = ("rules", "prompts", "models", "cut points") if has_panels else ("rules",)
    same = [each for each in aspects if all(condition.aspect != each for condition in diff.conditions)]
    return f"The same {' and '.join(filter(None, (', '.join(same[:-1]), same[-1])))}." if same else None


def section_text(change: "SectionChange") -> str:
    counts = [f"{counted(change.words_added, 'word')} new"] * bool(change.words_added)
    counts += [f"{counted(change.words_removed, 'word')} gone"] * bool(change.words_removed)
    link = {"split off": "from", "merged": "into"}.get(change.kind, "was")
    other = f' ({link} "{change.other_heading}")' if change.other_heading else ""
    return change.heading + other + (f": {', '.join(counts)}" if counts else "")


def drift_text(drift: "Drift") -> Iterator[str]:
    yield f"{drift.prompts_as_logged} of {counted(drift.prompts, 'prompt')} went out word for word as logged."
    if drift.prompts_as_logged < drift.prompts:
        yield "The others were set anew from the logged templates, for a model with another window or without sight."
    if drift.evidence_shift is not None:
        yield (
            f"On average an agent's evidence score moved by {drift.evidence_shift:g} points and its significance by"
            f" {drift.significance_shift:g}; {counted(drift.recommendations_changed, 'recommendation')} changed."
        )


def match_text(match: "Match") -> str:
    by = " by the same authors" * match.same_authors
    return f'This may be a new version of "{match.title}"{by} (assessment {match.id}).'
