"""Putting a paper on the queue, once."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import func, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from core.errors import InputError
from core.plan import UNFINISHED, Options
from core.records import canonical, digest
from core.settings import Settings
from core.source import Source
from ingest.identifiers import Identifier
from prompts.library import current_prompts
from store import assessments, log
from store.database import Database
from store.storable import storable
from store.tables.queue import StepRow
from store.tables.reviews import AssessmentRow, PaperRow
from workers.pipeline.advance import advance
from workers.pipeline.history import Packed, describe_source, pack_sources
from workers.pipeline.rule_versions import rule_versions

URGENT = -(2**40)  # added to the rank


@dataclass(frozen=True)
class Order:
    paper: tuple[Source, ...] | Identifier  # a file in one format or several, or where to fetch it
    options: Options = field(default_factory=Options)
    urgent: bool = False
    reference: str | None = None  # the submitter's own id
    previous: str | None = None  # the assessment that this one re-scores
    letter: Source | None = None  # the authors' response to it
    again: bool = False  # even if the same work has been done
    repeat: Packed | None = None  # what a live replay takes over


class Submitted(NamedTuple):
    row: AssessmentRow
    is_new: bool


def submit(database: Database, settings: Settings, order: Order) -> Submitted:
    """The same bytes, options, rules and prompts give the assessment that exists. Workers find it in the database."""
    with suppress(IntegrityError), database.writing() as session:  # its twin may arrive at the same moment
        return submit_within(session, settings, order)
    with database.writing() as session:
        return submit_within(session, settings, order)


def is_stored(database: Database, settings: Settings, order: Order) -> bool:
    """Whether the same work has been submitted."""
    return twin_of(database, settings, order) is not None


def twin_of(database: Database, settings: Settings, order: Order) -> AssessmentRow | None:
    fingerprint = _fingerprint(order, source_key(order.paper), _options(settings, order))
    with database.reading() as session:
        return session.scalar(select(AssessmentRow).filter_by(fingerprint=fingerprint))


def source_key(paper: tuple[Source, ...] | Identifier) -> str:
    if isinstance(paper, Identifier):
        return paper.key
    return digest(b"".join(digest(file.data).encode() for file in (paper[0], *paper[0].supplements)))


def require_lookups(settings: Settings, paper: Identifier) -> None:
    if settings.lookups == "off":
        raise InputError(f"{paper.key} cannot be looked up while PREPRINT_LOOKUPS=off. Give the file instead.")


def _options(settings: Settings, order: Order) -> Options:
    return order.options.but(local_only=order.options.local_only or settings.local_only)


def _fingerprint(order: Order, key: str, options: Options) -> str:
    work = [key, options.model_dump(exclude={"batch"}), rule_versions(), current_prompts().version]
    work += [order.repeat[0]] if order.repeat else []  # its prompts may not be today's
    return digest(canonical([*work, digest(order.letter.data) if order.letter else None]))


def submit_within(session: Session, settings: Settings, order: Order) -> Submitted:
    """In the caller's transaction."""
    if isinstance(order.paper, Identifier):
        require_lookups(settings, order.paper)
    options = _options(settings, order)
    key = source_key(order.paper)
    fingerprint = _fingerprint(order, key, options)
    previous = assessments.find(session, order.previous) if order.previous else None
    twin = session.scalar(select(AssessmentRow).filter_by(fingerprint=fingerprint))
    if twin and not order.again and (previous is None or twin.paper_id == previous.paper_id):
        if order.urgent and twin.status in UNFINISHED:
            _hurry(session, assessments.lock(session, twin.id))
        return Submitted(twin, is_new=False)
    if twin:
        twin.fingerprint = None
        session.flush()
    row = _new_row(session, order, key, previous)
    row.fingerprint, row.batch, row.checks_only = fingerprint, options.batch, options.checks_only
    session.add(row)
    session.flush()
    row.rank = row.number + URGENT * order.urgent
    _log_order(session, row, order, options)
    advance(session, row, None)
    return Submitted(row, is_new=True)


def _new_row(session: Session, order: Order, key: str, previous: AssessmentRow | None) -> AssessmentRow:
    same_bytes = select(AssessmentRow).filter_by(source_key=key).order_by(AssessmentRow.number.desc()).limit(1)
    if previous:
        same_bytes = same_bytes.filter_by(paper_id=previous.paper_id)
    if same := session.scalar(same_bytes):
        paper_id, version = same.paper_id, same.version
    elif previous:
        paper_id, version = previous.paper_id, latest_version(session, previous.paper_id) + 1
    else:
        paper_id, version = secrets.token_hex(8), 1
        session.add(PaperRow(id=paper_id, created_at=time.time()))
        session.flush()
    name = secrets.token_hex(6)
    return AssessmentRow(
        id=name,
        log_head=name,
        paper_id=paper_id,
        version=version,
        previous_id=previous.id if previous else same.previous_id if same else None,
        source_key=key,
        name=storable(order.paper.key if isinstance(order.paper, Identifier) else order.paper[0].name),
        reference=storable(order.reference) if order.reference else previous.reference if previous else None,
        has_file=not isinstance(order.paper, Identifier),
        created_at=time.time(),
    )


def latest_version(session: Session, paper_id: str) -> int:
    return session.scalar(select(func.max(AssessmentRow.version)).filter_by(paper_id=paper_id)) or 0


def _log_order(session: Session, row: AssessmentRow, order: Order, options: Options) -> None:
    blobs: dict[str, bytes] = {}
    body = {
        "name": row.name,
        "options": options.model_dump(mode="json"),
        "identifier": order.paper.key if isinstance(order.paper, Identifier) else None,
        "letter": describe_source(order.letter, blobs) if order.letter else None,
    }
    log.append(session, row, "submission", body, blobs)
    if not isinstance(order.paper, Identifier):
        log.append(session, row, "source", *pack_sources(order.paper))
    if order.repeat:
        log.append(session, row, "repeat", *order.repeat)


def _hurry(session: Session, row: AssessmentRow) -> None:
    row.rank = row.number + URGENT
    session.execute(update(StepRow).filter_by(assessment_id=row.id).values(rank=row.rank))
