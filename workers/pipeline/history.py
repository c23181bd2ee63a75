"""One assessment's log, read as typed values. It works the same on a database and on a bundle."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from core.calls import Reply, Request
from core.corrections import Correction, with_withdrawals
from core.findings import CheckInputs, Findings
from core.grading import Scales
from core.line_delta import from_delta, to_delta
from core.log import DamagedLogError, Entry, EntryKind
from core.manuscript import Manuscript
from core.plan import Options, Plan
from core.records import canonical
from core.repeats import Repeat
from core.result import Result
from core.source import Source
from prompts.library import Prompts
from store import assessments, log
from store.database import Database
from store.tables.reviews import AssessmentRow
from workers.pipeline.shelf import Shelf

Packed = tuple[dict[str, Any], dict[str, bytes]]  # an entry's body and its blobs


class History:
    def __init__(self, assessment_id: str, entries: Sequence[Entry], shelf: Shelf) -> None:
        self.id = assessment_id
        self.entries = entries
        self.shelf = shelf

    def until(self, number: int) -> "History":
        return History(self.id, self.entries[:number], self.shelf)

    def all(self, kind: EntryKind) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind == kind]

    def last(self, kind: EntryKind) -> Entry | None:
        return next((entry for entry in reversed(self.entries) if entry.kind == kind), None)

    def needed(self, kind: EntryKind) -> Entry:
        if entry := self.last(kind):
            return entry
        raise DamagedLogError(f"The log of {self.id} has no {kind} yet.")

    @cached_property
    def options(self) -> Options:
        return Options.model_validate(self.needed("submission").body["options"])

    @cached_property
    def sources(self) -> tuple[Source, ...]:
        """The same paper in each format that was to be had."""
        entry = self.needed("source")
        return tuple(self._source(described, entry) for described in entry.body["sources"])

    @property
    def source(self) -> Source:
        """The one that was read."""
        return self.sources[int(self.needed("reading").body["source"])]

    @property
    def letter(self) -> Source | None:
        entry = self.needed("submission")
        return self._source(entry.body["letter"], entry) if entry.body.get("letter") else None

    @cached_property
    def manuscript(self) -> Manuscript:
        return self.shelf.record(self.needed("reading").blobs["manuscript"], Manuscript)

    @property
    def inputs(self) -> CheckInputs:
        return self.shelf.record(self.needed("reading").blobs["inputs"], CheckInputs)

    @cached_property
    def findings(self) -> Findings:
        return self.shelf.record(self.needed("reading").blobs["findings"], Findings)

    @cached_property
    def plan(self) -> Plan:
        return self.shelf.record(self.needed("plan").blobs["plan"], Plan)

    @property
    def prompts(self) -> Prompts:
        return self.shelf.record(self.needed("plan").blobs["prompts"], Prompts)

    @property
    def figure_keys(self) -> tuple[str, ...]:
        return numbered(self.needed("plan"), "figure")

    @property
    def scales(self) -> Scales:
        entry = self.last("scales")
        return Scales.model_validate(entry.body["scales"]) if entry else Scales()

    @property
    def repeat(self) -> Repeat | None:
        """Of a live replay."""
        entry = self.last("repeat")
        return self.shelf.record(entry.blobs["repeat"], Repeat) if entry else None

    @cached_property
    def corrections(self) -> tuple[Correction, ...]:
        return with_withdrawals([Correction.model_validate(entry.body) for entry in self.all("correction")])

    @cached_property
    def settled(self) -> dict[str, Entry]:
        """By task: the first reply or final failure. Whatever comes after it is kept, and used for nothing."""
        ends = [entry for entry in self.entries if entry.kind == "reply" or entry.body.get("final")]
        return {entry.body["task"]: entry for entry in reversed(ends)}

    def reply(self, entry: Entry) -> Reply:
        return self.shelf.reply(entry.blobs["reply"])

    def request(self, entry: Entry) -> Request:
        """Exactly what was sent."""
        blob = self.shelf.blob
        return Request(
            **entry.body["request"],
            **{name: blob(entry.blobs[name]).decode() for name in ("system", "facts", "task")},
            paper=from_delta(blob(entry.blobs["paper"]), self.until(entry.number).manuscript.text),
            images=tuple(map(blob, numbered(entry, "image"))),
            reply_schema=json.loads(blob(entry.blobs["schema"])),
        )

    def result(self, entry: Entry) -> Result:
        return stored_result(self.shelf, entry)

    @cached_property
    def latest_result(self) -> Result | None:
        entry = self.last("result")
        return self.result(entry) if entry else None

    def _source(self, described: dict[str, Any], entry: Entry) -> Source:
        return Source(
            name=described["name"],
            data=self.shelf.blob(entry.blobs[described["file"]]),
            supplements=tuple(self._source(part, entry) for part in described["supplements"]),
            posting=described["posting"],
        )


def load_history(database: Database, name: str, shelf: Shelf | None = None) -> tuple[AssessmentRow, History]:
    """By id, or the start of one. The chain of hashes is checked."""
    with database.reading() as session:
        row = assessments.find(session, name)
        return row, History(row.id, log.entries(session, row), shelf or Shelf.of(database))


def numbered(entry: Entry, stem: str) -> tuple[str, ...]:
    return tuple(entry.blobs[f"{stem} {n}"] for n in range(len(entry.blobs)) if f"{stem} {n}" in entry.blobs)


def describe_source(source: Source, blobs: dict[str, bytes]) -> dict[str, Any]:
    """Its files are added to `blobs`."""
    name = f"file {len(blobs)}"
    blobs[name] = source.data
    return {
        "name": source.name,
        "file": name,
        "supplements": [describe_source(part, blobs) for part in source.supplements],
        "posting": source.posting.model_dump(mode="json") if source.posting else None,
    }


def pack_sources(sources: Sequence[Source]) -> Packed:
    blobs: dict[str, bytes] = {}
    return {"sources": [describe_source(source, blobs) for source in sources]}, blobs


def pack_request(request: Request, manuscript: Manuscript) -> Packed:
    blobs = {name: getattr(request, name).encode("utf-8", "replace") for name in ("system", "facts", "task")}
    # Not in canonical form: a model writes the fields in the schema's order.
    blobs |= {"paper": to_delta(request.paper, manuscript.text), "schema": json.dumps(request.reply_schema).encode()}
    blobs |= {f"image {number}": image for number, image in enumerate(request.images)}
    small = request.model_dump(mode="json", include={"model", "max_tokens", "context", "cache", "seed"})
    return {"request": small}, blobs


def pack_result(result: Result) -> dict[str, bytes]:
    """The findings are a blob of their own, which the reading has usually stored already."""
    rest = result.model_dump(mode="json", exclude={"findings"})
    return {"result": canonical(rest), "findings": canonical(result.findings)}


def stored_result(shelf: Shelf, entry: Entry) -> Result:
    findings = shelf.record(entry.blobs["findings"], Findings)
    return Result.model_validate(json.loads(shelf.blob(entry.blobs["result"])) | {"findings": findings})
