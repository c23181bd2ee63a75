"""Calls sent as a Message Batch, at half the price. The batch's id is in the steps, so a restart only looks again."""

from sqlalchemy import update

from core.calls import BatchProvider, Failure, ProviderError, Reply
from core.schedule import Task
from store import lanes, steps
from store.tables.queue import StepRow
from workers.pipeline.drafting import request_for
from workers.pipeline.proceedings import Proceedings
from workers.pipeline.steps.budget import afford, most_dollars
from workers.pipeline.steps.call import log_requests, provider_for, work
from workers.pipeline.steps.call_endings import ATTEMPTS, log_failure, loggable, save_replies
from workers.pipeline.steps.job import Job

LOST = Failure(fault="broken", message="The batch came back without this request.")


def run(job: Job) -> None:
    work(job, _look if job.lease.batch_id else _send)


def _companions(job: Job) -> dict[int, StepRow]:
    """This step and those that travel with it. The queue runs one step of a paper's batch at a time."""
    with job.services.database.reading() as session:
        rows = steps.of_assessment(session, job.lease.assessment_id)
    mates = [s for s in rows if (s.lane, s.batch_id) == (job.lease.lane, job.lease.batch_id) and s.state != "done"]
    return {step.id: step for step in mates if step.task not in job.history.settled}


def _provider(job: Job, proceedings: Proceedings) -> BatchProvider:
    provider = provider_for(job, request_for(proceedings, job.lease.task))
    if not isinstance(provider, BatchProvider):
        raise ProviderError("rejected", f"{job.lease.task.model} takes no batches.")
    return provider


def _send(job: Job, proceedings: Proceedings) -> None:
    provider, tasks = _provider(job, proceedings), {n: Task.from_key(s.task) for n, s in _companions(job).items()}
    requests = {number: request_for(proceedings, task) for number, task in tasks.items()}
    with job.fenced() as (session, row):
        owed = afford(session, row, job.services.settings, [most_dollars(r, batched=True) for r in requests.values()])
        steps.reserve(session, job.lease, owed)
        log_requests(session, row, job, {tasks[number]: request for number, request in requests.items()})
    batch_id = provider.submit_batch({f"step-{number}": request for number, request in requests.items()})
    with job.services.database.writing() as session:  # not fenced: the batch is out, whoever holds the step
        sent = update(StepRow).where(StepRow.id.in_(requests))
        session.execute(sent.values(batch_id=batch_id, reserved=owed / len(requests)))
    _wait(job)


def _look(job: Job, proceedings: Proceedings) -> None:
    companions = _companions(job)
    try:
        results = _provider(job, proceedings).batch_results(str(job.lease.batch_id))
    except ProviderError as error:
        if error.failure.fault in ATTEMPTS:  # the batch is still there
            _wait(job)
            return
        raise
    if results is None:
        _wait(job)
        return
    ends = {Task.from_key(step.task): results.get(f"step-{number}", LOST) for number, step in companions.items()}
    model = proceedings.transcript.model
    save_replies(job, {task: (model(task), end) for task, end in ends.items() if isinstance(end, Reply)})
    with job.fenced() as (session, row):
        lanes.resume(session, job.lease.lane)
        for number, step in companions.items():
            task, change = Task.from_key(step.task), {"batch_id": None, "reserved": 0.0, "not_before": 0.0}
            if isinstance(end := ends[task], Failure):
                log_failure(session, row, task, loggable(end), final=step.failures + 1 >= ATTEMPTS.get(end.fault, 1))
                change["failures"] = step.failures + 1
            session.execute(update(StepRow).filter_by(id=number).values(change))
        # Each step now finds its reply in the log, or goes into the next batch.
        steps.release(session, job.lease, counts=isinstance(ends[job.lease.task], Failure))


def _wait(job: Job) -> None:
    with job.fenced() as (session, _):
        steps.release(session, job.lease, wait=job.services.settings.batch_seconds, cause="Waiting for the batch.")
        steps.defer_siblings(session, job.lease, job.services.settings.batch_seconds)
