"""The evidence ledger: its claims, their graph, challenges to them, and its blind spots."""

import time
from typing import Annotated, get_args

from fastapi import APIRouter, Form, Query, Request, Response

from core.errors import InputError
from core.ledger import terms
from core.ledger.flags import FlagKind
from preprint_review.web.claim_plots import graph_of, weights_by_stance
from preprint_review.web.fields import After, Number
from preprint_review.web.ledger_forms import (
    Answering,
    Challenging,
    ClaimFilters,
    answer_challenge,
    challenges_page,
    raise_challenge,
)
from preprint_review.web.rendering import page, see
from preprint_review.web.site import Site, TheSite
from preprint_review.web.visitors import Editor, LedgerReader
from workers.pipeline.ledger.audit import Audit, audit_ledger
from workers.pipeline.ledger.browsing import claim_details, claim_graph
from workers.pipeline.ledger.entering import statement_of

PER_PAGE, PER_GRAPH = 50, 15
AUDIT_SECONDS = 60  # it evaluates every claim
CHOICES = {"state": get_args(terms.State), "flag": get_args(FlagKind)}
Filtered = Annotated[ClaimFilters, Query()]
router = APIRouter(prefix="/ledger")


@router.get("")
def claims(request: Request, site: TheSite, _: LedgerReader, asked: Filtered) -> Response:
    with site.database.reading() as session:
        found, after = asked.page(session, PER_PAGE)
    return page(request, "claims.html", terms=terms, asked=asked, choices=CHOICES, claims=found, after=after)


@router.get("/graph")
def graph(request: Request, site: TheSite, _: LedgerReader, asked: Filtered) -> Response:
    with site.database.reading() as session:
        found, after = asked.page(session, PER_GRAPH)
        drawn = graph_of(list(claim_graph(session, [claim.id for claim in found])))
    return page(request, "graph.html", terms=terms, asked=asked, choices=CHOICES, graph=drawn, after=after)


@router.get("/claims/{number}")
def claim(request: Request, site: TheSite, _: LedgerReader, number: Number) -> Response:
    return _claim(request, site, number, Challenging(text=""))


@router.post("/claims/{number}")
def challenge(
    request: Request, site: TheSite, visitor: LedgerReader, number: Number, asked: Annotated[Challenging, Form()]
) -> Response:
    try:
        raised = raise_challenge(site, visitor, number, asked)
    except InputError as error:
        return _claim(request, site, number, asked, str(error))
    return see(f"/ledger/claims/{raised.claim}#challenge-{raised.id}")


def _claim(request: Request, site: Site, number: int, typed: Challenging, problem: str | None = None) -> Response:
    with site.database.reading() as session:
        found = claim_details(session, number)
    bars, status = weights_by_stance(found.evaluation), 400 if problem else 200
    return page(request, "claim.html", status, terms=terms, claim=found, bars=bars, typed=typed, problem=problem)


@router.get("/challenges")
def challenge_queue(request: Request, site: TheSite, _: LedgerReader, all: bool = False, after: After = 0) -> Response:
    with site.database.reading() as session:
        found, last = challenges_page(session, None if all else "open", after, PER_PAGE)
        statements = {each.claim: statement_of(session, each.claim) for each in found}
    return page(
        request, "challenges.html", terms=terms, everything=all, statements=statements, challenges=found, after=last
    )


@router.post("/challenges/{number}")
def answer(site: TheSite, editor: Editor, number: Number, asked: Annotated[Answering, Form()]) -> Response:
    answered = answer_challenge(site, editor, number, asked)
    return see(f"/ledger/claims/{answered.claim}#challenge-{answered.id}")


@router.get("/blind-spots")
def blind_spots(request: Request, site: TheSite, _: LedgerReader) -> Response:
    def survey() -> Audit:
        with site.database.reading() as session:
            return audit_ledger(session)

    audit = site.shelf.kept(("ledger audit", time.time() // AUDIT_SECONDS), survey)
    return page(request, "blind_spots.html", terms=terms, audit=audit)
