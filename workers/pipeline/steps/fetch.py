"""From an identifier to the paper's files."""

from core.calls import Failure
from core.errors import InputError, UnavailableError
from ingest.identifiers import from_key
from ingest.resolve import fetch
from store import lanes, log
from store.storable import storable
from store.turns import SharedTurns
from workers.pipeline.advance import hold
from workers.pipeline.history import pack_sources
from workers.pipeline.steps.job import Job
from workers.pipeline.submission import source_key


def run(job: Job) -> None:
    settings, key = job.services.settings, job.history.needed("submission").body["identifier"]
    if settings.lookups == "off" or (identifier := from_key(key)) is None:
        raise InputError(f"{key} cannot be looked up while the worker has PREPRINT_LOOKUPS=off. Give the file instead.")
    try:
        sources = fetch(identifier, SharedTurns(job.services.database), settings.contact_email)
    except UnavailableError as error:
        if _pauses_fetching(job, error):
            return
        raise
    except InputError:
        with job.services.database.writing() as session:
            lanes.resume(session, job.lease.lane)  # a refusal is an answer too
        raise
    with job.fenced() as (session, row):
        lanes.resume(session, job.lease.lane)
        log.append(session, row, "source", *pack_sources(sources))
        row.source_key = source_key(sources)
        job.complete(session, row)


def _pauses_fetching(job: Job, error: UnavailableError) -> bool:
    """When a paper fails twice, or many once, with no answer between, the server is down and the backlog waits."""
    with job.fenced() as (session, row):
        lane, failure = lanes.lock(session, job.lease.lane), Failure(fault="outage", message=storable(str(error)))
        if is_outage := row.id in lane.failing or lanes.note_failing(lane, row.id):
            wait = lanes.pause(lane, failure, job.services.settings.retry_seconds)
            hold(session, row, job.lease, wait * lanes.TURN_ASIDE, failure.message)
    return is_outage
