"""Storing a result, and everything that follows from one."""

import time
from typing import Any

from sqlalchemy.orm import Session

from core.result import Result
from core.triage import flags_of
from store import log, outbox, scales
from store.storable import storable
from store.tables.reviews import AssessmentRow
from workers.pipeline.history import History, pack_result
from workers.pipeline.ledger.feed import record_assessment
from workers.pipeline.rule_versions import rule_versions


def store_result(session: Session, row: AssessmentRow, history: History, result: Result) -> None:
    """`history` is what the result was derived from; a replay reads just as far. Earlier results stay in the log."""
    rules = rule_versions() | history.needed("reading").body.get("rules", {})
    body = {"upto": len(history.entries), "rules": rules, "status": result.status, "grade": result.grade}
    entry = log.append(session, row, "result", body, pack_result(result))
    row.result, row.summary = entry.blobs["result"], summary_of(result)
    row.status, row.reason, row.finished_at = result.status, result.reason, time.time()
    pass_on(session, row, history, result)
    outbox.note_ending(session, row)


def pass_on(session: Session, row: AssessmentRow, history: History, result: Result) -> None:
    """To the Novelty corpus and the ledger."""
    if result.derived and row.panel_key:
        scales.enter_score(session, row.paper_id, row.panel_key, row.version, result.derived.significance_score)
    record_assessment(session, row, history.manuscript, result, opted_in=history.options.ledger)


def summary_of(result: Result | None) -> dict[str, Any]:
    """What lists show, so that they need not open the log."""
    if result is None:
        unknown = dict.fromkeys(("title", "grade", "tier", "decision"))
        return unknown | {"panel": {"asked": 0, "responded": 0}, "agreement": {"level": "not scored"}}
    final, trust, flags = result.final, result.trust, list(flags_of(result))
    unarbitrated = result.arbitration is not None and result.arbitration.state == "unarbitrated"
    return {
        "title": storable(result.title) if result.title else None,
        "grade": result.grade,
        "tier": final.tier if final else None,
        "decision": final.decision if final else None,
        "panel": {"asked": len(result.votes) + len(result.missing), "responded": len(result.votes)},
        "agreement": {"level": result.agreement.level},
        "trust": {"letter": trust.letter, "caps": [{"rule": cap.rule} for cap in trust.caps]} if trust else None,
        "trust_provisional": bool(trust and trust.provisional),
        "integrity_check_needed": bool(trust and trust.caps),
        "flags": [flag._asdict() for flag in flags],
        "flag_weight": sum(flag.weight for flag in flags),
        "trial": result.trial,
        "calibrated": result.scales.evidence.calibrated,
        "novelty_provisional": result.scales.novelty.provisional,
        "gaps": bool(result.missing)
        or unarbitrated
        or any(item.unanswered for item in result.follow_ups)
        or (bool(result.votes) and result.agreement.level == "not scored"),
    }
