"""A concern that a statement is missing is held against Layer 1, which read the whole text."""

import re
from collections.abc import Mapping

from core.manuscript import Quote
from core.markers import Marker, MarkerName
from core.opinions import Objection
from core.records import Record

STATEMENT = r"(?:statements?|sections?|declarations?|disclosures?|information)"
SUBJECTS: dict[MarkerName, str] = {
    "data": rf"data[ -](?:availability|sharing)(?: {STATEMENT})?",
    "code": rf"code[ -](?:availability|sharing)(?: {STATEMENT})?",
    "coi": rf"(?:conflicts?[ -]of[ -]interests?|competing[ -]interests?|coi)(?: {STATEMENT})?",
    "ethics": rf"(?:ethics|ethical|irb)(?: committee| board)? (?:approval(?: {STATEMENT})?|review|{STATEMENT})",
    "funding": rf"(?:sources? of )?funding(?: sources?| {STATEMENT})?",
    "contributions": rf"(?:authors?'? )?contributions? {STATEMENT}|authors?'? contributions?",
    "registration": r"(?:trial |study |pre-?)registration(?: number)?",
    "orcid": r"orcids?(?: ids?)?",
    "power": r"(?:a priori )?(?:power|sample[ -]size) (?:analysis|calculations?|justification)",
    "randomisation": r"randomi[sz]ation",
    "blinding": r"blinding|masking",
    "rrid": r"rrids?",
}
TOLD = r"(?:provided|reported|stated|given|mentioned|described|included|disclosed|declared|found|present)"
LACKS = (
    r"\b(?:no|missing|without|lacks?|lacking|omits?|(?:lack|absence) of|no (?:mention|statement|declaration) (?:of|on)"
    r"|(?:not|fails? to) (?:provide|report|state|give|mention|describe|include|disclose|declare|contain|have))"
    r" (?:an? |any |the )?(?:explicit |formal )?"
)
IS_LACKING = rf" (?:is |are |was |were )?(?:missing|absent|lacking|omitted|not {TOLD})"
# "No blinding of assessors" and "no ethics approval for the second cohort" say more than "none": they stand.
UNQUALIFIED = (
    rf"(?: (?:is |are |was |were )?{TOLD})?(?: anywhere)?(?: in the (?:paper|manuscript|text))?\s*(?:[.,;:]|$)"
)
SAYS_NONE = re.compile(rf"\b(?:no|missing|absent|absence|lack\w*|without|omit\w*|not {TOLD})\b", re.IGNORECASE)
NARROWS = re.compile(r"\b(?:for|only|request|second|some|how|whether|assessors?|role|method|details?)\b", re.IGNORECASE)
NAMES_THE_STATEMENT = re.compile(rf"\b{STATEMENT}\b", re.IGNORECASE)
# A statement of these kinds is there, but the thing is not: "no ethics approval" is true of consent alone.
WITHOUT_THE_THING = ("consent", "guidelines", "promised", "not_available", "not_applicable")


class Refuted(Record):
    objection: Objection
    marker: MarkerName
    found: Quote


def _says_missing(objection: Objection, name: MarkerName) -> bool:
    text, subject = objection.text, f"(?:{SUBJECTS[name]})"
    if objection.missing == name and SAYS_NONE.search(text) and not NARROWS.search(text):
        return True
    return bool(
        re.search(rf"(?:{LACKS}{subject}|(?:^|\bthe |\ban? ){subject}{IS_LACKING}){UNQUALIFIED}", text, re.IGNORECASE)
    )


def _answers(marker: Marker, objection: Objection) -> bool:
    if marker.status != "present" or marker.kind == "not_done":
        return False
    return marker.kind not in WITHOUT_THE_THING or bool(NAMES_THE_STATEMENT.search(objection.text))


def refutation(objection: Objection, markers: Mapping[MarkerName, Marker]) -> Refuted | None:
    """The statement that the objection says is not there, if Layer 1 found it."""
    if not SAYS_NONE.search(objection.text) and not re.search(LACKS, objection.text, re.IGNORECASE):
        return None
    for name in SUBJECTS:
        marker = markers.get(name)
        if marker and marker.quote and _answers(marker, objection) and _says_missing(objection, name):
            return Refuted(objection=objection, marker=name, found=marker.quote)
    return None
