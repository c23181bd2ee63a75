"""What changed in Layer 1: checks gained and lost, numbers fixed, references and passages to look at."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from core.changes.change import Change, direction_of
from core.changes.pairing import best_pairs
from core.findings import Findings
from core.manuscript import Manuscript, Quote
from core.merging import likeness
from core.numbers import FLAGGED, CheckedNumber, Statistic
from core.trust import Check, Trust

CONTEXT = 150  # characters on each side
SAME_CONTEXT = 0.6
SAME_CONTEXT_FOR_SAME_VALUE = 0.2
SAME_ENTRY = 0.8


class Side(NamedTuple):
    manuscript: Manuscript
    findings: Findings


def trust_changes(before: Trust | None, after: Trust | None) -> Iterator[Change]:
    if before is None or after is None:  # what was not read cannot have been gained or lost
        return
    earlier = {check.name: check for check in before.checks}
    for check in after.checks:
        if check.name in earlier and (change := _check_change(earlier[check.name], check)):
            yield change
    old, new = ({cap.rule: cap for cap in trust.caps} for trust in (before, after))
    for rule, cap in old.items():
        if rule not in new:
            text = f"The cap at {cap.at_best} is lifted. It was: {cap.reason}"
            yield Change(subject=rule, kind="cap lifted", text=text, direction="better", before=cap.evidence[0])
    for rule, cap in new.items():
        if rule not in old:
            text = f"At best {cap.at_best}: {cap.reason}"
            yield Change(subject=rule, kind="capped", text=text, direction="worse", after=cap.evidence[0])


def _check_change(old: Check, new: Check) -> Change | None:
    counts = old.applies or new.applies
    is_statement = new.name not in ("statistics", "citations")
    was, now = ("not found" if check.reading == "does not apply" else check.reading for check in (old, new))
    same_points = (old.applies, old.earned, _forgone(old)) == (new.applies, new.earned, _forgone(new))
    if same_points and (was == now or not (counts or is_statement)):
        return None
    if is_statement and old.credit == 0 < new.credit:
        kind = "gained"
    elif is_statement and new.credit == 0 < old.credit:
        kind = "lost"
    elif old.applies != new.applies:
        kind = "now applies" if new.applies else "no longer applies"
    else:
        kind = "changed"
    text = f"{new.title}: {now}" + ("." if was == now else f" (before: {was}).")
    if is_statement and kind.endswith("applies"):
        text += f" {new.why}"
    if counts:
        text += f" Points: {_earned(new)} (before: {_earned(old)})."
    # Earning more counts first; at equal earnings, a check that was failed and has gone is a gain too.
    gain = new.earned - old.earned or _forgone(old) - _forgone(new)
    quotes = {"before": old.quote, "after": new.quote or new.why_quote} if is_statement else {}
    return Change(subject=new.name, kind=kind, text=text, direction=direction_of(gain), **quotes)


def _earned(check: Check) -> str:
    return f"{round(check.earned, 2):g} of {check.weight:g}" if check.applies else "not counted"


def _forgone(check: Check) -> float:
    return check.weight - check.earned if check.applies else 0.0


def number_changes(before: Side, after: Side) -> Iterator[Change]:
    for subject in ("statistics", "granularity", "intervals"):
        old: Sequence[CheckedNumber] = getattr(before.findings, subject)
        new: Sequence[CheckedNumber] = getattr(after.findings, subject)
        successors = _successors(before.manuscript, old, after.manuscript, new)
        for place, number in enumerate(old):
            if number.verdict in FLAGGED:
                yield _fate(subject, number, new[successors[place]] if place in successors else None, after.manuscript)
        known = {later for earlier, later in successors.items() if old[earlier].verdict in FLAGGED}
        for place, number in enumerate(new):
            if number.verdict in FLAGGED and place not in known:
                yield Change(subject=subject, kind="new", text=number.note, direction="worse", after=number.quote)


def _letters(text: str) -> str:
    return "".join(text.casefold().split())


def _successors(
    before: Manuscript, old: Sequence[CheckedNumber], after: Manuscript, new: Sequence[CheckedNumber]
) -> dict[int, int]:
    """Which later number each earlier one has become: the same print, else the same value, else the same sentence."""

    def around(manuscript: Manuscript, quote: Quote) -> str:
        return manuscript.text[max(quote.start - CONTEXT, 0) : quote.end + CONTEXT]

    # Numbers that stand unchanged are paired too, or a neighbour would be taken for the mended one.
    prints = [_letters(number.quote.text) for number in new]
    candidates = []
    for first, earlier in enumerate(old):
        printed = _letters(earlier.quote.text)
        for second, later in enumerate(new):
            same_print = printed == prints[second]
            if not (same_print or earlier.verdict in FLAGGED):
                continue
            if isinstance(earlier, Statistic) and isinstance(later, Statistic) and earlier.test != later.test:
                continue
            alike = likeness(around(before, earlier.quote), around(after, later.quote))
            same_value = _value(earlier) is not None and _value(earlier) == _value(later)
            if same_print or alike >= (SAME_CONTEXT_FOR_SAME_VALUE if same_value else SAME_CONTEXT):
                nearness = likeness(earlier.quote.text, later.quote.text)
                candidates.append(((same_print, same_value, alike + nearness), first, second))
    return best_pairs(candidates)


def _value(number: CheckedNumber) -> tuple[float, ...] | None:
    return (number.value, *number.df) if isinstance(number, Statistic) else None


def _fate(subject: str, old: CheckedNumber, new: CheckedNumber | None, after: Manuscript) -> Change:
    change = Change(subject=subject, kind="standing", text="", before=old.quote, after=new.quote if new else None)
    if new is None:
        if _letters(old.quote.text) in _letters(after.visible):
            return change.but(kind="not checked", text="It is still printed, and was not checked this time.")
        return change.but(kind="gone", text="It is no longer printed, and nothing was found in its place.")
    if new.verdict in FLAGGED:
        return change.but(text=new.note)
    if new.verdict == "unchecked":
        return change.but(kind="not checked", text=new.note)
    if _letters(old.quote.text) == _letters(new.quote.text):
        return change.but(kind="cleared", text=f"It is printed as before. {new.note}", direction="better")
    return change.but(kind="fixed", text="The numbers now agree.", direction="better")


def flag_changes(before: Findings, after: Findings) -> Iterator[Change]:
    """Retracted references, and passages to look at. What only one side checked is not compared."""
    if before.citations.index_date and after.citations.index_date:
        yield from _retractions(before, after)
    compared = before.templates_compared and after.templates_compared
    old, new = (_signals(findings, compared) for findings in (before, after))
    for key, (kind, quote) in old.items():
        if key not in new:
            text = f"No longer flagged: {kind.replace('_', ' ')}."
            yield Change(subject=kind, kind="gone", text=text, direction="better", before=quote)
    for key, (kind, quote) in new.items():
        if key not in old:
            text = f"To look at: {kind.replace('_', ' ')}."
            yield Change(subject=kind, kind="new", text=text, direction="worse", after=quote)


def _signals(findings: Findings, with_templates: bool) -> Mapping[tuple[str, str], tuple[str, Quote]]:
    shown = [signal for signal in findings.signals if with_templates or signal.kind != "shared_template"]
    return {(s.kind, _letters(s.key or s.quote.text)): (s.kind, s.quote) for s in reversed(shown)}


def _retractions(before: Findings, after: Findings) -> Iterator[Change]:
    for own, other, kind in ((before, after, "gone"), (after, before, "new")):
        for citation in own.citations.references:
            if not citation.counts_against:
                continue
            same = [
                each
                for each in other.citations.references
                if (each.doi and each.doi == citation.doi)
                or likeness(each.quote.text, citation.quote.text) >= SAME_ENTRY
            ]
            if any(each.counts_against for each in same):
                continue
            if kind == "gone":
                text = "A retracted work " + ("no longer counts against the paper." if same else "is no longer cited.")
                yield Change(subject="references", kind=kind, text=text, direction="better", before=citation.quote)
            else:
                text = "A work that was cited before now counts as retracted." if same else "A retracted work is cited."
                yield Change(subject="references", kind=kind, text=text, direction="worse", after=citation.quote)
