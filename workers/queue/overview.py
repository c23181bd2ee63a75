"""How the whole queue stands. No query here reads a finished step or a log."""

import time
from typing import get_args

from sqlalchemy import case, func, select
from sqlalchemy.orm import Session

from core.plan import UNFINISHED, Status
from core.records import Record
from core.settings import Settings
from store import assessments, lanes, spending
from store.database import Database
from store.steps import OPEN
from store.tables.queue import SpendingRow, StepRow
from store.tables.reviews import AssessmentRow
from workers.queue import roster
from workers.queue.names import QUEUE_OF, QUEUES

PACE_SECONDS = 600
LATEST_FAILURES = 5


class Pause(Record):
    fault: str
    reason: str
    next_try_at: float


class Queue(Record):
    name: str
    waiting: int  # steps, here and in the next two
    ready: int  # rung for, and not yet taken
    running: int
    workers: int
    pause: Pause | None


class Worker(Record):
    host: str
    pid: int
    queues: tuple[str, ...]
    steps: int
    memory_bytes: int
    trouble: str | None
    started_at: float
    seen_at: float


class Throughput(Record):
    """Assessments that ended, leaving out those that were cancelled."""

    last_ten_minutes: int
    last_hour: int
    last_day: int
    per_hour: float | None  # at the pace of the last ten minutes
    seconds_left: float | None  # for the backlog, at that pace


class Spending(Record):
    """In dollars."""

    today: float  # since midnight UTC
    total: float
    reserved: float  # the most that the calls under way can cost
    daily_budget: float | None  # as set where this was asked


class Parked(Record):
    id: str
    name: str
    reason: str | None


class Overview(Record):
    assessments: dict[str, int]  # by status; every status is there
    queues: tuple[Queue, ...]
    workers: tuple[Worker, ...]
    throughput: Throughput
    spend: Spending
    failures: tuple[Parked, ...]  # the newest; `assessments["failed"]` counts them all
    warnings: tuple[str, ...]  # what needs a person


def overview(database: Database, settings: Settings) -> Overview:
    with database.reading() as session:
        counts = dict.fromkeys(get_args(Status), 0) | assessments.count_by_status(session)
        workers = tuple(Worker.model_validate(row, from_attributes=True) for row in roster.alive(session))
        queues = _queues(session, workers)
        failed = assessments.newest(session, ["failed"], LATEST_FAILURES)
        return Overview(
            assessments=counts,
            queues=queues,
            workers=workers,
            throughput=_throughput(session, sum(counts[status] for status in UNFINISHED)),
            spend=Spending(
                today=spending.spent_today(session),
                total=session.scalar(select(func.sum(SpendingRow.dollars))) or 0.0,
                reserved=spending.reserved(session),
                daily_budget=settings.daily_budget,
            ),
            failures=tuple(Parked(id=row.id, name=row.name, reason=row.reason) for row in failed),
            warnings=_warnings(queues, workers),
        )


def _queues(session: Session, workers: tuple[Worker, ...]) -> tuple[Queue, ...]:
    counts = {queue: dict.fromkeys(OPEN, 0) for queue in QUEUES}
    by_lane = select(StepRow.state, StepRow.lane, func.count()).group_by(StepRow.state, StepRow.lane)
    for state, lane, count in session.execute(by_lane.where(StepRow.state.in_(OPEN))):
        counts[QUEUE_OF[lane]][state] += count
    pauses = {
        QUEUE_OF[lane.name]: Pause(fault=str(lane.fault), reason=lane.reason or "", next_try_at=lane.paused_until)
        for lane in lanes.paused(session)
    }
    return tuple(
        Queue(name=name, **steps, workers=sum(name in worker.queues for worker in workers), pause=pauses.get(name))
        for name, steps in counts.items()
    )


def _throughput(session: Session, backlog: int) -> Throughput:
    now, at = time.time(), AssessmentRow.finished_at
    lately, is_cancelled = case((at > now - PACE_SECONDS, at)), AssessmentRow.status == "cancelled"
    in_hour = select(func.count(lately), func.min(lately), func.count()).where(at > now - 3600, ~is_cancelled)
    recent, first, hour = session.execute(in_hour).one()
    # As a difference, so that an index alone gives the larger count.
    in_day = select(func.count()).where(at > now - 86400)
    day = session.scalars(select(in_day.scalar_subquery() - in_day.where(is_cancelled).scalar_subquery())).one()
    # From the first ending, so that a run that has just begun is not taken for a slow one.
    pace = (recent - 1) / (now - first) if recent > 1 and now > first else None
    return Throughput(
        last_ten_minutes=recent,
        last_hour=hour,
        last_day=day,
        per_hour=round(pace * 3600, 1) if pace else None,
        seconds_left=round(backlog / pace) if pace and backlog else None,
    )


def _warnings(queues: tuple[Queue, ...], workers: tuple[Worker, ...]) -> tuple[str, ...]:
    found = [f"Worker {worker.pid} on {worker.host}: {worker.trouble}" for worker in workers if worker.trouble]
    for queue in queues:
        if queue.pause and queue.waiting + queue.ready + queue.running:
            found.append(f"The {queue.name} queue is paused: {queue.pause.reason}")
        if queue.waiting + queue.ready and not queue.running and not queue.workers:
            found.append(f"The {queue.name} queue has work and no worker. Start `preprint worker`.")
    return tuple(found)
