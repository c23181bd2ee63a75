"""Which waiting steps may start. The lane's row is locked meanwhile, so the limits hold for all workers together."""

import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Select, bindparam, select, update
from sqlalchemy.orm import Session

from core.schedule import DISPENSABLE, Task
from core.settings import Settings
from store import lanes
from store.database import Database
from store.steps import ACTIVE
from store.tables.queue import LaneRow, StepRow
from workers.pipeline.steps.call import prefix_of

QUICK_STEPS = 8  # at once, in each lane that needs neither a reader nor a model's time
CACHE_SECONDS = 270  # Claude keeps a prefix for five minutes after its last use
FIRST_RING_SECONDS = 5.0
LOOKED_AHEAD = 200

_IN_LANE = (
    select(StepRow.id, StepRow.assessment_id, StepRow.task, StepRow.rank, StepRow.rings)
    .where(StepRow.lane == bindparam("lane"))
    .order_by(StepRow.rank, StepRow.id)
)
_IS_DUE = (StepRow.state == "waiting") & (StepRow.not_before <= bindparam("now"))
_ACTIVE = _IN_LANE.where(StepRow.state.in_(ACTIVE))
_DUE = _IN_LANE.where(_IS_DUE)
_DUE_OF_PAPERS = _DUE.where(StepRow.assessment_id.in_(bindparam("papers")))
_FIRST_OF_OTHERS = _DUE.where(StepRow.assessment_id.not_in(bindparam("papers"))).limit(1)
_MAKE_READY = (
    update(StepRow)
    .where(StepRow.id.in_(bindparam("chosen")), _IS_DUE)
    .values(state="ready")
    .execution_options(dml_strategy="core_only")
)


class Step(NamedTuple):
    id: int
    paper: str
    task: Task
    rank: int
    rings: int


class Waiting(NamedTuple):
    """The steps of one lane whose time has come; with `only`, of those assessments."""

    session: Session
    lane: str
    now: float
    only: Collection[str] | None

    def found_by(self, query: Select[int, str, str, int, int], papers: Collection[str] = ()) -> list[Step]:
        if self.only is not None:
            query = query.where(StepRow.assessment_id.in_(self.only))
        return _steps(self.session, query, lane=self.lane, now=self.now, papers=list(papers))


def admit(database: Database, settings: Settings, name: str, only: Collection[str] | None = None) -> list[int]:
    """Marks steps as ready; the caller rings for them after this commit. With `only`, for those assessments."""
    now = time.time()
    with database.writing() as session:
        lane = lanes.lock(session, name)
        active, due = _steps(session, _ACTIVE, lane=name), Waiting(session, name, now, only)
        room = _most_steps(settings, name) - len(active)
        if room <= 0:
            return []
        if name in ("claude", "ollama"):
            papers = settings.claude_papers if name == "claude" else settings.ollama_papers
            waiting = _of_admitted_papers(lane, active, due, papers)
        else:
            waiting = due.found_by(_DUE.limit(LOOKED_AHEAD if name == "batch" else room))
        if lane.fault:
            waiting = _during_pause(lane, active, waiting, due)
        chosen = _without_clashes(lane, active, waiting)[:room]
        for rings in {step.rings for step in chosen}:
            ready = {"chosen": [step.id for step in chosen if step.rings == rings], "now": now, "rings": rings + 1}
            session.execute(_MAKE_READY, ready | {"expires_at": now + lanes.backoff(FIRST_RING_SECONDS, rings)})
    return [step.id for step in chosen]


def _most_steps(settings: Settings, name: str) -> int:
    limits = {"reading": settings.reading_steps, "claude": settings.claude_calls, "ollama": settings.ollama_calls}
    return limits.get(name, QUICK_STEPS)


def _steps(session: Session, query: Select[int, str, str, int, int], **values: object) -> list[Step]:
    rows = session.execute(query, values)
    return [Step(number, paper, Task.from_key(key), rank, rings) for number, paper, key, rank, rings in rows]


def _of_admitted_papers(lane: LaneRow, active: Sequence[Step], due: Waiting, most: int) -> list[Step]:
    """A few papers at a time, by rank, so that each finishes while its cache is warm."""
    started = {step.paper for step in active} | set(lane.admitted)
    waiting = due.found_by(_DUE_OF_PAPERS, started) if started else []
    papers = {step.paper for step in (*active, *waiting)}
    while len(papers) < most:
        first = due.found_by(_FIRST_OF_OTHERS, papers)
        if not first:
            break
        papers.add(first[0].paper)
        waiting += due.found_by(_DUE_OF_PAPERS, [first[0].paper])
    if papers != set(lane.admitted):
        lane.admitted = {paper: lane.admitted.get(paper, {}) for paper in papers}
    # Ollama keeps one prompt of one model, so it does every role on one part before the next.
    return sorted(waiting, key=lambda step: (step.rank, step.task.model, step.task.split, step.task.part, step.id))


def _during_pause(lane: LaneRow, active: Sequence[Step], waiting: list[Step], due: Waiting) -> list[Step]:
    """One step tries when the pause is over. A dispensable call never waits: it fails, and its fallback runs."""
    passing = [
        step
        for kind in sorted(DISPENSABLE)
        for step in due.found_by(_DUE.where(StepRow.task.startswith(kind)).limit(4))
    ]
    if active or time.time() < lane.paused_until:
        return passing
    return passing + [step for step in waiting if step.task.kind not in DISPENSABLE][:1]


def _without_clashes(lane: LaneRow, active: Sequence[Step], waiting: Sequence[Step]) -> list[Step]:
    """Until a prefix is cached, one call writes it and the rest wait. One step at a time tends a paper's batch."""

    def turn(step: Step) -> object:
        if lane.name == "batch":
            return step.paper
        prefix = prefix_of(step.task)
        is_cold = prefix and lane.admitted.get(step.paper, {}).get(prefix, 0) < time.time() - CACHE_SECONDS
        return (step.paper, prefix) if is_cold else step.id

    taken, free = {turn(step) for step in active}, []
    for step in waiting:
        if turn(step) not in taken:
            taken.add(turn(step))
            free.append(step)
    return free
