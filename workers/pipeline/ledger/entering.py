"""Appraisals that people enter, one or a file of them."""

import time
from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from core.ledger.batch import facts_by_source, latest, overlaps_in
from core.ledger.dossier import Appraisal
from core.ledger.entries import Entry
from core.ledger.statements import Statement
from core.records import Record
from store.batches import batches
from store.ledger import rulings, sources
from store.ledger.dossiers import add_appraisals
from store.ledger.lock import lock_ledger
from store.ledger.wordings import as_statement, file_statements, find_claim
from store.tables.ledger import AppraisalRow, ClaimRow, SourceRow, WordingRow
from workers.pipeline.ledger.recompute import Movement, recompute

Filed = tuple[WordingRow, int, Appraisal]  # with its source's id


class Entered(Record):
    added: int
    replaced: int
    unchanged: int
    excluded: int
    claims: tuple[Movement, ...]  # all that were recomputed


def enter(session: Session, entries: Sequence[Entry], statements: Sequence[Statement] = ()) -> Entered:
    """After an InputError the caller must roll back. `statements` become claims even without an appraisal."""
    facts, now = facts_by_source(entries), time.time()
    lock_ledger(session)
    wordings = file_statements(session, [*statements, *(entry.statement for entry in entries)])
    kept = latest(entries, lambda entry: (wordings[entry.statement].claim_id, wordings[entry.statement].opposite))
    rows = sources.ensure(session, {entry.key: entry.name for entry in entries}, now)
    changed = []
    for key, stated in facts.items():
        row = rows[key]
        entered = (row.entered or {}) | stated.model_dump(mode="json", exclude_unset=True)
        if row.id and entered != (row.entered or {}):
            changed.append(row.id)
        row.entered = entered
    session.flush()
    filed = [(wordings[each.statement], rows[each.key].id, each.appraisal) for each in kept if each.appraisal]
    new, replaced = _replace_votes(session, filed)
    add_appraisals(session, [(wording.id, id_, each.model_copy(update={"at": now})) for wording, id_, each in new])
    exclusions = [(wordings[each.statement], rows[each.key].id, each.exclusion) for each in kept if each.exclusion]
    for wording, source_id, exclusion in exclusions:
        rulings.put_exclusion(session, wording, source_id, exclusion)
    changed += _supersede(session, entries, rows)
    touched = {wording.claim_id for wording in wordings.values()} | sources.claims_of(session, changed)
    only = rows[entries[0].key].id if len(rows) == 1 else None
    return Entered(
        added=len(new) - replaced,
        replaced=replaced,
        unchanged=len(filed) - len(new),
        excluded=len(exclusions),
        claims=recompute(session, touched, "source entered" if only else "import", only),
    )


def statement_of(session: Session, claim_id: int) -> Statement:
    """The words that this number was given for, even after a merge with a claim that runs the other way."""
    find_claim(session, claim_id)
    return as_statement(session.get_one(ClaimRow, claim_id))


def source_key(session: Session, name: str) -> str | None:
    """Of a source that is on record, which may be named by one of its assessments."""
    row = sources.look_up(session, name)
    return row.key if row else None


def _replace_votes(session: Session, filed: Sequence[Filed]) -> tuple[list[Filed], int]:
    """Deletes what was entered before for the same source and claim. Gives those to add, and how many replace one."""
    earlier: dict[tuple[int, int], list[tuple[AppraisalRow, bool]]] = defaultdict(list)
    for batch in batches({source_id for _, source_id, _ in filed}):
        query = select(AppraisalRow, WordingRow.claim_id, WordingRow.opposite).join(WordingRow)
        for row, claim_id, opposite in session.execute(query.where(AppraisalRow.source_id.in_(batch))):
            earlier[claim_id, row.source_id].append((row, opposite))
    new, outdated, replaced = [], [], 0
    for wording, source_id, appraisal in filed:
        held = earlier.get((wording.claim_id, source_id), [])
        # A model's vote that comes back in an export would otherwise outlive the assessment that made it.
        if appraisal.made_by == "model" and any(row.assessment_id for row, _ in held):
            continue
        entered = [(row, opposite) for row, opposite in held if row.assessment_id is None]  # several, after a merge
        if entered and _stands_already(appraisal.but(opposite=wording.opposite), entered):
            continue
        new.append((wording, source_id, appraisal))
        outdated += [row.id for row, _ in entered]
        replaced += bool(entered)
    for batch in batches(outdated):
        session.execute(delete(AppraisalRow).where(AppraisalRow.id.in_(batch)))
    return new, replaced


def _stands_already(appraisal: Appraisal, entered: Sequence[tuple[AppraisalRow, bool]]) -> bool:
    """The latest rows all vote as it does, and one of them has its words too."""
    newest = max(row.at for row, _ in entered)
    standing = [(row, opposite) for row, opposite in entered if row.at == newest]
    return any((row.quote, row.note) == (appraisal.quote, appraisal.note) for row, _ in standing) and all(
        appraisal.but(stance=row.stance, opposite=opposite).bearing == appraisal.bearing
        and (row.design, row.quality, row.made_by) == (appraisal.design, appraisal.quality, appraisal.made_by)
        for row, opposite in standing
    )


def _supersede(session: Session, entries: Sequence[Entry], rows: dict[str, SourceRow]) -> list[int]:
    """Gives the ids of the studies."""
    if not (keys := {entry.superseded_by for entry in entries if entry.superseded_by}):
        return []
    named = sources.by_key(session, keys)
    reviews = {key for key, row in named.items() if sources.is_review(session, row)}
    overlaps = overlaps_in(entries, reviews, rulings.confirmed_overlaps(session))
    for overlap in overlaps:
        rulings.put_overlap(session, named[overlap.review].id, rows[overlap.study].id, overlap)
    return [rows[overlap.study].id for overlap in overlaps]
