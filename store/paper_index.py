"""Stored papers' references and fingerprints."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ARRAY, BigInteger, String, bindparam, cast, delete, func, select
from sqlalchemy.orm import Session

from store.database import adding
from store.tables.paper_index import FingerprintRow, IndexedPaperRow, PaperReferenceRow

# No fingerprint lists more papers than this, so a look-up costs the same however many are stored.
MOST_HOLDERS = 20
HOLDERS = select(FingerprintRow.fingerprint, FingerprintRow.paper_id).where(
    FingerprintRow.fingerprint.in_(bindparam("fingerprints"))
)
_ADD_AS_ARRAY = adding(FingerprintRow).from_select(
    ["paper_id", "fingerprint"],
    select(bindparam("paper", type_=String), func.unnest(cast(bindparam("fingerprints"), ARRAY(BigInteger)))),
)


class StoredReference(NamedTuple):
    doi: str | None
    text: str
    said_retracted: bool


def replace_paper(
    session: Session,
    paper_id: str,
    *,
    title: str,
    authors: Collection[str],
    fingerprints: Sequence[int],
    references: Sequence[StoredReference],
) -> None:
    for table in (FingerprintRow, PaperReferenceRow, IndexedPaperRow):
        session.execute(delete(table).where(table.paper_id == paper_id))
    paper = {"paper_id": paper_id}
    described = {"title": title, "authors": " ".join(sorted(authors)), "fingerprints": len(fingerprints)}
    session.execute(adding(IndexedPaperRow), [paper | described])
    holders = holders_of(session, fingerprints)
    if with_room := [each for each in fingerprints if len(holders.get(each, ())) < MOST_HOLDERS]:
        _add_fingerprints(session, paper_id, with_room)
    if references:
        rows = [paper | {"position": number} | each._asdict() for number, each in enumerate(references)]
        session.execute(adding(PaperReferenceRow), rows)


def _add_fingerprints(session: Session, paper_id: str, fingerprints: list[int]) -> None:
    if session.get_bind().dialect.name == "sqlite":
        session.execute(adding(FingerprintRow), [{"paper_id": paper_id, "fingerprint": each} for each in fingerprints])
    else:  # there each row would be a statement of its own
        session.execute(_ADD_AS_ARRAY, {"paper": paper_id, "fingerprints": fingerprints})


def holders_of(session: Session, fingerprints: Sequence[int]) -> dict[int, list[str]]:
    holders = defaultdict(list)
    for fingerprint, paper_id in session.execute(HOLDERS, {"fingerprints": fingerprints}):
        holders[fingerprint].append(paper_id)
    return holders


def has_papers(session: Session, besides: str | None) -> bool:
    return any(paper_id != besides for paper_id in session.scalars(select(IndexedPaperRow.paper_id).limit(2)).all())


def papers_among(session: Session, paper_ids: Collection[str]) -> Sequence[IndexedPaperRow]:
    return session.scalars(select(IndexedPaperRow).where(IndexedPaperRow.paper_id.in_(paper_ids))).all()


def papers_after(session: Session, paper_id: str, limit: int) -> dict[str, str]:
    """The next page of ids, with their titles."""
    page = select(IndexedPaperRow.paper_id, IndexedPaperRow.title).where(IndexedPaperRow.paper_id > paper_id)
    return {row.paper_id: row.title for row in session.execute(page.order_by(IndexedPaperRow.paper_id).limit(limit))}


def references_of(session: Session, paper_ids: Collection[str]) -> dict[str, list[StoredReference]]:
    row = PaperReferenceRow
    wanted = select(row.paper_id, row.doi, row.text, row.said_retracted).where(row.paper_id.in_(paper_ids))
    references = defaultdict(list)
    for paper_id, doi, text, said_retracted in session.execute(wanted.order_by(row.paper_id, row.position)):
        references[paper_id].append(StoredReference(doi, text, said_retracted))
    return references
