"""Finding, locking and listing assessments."""

import re
from collections.abc import Collection, Iterator, Sequence

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from core.errors import InputError, NotFoundError
from store.database import Database
from store.tables.reviews import AssessmentRow

ID_PREFIX = re.compile(r"[0-9a-f]{4,32}")
FIRST_PAGE, PAGE = 60, 500  # most callers want one screenful
_BETWEEN = select(AssessmentRow).where(AssessmentRow.id.between(bindparam("low"), bindparam("high"))).limit(2)
_LOCKED = (
    select(AssessmentRow)
    .where(AssessmentRow.id == bindparam("id"))
    .with_for_update(key_share=True)
    .execution_options(populate_existing=True)
)


def find(session: Session, name: str) -> AssessmentRow:
    """By its id, or by the start of it."""
    prefix, found = name.strip().lower(), []
    if ID_PREFIX.fullmatch(prefix):
        found = list(session.scalars(_BETWEEN, {"low": prefix, "high": prefix.ljust(32, "f")}))
    if not found:
        too_short = "; give at least 4 characters of one" * (len(prefix) < 4)
        raise NotFoundError(f"There is no assessment {name!r}. `preprint list` shows their ids{too_short}.")
    if len(found) > 1:
        raise InputError(f"More than one assessment begins with {prefix}. Give more of the id.")
    return found[0]


def lock(session: Session, assessment_id: str) -> AssessmentRow:
    """Everything that changes an assessment, its steps or its log takes this lock first."""
    assessment = session.scalar(_LOCKED, {"id": assessment_id})
    if assessment is None:
        raise NotFoundError(f"There is no assessment {assessment_id!r}; it may have been deleted.")
    return assessment


def newest(
    session: Session, statuses: Collection[str] = (), limit: int = 50, before: int | None = None
) -> Sequence[AssessmentRow]:
    """A page of them; `before` is the number of the last one on the page before."""
    query = select(AssessmentRow).order_by(AssessmentRow.number.desc()).limit(limit)
    if statuses:
        query = query.where(AssessmentRow.status.in_(statuses))
    return session.scalars(query if before is None else query.where(AssessmentRow.number < before)).all()


def newest_first(database: Database, statuses: Collection[str] = ()) -> Iterator[AssessmentRow]:
    """All of them, a page at a time, so that no transaction waits for a slow reader."""
    before, size = None, FIRST_PAGE
    while True:
        with database.reading() as session:
            page = newest(session, statuses, size, before)
        yield from page
        if len(page) < size:
            return
        before, size = page[-1].number, PAGE


def of_paper(session: Session, paper_id: str) -> Sequence[AssessmentRow]:
    return session.scalars(select(AssessmentRow).filter_by(paper_id=paper_id).order_by(AssessmentRow.number)).all()


def count_by_status(session: Session) -> dict[str, int]:
    counts = session.execute(select(AssessmentRow.status, func.count()).group_by(AssessmentRow.status))
    return {status: count for status, count in counts}  # noqa: C416
