"""`preprint validate`: experts rate the panel's concerns."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.errors import InputError
from preprint_review.cli.output import AsJson, console, print_json, say

if TYPE_CHECKING:
    from store.database import Database

app = typer.Typer(no_args_is_help=True, help="Have experts rate the panel's concerns; get precision and recall.")


@app.command()
def draw(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="A new folder, for the raters.")],
    papers: Annotated[int, typer.Option(min=1, metavar="N", help="How many papers.")] = 20,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed draws the same papers.")] = 0,
    panel: Annotated[str | None, typer.Option(metavar="KEY", help="Only the assessments of this panel.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Write the sheet as CSV, not xlsx.")] = False,
    originals: Annotated[
        bool, typer.Option("--originals", help="Add the submitted files: they have the figures, and name the authors.")
    ] = False,
    trial: Annotated[bool, typer.Option("--trial", help="Take assessments by trial models too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Draw papers that no fit has used, and write a sheet of their concerns for raters."""
    from preprint_review.cli.files import write_file
    from preprint_review.exports import rating_sheet
    from preprint_review.report_text import counted
    from workers.pipeline.history import load_history
    from workers.pipeline.transcript import blind_copy
    from workers.pipeline.validation import draw_sample, record_draw

    sample = draw_sample(database := _database(), papers, seed, panel, trial)
    for reason, number in sample.passed_over.items():
        say(f"Passed over: {counted(number, 'paper')} {reason}.")
    if not sample.names:
        raise InputError(f"There is no graded, held-out paper{f' by panel {panel}' if panel else ''} to draw.")
    _make_folder(output)
    rows: list[rating_sheet.Cells] = []
    codes: dict[str, str] = {}
    for name in sample.names:
        _, history = load_history(database, name)
        paper, view = record_draw(database, history), blind_copy(history).view
        codes[paper.code] = name
        rows += rating_sheet.rows_of(paper, history.manuscript.title, view)
        write_file(output / "papers" / f"{paper.code}.txt", rating_sheet.numbered_text(history.manuscript, view))
        if originals:
            suffix = "".join(filter(str.isalnum, Path(history.source.name).suffix))[:8] or history.manuscript.format
            write_file(output / "papers" / f"{paper.code}-original.{suffix}", history.source.data)
    sheet = output / ("ratings.csv" if as_csv else "ratings.xlsx")
    write_file(output / "instructions.txt", rating_sheet.INSTRUCTIONS.encode())
    write_file(sheet, rating_sheet.as_csv(rows) if as_csv else rating_sheet.as_xlsx(rows))
    if as_json:
        print_json({"sheet": str(sheet), "seed": seed, "eligible": sample.eligible, "papers": codes})
    say(
        f"Drew {len(codes):,} of {counted(sample.eligible, 'held-out paper')} with seed {seed}. Give each rater a copy"
        f" of {output}; it holds the papers' full text. `preprint validate score {sheet}` reads the sheet back."
    )


@app.command()
def score(
    sheets: Annotated[list[Path], typer.Argument(metavar="SHEET...", help="Filled-in sheets, one for each rater.")],
    as_json: AsJson = False,
) -> None:
    """Report precision and recall, by agent and by model."""
    from core.validation.ratings import read_ratings
    from core.validation.scoring import validation_of
    from ingest.sources import read_file
    from preprint_review.cli.views.calibration import show_validation
    from preprint_review.report_text import counted
    from workers.pipeline.validation import match_ratings

    database, readings, seen = _database(), [], dict[bytes, Path]()
    for sheet in sheets:
        if (data := read_file(sheet)) in seen:
            raise InputError(f"{sheet} is a copy of {seen[data]}. Its ratings would count twice.")
        seen[data] = sheet
        try:
            matched, used = match_ratings(database, read_ratings(data))
        except InputError as error:
            raise InputError(f"{sheet}: {error}") from None
        readings += matched
        if used:
            say(f"Left out of {sheet}, since a fit has used them after the draw: {', '.join(used)}.")
    validation = validation_of(readings)
    if not (validation.rated or validation.missed):
        raise InputError("No concern has been rated yet. Write yes or no under correct.")
    if as_json:
        print_json(validation.model_dump(mode="json"))
    else:
        show_validation(console(), validation)
    if validation.unrated or validation.unsure:
        say(f"Not counted: {counted(validation.unrated, 'concern')} not rated, {validation.unsure:,} rated unsure.")
    if validation.skipping:
        say(f"Left out of the stricter figures, for an empty cell after a yes: {', '.join(validation.skipping)}.")
    if validation.without_recall:
        say(
            f"Left out of recall: {', '.join(validation.without_recall)}. It needs every concern rated,"
            " and an added concern or the word none in a row marked missed."
        )


def _database() -> "Database":
    from core.settings import load_settings
    from store.database import existing_database

    if (database := existing_database(load_settings())) is None:
        raise InputError("Nothing has been reviewed here yet. Is PREPRINT_HOME the store that you mean?")
    return database


def _make_folder(folder: Path) -> None:
    try:
        if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
            raise InputError(f"{folder} is there already, and may hold ratings. Name a new folder.")
        (folder / "papers").mkdir(parents=True)
    except OSError as error:
        raise InputError(f"{folder} cannot be made: {error.strerror}.") from None
