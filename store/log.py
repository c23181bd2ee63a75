"""Writing and reading the log."""

import time
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import LargeBinary, bindparam, cast, exists, select
from sqlalchemy.orm import Session

from core.log import DamagedLogError, Entry, EntryKind, chained, verified
from core.records import digest
from store.database import adding, adding_missing, note_carried
from store.tables.log import BlobRow, BlobUseRow, EntryRow
from store.tables.reviews import AssessmentRow

LARGE = 100_000  # such a blob is often a PDF or a picture, which is compressed already
SAMPLES, SAMPLE_BYTES = 8, 2048

# What every step runs is built once: building a statement takes longer than running it.
_ADD_ENTRY = adding(EntryRow)
_PACKED = select(BlobRow.packed).where(BlobRow.digest == bindparam("key")).execution_options(binary=True)
_IS_USED = exists().where(BlobUseRow.digest == BlobRow.digest, BlobUseRow.assessment_id == bindparam("assessment"))
# The lock keeps a deletion elsewhere from taking a blob that an entry is about to use.
_HELD = (
    select(BlobRow.digest, _IS_USED)
    .where(BlobRow.digest.in_(bindparam("keys")))
    .with_for_update(read=True, key_share=True, of=BlobRow)
)
_ENTRIES = (
    select(EntryRow.text, EntryRow.hash)
    .where(EntryRow.assessment_id == bindparam("assessment"))
    .where(EntryRow.number.between(bindparam("first"), bindparam("last")))
    .order_by(EntryRow.number)
)
# A changed byte can leave SQLite with text that is not UTF-8, and the chain should name that entry.
_ENTRIES_AS_BYTES = _ENTRIES.with_only_columns(cast(EntryRow.text, LargeBinary), cast(EntryRow.hash, LargeBinary))


def append(
    session: Session, assessment: AssessmentRow, kind: EntryKind, body: dict[str, Any], blobs: Mapping[str, bytes]
) -> Entry:
    """The caller holds the assessment's lock."""
    digests = {name: digest(data) for name, data in blobs.items()}
    _keep(session, assessment.id, {digests[name]: data for name, data in blobs.items()})
    entry = Entry(assessment.log_length + 1, kind, round(time.time(), 3), body, digests)
    text = entry.text
    head = chained(assessment.log_head, text)
    session.execute(_ADD_ENTRY, {"assessment_id": assessment.id, "number": entry.number, "text": text, "hash": head})
    assessment.log_length, assessment.log_head = entry.number, head  # last, to be written with the caller's changes
    return entry


def _keep(session: Session, assessment_id: str, blobs: dict[str, bytes]) -> None:
    if not blobs:
        return
    held = session.execute(_HELD, {"assessment": assessment_id, "keys": list(blobs)}).all()
    if new := sorted(blobs.keys() - {key for key, _ in held}):
        rows = [{"digest": key, "packed": _packed(blobs[key])} for key in new]
        session.execute(adding_missing(session, BlobRow), rows)
        note_carried(session, sum(len(blobs[key]) for key in new))
    if unused := [*new, *(key for key, is_used in held if not is_used)]:
        uses = [{"assessment_id": assessment_id, "digest": key} for key in unused]
        session.execute(adding_missing(session, BlobUseRow), uses)


def _packed(data: bytes) -> bytes:
    if len(data) < LARGE:
        return zlib.compress(data)
    sample = b"".join(data[start : start + SAMPLE_BYTES] for start in range(0, len(data), len(data) // SAMPLES))
    is_dense = len(zlib.compress(sample, 1)) > 0.9 * len(sample)
    return zlib.compress(data, zlib.Z_NO_COMPRESSION if is_dense else 3)


def stored_entries(session: Session, assessment: AssessmentRow, after: int = 0) -> list[tuple[str, str]]:
    """Each entry's text and hash, as far as the row had got when it was read."""
    own = {"assessment": assessment.id, "first": after + 1, "last": assessment.log_length}
    if session.get_bind().dialect.name != "sqlite":
        return [(text, hashed) for text, hashed in session.execute(_ENTRIES, own)]
    rows = session.execute(_ENTRIES_AS_BYTES, own)
    return [(text.decode("utf-8", "replace"), hashed.decode("utf-8", "replace")) for text, hashed in rows]


def entries(session: Session, assessment: AssessmentRow, known: Sequence[Entry] = ()) -> list[Entry]:
    """The whole log, with its chain checked; or, after entries that are `known` from such a read, the rest."""
    if known:
        return [*known, *(Entry.from_text(text) for text, _ in stored_entries(session, assessment, len(known)))]
    return verified(assessment.id, stored_entries(session, assessment), assessment.log_head)


def blob(session: Session, key: str) -> bytes:
    packed = session.scalar(_PACKED, {"key": key})
    if packed is None:
        raise DamagedLogError(f"Blob {key[:12]} is missing from the log.")
    try:
        data = zlib.decompress(packed)
    except (zlib.error, TypeError):
        data = None
    if data is None or digest(data) != key:
        raise DamagedLogError(f"Blob {key[:12]} in the log was changed.")
    note_carried(session, len(data))
    return data
