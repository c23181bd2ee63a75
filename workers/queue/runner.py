"""Running one step under its lease, whatever happens to it."""

import importlib
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import structlog

from core.calls import Failure
from core.errors import InputError, NotFoundError, PreprintError, UnavailableError
from core.log import DamagedLogError
from core.schedule import QUESTION_KINDS
from ingest import limits
from store import lanes, log, steps
from store.steps import Lease, LeaseLostError
from store.storable import storable
from workers.pipeline.control import stop
from workers.pipeline.history import load_history
from workers.pipeline.services import Services
from workers.pipeline.steps.call_endings import fail
from workers.pipeline.steps.job import Job

MOST_FAILURES = 4
MOST_CALL_FAILURES = 8  # its provider's faults count too
SLACK_SECONDS = 660  # beyond a step's own deadline, for saving its work
logger = structlog.get_logger()


def run_step(services: Services, lease: Lease, wake: Callable[[str], None]) -> set[str]:
    """The lanes that have new steps."""
    note = logger.bind(assessment=lease.assessment_id, step=lease.task.key, attempt=lease.attempt)
    started = time.monotonic()
    try:
        with _heartbeat(services, lease):
            job = Job(services, lease, *load_history(services.database, lease.assessment_id, services.shelf), wake)
            _work(job)
        note.info("step ended", seconds=round(time.monotonic() - started, 3))
        return job.woken
    except (LeaseLostError, NotFoundError):
        note.info("lease lost")
    except Exception as error:
        note.warning("step failed", error=str(error), exc_info=not isinstance(error, PreprintError))
        with suppress(LeaseLostError, UnavailableError):  # the lease then runs out, and the step is tried again
            _after_error(services, lease, error)
    return set()


def _work(job: Job) -> None:
    lease = job.lease
    if lease.task.model and lease.failures >= MOST_CALL_FAILURES:
        fail(job, Failure(fault="rejected", message=_gave_up(lease)))
    elif not lease.task.model and lease.failures >= MOST_FAILURES:
        _park(job.services, lease, _gave_up(lease), unreadable=False)
    else:
        # Imported when needed: a worker for model calls never loads the checks.
        module = "batch" if lease.lane == "batch" else "call" if lease.task.model else lease.task.kind
        importlib.import_module(f"workers.pipeline.steps.{module}").run(job)


def _gave_up(lease: Lease) -> str:
    return f"The {lease.task.kind} step failed {lease.failures} times. The last cause: {lease.cause}"


def _after_error(services: Services, lease: Lease, error: Exception) -> None:
    if isinstance(error, InputError | DamagedLogError):
        _park(services, lease, str(error), unreadable=isinstance(error, InputError))
        return
    cause = storable(str(error) if isinstance(error, PreprintError) else f"{error!r}, which is a bug.")
    with steps.fenced(services.database, lease) as (session, _):
        wait = lanes.backoff(services.settings.retry_seconds, lease.failures)
        steps.release(session, lease, wait=wait, cause=cause, counts=True)


def _park(services: Services, lease: Lease, reason: str, unreadable: bool) -> None:
    with steps.fenced(services.database, lease) as (session, row):
        log.append(session, row, "failure", {"task": lease.task.key, "message": reason}, {})
        if lease.task.kind in QUESTION_KINDS:  # the grade stands
            steps.drop_open(session, row.id)
            return
        stop(session, row, "failed", storable(reason))
        row.unreadable = unreadable
    logger.warning("assessment parked", assessment=lease.assessment_id, reason=reason)


@contextmanager
def _heartbeat(services: Services, lease: Lease) -> Iterator[None]:
    """It stops at a deadline, so a step that hangs is lost like one whose worker died."""
    seconds, done = services.settings.lease_seconds, threading.Event()
    longest = services.settings.call_seconds if lease.task.model else limits.OCR_SECONDS
    deadline = time.monotonic() + longest + SLACK_SECONDS

    def beat() -> None:
        while not done.wait(seconds / 4) and time.monotonic() < deadline:
            with suppress(UnavailableError):
                if not steps.renew(services.database, lease, seconds):
                    return

    threading.Thread(target=beat, daemon=True, name="heartbeat").start()
    try:
        yield
    finally:
        done.set()
