"""What moved between two assessments, and why."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from core.changes.change import Change, Direction, direction_of
from core.changes.findings import Side, flag_changes, number_changes, trust_changes
from core.changes.sections import TextChanges, text_changes
from core.errors import InputError
from core.grading import Grade
from core.opinions import Concern, Vote
from core.records import Record
from core.result import Result
from core.revisions import Earlier, EarlierConcern, FollowUp, is_repeat, mark_new
from core.roles import AGENTS, ROLES
from core.schedule import Task
from store.tables.reviews import AssessmentRow
from workers.pipeline.history import History

Stored = tuple[AssessmentRow, History]  # as `load_history` and `read_bundle` give it
Aspect = Literal["paper", "rules", "prompts", "models", "cut points", "retraction index", "reading", "corrections"]


class Version(Record):
    id: str
    version: int
    name: str
    title: str | None
    status: str
    grade: str | None
    trial: bool


class AxisMove(Record):
    axis: Literal["Evidence", "Trust", "Novelty", "Decision"]
    before: str | None  # None: not graded
    after: str | None
    direction: Direction
    reasons: tuple[str, ...]


class VoteMove(Record):
    agent: str
    before: Vote | None
    after: Vote | None


class Condition(Record):
    """Something other than the paper's words that differed, and so may have moved the grade."""

    aspect: Aspect
    text: str


class Diff(Record):
    before: Version
    after: Version
    same_text: bool
    axes: tuple[AxisMove, ...]
    conditions: tuple[Condition, ...]  # prompts, models and cut points are compared only between two panels
    checks: tuple[Change, ...]  # markers gained and lost, and caps
    findings: tuple[Change, ...]  # numbers, retracted references and passages
    text: TextChanges
    votes: tuple[VoteMove, ...]
    followed_up: bool  # False: the concerns were matched by their wording alone, and every outcome is "unclear"
    follow_ups: tuple[FollowUp, ...]
    new_concerns: tuple[Concern, ...]


class _Case(NamedTuple):
    row: AssessmentRow
    history: History
    result: Result


def diff(before: Stored, after: Stored) -> Diff:
    """Of their latest results. It opens no model and no network."""
    old, new = _case(*before), _case(*after)
    same_text = old.history.manuscript.text == new.history.manuscript.text
    sides = [Side(case.history.manuscript, case.result.findings) for case in (old, new)]
    both_read = old.result.trust is not None and new.result.trust is not None
    checks = tuple(trust_changes(old.result.trust, new.result.trust))
    findings = (*number_changes(*sides), *flag_changes(old.result.findings, new.result.findings)) if both_read else ()
    followed_up, follow_ups, new_concerns = _concerns(old.result, new.result, same_text)
    votes = [{vote.agent: vote for vote in case.result.votes} for case in (old, new)]
    return Diff(
        before=_version(old),
        after=_version(new),
        same_text=same_text,
        axes=_axes(old.result, new.result, checks, follow_ups if followed_up else (), new_concerns),
        conditions=tuple(Condition(aspect=aspect, text=text) for aspect, text in _differences(old, new)),
        checks=checks,
        findings=tuple(change for change in findings if not (same_text and change.kind == "standing")),
        text=text_changes(sides[0].manuscript, sides[1].manuscript) if both_read and not same_text else TextChanges(),
        votes=tuple(
            VoteMove(agent=agent, before=votes[0].get(agent), after=votes[1].get(agent))
            for agent in AGENTS
            if agent in votes[0] or agent in votes[1]
        ),
        followed_up=followed_up,
        follow_ups=follow_ups,
        new_concerns=new_concerns,
    )


def _case(row: AssessmentRow, history: History) -> _Case:
    if history.latest_result is None:
        raise InputError(f"{row.id} has no result to compare yet: it is {row.status}.")
    return _Case(row, history, history.latest_result)


def _version(case: _Case) -> Version:
    row, _, result = case
    stated = {"title": result.title, "status": result.status, "grade": result.grade, "trial": result.trial}
    return Version(id=row.id, version=row.version, name=row.name, **stated)


def _concerns(old: Result, new: Result, same_text: bool) -> tuple[bool, tuple[FollowUp, ...], tuple[Concern, ...]]:
    if not (old.votes and new.votes):
        return False, (), ()
    asked = {
        (item.concern.id, item.concern.text): item for item in new.follow_ups if not (same_text or item.unanswered)
    }
    followed_up = any((concern.id, concern.text) in asked for concern in old.concerns)
    earlier = Earlier(concerns=tuple(EarlierConcern.of(concern, concern.quote.text) for concern in old.concerns))
    follow_ups = tuple(
        asked.get((concern.id, concern.text))
        or FollowUp(
            concern=concern,
            outcome="unclear",
            raised_again_as=next((each.id for each in new.concerns if is_repeat(concern, each)), None),
        )
        for concern in earlier.concerns
    )
    marked = new.concerns if followed_up else mark_new(new.concerns, earlier)
    return followed_up, follow_ups, tuple(concern for concern in marked if concern.new)


def _axes(
    old: Result, new: Result, checks: tuple[Change, ...], fates: tuple[FollowUp, ...], fresh: tuple[Concern, ...]
) -> tuple[AxisMove, ...]:
    trust = AxisMove(
        axis="Trust",
        before=old.trust and old.trust.letter,
        after=new.trust and new.trust.letter,
        direction=direction_of(ord(old.trust.letter) - ord(new.trust.letter) if old.trust and new.trust else 0),
        reasons=tuple(_trust_reasons(old, new, checks)),
    )
    first, second = old.final, new.final
    reasons: dict[str, tuple[str, ...]] = dict.fromkeys(("Evidence", "Novelty", "Decision"), ())
    gains = dict.fromkeys(reasons, 0)
    if first and second:
        reasons["Evidence"] = tuple(_evidence_reasons(old, new, first, second, fates, fresh))
        reasons["Novelty"] = tuple(_novelty_reasons(old, new, first, second))
        reasons["Decision"] = (_went("Publication Fit", f"tier {first.tier}", f"tier {second.tier}"),)
        gains["Evidence"] = ord(first.evidence) - ord(second.evidence)
        gains["Novelty"] = first.novelty - second.novelty
        gains["Decision"] = (first.tier - second.tier) * (first.decision != second.decision)
    else:
        which = "Neither has a" if not (first or second) else f"The {'later' if first else 'earlier'} one has no"
        reasons["Evidence"] = (f"{which} grade from the panel, so there is nothing to compare.",)

    def move(axis: Literal["Evidence", "Novelty", "Decision"]) -> AxisMove:
        before, after = (grade and str(getattr(grade, axis.lower())) for grade in (first, second))
        return AxisMove(
            axis=axis, before=before, after=after, direction=direction_of(gains[axis]), reasons=reasons[axis]
        )

    return move("Evidence"), trust, move("Novelty"), move("Decision")


def _went(what: str, before: str, after: str) -> str:
    return f"{what} stayed at {after}." if before == after else f"{what} went from {before} to {after}."


def _trust_reasons(old: Result, new: Result, checks: tuple[Change, ...]) -> Iterator[str]:
    if old.trust is None or new.trust is None:
        yield "A version that failed the text-capture gate has no Trust, so its findings are not compared."
        return
    yield _went("The share of checks met", *(f"{int(t.share * 100 + 1e-6)}%" for t in (old.trust, new.trust)))
    titles: dict[str, str] = {check.name: check.title for check in new.trust.checks}
    caps = [change for change in checks if change.kind in ("capped", "cap lifted")]
    for direction in ("better", "worse"):
        if moved := [titles[each.subject] for each in checks if each.direction == direction and each not in caps]:
            yield f"{direction.capitalize()}: {', '.join(moved)}."
    yield from (change.text for change in caps)
    if new.trust.held_by_data:
        yield "The share would give a better letter, but A or B needs data that earn at least half of their weight."
    elif old.trust.held_by_data:
        yield "Closed data no longer hold the letter down."


def _evidence_reasons(
    old: Result, new: Result, first: Grade, second: Grade, fates: tuple[FollowUp, ...], fresh: tuple[Concern, ...]
) -> Iterator[str]:
    yield _went("The panel's score", f"{first.evidence_score:g}", f"{second.evidence_score:g}")
    if bool(first.capped_by) != bool(second.capped_by):
        cap = f"now holds it at D ({', '.join(second.capped_by)})" if second.capped_by else "no longer holds it at D"
        yield f"The validity cap {cap}."
    elif second.capped_by:
        yield f"The validity cap still holds it at D ({', '.join(second.capped_by)})."
    yield from _arbiter_reasons(old, new, "evidence")
    if old.scales.evidence.cuts != new.scales.evidence.cuts:
        yield f"On the earlier cut points the later score would be {old.scales.evidence.term(second.evidence_score)}."
    if len(old.votes) != len(new.votes):
        yield f"{len(new.votes)} agents responded; before, {len(old.votes)}."
    if tally := Counter(item.outcome for item in fates):
        yield f"Earlier concerns: {', '.join(f'{number} {outcome}' for outcome, number in tally.most_common())}."
    if fresh:
        yield f"New concerns: {len(fresh)}."


def _novelty_reasons(old: Result, new: Result, first: Grade, second: Grade) -> Iterator[str]:
    yield _went("The panel's significance", f"{first.significance_score:g}", f"{second.significance_score:g}")
    yield from _arbiter_reasons(old, new, "novelty")
    then, now = (result.scales.novelty.bin(second.significance_score) for result in (old, new))
    if then != now:
        yield f"The cut points moved: on the earlier ones the later score would be {then}, not {now}."


def _arbiter_reasons(old: Result, new: Result, axis: str) -> Iterator[str]:
    for which, result in (("earlier", old), ("later", new)):
        derived, final = getattr(result.derived, axis), getattr(result.final, axis)
        if derived != final:
            yield f"The arbiter moved the {which} grade from {derived} to {final}."


def _differences(old: _Case, new: _Case) -> Iterator[tuple[Aspect, str]]:
    if old.row.paper_id != new.row.paper_id:
        yield "paper", "They are not stored as versions of one paper."
    then, now = (case.history.needed("result").body["rules"] for case in (old, new))
    if rules := sorted(rule for rule in then | now if then.get(rule) != now.get(rule)):
        yield "rules", f"These rules differed: {', '.join(rules)}."
    first, second = old.history.manuscript, new.history.manuscript
    if (first.format, first.reading) != (second.format, second.reading):
        ways = [
            each.format + (f" ({each.reading})" if first.reading != second.reading else "") for each in (first, second)
        ]
        yield "reading", f"One was read from {ways[0]} and one from {ways[1]}, which can look like changes of wording."
    if old.history.options.anonymised != new.history.options.anonymised:
        yield "reading", "Only one was checked as an anonymised submission."
    dates = [case.result.findings.citations.index_date for case in (old, new)]
    if dates[0] != dates[1]:
        indexes = [f"the retraction index of {date}" if date else "no retraction index" for date in dates]
        yield "retraction index", f"The earlier had {indexes[0]}, the later {indexes[1]}."
    made = [[each.id for each in case.result.corrections if not each.withdrawn] for case in (old, new)]
    if old.result.corrections != new.result.corrections and any(made):
        listed = [", ".join(ids) or "none" for ids in made]
        yield "corrections", f"An editor's corrections: {listed[0]} in the earlier, {listed[1]} in the later."
    if old.result.votes and new.result.votes:
        yield from _panel_differences(old, new)


def _panel_differences(old: _Case, new: _Case) -> Iterator[tuple[Aspect, str]]:
    then, now = old.history.prompts, new.history.prompts
    edited = sorted(name for name in then.texts | now.texts if then.texts.get(name) != now.texts.get(name))
    if edited := edited + ["specialists"] * (then.specialists != now.specialists):
        yield "prompts", f"These prompts differed: {', '.join(edited)}."
    swaps: dict[tuple[str, str], list[str]] = {}
    earlier, later = _models(old), _models(new)
    for role in ROLES:
        if role in earlier and role in later and earlier[role] != later[role]:
            shown = 0 if earlier[role][0] != later[role][0] else 1
            swaps.setdefault((earlier[role][shown], later[role][shown]), []).append(ROLES[role])
    for (before, after), roles in swaps.items():
        yield "models", f"{after} took the place of {before}: {'; '.join(roles)}."
    if old.result.scales.evidence.cuts != new.result.scales.evidence.cuts:
        yield "cut points", "The cut points for Evidence differed."
    if old.result.scales.novelty.cuts != new.result.scales.novelty.cuts:
        yield "cut points", "The cut points for Novelty differed."


def _models(case: _Case) -> dict[str, tuple[str, str]]:
    """By role: the model that last replied, by its label and by its exact version."""
    models = {}
    for entry in case.history.all("reply"):
        task = Task.from_key(entry.body["task"])
        models[task.role] = task.model, f"{task.model} ({entry.body['model_version']})"
    return models
