"""One call to a model. The request is logged before it is sent, and the raw reply before it is read."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from sqlalchemy.orm import Session

from core.calls import Provider, ProviderError, Request
from core.errors import UnavailableError
from core.schedule import Task, seat_of
from store import lanes, log, steps
from store.tables.reviews import AssessmentRow
from workers.pipeline.drafting import request_for
from workers.pipeline.history import pack_request
from workers.pipeline.panel_choice import not_set_up
from workers.pipeline.proceedings import Proceedings
from workers.pipeline.steps.budget import BudgetTiedUpError, PaperBudgetError, afford, most_dollars
from workers.pipeline.steps.call_endings import fail, save_replies, settle, wait_for_budget
from workers.pipeline.steps.job import Job

REFRESH_SECONDS = 60  # every read renews Claude's cache; noting each would cost a transaction


class AnsweredMeanwhileError(Exception):
    """A worker that had lost its lease has saved the reply since this step was claimed."""


def run(job: Job) -> None:
    work(job, _call)


def work(job: Job, ask: Callable[[Job, Proceedings], None]) -> None:
    task = job.lease.task
    if task.model not in (model.label for model in seat_of(job.history.plan, task.kind, task.role)):
        with job.fenced() as (session, _):  # a retry has given the role to another model
            steps.drop(session, job.lease)
        return
    if task.key in job.history.settled:
        settle(job, job.history)
        return
    try:
        ask(job, Proceedings(job.history))
    except ProviderError as error:
        fail(job, error.failure)
    except (PaperBudgetError, BudgetTiedUpError) as error:
        wait_for_budget(job, error)
    except AnsweredMeanwhileError:
        with job.fenced() as (session, _):
            steps.release(session, job.lease)  # its next claim finds the reply


def provider_for(job: Job, request: Request) -> Provider:
    model = request.model
    if model.outside and (job.services.settings.local_only or job.history.options.local_only):
        raise ProviderError("rejected", f"{model.label} is an outside service, and this paper is local-only.")
    if model.provider not in job.services.providers:
        raise ProviderError("credentials", f"{model.label} was planned, and {not_set_up(model.provider)}")
    return job.services.providers[model.provider]


def log_requests(session: Session, row: AssessmentRow, job: Job, requests: Mapping[Task, Request]) -> None:
    if job.catch_up(session, row).settled.keys() & {task.key for task in requests}:
        raise AnsweredMeanwhileError
    for task, request in requests.items():
        body, blobs = pack_request(request, job.history.manuscript)
        log.append(session, row, "request", {"task": task.key} | body, blobs)


def prefix_of(task: Task) -> str | None:
    """Calls with the same prefix share one entry in Claude's cache."""
    return f"{task.model}|{task.split}|{task.part}" if task.kind == "review" and task.provider == "claude" else None


def _call(job: Job, proceedings: Proceedings) -> None:
    task, settings = job.lease.task, job.services.settings
    request = request_for(proceedings, task)
    provider = provider_for(job, request)
    with job.services.database.reading() as session:
        lane = lanes.named(session, job.lease.lane)
    if lane.fault in ("outage", "credentials"):
        provider.models()  # a long outage should not fill one paper's log with tries
    with job.fenced() as (session, row):
        if settings.paper_budget is not None or settings.daily_budget is not None:
            steps.reserve(session, job.lease, afford(session, row, settings, [most_dollars(request)]))
        log_requests(session, row, job, {task: request})
    prefix = prefix_of(task)
    is_cold = prefix and lane.admitted.get(row.id, {}).get(prefix, 0) < time.time() - REFRESH_SECONDS

    def on_begin() -> None:
        if prefix and is_cold:
            _note_cached(job, prefix)

    reply = provider.send(request, on_begin, settings.call_seconds)
    history = save_replies(job, {task: (request.model, reply)})
    settle(job, history, reply if history.settled[task.key] is history.entries[-1] else None)


def _note_cached(job: Job, prefix: str) -> None:
    """The other agents can start now. If this fails they start when the reply has ended, so it must not end it."""
    with suppress(UnavailableError):
        with job.services.database.writing() as session:
            lane, paper = lanes.lock(session, job.lease.lane), job.lease.assessment_id
            lane.admitted = lane.admitted | {paper: lane.admitted.get(paper, {}) | {prefix: time.time()}}
        job.wake(job.lease.lane)
