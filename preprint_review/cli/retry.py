"""`preprint retry`: taking up what is missing."""

from typing import Annotated

import typer

from preprint_review.cli import options
from preprint_review.cli.output import AsJson, say

# Not those that were cancelled: somebody meant them to stop.
WITH_GAPS = ("failed", "paused", "incomplete", "waiting", "graded")


def retry(
    names: options.Ids = None,
    status: options.Statuses = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Every assessment that is paused, or ended with something missing.")
    ] = False,
    local: options.Local = False,
    model: options.LocalModel = None,
    as_json: AsJson = False,
) -> None:
    """Take up paused, failed, cancelled or incomplete assessments. Only what is missing is asked again.

    One id is worked on here and now, unless there is a broker. Several are put back on the queue.
    """
    from functools import cache

    from core.errors import InputError
    from preprint_review.cli.consent import NOTHING_SENT, may_go_outside
    from preprint_review.cli.foreground import Foreground
    from preprint_review.cli.many import act_on_each, chosen
    from preprint_review.listing import named_statuses
    from store.tables.reviews import AssessmentRow
    from workers.pipeline.control import has_more_to_do, resume
    from workers.pipeline.history import load_history

    with Foreground(local, model) as foreground:
        services = foreground.services
        is_agreed = cache(lambda: may_go_outside(services))

        def take_up(name: str) -> AssessmentRow:
            row, history = load_history(services.database, name)
            may_send = has_more_to_do(row) and not (history.options.local_only or history.options.checks_only)
            if may_send and not is_agreed():
                raise InputError(NOTHING_SENT)
            return resume(services, row.id)

        statuses = named_statuses(status or ()) or (WITH_GAPS if everything else ())
        targets = chosen(services.database, names or (), statuses, has_more_to_do)
        if names and len(targets) == 1 and services.settings.broker_url is None:
            foreground.conclude(take_up(targets[0]).id, as_json, full=False, to_resume="The same command resumes it.")
        if foreground.local:
            raise InputError("--local works on one assessment at a time. Give one id.")
        exit_status = act_on_each(targets, take_up, as_json)
        if targets and services.settings.broker_url is None:
            say("`preprint worker --until-idle` works the queue.")
        raise typer.Exit(exit_status)
