"""What all workers have spent today, and what their calls under way may still cost."""

from datetime import UTC, datetime

from sqlalchemy import bindparam, func, select, update
from sqlalchemy.orm import Session

from store.database import adding_missing
from store.steps import OPEN
from store.tables.queue import SpendingRow, StepRow

_SPEND = (
    update(SpendingRow)
    .where(SpendingRow.day == bindparam("today"))
    .values(dollars=SpendingRow.dollars + bindparam("more"))
    .returning(SpendingRow.day)
    .execution_options(dml_strategy="core_only")
)


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def spend(session: Session, dollars: float) -> None:
    change = {"today": today(), "more": dollars}
    if session.scalar(_SPEND, change) is None:
        session.execute(adding_missing(session, SpendingRow), {"day": change["today"], "dollars": 0.0})
        session.execute(_SPEND, change)


def spent_today(session: Session, *, locked: bool = False) -> float:
    if locked:
        spend(session, 0.0)
    return session.scalar(select(SpendingRow.dollars).where(SpendingRow.day == today())) or 0.0


def reserved(session: Session, assessment_id: str | None = None) -> float:
    query = select(func.sum(StepRow.reserved)).where(StepRow.state.in_(OPEN), StepRow.reserved > 0)
    return session.scalar(query.where(StepRow.assessment_id == assessment_id) if assessment_id else query) or 0.0
