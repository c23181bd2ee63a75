"""One assessment, with everything that a report on it shows."""

from dataclasses import dataclass
from functools import cached_property

from core.errors import NOT_FULLY_GRADED, InputError, PreprintError
from core.findings import Findings
from core.ledger.from_review import kept_out
from core.plan import UNFINISHED
from core.result import Inquiry, Result
from core.trust import Trust, derive_trust
from store.database import Database
from store.tables.reviews import AssessmentRow
from workers.pipeline.history import History, load_history
from workers.pipeline.inquiries import inquiry
from workers.pipeline.ledger.standing import Standing, standings_of
from workers.pipeline.shelf import Shelf
from workers.pipeline.transcript import Transcript


@dataclass(frozen=True)
class Assessment:
    row: AssessmentRow
    history: History
    standings: dict[int, Standing]  # in the ledger, by the number of the claim

    @property
    def result(self) -> Result | None:
        """The latest. While a retry is under way it is still the one before."""
        return self.history.latest_result

    @property
    def findings(self) -> Findings | None:
        """They are there as soon as the paper has been read, long before the result."""
        if self.result:
            return self.result.findings
        return self.history.findings if self.history.last("reading") else None

    @cached_property
    def trust(self) -> Trust | None:
        if self.result:
            return self.result.trust
        return derive_trust(self.findings) if self.findings else None

    @property
    def title(self) -> str | None:
        return self.history.manuscript.title if self.history.last("reading") else None

    @property
    def byline(self) -> str:
        return f"Assessment {self.row.id}, of version {self.row.version} ({self.row.name})"

    @property
    def ledger_note(self) -> str | None:
        """Why its claims are not in the ledger."""
        why = self.result and kept_out(self.history.manuscript, self.result, self.history.options.ledger)
        return f"These claims are not in the evidence ledger: {why}." if why else None

    @cached_property
    def inquiries(self) -> tuple[Inquiry, ...]:
        if self.history.last("plan") is None:
            return ()
        transcript = Transcript(self.history)
        return tuple(inquiry(transcript, number) for number in range(len(self.history.plan.questions)))

    @property
    def exit_status(self) -> int:
        if self.row.status == "failed":
            return (InputError if self.row.unreadable else PreprintError).exit_status
        return 0 if self.row.status in ("graded", "checked") else NOT_FULLY_GRADED

    @property
    def is_finished(self) -> bool:
        return self.row.status not in UNFINISHED


def load_assessment(database: Database, name: str, shelf: Shelf | None = None) -> Assessment:
    row, history = load_history(database, name, shelf)
    with database.reading() as session:
        return Assessment(row, history, standings_of(session, row.paper_id, row.id))
