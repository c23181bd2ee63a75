"""From a form to an assessment on the queue. The page and the API take the same fields."""

import re
from dataclasses import replace
from typing import Annotated, Any

from fastapi import UploadFile
from pydantic import BaseModel, BeforeValidator, Field

from core.errors import InputError
from core.plan import Options
from core.source import Source
from ingest import limits
from ingest.addresses import check_address
from ingest.identifiers import parse
from preprint_review.orders import Paper, rescoring
from preprint_review.web.fields import Text
from preprint_review.web.sight import Sight
from preprint_review.web.site import Site
from preprint_review.web.visitors import Visitor
from preprint_review.web.webhooks import subscribe
from store import marks
from store.storable import storable
from workers.pipeline.submission import Order, Submitted, submit
from workers.pipeline.versions.matches import adopt_twin

LONGEST_NAME = 200
LONGEST_URL = 2000
NOT_AN_IDENTIFIER = (
    "That is not a DOI, an arXiv id, or an address at bioRxiv, medRxiv, arXiv, OSF or Europe PMC."
    " Upload the file instead."
)


def _chosen(upload: Any) -> Any:
    """A browser sends a file field that was left alone as a part with no name."""
    return upload if getattr(upload, "filename", upload) else None


def _all_chosen(uploads: Any) -> Any:
    return list(filter(_chosen, uploads)) if isinstance(uploads, list) else uploads


Upload = Annotated[UploadFile | None, BeforeValidator(_chosen)]


class PaperForm(BaseModel):
    file: Upload = Field(None, description="PDF, DOCX, JATS, MECA, LaTeX, Markdown or text.")
    identifier: Text = Field("", description="Instead of a file: a DOI, an arXiv id or a preprint's address.")
    supplement: Annotated[list[UploadFile], BeforeValidator(_all_chosen)] = Field(
        [], max_length=limits.SUPPLEMENTS, description="Files to read with it."
    )
    again: bool = Field(False, description="Ask the panel even if it has reviewed these bytes.")
    webhook: Text = Field("", max_length=LONGEST_URL, description="An address to post to when it ends.")


class SubmissionForm(PaperForm):
    reference: Text = Field("", max_length=LONGEST_NAME, description="Your own id for the paper.")
    checks_only: bool = Field(False, description="Layer 1 and Trust alone, with no model.")
    anonymised: bool = Field(False, description="Excuse the statements that blind submissions strip.")
    local_only: bool = Field(False, description="Send the paper to no outside service.")
    batch: bool = Field(False, description="Use Claude's Message Batches: half the price, slower.")
    ledger: bool = Field(False, description="Let an unposted draft's claims into the evidence ledger.")
    cohort: Text = Field("", max_length=LONGEST_NAME, description="Grade on the frozen cut points of this cohort.")


class RescoreForm(PaperForm):
    letter: Upload = Field(None, description="The authors' response. Only the follow-up reads it.")


def submit_form(site: Site, visitor: Visitor, form: SubmissionForm) -> Submitted:
    if (paper := _paper(form)) is None:
        raise InputError("Give a file or an identifier.")
    chosen = form.model_dump(include={"checks_only", "anonymised", "local_only", "batch", "ledger"})
    options = Options(**chosen, cohort=form.cohort or None)
    order = Order(paper, options, reference=form.reference or None, again=form.again)
    return _submit(site, visitor, order, form.webhook)


def rescore_form(site: Site, sight: Sight, form: RescoreForm) -> Submitted:
    paper = _paper(form)
    if paper is None and form.letter:
        raise InputError("A letter goes with a revised version, so give that too.")
    order = rescoring(
        site.database, sight.row.id, paper, letter=_source(form.letter) if form.letter else None, again=form.again
    )
    if sight.visitor.may("edit"):  # the twin may be anyone's
        adopt_twin(site.services, order)
    return _submit(site, sight.visitor, replace(order, reference=sight.row.reference), form.webhook)


def _submit(site: Site, visitor: Visitor, order: Order, webhook: str) -> Submitted:
    if webhook:
        check_address(site.settings, webhook, "The webhook")
    submitted = submit(site.database, site.settings, order)
    if visitor.token:
        with site.database.writing() as session:
            named = order.paper[0].name if isinstance(order.paper, tuple) else order.paper.key
            marks.note_submitter(session, submitted.row.id, visitor.token, order.reference, named)
    if webhook:
        subscribe(site, visitor, submitted.row.id, webhook, order.reference)
    return submitted


def _paper(form: PaperForm) -> Paper | None:
    """An identifier is never taken for a path on this machine, nor fetched as an address."""
    if form.file and form.identifier:
        raise InputError("Give a file or an identifier, not both.")
    if form.file:
        return (_source(form.file).but(supplements=tuple(map(_source, form.supplement))),)
    if form.supplement:
        raise InputError("A supplement goes with a file, so give that too.")
    if not form.identifier:
        return None
    if identifier := parse(form.identifier):
        return identifier
    raise InputError(NOT_AN_IDENTIFIER)


def _source(upload: UploadFile) -> Source:
    name = storable(re.split(r"[/\\]", upload.filename or "")[-1])[-LONGEST_NAME:] or "manuscript"
    if not (data := upload.file.read()):
        raise InputError(f"{name} is empty.")
    limits.refuse_over(len(data), limits.FILE_BYTES, name)
    return Source(name=name, data=data)
