"""The evidence ledger."""

from collections.abc import Iterator
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from core.ledger.challenges import Challenge, ChallengeStatus
from preprint_review.exports.claim_graph import csv_lines, json_ld
from preprint_review.web.fields import After, Number
from preprint_review.web.ledger_forms import (
    Answering,
    Challenging,
    ClaimFilters,
    answer_challenge,
    challenges_page,
    raise_challenge,
)
from preprint_review.web.paging import Next
from preprint_review.web.site import TheSite
from preprint_review.web.visitors import Editor, LedgerReader
from workers.pipeline.ledger import browsing
from workers.pipeline.ledger.browsing import ClaimDetails, ClaimSummary

PER_PAGE = 100
GRAPHS = {"jsonld": (json_ld, "application/ld+json"), "csv": (csv_lines, "text/csv")}
router = APIRouter(tags=["Ledger"])


class ClaimListing(BaseModel):
    claims: tuple[ClaimSummary, ...]
    next: Next


class ChallengeListing(BaseModel):
    challenges: tuple[Challenge, ...]
    next: Next


@router.get("/claims")
def list_claims(site: TheSite, _: LedgerReader, asked: Annotated[ClaimFilters, Query()]) -> ClaimListing:
    """Claims by number, each with its state."""
    with site.database.reading() as session:
        found, after = asked.page(session, PER_PAGE)
    return ClaimListing(claims=found, next=after)


@router.get("/claims/{number}")
def claim(site: TheSite, _: LedgerReader, number: Number) -> ClaimDetails:
    """One claim with its sources, arithmetic, history and challenges."""
    with site.database.reading() as session:
        return browsing.claim_details(session, number)


@router.get("/claim-graph", response_class=Response, responses={200: {"content": {k: {} for _, k in GRAPHS.values()}}})
def claim_graph(site: TheSite, _: LedgerReader, format: Literal["jsonld", "csv"] = "jsonld") -> Response:
    """The whole ledger."""
    write, kind = GRAPHS[format]

    def nodes() -> Iterator[browsing.ClaimNode]:
        """A page at a time, so that a slow download holds no transaction open."""
        after: int | None = 0
        while after is not None:
            with site.database.reading() as session:
                found, after = ClaimFilters(after=after).page(session, PER_PAGE)
                loaded = list(browsing.claim_graph(session, [each.id for each in found]))
            yield from loaded

    disposition = {"Content-Disposition": f'attachment; filename="claims.{format}"'}
    return StreamingResponse(write(nodes()), media_type=kind, headers=disposition)


@router.post("/claims/{number}/challenges", status_code=201)
def challenge(site: TheSite, visitor: LedgerReader, number: Number, asked: Challenging) -> Challenge:
    """Challenge a claim's state, or one source's appraisal. It moves no score."""
    return raise_challenge(site, visitor, number, asked)


@router.get("/challenges")
def list_challenges(
    site: TheSite, _: LedgerReader, status: ChallengeStatus | None = None, after: After = 0
) -> ChallengeListing:
    """Challenges, the oldest first."""
    with site.database.reading() as session:
        found, last = challenges_page(session, status, after, PER_PAGE)
    return ChallengeListing(challenges=found, next=last)


@router.post("/challenges/{number}/answer")
def answer(site: TheSite, editor: Editor, number: Number, asked: Answering) -> Challenge:
    """End a challenge with its one recorded answer. For editors."""
    return answer_challenge(site, editor, number, asked)
