"""`preprint doctor`: what works here, and how to mend what does not."""

import typer

from preprint_review.cli.output import AsJson, console, print_json
from preprint_review.plain_text import plain

COLOURS = {"ok": "green", "absent": "yellow", "paused": "yellow", "broken": "red"}


def doctor(as_json: AsJson = False) -> None:
    """Say what is reachable, which model each role will get, and how to fix each gap."""
    from rich.table import Table
    from rich.text import Text

    from core.roles import ROLES
    from core.settings import load_settings
    from preprint_review.cli.views.layout import heading, indented
    from preprint_review.diagnosis import diagnose

    diagnosis, screen = diagnose(load_settings()), console()
    if as_json:
        print_json(diagnosis.model_dump(mode="json"))
    else:
        parts = Table(box=None, padding=(0, 1), show_header=False)
        for part in diagnosis.parts:
            detail = Text.assemble(plain(part.detail), (f"\nFix: {part.fix}" if part.fix else "", "bold"))
            parts.add_row(part.name, Text(part.state, COLOURS[part.state]), detail)
        parts.columns[-1].overflow = "fold"
        indented(screen, parts, 0)
        roles = Table("Role", "Model", "Fallback", box=None, padding=(0, 1), header_style="dim")
        for role, (model, *fallbacks) in diagnosis.roles.items():
            roles.add_row(ROLES[role], Text(plain(model)), Text(plain(", ".join(fallbacks))))
        for column in roles.columns:
            column.overflow = "fold"
        if diagnosis.roles:
            heading(screen, "Roles")
            indented(screen, roles, 0)
    raise typer.Exit(1 if any(part.state == "broken" for part in diagnosis.parts) else 0)
