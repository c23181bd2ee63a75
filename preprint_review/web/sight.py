"""Which assessments a visitor may see, and how much of each. Every route gets its assessment from here."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from fastapi import Depends, HTTPException, Path, Request
from sqlalchemy.orm import Session

from core.errors import NotFoundError
from core.findings import Findings
from core.result import Inquiry, Result
from preprint_review.assessment import Assessment, load_assessment
from preprint_review.web.site import Site, TheSite
from preprint_review.web.visitors import Anyone, Visitor, require, unauthorised
from store import assessments
from store.tables.access import PublicationRow, SubmitterRow
from store.tables.reviews import AssessmentRow

WHOLE_ID = re.compile(r"[0-9a-f]{12}")  # the start of one would let a stranger find the rest
WITHHELD = "The manuscript's licence does not let a published report show its text."
SHARED_TEXT = "shared_template"  # it points to another stored manuscript, which may be confidential
EDITORIAL = ("flags", "flag_weight")  # of a summary: they count shared text too
Id = Annotated[str, Path(description="An assessment's id.")]


@dataclass(frozen=True)
class Sight:
    row: AssessmentRow  # as this visitor may see it, so never to be written back
    visitor: Visitor
    publication: PublicationRow | None
    is_insider: bool  # a reader, an editor, or whoever submitted it

    @property
    def has_text(self) -> bool:
        """The manuscript: its file, its pages, and the prompts that hold it."""
        return self.is_insider or bool(self.publication and self.publication.with_manuscript)

    @property
    def may_resubmit(self) -> bool:
        return self.is_insider and self.visitor.may("submit")

    def require_text(self) -> None:
        if not self.has_text:
            raise HTTPException(403, WITHHELD)


@dataclass(frozen=True)
class Seen(Assessment):
    """An assessment without what it says of others that the visitor may not see."""

    sight: Sight
    reads_ledger: bool

    @cached_property
    def result(self) -> Result | None:
        result = self.history.latest_result
        if result is None or self.sight.visitor.may("read"):
            return result
        shown = tuple(each for each in result.corrections if not each.key.startswith(f"{SHARED_TEXT} "))
        result = result.but(findings=_without_shared_text(result.findings), corrections=shown)
        if self.row.previous_id:
            return result
        return result.but(follow_ups=(), concerns=tuple(concern.but(new=None) for concern in result.concerns))

    @cached_property
    def findings(self) -> Findings | None:
        findings = super().findings
        return findings if findings is None or self.sight.visitor.may("read") else _without_shared_text(findings)

    @cached_property
    def inquiries(self) -> tuple[Inquiry, ...]:
        """An editor's questions are the editor's own."""
        return super().inquiries if self.sight.visitor.may("read") else ()


def _without_shared_text(findings: Findings) -> Findings:
    kept = tuple(signal for signal in findings.signals if signal.kind != SHARED_TEXT)
    return findings.but(signals=kept, templates_compared=False)


def sight_of(session: Session, visitor: Visitor, row: AssessmentRow) -> Sight | None:
    """None when it is private and not the visitor's."""
    own, publication = _submission(session, visitor, row.id), session.get(PublicationRow, row.id)
    if visitor.may("read"):
        return Sight(row, visitor, publication, is_insider=True)
    if own is None and publication is None:
        return None
    session.expunge(row)
    row.reference = own.reference if own else None
    row.summary = row.summary and {name: value for name, value in row.summary.items() if name not in EDITORIAL}
    row.name = (own and own.file_name) or "manuscript"  # someone else's name for the file can say anything
    earlier = row.previous_id
    if earlier and not (_submission(session, visitor, earlier) or session.get(PublicationRow, earlier)):
        row.previous_id = None
    return Sight(row, visitor, publication, is_insider=own is not None)


def _submission(session: Session, visitor: Visitor, assessment_id: str) -> SubmitterRow | None:
    return session.get(SubmitterRow, (visitor.token, assessment_id)) if visitor.token else None


def look_up(request: Request, site: TheSite, visitor: Anyone, id: Id) -> Sight:
    """What is private and what is not there get the same answer."""
    sight = None
    if WHOLE_ID.fullmatch(id):
        with site.database.reading() as session, suppress(NotFoundError):
            sight = sight_of(session, visitor, assessments.find(session, id))
    if sight is None:
        raise NotFoundError("There is no such assessment.") if visitor.role else unauthorised(request)
    return sight


InSight = Annotated[Sight, Depends(look_up)]


def open_seen(site: Site, sight: Sight) -> Seen:
    whole = load_assessment(site.database, sight.row.id, site.shelf)
    reads_ledger = site.settings.public_ledger or sight.visitor.may("read")
    return Seen(sight.row, whole.history, whole.standings if reads_ledger else {}, sight, reads_ledger)


def _opened(site: TheSite, sight: InSight) -> Seen:
    return open_seen(site, sight)


def _own(request: Request, sight: InSight) -> Sight:
    require(request, "submit")
    if not sight.may_resubmit:
        raise HTTPException(403, "Only an editor, or whoever submitted this paper, may do this.")
    return sight


Opened = Annotated[Seen, Depends(_opened)]
Own = Annotated[Sight, Depends(_own)]
