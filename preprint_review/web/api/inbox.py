"""The COAR Notify inbox, which is a receiver of Linked Data Notifications."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, HTTPException, Request, Response
from sqlalchemy import select

from core.errors import NotFoundError
from preprint_review.exports.notify import Notification
from preprint_review.web.fields import Number
from preprint_review.web.offers import receive
from preprint_review.web.site import Site, TheSite
from preprint_review.web.visitors import Submitter, identify
from store.outbox import JSON_LD
from store.tables.messages import NotificationRow, SenderRow

LARGEST_NOTIFICATION = 64_000
MOST_LISTED = 1000
router = APIRouter(prefix="/inbox", tags=["COAR Notify"])


class LinkedData(Response):
    media_type = JSON_LD

    def render(self, content: Any) -> bytes:
        return json.dumps(content).encode()


def _listed(request: Request, site: TheSite, visitor: Submitter) -> SenderRow:
    """A token is needed even on loopback, since it says whose request this is."""
    name = visitor.token or identify(site, request).token
    with site.database.reading() as session:
        sender = session.get(SenderRow, name) if name else None
    if sender is None:
        raise HTTPException(403, "The inbox needs the token of a sender that `preprint senders add` has listed.")
    return sender


Sender = Annotated[SenderRow, Depends(_listed)]


def _inbox_url(site: Site, request: Request) -> str:
    return site.url_of(request, request.app.url_path_for("notify"))


@router.post("", status_code=201, response_class=Response)
def notify(
    request: Request, site: TheSite, sender: Sender, notification: Annotated[Notification, Body(media_type=JSON_LD)]
) -> Response:
    """Ask for a review, or take the request back. The answers come to your own inbox."""
    if notification.origin.id.rstrip("/") != sender.service.rstrip("/"):
        raise HTTPException(403, f"Your token is listed for the origin {sender.service}.")
    try:
        body = json.dumps(notification.as_sent())
    except ValueError:  # the answers could not quote it
        raise HTTPException(422, "The notification is nested too deeply, or has a name that is not Unicode.") from None
    if len(body) > LARGEST_NOTIFICATION:
        raise HTTPException(413, f"A notification may be {LARGEST_NOTIFICATION:,} bytes long.")
    inbox = _inbox_url(site, request)
    number = receive(site, sender, notification, body, inbox, site.url_of(request, ""))
    return Response(status_code=201, headers={"Location": f"{inbox}/{number}"})


@router.get("", response_class=LinkedData)
def list_notifications(request: Request, site: TheSite, sender: Sender) -> LinkedData:
    """The latest that you have sent."""
    inbox = _inbox_url(site, request)
    own = select(NotificationRow.number).filter_by(sender=sender.name).order_by(NotificationRow.number.desc())
    with site.database.reading() as session:
        contains = [f"{inbox}/{number}" for number in session.scalars(own.limit(MOST_LISTED))]
    return LinkedData({"@context": "http://www.w3.org/ns/ldp", "@id": inbox, "contains": contains})


@router.get("/{number}", response_class=LinkedData)
def notification(site: TheSite, sender: Sender, number: Number) -> LinkedData:
    """One that you have sent."""
    with site.database.reading() as session:
        row = session.get(NotificationRow, number)
    if row is None or row.sender != sender.name:
        raise NotFoundError("There is no such notification.")
    return LinkedData(json.loads(row.body))
