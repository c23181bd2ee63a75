"""What every worker process does: run the steps that it is rung for, and ring for those that come next."""

import secrets
import threading
import time
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

import structlog
from kombu.exceptions import KombuError
from redis import RedisError

from core.errors import UnavailableError
from store import steps
from store.steps import Lease
from workers.pipeline.services import Services
from workers.queue.admission import admit
from workers.queue.app import TASK, celery_app
from workers.queue.names import LANES, QUEUE_OF, QUEUES, lanes_of
from workers.queue.runner import run_step
from workers.queue.sweeper import lanes_with_work, put_back_stalled

BROKER_ERRORS = (KombuError, RedisError, OSError)
SWEEP_SECONDS = 0.5
logger = structlog.get_logger()


class Crew:
    def __init__(
        self,
        services: Services,
        *,
        only: Collection[str] | None = None,
        lanes: Collection[str] = LANES,
        queues: Sequence[str] = QUEUES,
    ) -> None:
        """It listens to `queues`, and rings for steps in `lanes`; with `only`, for those assessments alone."""
        self.services = services
        self.only = only
        self.lanes = lanes
        self.queues = queues
        # Of its queues' names: the memory transport is one for the whole process.
        self.prefix = "preprint." if services.settings.broker_url else f"{secrets.token_hex(4)}."
        self.app = celery_app(services.settings, self.run)
        self.stopping = threading.Event()
        self._held: set[Lease] = set()
        self._patient_until = 0.0
        self._admitting = {lane: threading.Lock() for lane in LANES}
        self._to_admit: set[str] = set()

    @property
    def steps_held(self) -> int:
        return len(self._held)

    def broker_trouble(self) -> str | None:
        try:
            with self.app.connection_for_write() as connection:
                connection.ensure_connection(max_retries=0)
        except BROKER_ERRORS as error:
            return f"Redis cannot be reached: {error}"
        return None

    def run(self, step_id: int) -> None:
        if self.stopping.is_set():
            return
        with suppress(UnavailableError):  # the sweep rings again
            if (lease := steps.claim(self.services.database, step_id, self.services.settings.lease_seconds)) is None:
                return
            self._held.add(lease)
            try:
                woken = run_step(self.services, lease, lambda lane: self.dispatch([lane]))
            finally:
                self._held.discard(lease)
            self.dispatch(woken | {lease.lane})

    def dispatch(self, names: Iterable[str]) -> None:
        wanted = set(names)
        for lane in self.lanes:
            if lane in wanted and not self.stopping.is_set():
                self._ring(lane, self._admit(lane))

    def sweep(self) -> None:
        """Its own queues only, so that messages do not pile up in a queue that has no worker."""
        if time.monotonic() >= self._patient_until:
            put_back_stalled(self.services.database)
        own = [lane for lane in lanes_of(self.queues) if lane in self.lanes]
        self.dispatch(lanes_with_work(self.services.database, own))

    def sweep_until_stopped(self) -> None:
        while not self.stopping.is_set():
            try:
                self.sweep()
            except Exception as error:  # the loop is what mends every other fault
                if time.monotonic() >= self._patient_until:
                    logger.warning("sweep failed", error=str(error), exc_info=not isinstance(error, UnavailableError))
                # No lease could be renewed meanwhile. Taking the steps at once would pay for their calls twice.
                self._patient_until = time.monotonic() + self.services.settings.lease_seconds
            self.stopping.wait(min(SWEEP_SECONDS, max(self.services.settings.retry_seconds, 0.05)))

    def hand_back(self) -> None:
        """On leaving, so that the next worker need not wait for the leases to run out."""
        self.stopping.set()
        with suppress(UnavailableError), self.services.database.writing() as session:
            for lease in list(self._held):
                steps.release(session, lease)
            if self.services.settings.broker_url is None:  # its messages die with it
                steps.unring(session, self.only)

    def _admit(self, lane: str) -> list[int]:
        """Steps that end together share one look at their lane."""
        self._to_admit.add(lane)
        with self._admitting[lane]:
            if lane not in self._to_admit:
                return []
            self._to_admit.discard(lane)
            return admit(self.services.database, self.services.settings, lane, self.only)

    def _ring(self, lane: str, step_ids: list[int]) -> None:
        try:
            for step_id in step_ids:
                self.app.send_task(TASK, (step_id,), queue=self.prefix + QUEUE_OF[lane], ignore_result=True)
        except BROKER_ERRORS as error:
            logger.warning("the broker cannot be reached; the steps will be rung again", error=type(error).__name__)
