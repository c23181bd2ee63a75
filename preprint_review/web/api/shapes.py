"""The JSON of an assessment. The fields named here are promised; more come with them."""

from pydantic import BaseModel, ConfigDict, Field

from core.agreement import Level
from core.opinions import ClaimVerdict, Severity
from core.plan import Status
from core.publication_tier import Decision
from preprint_review.web.paging import Next


class Open(BaseModel):
    model_config = ConfigDict(extra="allow")


class PanelCount(Open):
    asked: int
    responded: int


class AgreementLevel(Open):
    level: Level


class Listed(Open):
    id: str
    status: Status
    reason: str | None = Field(description="Why it is paused, failed or not graded.")
    title: str | None
    grade: str | None = Field(description="Evidence, Trust and Novelty, such as `BC6`.")
    tier: int | None
    decision: Decision | None
    panel: PanelCount
    agreement: AgreementLevel
    reference: str | None = Field(description="The submitter's own id.")
    paper: str
    version: int
    previous: str | None = Field(description="The assessment that this one rescores.")
    submitted: str
    finished: str | None


class Accepted(Listed):
    new: bool = Field(description="False when the same work had been submitted before.")
    url: str = Field(description="Its page.")


class Listing(BaseModel):
    assessments: list[Listed]
    next: Next


class Quoted(Open):
    quote: str
    line: int
    page: int | None


class RaisedConcern(Quoted):
    id: str
    text: str
    severity: Severity
    agents: list[str]


class JudgedClaim(Quoted):
    number: int
    statement: str
    verdict: ClaimVerdict


class ShownNotice(BaseModel):
    label: str
    text: str


class Whole(Listed):
    concerns: list[RaisedConcern]
    strengths: list[Quoted]
    claims: list[JudgedClaim]
    notices: list[ShownNotice] = Field(description="What to show wherever the grade is shown.")
    limits: list[str]
    published: bool
