"""A worker that runs until it is told to stop. With a broker it takes its messages from Redis."""

import os
import signal
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

import structlog
from celery.worker import state

from core.errors import PreprintError, UnavailableError
from core.settings import Settings
from store import lanes
from store.database import Database, open_database
from workers.pipeline.services import Services
from workers.queue import roster
from workers.queue.allocator import return_freed_memory
from workers.queue.crew import Crew
from workers.queue.embedded import start_worker
from workers.queue.idleness import Idle, idleness
from workers.queue.names import lanes_of

LOOK_SECONDS = 0.2
PAUSED_STATUS = 3
logger = structlog.get_logger()


def work(settings: Settings, queues: Sequence[str], until_idle: bool, parent: int | None = None) -> int:
    """Gives the exit status. The child of a pool also stops when its `parent` is gone."""
    return_freed_memory()
    signals = stop_signals()

    def must_stop() -> bool:
        return bool(signals) or parent not in (None, os.getppid())

    if (database := _waited_for(settings, must_stop)) is None:
        return 0
    crew = Crew(Services(settings, database, unattended=True), queues=queues)
    with suppress(UnavailableError), database.writing() as session:
        for lane in lanes_of(queues):  # a restart is how a key or a budget gets mended
            lanes.resume(session, lane)
    consumer = start_worker(crew)
    threading.Thread(target=crew.sweep_until_stopped, daemon=True).start()
    reporter = threading.Thread(target=report_until_stopped, args=(crew,), daemon=True)
    reporter.start()
    logger.info("worker started", queues=list(queues))
    idle = None
    try:
        while not must_stop() and not (until_idle and (idle := _idleness(crew))):
            if not consumer.thread.is_alive():
                raise PreprintError("The worker stopped listening to its broker. The log above has the cause.")
            time.sleep(LOOK_SECONDS)
    finally:
        crew.stopping.set()
        if settings.broker_url:
            state.should_stop = True  # type: ignore[assignment]  # Celery's loop then closes its own connection
        else:
            consumer.stop()
        _drain(crew, lambda: signal.SIGINT in signals or len(signals) > 1)
        reporter.join(roster.REPORT_SECONDS)
    if idle and idle.paused:
        logger.warning("what is left is paused", reason=idle.paused)
        return PAUSED_STATUS
    return 0


def stop_signals() -> list[int]:
    """A list that grows with each SIGTERM and SIGINT. A handler must take no lock, so this is no Event."""
    signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda received, _: signals.append(received))
    return signals


def _waited_for(settings: Settings, must_stop: Callable[[], bool]) -> Database | None:
    """A deployed worker may start before its database does."""
    give_up = time.monotonic() + settings.lease_seconds
    while not must_stop():
        try:
            return open_database(settings)
        except UnavailableError as error:
            if settings.database_url is None or time.monotonic() > give_up:
                raise
            logger.warning("waiting for the database", error=str(error))
            time.sleep(1)
    return None


def _idleness(crew: Crew) -> Idle | None:
    with suppress(UnavailableError):
        return None if crew.steps_held else idleness(crew.services.database, crew.queues)
    return None


def report_until_stopped(crew: Crew) -> None:
    database = crew.services.database
    while not crew.stopping.is_set():
        with suppress(UnavailableError):
            roster.report(database, crew.queues, crew.steps_held, crew.broker_trouble())
        crew.stopping.wait(roster.REPORT_SECONDS)
    with suppress(UnavailableError):
        roster.leave(database)


def _drain(crew: Crew, is_hurried: Callable[[], bool]) -> None:
    """A call under way is being paid for, so it gets time to end."""
    seconds = crew.services.settings.shutdown_seconds
    logger.info("worker stopping", steps=crew.steps_held, seconds=seconds)
    give_up = time.monotonic() + seconds
    while crew.steps_held and time.monotonic() < give_up and not is_hurried():
        time.sleep(LOOK_SECONDS / 4)
    left = crew.steps_held
    crew.hand_back()
    crew.services.readers.close()
    logger.info("worker stopped", handed_back=left)
