"""Finding work that nobody is doing: new submissions, lost messages, and the steps of workers that died."""

import time
from collections.abc import Collection
from functools import cache
from typing import Any

import structlog
from sqlalchemy import Select, bindparam, select, update

from store.database import Database
from store.steps import ACTIVE
from store.tables.queue import StepRow

LOST_WORKER = "Its worker stopped or froze."
logger = structlog.get_logger()

_STALLED = select(StepRow.id).where(StepRow.state.in_(ACTIVE), StepRow.expires_at < bindparam("now"))
_FIRST_STALLED = _STALLED.limit(1)


def put_back_stalled(database: Database) -> None:
    now = {"now": time.time()}
    with database.reading() as session:
        if session.scalar(_FIRST_STALLED, now) is None:
            return
    with database.writing() as session:
        # A frozen worker may hold a row's lock, and must not freeze the sweep too.
        back = update(StepRow).where(StepRow.id.in_(_STALLED.with_for_update(skip_locked=True)))
        back = back.values(state="waiting").execution_options(synchronize_session=False)
        lost = back.where(StepRow.state == "running").values(failures=StepRow.failures + 1, cause=LOST_WORKER)
        taken = session.execute(lost.values(reserved=0.0).returning(StepRow.assessment_id, StepRow.task), now).all()
        session.execute(back.where(StepRow.state == "ready"), now)
    for assessment, task in taken:
        logger.warning("lease ran out", assessment=assessment, step=task)


def lanes_with_work(database: Database, lanes: Collection[str]) -> list[str]:
    """Those that have a step waiting for its turn."""
    if not lanes:
        return []
    with database.reading() as session:
        found = session.execute(_any_due(tuple(lanes)), {"now": time.time()}).one()
    return [lane for lane, has_step in zip(lanes, found, strict=True) if has_step]


@cache
def _any_due(lanes: tuple[str, ...]) -> Select[*tuple[Any, ...]]:
    due = select(StepRow.id).where(StepRow.state == "waiting", StepRow.not_before <= bindparam("now"))
    return select(*(due.where(StepRow.lane == lane).exists() for lane in lanes))
