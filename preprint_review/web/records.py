"""An assessment's calls, replay and differences, as far as a visitor may see them."""

from typing import NamedTuple

from core.calls import Reply, Request
from core.errors import NotFoundError
from preprint_review.web.sight import SHARED_TEXT, Seen
from workers.pipeline.audit import calls, replay
from workers.pipeline.audit.calls import Call
from workers.pipeline.versions import diffs

OF_THIS_PAPER_ALONE = ("brief", "review", "agreement", "arbiter")


class SeenCall(NamedTuple):
    call: Call
    request: Request | None  # None: it holds the manuscript, which the visitor may not see
    reply: Reply | None


def calls_of(seen: Seen) -> list[Call]:
    """The follow-up reads the earlier version's concerns and the authors' letter; a question is the editor's own."""
    everything, sight = calls.list_calls(seen.history), seen.sight
    if sight.visitor.may("read"):
        return list(everything)
    kinds = (*OF_THIS_PAPER_ALONE, *["follow_up"] * bool(sight.is_insider and seen.row.previous_id))
    return [call for call in everything if call.kind in kinds]


def call_of(seen: Seen, number: int) -> SeenCall:
    if number not in (call.number for call in calls_of(seen)):
        raise NotFoundError(f"This assessment has no call {number} to show.")
    call, request, reply = calls.open_call(seen.history, number)
    return SeenCall(call, request if seen.sight.has_text else None, reply)


def replay_of(seen: Seen) -> replay.Replay:
    outcome = replay.replay(seen.history)
    return outcome if seen.sight.visitor.may("read") else outcome.but(differences=())


def diff_of(before: Seen, after: Seen) -> diffs.Diff:
    moved = diffs.diff((before.row, before.history), (after.row, after.history))
    if not (before.sight.has_text and after.sight.has_text):
        sections = tuple(section.but(before=None, after=None) for section in moved.text.sections)
        moved = moved.but(text=moved.text.but(sections=sections))
    if after.sight.visitor.may("read"):
        return moved
    return moved.but(findings=tuple(change for change in moved.findings if change.subject != SHARED_TEXT))
