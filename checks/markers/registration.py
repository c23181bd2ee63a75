"""Preregistration: this study's own entry in a registry, not another trial's and not a placeholder."""

import re

from checks.markers.headings import Statements
from checks.markers.passages import Paper, Passage
from checks.markers.patterns import (
    BE,
    CLAUSE_BREAK,
    OTHERS_WORK,
    OWN_WORK,
    WITHHELD_FOR_REVIEW,
    WORK,
    Pattern,
    either,
    gap,
    phrases,
    words,
)
from core.markers import Marker

KEYWORDS = (
    "regist", "nct", "isrctn", "actrn", "chictr", "crd", "eudra", "drks", "umin", "ctri", "irct", "pactr", "ntr", "kct",
    "rbr-", "tctr", "jrct", "aspredicted", "clinicaltrials", "inplasy", "aearctr",
)  # fmt: skip
_DIGIT = r"[\dx#?]"  # a placeholder has the shape of a number
NUMBER = Pattern(
    r"\b"
    + either(
        rf"nct[ :#-]{{0,2}}{_DIGIT}{{7,9}}",
        rf"isrctn[ :#-]{{0,2}}{_DIGIT}{{8}}",
        rf"(?:actrn|pactr|tctr|crd|inplasy)[ :#-]{{0,2}}{_DIGIT}{{8,16}}",
        rf"chictr[ -]?(?:[a-z]{{2,4}}-?)?{_DIGIT}{{8,10}}",
        rf"(?:drks|umin|kct)[ :-]{{0,2}}{_DIGIT}{{7,9}}",
        r"ctri/\d{4}/\d{2,3}/\d{6}",
        r"irct ?\d{10,18}n\d{1,3}",
        r"ntr ?\d{3,4}\b",
        r"slctr/\d{4}/\d{3}",
        r"rbr-\w{6,8}",
        r"jrcts?\d{9,10}",
        r"aearctr-\d{7}",
        r"20\d\d-\d{6}-\d\d\b",  # EudraCT and CTIS
    )
)
PLACEHOLDER = re.compile(r"x{3}|[#?]{3}|(?<!\d)0{7,}(?!\d)|(?<!\d)0?1234567|(?<!\d)9{8}|\btb[acd]\b|\bpending\b")
REGISTRY = phrases(
    r"clinical ?trials?\.gov",
    r"(?:trials?|studies) regist(?:ry|er)",
    r"(?:prospero|isrctn|anzctr|eudract|chictr|umin|osf|aspredicted)\b",
    r"open science framework",
    r"controlled[ -]trials",
)
LABELLED_NUMBER = Pattern(rf"{gap(50)}{REGISTRY.source}[\w ]{{0,25}}[:,] ?[a-z/-]{{0,8}}\d{{4}}[\w/-]{{0,16}}\W*$")
REGISTERED = phrases(
    rf"{WORK}\b{gap(120)}{BE} {words(2)}registered",
    r"(?:we|and|prospectively|retrospectively) registered",
    r"registered (?:at|with|in|on|under|as)\b",
    r"registration\b",
    r"(?:identifier|trial number)",
)
PREREGISTERED = phrases(
    rf"(?:we|{BE}|as|our|this|all|both) {words(2)}pre-? ?registered",
    r"our pre-?registration",
    r"(?:this|our) registered report",
    r"pre-?registered (?:the|this|these|our|all|at|on|with|prior|before)\b",
    rf"pre-?registrations?\b{gap(90)}(?:osf|aspredicted|(?:is|are) (?:\w+ )?available|be found|http)",
    rf"pre-?registered\b{gap(90)}(?:osf|aspredicted|open science framework|http)",
    r"(?:in|from) the pre-?registration",
    r"the pre-?registered (?:analys|hypothes|protocol|plan)",
)
UNREGISTERED = phrases(
    rf"(?:not|never|nor|neither|none of) {words(3)}(?:pre-? ?)?regist(?:er|ered)\b",
    r"(?:no|without) (?:\S+ )?(?:pre-?)?registration",
    r"(?:non-?|un)(?:pre-?)?registered",
    r"will be (?:pre-?)?registered",
    r"n't (?:pre-?)?register",
)
OF_THE_WORK = phrases(r"pre-?regist", rf"(?:{WORK}|we) {words(4)}regist")
ANOTHER = phrases(
    r"(?:ongoing|on-going|underway|under way|another|separate|parent|companion|previous(?:ly)?|earlier|upcoming)\b",
    rf"(?:data|samples|specimens|sera|biopsies) {words(4)}from {gap(60)}trials?\b",
    r"(?:secondary|post[ -]hoc|re-?) ?analysis of",
    r"(?:searched|such as|for example|e\.g\.|being (?:tested|evaluated|investigated|studied))",
)
THIS_STUDY = phrases(
    rf"(?:this|the|our|the present) {WORK}(?: protocol)? {gap(140)}registered",
    r"this \w+ (?:trial|study) (?:is|was) registered",
    r"(?<![a-z] )(?:clinical )?trial registration",
    r"we registered",
)
REPORTS = phrases(r"(?:here,? )?we (?:report|present|describe|conducted|performed)")

ITS_AIM = phrases(
    rf"(?:objectives?|aims?|purpose|goal) of (?:the|this) {gap(200)}(?:study|trial) (?:is|was|are|were)\b"
)
ACRONYM = re.compile(r"\b[A-Z][A-Z\d-]{3,}\b(?=[;,:)]? ?(?:trial|study|\(?NCT|\(?ISRCTN))")
# Not "data were collected retrospectively".
LATE = phrases(r"retrospective(?:ly)? regist", rf"regist\w+ {words(8)}\(?retrospectively(?! \w+ed\b)")
NOT_REGISTERED = "The paper says it was not registered."


def find_registration(paper: Paper, statements: Statements) -> Marker | None:
    headed = {sentence for statement in statements.on("registration") for sentence in statement.sentences[:3]}
    sentences = sorted(headed.union(paper.mentioning(*KEYWORDS)))
    numbered = [(sentence, numbers) for sentence in sentences if (numbers := _numbers(sentence))]
    # A review of trials lists many numbers, and there a bare one is not its own.
    few = len({number for _, numbers in numbered for number in numbers}) <= 4
    own = [(sentence, numbers) for sentence, numbers in numbered if sentence in headed or _is_own(paper, sentence, few)]
    if own:
        sentence = own[0][0]
        late = "Registered retrospectively." if any(LATE.search(s.lower) for s, _ in own) else None
        return paper.marker(sentence, identifiers=tuple(dict.fromkeys(n for _, ns in own for n in ns)), note=late)

    near_miss = None
    for sentence in sentences:
        claimed = _claims_registration(paper, sentence, sentence in headed)
        if claimed and WITHHELD_FOR_REVIEW.search(sentence.lower):
            return paper.marker(sentence, note="The number or link is withheld for blind review.", masked=True)
        if _denies_registration(sentence):
            if sentence in headed or (OWN_WORK.search(sentence.lower) and OF_THE_WORK.search(sentence.lower)):
                near_miss = near_miss or paper.marker(sentence, "absent", kind="not_done", note=NOT_REGISTERED)
        elif PLACEHOLDER.search(sentence.lower) and (claimed or NUMBER.search(sentence.lower)):
            return paper.marker(sentence, "absent", note="The number or link looks like a placeholder.", masked=True)
        elif claimed:
            return paper.marker(sentence)
    if near_miss is None and numbered:
        return paper.marker(numbered[0][0], "absent", note="This number seems to belong to another study.")
    return near_miss


def _denies_registration(sentence: Passage) -> bool:
    """Not so in "We preregistered the study, but this analysis was not preregistered"."""
    clauses = CLAUSE_BREAK.compiled.split(sentence.lower)
    affirmed = any(PREREGISTERED.search(clause) and not UNREGISTERED.search(clause) for clause in clauses)
    return bool(UNREGISTERED.search(sentence.lower)) and not affirmed


def _numbers(sentence: Passage) -> list[str]:
    found = [number for number in NUMBER.findall(sentence.lower) if not PLACEHOLDER.search(number)]
    return [re.sub(r"[ :#]", "", number).upper().replace("CHICTR", "ChiCTR") for number in found]


def _is_own(paper: Paper, sentence: Passage, few: bool) -> bool:
    lower = sentence.lower
    if THIS_STUDY.search(lower) and not OTHERS_WORK.search(lower):
        return True
    if ANOTHER.search(lower) or OTHERS_WORK.search(lower):
        return False
    if ITS_AIM.search(lower) or any(name in (paper.manuscript.title or "") for name in ACRONYM.findall(sentence.text)):
        return True
    if paper.section_kind(sentence) in ("introduction", "results", "discussion"):
        ours = REPORTS.search(lower) or (OWN_WORK.search(lower) and "trial" in lower)
        return few and bool(ours) and paper.section_kind(sentence) != "discussion"
    return few or bool(OWN_WORK.search(lower) and REGISTERED.search(lower))


def _claims_registration(paper: Paper, sentence: Passage, headed: bool) -> bool:
    lower = sentence.lower
    if headed and (REGISTRY.search(lower) or re.search(r"\d{5}", lower) or WITHHELD_FOR_REVIEW.search(lower)):
        return True
    if LABELLED_NUMBER.match(lower) and paper.section_kind(sentence) not in ("introduction", "discussion"):
        return True
    if "regist" not in lower or OTHERS_WORK.search(lower):
        return False
    if PREREGISTERED.search(lower):
        return paper.section_kind(sentence) not in ("introduction", "discussion") or bool(OWN_WORK.search(lower))
    return bool(
        THIS_STUDY.search(lower) and REGISTRY.search(lower) and REGISTERED.search(lower) and not ANOTHER.search(lower)
    )
