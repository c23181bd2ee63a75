"""A submitter's signing secret, and what has been sent with it."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from pydantic import BaseModel, Field

from preprint_review.time_text import timestamp
from preprint_review.web.fields import After
from preprint_review.web.paging import Next, paged
from preprint_review.web.site import TheSite
from preprint_review.web.visitors import Submitter, Visitor
from store import deliveries
from store.tables.messages import DeliveryRow

PER_PAGE = 100
router = APIRouter(prefix="/webhooks", tags=["Webhooks"])


class Secret(BaseModel):
    secret: str = Field(description="For any Standard Webhooks library.")


class Delivery(BaseModel):
    id: str = Field(description="The `webhook-id` header.")
    assessment: str | None
    owner: str
    url: str
    state: str = Field(description="`waiting`, `sending`, `delivered` or `failed`.")
    attempts: int
    outcome: str | None = Field(description="Of the latest attempt.")
    created: str | None
    next_attempt: str | None


class Deliveries(BaseModel):
    deliveries: list[Delivery]
    next: Next


@router.get("/secret")
def webhook_secret(response: Response, site: TheSite, visitor: Submitter) -> Secret:
    """The secret that signs the messages to you."""
    response.headers["Cache-Control"] = "no-store"
    with site.database.writing() as session:
        return Secret(secret=deliveries.signing_secret(session, visitor.name))


@router.post("/secret")
def replace_webhook_secret(site: TheSite, visitor: Submitter) -> Secret:
    """Make a new secret. It signs every attempt from now on, retries included."""
    with site.database.writing() as session:
        return Secret(secret=deliveries.signing_secret(session, visitor.name, replace=True))


@router.get("/deliveries")
def list_deliveries(site: TheSite, visitor: Submitter, after: Annotated[After | None, Query()] = None) -> Deliveries:
    """Your webhooks and COAR Notify messages, the newest first. An editor sees everyone's."""
    with site.database.reading() as session:
        found = deliveries.newest(session, _owner(visitor), PER_PAGE + 1, after)
    rows, last = paged(found, PER_PAGE, lambda row: row.number)
    return Deliveries(deliveries=list(map(_shown, rows)), next=last)


@router.post("/deliveries/{name}/retry")
def retry_delivery(site: TheSite, visitor: Submitter, name: Annotated[str, Path(pattern="^[a-z0-9_]+$")]) -> Delivery:
    """Send it again now, with the same id and body."""
    with site.database.writing() as session:
        return _shown(deliveries.send_again(session, name, _owner(visitor)))


def _owner(visitor: Visitor) -> str | None:
    return None if visitor.may("edit") else visitor.name


def _shown(row: DeliveryRow) -> Delivery:
    return Delivery(
        **{name: getattr(row, name) for name in ("id", "owner", "url", "state", "attempts", "outcome")},
        assessment=row.assessment_id,
        created=timestamp(row.created_at),
        next_attempt=timestamp(row.not_before) if row.state == "waiting" else None,
    )
