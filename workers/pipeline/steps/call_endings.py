"""How a call ends: with a reply, a retry, a missing vote, or a pause of its provider."""

import time
from collections.abc import Mapping

import structlog
from sqlalchemy.orm import Session

from core.calls import PROVIDER_FAULTS, Failure, Fault, Model, Reply
from core.errors import NotFoundError, UnavailableError
from core.log import Entry
from core.prices import cost
from core.records import canonical
from core.schedule import DISPENSABLE, Task
from store import assessments, lanes, log, spending, steps
from store.steps import LeaseLostError
from store.storable import storable
from store.tables.reviews import AssessmentRow
from workers.pipeline.advance import hold
from workers.pipeline.history import History
from workers.pipeline.steps.budget import PaperBudgetError
from workers.pipeline.steps.credentials import without_credentials
from workers.pipeline.steps.job import Job
from workers.pipeline.transcript import Transcript

ATTEMPTS: dict[Fault, int] = {"busy": 6, "broken": 3, "timeout": 2}
LONGEST_RETRY_AFTER = 120
SAVING_SECONDS = 600
TIED_UP_SECONDS = 0.5
logger = structlog.get_logger()


def save_replies(job: Job, replies: Mapping[Task, tuple[Model, Reply]]) -> History:
    """They are paid for, so they are saved even if the lease is lost, and the database is waited for."""
    give_up = time.monotonic() + SAVING_SECONDS
    while True:
        try:
            with job.services.database.writing() as session:
                row = assessments.lock(session, job.lease.assessment_id)
                for task, (model, reply) in replies.items():
                    _log_reply(session, row, task, model, reply)
                return job.catch_up(session, row)
        except NotFoundError:
            raise LeaseLostError from None
        except UnavailableError:
            if time.monotonic() > give_up:
                raise
            time.sleep(1)


def _log_reply(session: Session, row: AssessmentRow, task: Task, model: Model, reply: Reply) -> None:
    dollars = cost(model, reply.usage, reply.batched)
    body = reply.model_dump(mode="json", exclude={"text", "raw"}) | {"task": task.key, "dollars": dollars}
    log.append(session, row, "reply", body, {"reply": canonical(reply)})
    if dollars:
        row.dollars += dollars
        spending.spend(session, dollars)


def settle(job: Job, history: History, fresh: Reply | None = None) -> None:
    verdict = Transcript(history).verdict(job.lease.task, fresh)
    with job.fenced() as (session, row):
        if fresh:
            lanes.resume(session, job.lease.lane)
        job.complete(session, row, verdict.outcome, storable(verdict.problem) or None)


def fail(job: Job, failure: Failure) -> None:
    lease, first_wait = job.lease, job.services.settings.retry_seconds
    failure = loggable(failure)
    is_last = lease.failures + 1 >= ATTEMPTS.get(failure.fault, 1)
    with job.fenced() as (session, row):
        entries = log.entries(session, row, job.history.entries)
        was_sent = any(
            e.kind == "request" and e.body["task"] == lease.task.key for e in entries[len(job.history.entries) :]
        )
        pause = _pause(session, job, failure, is_last)
        final = pause is None and is_last
        if was_sent or final:
            entries.append(log_failure(session, row, lease.task, failure, final))
        if pause is not None:
            hold(session, row, lease, pause * lanes.TURN_ASIDE, failure.message)
            steps.defer_siblings(session, lease, pause * lanes.TURN_ASIDE)
        elif not final:
            wait = max(lanes.backoff(first_wait, lease.failures), min(failure.retry_after or 0, LONGEST_RETRY_AFTER))
            steps.release(session, lease, wait=wait, cause=failure.message, counts=True)
    what = "call failed" if pause is None else "provider paused"
    logger.warning(what, assessment=row.id, step=lease.task.key, fault=failure.fault, error=failure.message)
    if final:
        settle(job, History(row.id, entries, job.history.shelf))


def loggable(failure: Failure) -> Failure:
    return failure.but(message=without_credentials(storable(failure.message)))


def log_failure(session: Session, row: AssessmentRow, task: Task, failure: Failure, final: bool) -> Entry:
    return log.append(session, row, "failure", {"task": task.key, "final": final} | failure.model_dump(mode="json"), {})


def _pause(session: Session, job: Job, failure: Failure, is_last: bool) -> float | None:
    """The seconds for which the provider is paused, if the fault is the provider's and not the call's."""
    task = job.lease.task
    if task.kind in DISPENSABLE or failure.fault not in (*PROVIDER_FAULTS, *ATTEMPTS):
        return None
    lane = lanes.lock(session, job.lease.lane)
    is_storm = failure.fault in ATTEMPTS and lanes.note_failing(lane, f"{job.lease.assessment_id} {task.role}")
    # The brief runs alone, so nothing else can show that the overload is general; and the claims depend on it.
    brief_shut_out = task.kind == "brief" and failure.fault == "busy" and is_last
    if failure.fault in PROVIDER_FAULTS or is_storm or brief_shut_out:
        return lanes.pause(lane, failure, job.services.settings.retry_seconds)
    return None


def wait_for_budget(job: Job, error: Exception) -> None:
    if isinstance(error, PaperBudgetError) and job.lease.task.kind in DISPENSABLE:
        fail(job, Failure(fault="budget", message=str(error)))
        return
    with job.fenced() as (session, row):
        if isinstance(error, PaperBudgetError):
            hold(session, row, job.lease, steps.UNTIL_RESUMED, str(error))
        else:
            steps.release(session, job.lease, wait=TIED_UP_SECONDS)
