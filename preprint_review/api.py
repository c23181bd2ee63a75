"""The three main jobs, for Python. Settings come from the environment, as they do for the command."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

# Each function imports what it needs, so that importing the package costs nothing.
if TYPE_CHECKING:
    from preprint_review.assessment import Assessment
    from preprint_review.checking import Checked
    from workers.pipeline.audit.replay import Replay
    from workers.pipeline.progress import Progress

File = str | os.PathLike[str]


def check(file: File, *, supplements: Sequence[File] = (), anonymised: bool = False) -> "Checked":
    """Layer 1 and Trust. It needs no model and stores nothing. InputError if the file cannot be read."""
    from core.errors import InputError, PreprintError
    from preprint_review.checking import Checker, Options

    with closing(Checker(Options(anonymised, _paths(supplements), with_text=True))) as checker:
        checked = checker.check(os.fspath(file))
    if checked.error:
        raise (InputError if checked.status == InputError.exit_status else PreprintError)(checked.error)
    return checked


def review(
    source: File,
    *,
    supplements: Sequence[File] = (),
    anonymised: bool = False,
    local_only: bool = False,
    again: bool = False,
    on_progress: "Callable[[Progress], None] | None" = None,
) -> "Assessment":
    """All four layers, on a file or an identifier. Called again, it resumes, or returns what it has.

    A review that is paused or short of votes is returned as it stands: see `row.status` and `row.reason`.
    """
    from dataclasses import replace

    import structlog

    from core.errors import InputError, PreprintError
    from core.plan import Options
    from core.settings import load_settings
    from preprint_review.assessment import load_assessment
    from preprint_review.following import following, has_other_panel, needs_resuming
    from preprint_review.orders import paper_from
    from store.database import open_database
    from workers.pipeline.control import resume
    from workers.pipeline.services import Services
    from workers.pipeline.submission import Order, submit

    settings, options = load_settings(), Options(anonymised=anonymised, local_only=local_only)
    order = Order(paper_from(os.fspath(source), _paths(supplements)), options, again=again)
    with ExitStack() as cleanup:
        database = open_database(settings)
        cleanup.callback(database.engine.dispose)
        cleanup.callback(structlog.configure, **structlog.get_config())  # the caller's logging is the caller's
        services = Services(settings, database)
        row, is_new = submit(database, settings, order)
        if row.status == "graded" and not settings.broker_url and has_other_panel(services, row, local_only):
            row, is_new = submit(database, settings, replace(order, again=True))
        if row.status != "graded":
            if not is_new and needs_resuming(services, row):
                resume(services, row.id)
            with following(services, row.id) as follower:
                follower.until_ended(on_progress or (lambda _: None))
        assessment = load_assessment(database, row.id, services.shelf)
    if assessment.row.status == "failed":
        raise (InputError if assessment.row.unreadable else PreprintError)(assessment.row.reason)
    return assessment


def replay(assessment: File) -> "Replay":
    """Derive an assessment again from its log, with no model. It takes an id or a bundle's path."""
    from preprint_review.opening import open_assessment
    from workers.pipeline.audit import replay as replaying

    return replaying.replay(open_assessment(os.fspath(assessment)).history)


def _paths(files: File | Sequence[File]) -> tuple[Path, ...]:
    """A string is a sequence too, but means one file."""
    return (Path(files),) if isinstance(files, str | os.PathLike) else tuple(map(Path, files))
