"""Keeping an assessment's step rows equal to what the schedule asks for next."""

from collections.abc import Sequence
from typing import Literal

from sqlalchemy import delete
from sqlalchemy.orm import Session

from core.plan import UNFINISHED, Plan
from core.records import canonical
from core.schedule import DISPENSABLE, Outcome, Task, next_tasks
from prompts.library import Prompts
from store import log, steps
from store.database import adding
from store.steps import Lease
from store.tables.queue import StepRow
from store.tables.reviews import AssessmentRow
from workers.pipeline.shelf import Shelf

Lane = Literal["fetching", "reading", "planning", "grading", "claude", "batch", "ollama"]


def lane_of(task: Task, row: AssessmentRow) -> Lane:
    if task.provider == "claude":
        return "batch" if row.batch and task.kind not in DISPENSABLE else "claude"
    if task.provider:
        return "ollama"
    if task.kind in ("fetch", "read"):
        return "fetching" if task.kind == "fetch" else "reading"
    # Planning lists the providers' models, so it can be paused; grading never is.
    return "planning" if task.kind == "plan" and not row.checks_only else "grading"


def plan_of(row: AssessmentRow, shelf: Shelf) -> Plan | None:
    return shelf.record(row.plan, Plan) if row.plan else None


def store_plan(session: Session, row: AssessmentRow, plan: Plan, prompts: Prompts, figures: Sequence[bytes]) -> None:
    blobs = {"plan": canonical(plan), "prompts": canonical(prompts)}
    blobs |= {f"figure {number}": jpeg for number, jpeg in enumerate(figures)}
    entry = log.append(session, row, "plan", {"prompts": prompts.version}, blobs)
    row.plan, row.panel_key = entry.blobs["plan"], plan.panel.key if plan.panel.seats else None


def advance(session: Session, row: AssessmentRow, plan: Plan | None) -> set[str]:
    """The lanes that got new steps. It runs under the assessment's lock, so no fan-in is missed or doubled."""
    rows = steps.of_assessment(session, row.id)
    outcomes: dict[str, Outcome] = {step.task: step.outcome for step in rows if step.outcome}  # type: ignore[misc]
    wanted = {task.key: task for task in next_tasks(row.has_file, row.revision, plan, lambda t: outcomes.get(t.key))}
    idle = [step for step in rows if step.state in ("waiting", "ready") and step.batch_id is None]
    if stale := [step.id for step in idle if step.task not in wanted]:
        session.execute(delete(StepRow).where(StepRow.id.in_(stale), StepRow.state != "running"))
    present = {step.task for step in rows}
    new = [
        {"assessment_id": row.id, "task": key, "lane": lane_of(task, row), "rank": row.rank}
        for key, task in wanted.items()
        if key not in present
    ]
    if new:
        session.execute(adding(StepRow), new)
    if row.status in UNFINISHED:
        pauses = [step.cause for step in rows if step.paused and step.task in wanted]
        row.status, row.reason = ("paused", pauses[0]) if pauses else ("running" if outcomes else "queued", None)
    return {str(step["lane"]) for step in new}


def complete(
    session: Session, row: AssessmentRow, lease: Lease, outcome: Outcome, plan: Plan | None, cause: str | None = None
) -> set[str]:
    steps.finish(session, lease, outcome, cause)
    return advance(session, row, plan)


def hold(session: Session, row: AssessmentRow, lease: Lease, wait: float, reason: str) -> None:
    """The step waits without using up an attempt, and its assessment says why."""
    steps.release(session, lease, wait=wait, cause=reason, paused=True)
    if row.status in UNFINISHED:
        row.status, row.reason = "paused", reason
