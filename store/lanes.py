"""The state that all workers share about each lane: its lock and its pause."""

import time

from sqlalchemy import bindparam, func, select, update
from sqlalchemy.orm import Session

from core.calls import Failure
from store.database import adding_missing
from store.tables.queue import LaneRow

LONGEST_WAIT = 30.0
# One role's calls can fail for reasons of their own. When this many fail with no reply between, the provider is down.
FAILING_FOR_OUTAGE = 8
TURN_ASIDE = 1.3  # times the pause: another paper tries next, in case this one is the cause

_NAMED = select(LaneRow).where(LaneRow.name == bindparam("lane"))
_LOCKED = _NAMED.with_for_update()
_RESUME_ALL = (
    update(LaneRow)
    .where(LaneRow.fault.is_not(None) | (func.json_array_length(LaneRow.failing) > 0))
    .values(paused_until=0.0, pauses=0, fault=None, reason=None, failing=[])
    .execution_options(dml_strategy="core_only")
)
_RESUME_ONE = _RESUME_ALL.where(LaneRow.name == bindparam("lane"))


def named(session: Session, name: str) -> LaneRow:
    """One that has admitted a step."""
    return session.scalars(_NAMED, {"lane": name}).one()


def lock(session: Session, name: str) -> LaneRow:
    """Taken after an assessment's lock, never before it."""
    lane = session.scalar(_LOCKED, {"lane": name})
    if lane is None:
        session.execute(adding_missing(session, LaneRow), {"name": name})
        lane = session.scalars(_LOCKED, {"lane": name}).one()
    return lane


def pause(lane: LaneRow, failure: Failure, first_wait: float) -> float:
    """For how many seconds. After them one call at a time tries, until one gets a reply."""
    now = time.time()
    if lane.paused_until <= now or lane.fault is None:  # calls that fail together are one pause
        lane.pauses += 1
    wait = max(backoff(first_wait, lane.pauses - 1), min(failure.retry_after or 0, LONGEST_WAIT))
    lane.paused_until, lane.fault, lane.reason = now + wait, failure.fault, failure.message
    return wait


def backoff(first_wait: float, failures: int) -> float:
    return float(min(first_wait * 2 ** min(failures, 20), LONGEST_WAIT))


def note_failing(lane: LaneRow, role: str) -> bool:
    """Whether so many are failing that it is an outage."""
    lane.failing = sorted({role, *lane.failing[: FAILING_FOR_OUTAGE - 1]})
    return len(lane.failing) >= FAILING_FOR_OUTAGE


def resume(session: Session, name: str | None = None) -> None:
    if name:
        session.execute(_RESUME_ONE, {"lane": name})
    else:
        session.execute(_RESUME_ALL)


def paused(session: Session) -> list[LaneRow]:
    return list(session.scalars(select(LaneRow).where(LaneRow.fault.is_not(None)).order_by(LaneRow.name)))
