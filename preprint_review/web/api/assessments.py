"""Submitting papers and fetching their assessments."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Query, Request, Response
from pydantic import Field

from core.author_note import author_note
from core.errors import InputError
from preprint_review.exports.assessment_json import Json, assessment_json, listed_json
from preprint_review.web.api.forms import MULTIPART, read_whole_as
from preprint_review.web.api.shapes import Accepted, Listed, Listing, Whole
from preprint_review.web.badge import badge_svg
from preprint_review.web.fields import After
from preprint_review.web.listing import Filters, seen_rows
from preprint_review.web.paging import paged
from preprint_review.web.sight import InSight, Opened, Own, look_up
from preprint_review.web.site import Site, TheSite
from preprint_review.web.submitting import RescoreForm, SubmissionForm, rescore_form, submit_form
from preprint_review.web.visitors import Anyone, Submitter, Visitor
from workers.pipeline import control
from workers.pipeline.progress import Progress, progress_of
from workers.pipeline.submission import Submitted

ACCEPTING: Json = {
    "status_code": 202,
    "response_model": Accepted,
    "responses": {200: {"model": Accepted, "description": "The same work was submitted before."}},
}
router = APIRouter(prefix="/assessments", tags=["Assessments"])


class Asked(Filters):
    latest: bool = Field(False, description="Only the latest assessment of each paper.")
    handled: bool | None = Field(None, description="By an editor's mark. For readers and editors.")
    limit: int = Field(50, ge=1, le=200, description="How many on a page.")
    after: After | None = Field(None, description="The `next` of the page before.")


@router.post("", dependencies=[Depends(read_whole_as(SubmissionForm))], **ACCEPTING)
def submit(
    request: Request,
    response: Response,
    site: TheSite,
    visitor: Submitter,
    form: Annotated[SubmissionForm, Form(media_type=MULTIPART)],
) -> Json:
    """Put a paper on the queue. Sending the same again gives the same assessment, so it is safe to repeat."""
    return _accepted(request, response, site, visitor, submit_form(site, visitor, form))


@router.post("/{id}/rescore", dependencies=[Depends(read_whole_as(RescoreForm))], **ACCEPTING)
def rescore(
    request: Request,
    response: Response,
    site: TheSite,
    sight: Own,
    form: Annotated[RescoreForm, Form(media_type=MULTIPART)],
) -> Json:
    """Review a revised version or, with no file, the same one afresh."""
    return _accepted(request, response, site, sight.visitor, rescore_form(site, sight, form))


def _accepted(request: Request, response: Response, site: Site, visitor: Visitor, submitted: Submitted) -> Json:
    row = look_up(request, site, visitor, submitted.row.id).row
    response.status_code = 202 if submitted.is_new else 200
    response.headers["Location"] = request.app.url_path_for("result", id=row.id)
    return listed_json(row) | {"new": submitted.is_new, "url": site.url_of(request, f"/assessments/{row.id}")}


@router.get("", response_model=Listing)
def list_assessments(site: TheSite, visitor: Anyone, asked: Annotated[Asked, Query()]) -> Json:
    """Those that you may read, the newest first."""
    handled = asked.handled if visitor.may("read") else None
    search = replace(asked.search(visitor), latest=asked.latest, handled=handled, before=asked.after)
    with site.database.reading() as session:
        rows = seen_rows(session, visitor, search, "newest", asked.limit + 1)
    shown, after = paged(rows, asked.limit, lambda row: row.number)
    return {"assessments": list(map(listed_json, shown)), "next": after}


@router.get("/{id}", response_model=Whole)
def result(seen: Opened) -> Json:
    """The whole assessment, as `preprint show --json` prints it. The checks are in it before the panel has ended."""
    return assessment_json(seen) | {"published": seen.sight.publication is not None}


@router.get("/{id}/status")
def status(site: TheSite, sight: InSight) -> Progress:
    """How far it has got, role by role."""
    return progress_of(site.database, sight.row.id, site.shelf)


@router.post("/{id}/retry", response_model=Listed)
def retry(request: Request, site: TheSite, sight: Own) -> Json:
    """Ask again for whatever is missing."""
    control.resume(site.services, sight.row.id)
    return listed_json(look_up(request, site, sight.visitor, sight.row.id).row)


@router.post("/{id}/cancel", response_model=Listed)
def cancel(request: Request, site: TheSite, sight: Own) -> Json:
    """Stop it. A retry takes it up again."""
    control.cancel(site.services, sight.row.id)
    return listed_json(look_up(request, site, sight.visitor, sight.row.id).row)


@router.get("/{id}/note")
def note(seen: Opened) -> dict[str, str]:
    """The note to the authors, in plain text, as `note`."""
    if seen.findings is None:
        raise InputError("The paper has not been read, so there is no note.")
    return {"note": author_note(seen.findings, seen.trust)}


@router.get("/{id}/badge.svg", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}})
def badge(sight: InSight) -> Response:
    """The grade as a small picture. Other sites may show it once the assessment is published."""
    public = {"Cross-Origin-Resource-Policy": "cross-origin", "Cache-Control": "public, max-age=300"}
    return Response(badge_svg(sight.row), media_type="image/svg+xml", headers=public if sight.publication else None)
