"""The claim graph as JSON-LD and as CSV. Both come in pieces, so that a large ledger can be streamed."""

import json
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote

from core.ledger.bylines import write_authors
from core.ledger.entries import FIELDS
from core.ledger.files import DERIVED
from core.ledger.lines import Line
from core.ledger.sources import Study, doi_of
from core.ledger.terms import LIMITS
from core.sheets import sheet_line
from preprint_review.exports.imprint import doi_url
from preprint_review.time_text import timestamp
from workers.pipeline.ledger.browsing import ClaimNode

BASE = "urn:preprint-review:"
Node = dict[str, Any]
# Inline, so that a reader needs no network.
CONTEXT = {
    "@vocab": f"{BASE}ledger:",
    "schema": "https://schema.org/",
    "cito": "http://purl.org/spar/cito/",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "text": "schema:text",
    "name": "schema:name",
    "identifier": "schema:identifier",
    "authors": {"@id": "schema:author", "@container": "@list"},
    "supportedBy": {"@id": "cito:isSupportedBy", "@type": "@id"},
    "disputedBy": {"@id": "cito:isDisputedBy", "@type": "@id"},
    **{name: {"@type": "@id"} for name in ("source", "sources", "assessment", "supersededBy", "sameWorkAs")},
    **{name: {"@type": "xsd:double"} for name in ("score", "weight")},
    **{name: {"@type": "xsd:dateTime"} for name in ("lastRecomputed", "madeAt")},
    "lastReviewed": {"@type": "xsd:date"},
}
# An author's affiliations travel inside "authors", and only the version that votes is written.
COLUMNS = (*(names[0] for names in FIELDS if names[0] not in ("affiliation", "version")), *DERIVED)


def json_ld(claims: Iterable[ClaimNode]) -> Iterator[str]:
    """One document, with a claim or a source on each line."""
    yield f'{{"@context": {json.dumps(CONTEXT)}, "@graph": [\n'
    yield json.dumps({"@id": f"{BASE}ledger", "@type": "schema:Dataset", "limits": LIMITS})
    written: set[str] = set()
    for claim in claims:
        new = {line.source.key: line.source for line in claim.evaluation.lines if line.source.key not in written}
        written.update(new)
        for node in (_claim(claim), *map(_source, new.values())):
            yield f",\n{json.dumps(node)}"
    yield "\n]}\n"


def csv_lines(claims: Iterable[ClaimNode]) -> Iterator[str]:
    """A row for each source on each claim, in the claim's own words and direction. `claims import` reads it."""
    yield sheet_line(COLUMNS)
    for claim in claims:
        voters = {line.work: line.source.key for line in claim.evaluation.lines if line.status != "replaced"}
        for line in claim.evaluation.lines:
            if line.status != "replaced":
                row = _row(claim, line, voters)
                yield sheet_line([row.get(column) for column in COLUMNS])


def _claim(claim: ClaimNode) -> Node:
    evaluation, tally = claim.evaluation, claim.evaluation.tally
    counted = [line for line in evaluation.lines if line.status == "counted"]
    groups = (
        {"number": each.number, "sources": list(map(_iri, each.sources)), "why": [tie.why for tie in each.ties]}
        for each in evaluation.grouping.groups
    )
    return _filled(
        {"@id": f"{BASE}claim:{claim.id}", "@type": "schema:Claim", "text": claim.statement.text},
        **claim.statement.model_dump(),
        wordings=[{"text": each.statement.text, "opposite": each.opposite} for each in claim.wordings],
        state=tally.state,
        score=tally.score,
        ceiling=tally.ceiling,
        ceilingFor=tally.ceiling_for,
        ceilingAgainst=tally.ceiling_against,
        independentGroups=tally.groups,
        flags=[flag.kind for flag in evaluation.flags],
        lastReviewed=claim.dates.last_reviewed,
        lastRecomputed=timestamp(claim.dates.last_recomputed),
        supportedBy=[_iri(line.source.key) for line in counted if line.stance == "supports"],
        disputedBy=[_iri(line.source.key) for line in counted if line.stance == "contradicts"],
        appraisals=list(map(_appraisal, evaluation.lines)),
        groups=list(map(_filled, groups)),
    )


def _appraisal(line: Line) -> Node:
    node = {"@type": "Appraisal", "source": _iri(line.source.key), "status": line.status, "stance": line.stance}
    if vote := line.appraisal:
        node |= vote.model_dump(include={"design", "quality", "by", "note", "quote", "line", "page"})
        node |= {"madeBy": vote.made_by, "madeAt": timestamp(vote.at or None)}
        node["assessment"] = vote.assessment_id and f"{BASE}assessment:{vote.assessment_id}"
    return _filled(
        node,
        weight=line.weight,
        k=line.k,
        group=line.group,
        sameWorkAs=_iri(line.work) if line.work != line.source.key else None,
        excludedAs=line.exclusion and line.exclusion.reason,
        supersededBy=line.superseded_by and _iri(line.superseded_by.review),
        includedQuote=line.superseded_by and line.superseded_by.quote,
    )


def _source(source: Study) -> Node:
    facts = source.facts
    authors = (
        {"@id": each.orcid and f"https://orcid.org/{each.orcid}", "@type": "schema:Person", "name": each.name}
        for each in facts.authors
    )
    return _filled(
        {"@id": _iri(source.key), "@type": "schema:ScholarlyArticle", "identifier": source.name, "name": facts.title},
        year=facts.year,
        authors=list(map(_filled, authors)),
        retracted=source.retracted,
        industryFunded=facts.industry,
    )


def _row(claim: ClaimNode, line: Line, voters: dict[str, str]) -> dict[str, object]:
    facts, tally = line.source.facts, claim.evaluation.tally
    row: dict[str, object] = {
        **claim.statement.model_dump(),
        **facts.model_dump(include={"title", "year", "group"}),
        **{name: "; ".join(getattr(facts, name)) for name in ("trials", "cohorts", "accessions")},
        "source": line.source.name,
        "authors": write_authors(facts.authors),
        "retracted": "yes" if line.status == "retracted" else None,
        "industry": None if facts.industry is None else "yes" if facts.industry else "no",
        "claim": claim.id,
        "state": tally.state,
        "score": tally.score,
        "status": line.status,
        "group_number": line.group,
        "k": line.k,
        "weight": round(line.weight, 6),
    }
    if exclusion := line.exclusion:
        row |= {"excluded": exclusion.reason, "note": exclusion.note, "by": exclusion.by}
    if vote := line.appraisal:
        row |= vote.model_dump(include={"design", "quality", "made_by", "by", "note", "quote"})
        own = next(each.statement for each in claim.wordings if each.id == vote.wording)
        row |= {"stance": line.stance, "assessment": vote.assessment_id, "own_wording": own.text}
    if overlap := line.superseded_by:
        review = next((each.work for each in claim.evaluation.lines if each.source.key == overlap.review), None)
        row |= {"superseded_by": voters[review] if review else overlap.review, "included_quote": overlap.quote}
    return row


def _iri(key: str) -> str:
    return doi_url(key) if doi_of(key) else f"{BASE}source:{quote(key, safe=':')}"


def _filled(node: Node, **more: object) -> Node:
    return {name: value for name, value in (node | more).items() if value not in (None, "", [])}
