"""A claim's arithmetic and its movements as text and as JSON, and the pieces that the other views share."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from rich.table import Table
from rich.text import Text

from core.ledger.dossier import Overlap
from core.ledger.evaluation import Evaluation
from core.ledger.lines import Line
from core.ledger.scoring import Tally
from core.ledger.terms import DESIGN_WEIGHT, LIMITS, QUALITY_FACTOR
from preprint_review.cli.output import console, print_json
from preprint_review.ledger_text import group_notes, signed_score, source_notes
from preprint_review.plain_text import plain
from preprint_review.time_text import minute_text

if TYPE_CHECKING:
    from workers.pipeline.ledger.recompute import Movement

MOST_MOVEMENTS = 20


def write(line: str = "") -> None:
    print(plain(line))


def section(title: str, lines: Iterable[str]) -> None:
    """Nothing, if it has no lines."""
    if body := list(lines):
        write("\n  ".join([f"\n{title}", *body]))


def when(at: float | None) -> str:
    return minute_text(at) if at else "never"


def verdict(tally: Tally) -> str:
    return f"{tally.state} (score {signed_score(tally.score)})"


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    grid = Table(box=None, pad_edge=False)
    for heading in headings:
        grid.add_column(heading, overflow="fold")
    for row in rows:
        grid.add_row(*(cell if isinstance(cell, Text) else Text(plain(str(cell))) for cell in row))
    console().print(grid)


def evaluation_json(evaluation: Evaluation) -> dict[str, Any]:
    return evaluation.tally.model_dump() | evaluation.model_dump(mode="json", exclude={"tally"})


def show_evaluation(heading: str, evaluation: Evaluation) -> None:
    tally = evaluation.tally
    write(heading)
    write(f"State: {verdict(tally)}" + (f": {tally.insufficient_because}" if tally.insufficient_because else ""))
    write(
        f"Evidence ceiling: {tally.ceiling or 'none'} (for: {tally.ceiling_for or 'none'}; "
        f"against: {tally.ceiling_against or 'none'}). Independent groups: {tally.groups}."
    )
    for flag in evaluation.flags:
        write(f"Flag: {flag.text}")
    if evaluation.lines:
        write()
        table(("Source", "Stance", "Design x quality", "Group", "Weight", "Made by"), map(_row, evaluation.lines))
    if tally.score is not None:
        write(f"Score = {tally.signed_weight:.3f} / {tally.weight:.3f} = {signed_score(tally.score)}")
    write(LIMITS)
    section("Sources", _source_notes(evaluation))
    section("Groups", group_notes(evaluation))
    show_proposals(evaluation.proposed)


def show_proposals(overlaps: Iterable[Overlap]) -> None:
    lines = (f'{each.review} names {each.study} (by {each.matched_by}): "{each.quote}"' for each in overlaps)
    section("Overlaps to confirm (`preprint claims supersede REVIEW STUDY`)", lines)


def _row(line: Line) -> tuple[object, ...]:
    name, vote = Text(plain(line.source.name), style="" if line.status == "counted" else "strike"), line.appraisal
    if vote is None:
        return name, "", "", "", line.status, ""
    grade = f"{vote.design} {DESIGN_WEIGHT[vote.design]} x {vote.quality} {QUALITY_FACTOR[vote.quality]:g}"
    if line.status != "counted":
        return name, line.stance, grade, "", line.status, vote.made_by
    discount = f" / sqrt({line.k})" if line.k != 1 else ""
    return name, line.stance, grade + discount, line.group, f"{line.weight:.3f}", vote.made_by


def _source_notes(evaluation: Evaluation) -> Iterator[str]:
    for line in evaluation.lines:
        if notes := list(filter(None, source_notes(line))):
            yield f"{line.source.name}: {line.source.facts.title or ''}".rstrip()
            yield from (f"  {note}" for note in notes)


def show_movements(movements: "Sequence[Movement]", as_json: bool = False) -> None:
    if as_json:
        print_json({"claims": [movement.model_dump(mode="json") for movement in movements]})
        return
    for each in movements[:MOST_MOVEMENTS]:
        was = f"{verdict(each.before)} -> " if each.before and each.moved else ""
        write(f"Claim {each.claim}, {each.statement.text}: {was}{verdict(each.after)}")
        for flag in each.flags:
            write(f"  Flag: {flag.text}")
    if len(movements) > MOST_MOVEMENTS:
        write(f"And {len(movements) - MOST_MOVEMENTS:,} more claims.")
