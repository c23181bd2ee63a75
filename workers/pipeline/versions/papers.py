"""Which paper an assessment belongs to, and which version of it."""

import re

from sqlalchemy import delete, false, or_, select
from sqlalchemy.orm import Session

from core.manuscript import Manuscript
from store import assessments, lanes
from store.storable import storable
from store.tables.reviews import AssessmentRow, PaperRow
from workers.pipeline.submission import latest_version

OSF_VERSION = re.compile(r"(?<=/osf\.io/\w{5})_v\d+$")  # OSF gives each version a DOI of its own


def known_paper(session: Session, row: AssessmentRow, manuscript: Manuscript) -> str | None:
    """Another stored paper with the manuscript's DOI or arXiv id."""
    doi, arxiv_id = _identifiers(manuscript)
    if row.previous_id or not (doi or arxiv_id):
        return None
    same = or_(PaperRow.doi == doi if doi else false(), PaperRow.arxiv_id == arxiv_id if arxiv_id else false())
    return session.scalar(select(PaperRow.id).where(same, PaperRow.id != row.paper_id).limit(1))


def place(session: Session, row: AssessmentRow, manuscript: Manuscript) -> None:
    doi, arxiv_id = _identifiers(manuscript)
    posted_as = manuscript.posting.version if manuscript.posting else None
    if doi or arxiv_id:
        lanes.lock(session, "papers")  # or two versions read at once would each miss the other
    alone = len(assessments.of_paper(session, row.paper_id)) == 1
    if alone and (paper_id := known_paper(session, row, manuscript)):
        _join(session, row, paper_id, posted_as)
    elif posted_as and (alone or row.version == latest_version(session, row.paper_id)):
        row.version = max(row.version, posted_as)
    describe_paper(session, row, manuscript)


def describe_paper(session: Session, row: AssessmentRow, manuscript: Manuscript) -> None:
    """It keeps its first identifiers, and takes its latest title."""
    doi, arxiv_id = _identifiers(manuscript)
    paper = session.get_one(PaperRow, row.paper_id, with_for_update={"key_share": True})
    paper.doi, paper.arxiv_id = paper.doi or doi, paper.arxiv_id or arxiv_id
    if manuscript.title and (paper.title is None or is_latest(session, row)):
        paper.title = storable(manuscript.title)


def earlier_version(session: Session, row: AssessmentRow) -> AssessmentRow | None:
    """Whose concerns it follows up: the one that it re-scores, else the latest before it that a panel answered."""
    rows = assessments.of_paper(session, row.paper_id)
    answered = [
        each for each in rows if each.version < row.version and each.summary and each.summary["panel"]["responded"]
    ]
    return max(answered, key=lambda each: (each.id == row.previous_id, each.version, each.number), default=None)


def is_latest(session: Session, row: AssessmentRow) -> bool:
    return row.version >= latest_version(session, row.paper_id)


def _identifiers(manuscript: Manuscript) -> tuple[str | None, str | None]:
    posting = manuscript.posting
    if posting is None:
        return None, None
    return OSF_VERSION.sub("", posting.doi.lower()) if posting.doi else None, posting.arxiv_id


def _join(session: Session, row: AssessmentRow, paper_id: str, posted_as: int | None) -> None:
    others, own_paper = assessments.of_paper(session, paper_id), row.paper_id
    same_bytes = next((other.version for other in others if other.source_key == row.source_key), None)
    version = same_bytes or posted_as or latest_version(session, paper_id) + 1
    before = max((o for o in others if o.version < version), key=lambda o: (o.version, o.number), default=None)
    row.paper_id, row.version, row.previous_id = paper_id, version, before.id if before else None
    session.flush()
    session.execute(delete(PaperRow).filter_by(id=own_paper))
