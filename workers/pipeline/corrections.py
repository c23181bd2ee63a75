"""What an editor can overrule in an assessment, and logging a correction with the result that follows from it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.citations import Citation
from core.corrections import APPLIES, DOES_NOT_APPLY, NAMED, Correction, Subject, key_of
from core.errors import InputError
from core.manuscript import Manuscript, Quote
from core.markers import Marker, MarkerName
from core.numbers import FLAGGED, CheckedNumber
from core.records import Record
from core.result import Result
from core.trust_checks import NAMED_READINGS, TITLES
from store import assessments, log
from store.database import Database
from store.storable import storable
from store.tables.reviews import AssessmentRow
from workers.pipeline.history import History, load_history
from workers.pipeline.proceedings import Proceedings
from workers.pipeline.results import store_result
from workers.pipeline.shelf import Shelf

LONGEST_REASON = 1000
LONGEST_NAME = 100
NUMBERS: dict[Subject, tuple[str, str]] = {
    "statistics": ("S", "Statistic"),
    "granularity": ("G", "Mean or percentage"),
    "intervals": ("I", "Confidence interval"),
}
SHARING = ("repository", "controlled", "third_party", "in_paper", "on_request", "promised", "not_available")
SHARING_KINDS = (*SHARING, *(NAMED + kind for kind in NAMED_READINGS))
KINDS: dict[MarkerName, tuple[str, ...]] = {
    "data": SHARING_KINDS,
    "code": SHARING_KINDS,
    "coi": ("none", "declared"),
    "ethics": ("approved", "exempt", "consent", "guidelines"),
    "funding": ("funded", "none"),
    "power": ("done", "not_done"),
    "randomisation": ("done", "not_done"),
    "blinding": ("done", "not_done"),
}
# A quote is often pasted from the PDF, or typed on a keyboard that lacks these.
ALIKE = ("-‐‑‒–—−", "'‘’", '"“”')


class Target(Record):
    """Something that can be corrected. `correct` takes its name and one of its choices."""

    name: str
    subject: Subject
    key: str
    title: str
    state: str
    applies: bool | None = None  # of a marker's check
    quote: Quote | None = None
    choices: tuple[str, ...]
    flagged: bool = True  # False for the many numbers and references in which nothing was found


class Corrected(NamedTuple):
    row: AssessmentRow
    correction: Correction
    before: History  # as far as the result that was corrected
    after: History


def targets_of(history: History) -> tuple[Target, ...]:
    """Nothing until there is a result, and nothing for a paper that failed the gate."""
    result = history.latest_result
    if result is None or result.trust is None:
        return ()
    return (*_markers(result), *_numbers(result), *_passages(history, result), *_opinions(result))


def correct(
    database: Database,
    name: str,
    target: str,
    value: str,
    reason: str,
    *,
    quote: str | None = None,
    by: str | None = None,
) -> Corrected:
    """Logs the correction and derives the grade again, on the same cut points. No model is asked."""
    reason = _line(reason, "reason", LONGEST_REASON)
    by = _line(by, "name", LONGEST_NAME) if by and by.strip() else None
    # The shelf is filled first, so that the transaction stays short.
    shelf = _filled_shelf(database, name)
    with database.writing() as session:
        row = assessments.lock(session, assessments.find(session, name).id)
        before = History(row.id, log.entries(session, row), shelf)
        check_correctable(row, before)
        correction = _correction(before, target, value, quote).but(reason=reason, by=by)
        entry = log.append(session, row, "correction", correction.model_dump(mode="json"), {})
        history = History(row.id, [*before.entries, entry], shelf)
        store_result(session, row, history, Proceedings(history).conclude())
        return Corrected(row, correction, before, History(row.id, log.entries(session, row, history.entries), shelf))


def check_correctable(row: AssessmentRow, history: History) -> None:
    if row.status == "waiting":
        raise InputError(f"{row.id} failed the text-capture gate, which cannot be overruled. Give a better copy.")
    if history.latest_result is None or row.status != history.latest_result.status:
        raise InputError(f"{row.id} is {row.status}, and only a concluded assessment can be corrected.")


def _filled_shelf(database: Database, name: str) -> Shelf:
    row, history = load_history(database, name)
    check_correctable(row, history)
    Proceedings(history).conclude()
    return history.shelf


def _correction(history: History, name: str, value: str, words: str | None) -> Correction:
    target = next((each for each in targets_of(history) if each.name.lower() == name.strip().lower()), None)
    if target is None:
        raise InputError(f"{history.id} has nothing called {name!r}. `preprint correct {history.id}` lists the names.")
    now = "_".join(value.lower().replace("-", " ").replace("_", " ").split())
    was = target.state
    if now in (APPLIES, DOES_NOT_APPLY) and target.applies is not None:
        was = APPLIES if target.applies else DOES_NOT_APPLY
    if now == was and not words:
        raise InputError(f"Nothing would change: {target.name} already stands as {was!r}.")
    if now not in target.choices:
        raise InputError(f"{target.name} cannot be set to {value!r}. Choose one of: {', '.join(target.choices)}.")
    if words and target.subject != "marker":
        raise InputError(f"{target.name} has its quote already; only a statement or its applying takes one.")
    quote = target.quote
    if words:
        quote = _located(history.manuscript, words)
    elif target.subject == "marker" and (now in (APPLIES, DOES_NOT_APPLY) or was == "absent"):
        quote = None
    return Correction(
        id=f"K{len(history.all('correction')) + 1}",
        subject=target.subject,
        target=target.name,
        key=target.key,
        title=target.title,
        was=was,
        now=now,
        reason="",
        quote=quote,
    )


def _line(text: str, what: str, longest: int) -> str:
    text = " ".join(storable(text).split())
    if not 0 < len(text) <= longest:
        raise InputError(f"A correction's {what} takes 1 to {longest:,} characters, and this one has {len(text):,}.")
    return text


def _located(manuscript: Manuscript, words: str) -> Quote:
    """Letter for letter, but for case, spacing, dashes and quotation marks."""
    letters = "".join(_line(words, "quote", LONGEST_REASON).strip(ALIKE[2]).split())
    signs = (next((f"[{alike}]" for alike in ALIKE if letter in alike), re.escape(letter)) for letter in letters)
    if not letters or (found := re.search(r"\s*".join(signs), manuscript.visible, re.IGNORECASE)) is None:
        raise InputError("The quote is not in the manuscript. Copy it from `preprint check FILE --json --with-text`.")
    return manuscript.quote(*found.span())


def _markers(result: Result) -> Iterator[Target]:
    applying = {check.name: check.applies for check in (result.trust.checks if result.trust else ())}
    for name, marker in result.findings.markers.items():
        yield Target(
            name=name,
            subject="marker",
            key=name,
            title=TITLES[name],
            state=_state(marker),
            applies=applying.get(name),
            quote=marker.quote if marker.status == "present" else None,
            choices=(*KINDS.get(name, ("present",)), "absent", APPLIES, DOES_NOT_APPLY),
        )


def _state(marker: Marker) -> str:
    if marker.status != "present":
        return "absent"
    return NAMED * (marker.named and marker.kind in NAMED_READINGS) + (marker.kind or "present")


def _numbers(result: Result) -> Iterator[Target]:
    for subject, (letter, title) in NUMBERS.items():
        numbers: Sequence[CheckedNumber] = getattr(result.findings, subject)
        verdicts = ("consistent", "unchecked", "inconsistent", *["decision_error"] * (subject == "statistics"))
        for place, number in enumerate(numbers, 1):
            yield Target(
                name=f"{letter}{place}",
                subject=subject,
                key=key_of(number),
                title=title,
                state=number.verdict,
                quote=number.quote,
                choices=verdicts,
                flagged=number.verdict in FLAGGED,
            )


def _passages(history: History, result: Result) -> Iterator[Target]:
    for place, citation in enumerate(result.findings.citations.references, 1):
        yield Target(
            name=f"R{place}",
            subject="reference",
            key=key_of(citation),
            title="Reference",
            state=_notice(citation),
            quote=citation.quote,
            choices=("no_notice", "cited_as_retracted", "retraction"),
            flagged=citation.notice is not None,
        )
    left = set(map(key_of, result.findings.signals))
    for place, signal in enumerate(history.findings.signals, 1):  # numbered as found, so a dismissal moves no name
        if (key := key_of(signal)) in left:
            left.remove(key)
            title = signal.kind.replace("_", " ").capitalize()
            named = {"name": f"P{place}", "key": key, "title": title}
            yield Target(**named, subject="signal", state="flagged", quote=signal.quote, choices=("dismissed",))


def _notice(citation: Citation) -> str:
    if citation.notice == "retraction" and citation.cited_as_retracted:
        return "cited_as_retracted"
    return citation.notice or "no_notice"


def _opinions(result: Result) -> Iterator[Target]:
    for concern in result.concerns:
        named = {"name": concern.id, "key": key_of(concern.raised[0]), "title": concern.text}
        yield Target(**named, subject="concern", state=concern.severity, quote=concern.quote, choices=("dismissed",))
    for each in result.corrections:
        if each.withdrawn is None:
            named = {"name": each.id, "key": each.id, "title": f"{each.target} set to {each.now}"}
            yield Target(**named, subject="correction", state="in_force", choices=("withdrawn",))
