"""The messages of COAR Notify: what a repository may send, and what is sent back."""

from typing import Annotated, Any, Literal
from uuid import uuid4

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from preprint_review.exports.imprint import Imprint, doi_url
from preprint_review.report_text import LIMITS, MACHINE_MADE, REVIEWER

Json = dict[str, Any]
CONTEXT = ["https://www.w3.org/ns/activitystreams", "https://coar-notify.net"]
REVIEW_ACTION = "coar-notify:ReviewAction"
Uri = Annotated[str, Field(max_length=2000, pattern=r"^[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20]+$")]
Types = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class Node(BaseModel):
    model_config = ConfigDict(extra="allow")  # a reply quotes the whole request

    id: Uri


class Work(Node):
    cite_as: Uri | None = Field(None, alias="ietf:cite-as", description="Its DOI, as an address.")
    item: Node | None = Field(None, alias="ietf:item", description="The file.")


class Notification(Node):
    type: Types = Field(description=f"`Offer` with `{REVIEW_ACTION}`, or `Undo`.")
    origin: Node
    target: Node
    object: Work = Field(description="The paper; for `Undo`, the offer.")

    def as_sent(self) -> Json:
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True)


class Correspondence:
    """The answers to one offer. They go to the sender's listed inbox, whatever the offer names."""

    def __init__(self, offer: Notification, imprint: Imprint, own_inbox: str, service: str, inbox: str) -> None:
        self._offer, self._imprint = offer, imprint
        self._origin = {"id": imprint.site, "inbox": own_inbox, "type": "Service"}
        self._target = {"id": service, "inbox": inbox, "type": "Service"}

    def reply(self, kind: Literal["Accept", "Reject", "TentativeReject"], summary: str) -> Json:
        quoted = self._offer.as_sent()
        quoted.pop("@context", None)
        return self._message(kind, quoted, summary)

    def announcement(self) -> Json:
        imprint, paper = self._imprint, self._offer.object
        cite_as = doi_url(imprint.doi) if imprint.doi else imprint.page
        review = {"id": imprint.page, "ietf:cite-as": cite_as, "type": ["Page", "sorg:Review"]}
        context = {"id": paper.id} | ({"ietf:cite-as": paper.cite_as} if paper.cite_as else {})
        return self._message(["Announce", REVIEW_ACTION], review, f"{MACHINE_MADE} {LIMITS[0]}") | {"context": context}

    def _message(self, kind: str | list[str], about: Json, summary: str) -> Json:
        return {
            "@context": CONTEXT,
            "id": uuid4().urn,
            "type": kind,
            "inReplyTo": self._offer.id,
            "actor": {"id": self._imprint.site, "name": REVIEWER, "type": "Service"},
            "origin": self._origin,
            "target": self._target,
            "object": about,
            "summary": summary,
        }
