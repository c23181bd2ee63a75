"""A step in the hands of a worker."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from sqlalchemy.orm import Session

from core.schedule import Outcome
from store import log, steps
from store.steps import Lease
from store.tables.reviews import AssessmentRow
from workers.pipeline.advance import complete, plan_of
from workers.pipeline.history import History
from workers.pipeline.services import Services


@dataclass
class Job:
    services: Services
    lease: Lease
    row: AssessmentRow  # as it stood at the claim
    history: History
    wake: Callable[[str], None]  # tells the queue, in mid-step, that a lane can move
    woken: set[str] = field(default_factory=set)  # the lanes that have new steps once this one ends

    def fenced(self) -> AbstractContextManager[tuple[Session, AssessmentRow]]:
        return steps.fenced(self.services.database, self.lease)

    def catch_up(self, session: Session, row: AssessmentRow) -> History:
        """The history, with what has been logged since the claim."""
        return History(row.id, log.entries(session, row, self.history.entries), self.history.shelf)

    def complete(
        self, session: Session, row: AssessmentRow, outcome: Outcome = "done", cause: str | None = None
    ) -> None:
        self.woken |= complete(session, row, self.lease, outcome, plan_of(row, self.services.shelf), cause)
