"""What the ledger's pages and its API are asked."""

from typing import Annotated

from pydantic import BaseModel, Field
from sqlalchemy.orm import Session

from core.ledger.challenges import Challenge, ChallengeStatus, Outcome
from core.ledger.flags import FlagKind
from core.ledger.terms import State
from preprint_review.web.fields import After, Blank, Text
from preprint_review.web.paging import paged
from preprint_review.web.site import Site
from preprint_review.web.visitors import Visitor
from workers.pipeline.ledger import challenges
from workers.pipeline.ledger.browsing import ClaimSummary, list_claims


class ClaimFilters(BaseModel):
    q: Text = Field("", max_length=300, description="Words of the claim.")
    state: Annotated[State | None, Blank] = None
    flag: Annotated[FlagKind | None, Blank] = None
    after: After = 0

    def page(self, session: Session, limit: int) -> tuple[tuple[ClaimSummary, ...], int | None]:
        found = list_claims(session, self.q, state=self.state, flag=self.flag, after=self.after, limit=limit + 1)
        return paged(found, limit, lambda claim: claim.id)


class Challenging(BaseModel):
    text: Text = Field(description="What is wrong, and why.")
    source: Text = Field("", max_length=300, description="One source's name; without it, the claim as a whole.")
    by: Text = Field("", description="Your name. With a token, the token's name stands instead.")


class Answering(BaseModel):
    outcome: Outcome
    text: Text


def challenges_page(
    session: Session, status: ChallengeStatus | None, after: int, limit: int
) -> tuple[tuple[Challenge, ...], int | None]:
    return paged(challenges.list_challenges(session, status, after=after, limit=limit + 1), limit, lambda each: each.id)


def raise_challenge(site: Site, visitor: Visitor, claim: int, asked: Challenging) -> Challenge:
    # A typed name must not pass for the holder of a token.
    by = visitor.token or (f"{asked.by} (unverified)" if asked.by and site.needs_tokens else asked.by)
    with site.database.writing() as session:
        return challenges.challenge(session, claim, asked.text, by=by, source=asked.source or None)


def answer_challenge(site: Site, editor: Visitor, number: int, asked: Answering) -> Challenge:
    with site.database.writing() as session:
        return challenges.answer(session, number, asked.outcome, asked.text, by=editor.name)
