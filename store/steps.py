"""Claiming a step, and committing its work only while the claim still holds."""

import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import bindparam, case, delete, select, update
from sqlalchemy.orm import Session

from core.errors import NotFoundError
from core.schedule import Outcome, Task
from store import assessments
from store.database import Database
from store.tables.queue import StepRow
from store.tables.reviews import AssessmentRow

OPEN = ("waiting", "ready", "running")
ACTIVE = ("ready", "running")
UNTIL_RESUMED = 1e10  # seconds

# What every step runs is built once: building a statement takes longer than running it.
_HOLDS = (StepRow.id == bindparam("step")) & (StepRow.attempt == bindparam("claim")) & (StepRow.state == "running")
_HELD = select(StepRow.id).where(_HOLDS).with_for_update(key_share=True)
_CHANGE = update(StepRow).where(_HOLDS).returning(StepRow.id).execution_options(dml_strategy="core_only")
_CLAIM = (
    update(StepRow)
    .where(StepRow.id == bindparam("step"), StepRow.state == "ready")
    .values(state="running", attempt=StepRow.attempt + 1, rings=0)
    .returning(*StepRow.__table__.columns)
    .execution_options(dml_strategy="core_only")
)
_OF_ASSESSMENT = (
    select(StepRow)
    .filter_by(assessment_id=bindparam("assessment"))
    .order_by(StepRow.id)
    .execution_options(populate_existing=True)
)


class LeaseLostError(Exception):
    """The step went to another worker, or its assessment was cancelled or deleted."""


@dataclass(frozen=True)
class Lease:
    step_id: int
    assessment_id: str
    task: Task
    lane: str
    attempt: int
    failures: int
    cause: str | None
    batch_id: str | None

    @property
    def fence(self) -> dict[str, object]:
        return {"step": self.step_id, "claim": self.attempt}


def claim(database: Database, step_id: int, seconds: float) -> Lease | None:
    """None when the message is stale or a twin."""
    now = time.time()
    with database.writing() as session:
        step = session.execute(_CLAIM, {"step": step_id, "expires_at": now + seconds, "started_at": now}).first()
    if step is None:
        return None
    task = Task.from_key(step.task)
    return Lease(step.id, step.assessment_id, task, step.lane, step.attempt, step.failures, step.cause, step.batch_id)


def renew(database: Database, lease: Lease, seconds: float) -> bool:
    with database.writing() as session:
        return _change(session, lease, expires_at=time.time() + seconds)


@contextmanager
def fenced(database: Database, lease: Lease) -> Iterator[tuple[Session, AssessmentRow]]:
    """A transaction with the assessment locked, which only the step's current holder can enter."""
    with database.writing() as session:
        try:
            assessment = assessments.lock(session, lease.assessment_id)
        except NotFoundError:
            raise LeaseLostError from None
        if session.scalar(_HELD, lease.fence) is None:
            raise LeaseLostError
        yield session, assessment


def finish(session: Session, lease: Lease, outcome: Outcome, cause: str | None = None) -> None:
    _change(
        session, lease, state="done", outcome=outcome, cause=cause, paused=False, reserved=0.0, finished_at=time.time()
    )


def release(
    session: Session,
    lease: Lease,
    *,
    wait: float = 0,
    cause: str | None = None,
    counts: bool = False,
    paused: bool = False,
) -> None:
    """Back to the queue. Only a release that `counts` brings the step nearer to giving up."""
    still_owed = case((StepRow.batch_id.is_(None), 0.0), else_=StepRow.reserved)
    waiting = {"state": "waiting", "not_before": time.time() + wait, "failures": lease.failures + counts}
    session.execute(_CHANGE.values(**waiting, cause=cause, paused=paused, reserved=still_owed), lease.fence)


def defer_siblings(session: Session, lease: Lease, wait: float) -> None:
    """The other steps of its assessment that wait in its lane."""
    until = time.time() + wait
    siblings = update(StepRow).filter_by(assessment_id=lease.assessment_id, lane=lease.lane, state="waiting")
    later = siblings.where(StepRow.not_before < until).values(not_before=until)
    session.execute(later.execution_options(synchronize_session=False))


def unring(session: Session, assessment_ids: Collection[str] | None) -> None:
    rung = update(StepRow).filter_by(state="ready").values(state="waiting")
    session.execute(rung if assessment_ids is None else rung.where(StepRow.assessment_id.in_(assessment_ids)))


def drop(session: Session, lease: Lease) -> None:
    session.execute(delete(StepRow).where(_HOLDS).execution_options(synchronize_session=False), lease.fence)


def drop_open(session: Session, assessment_id: str) -> None:
    session.execute(delete(StepRow).where(StepRow.assessment_id == assessment_id, StepRow.state.in_(OPEN)))


def reserve(session: Session, lease: Lease, dollars: float) -> None:
    _change(session, lease, reserved=dollars)


def of_assessment(session: Session, assessment_id: str) -> Sequence[StepRow]:
    return session.scalars(_OF_ASSESSMENT, {"assessment": assessment_id}).all()


def _change(session: Session, lease: Lease, **values: object) -> bool:
    return session.scalar(_CHANGE, lease.fence | values) is not None
