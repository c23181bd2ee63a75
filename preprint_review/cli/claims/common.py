"""What the `claims` commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from core.errors import InputError
from preprint_review.cli.output import say

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from core.ledger.files import EntryFile

Claim = Annotated[int, typer.Argument(metavar="CLAIM", help="The claim's number.")]
By = Annotated[str, typer.Option("--by", metavar="NAME", help="Who says so. Default: your login name.")]
Note = Annotated[str, typer.Option("--note", metavar="TEXT", help="Why, for the record.")]
After = Annotated[int, typer.Option(min=0, max=2**31 - 1, metavar="NUMBER", help="Start after this one.")]
Limit = Annotated[int, typer.Option(min=1, max=10**9, metavar="COUNT", help="The most to list.")]


def one_of(option: str, word: str | None, terms: Any) -> Any:
    """The term of a Literal type that the word spells, or None if the option was not given."""
    from core.ledger.entries import choice
    from core.sheets import heading_key

    return word if word is None else choice(option, word, {heading_key(term): term for term in get_args(terms)})


def at_most_one(options: dict[str, object]) -> None:
    if len(given := [name for name, value in options.items() if value]) > 1:
        raise InputError(f"{' and '.join(given)} do not go together.")


@contextmanager
def ledger(*, writing: bool = False) -> "Iterator[Session]":
    from core.settings import load_settings
    from store.database import open_database

    database = open_database(load_settings())
    try:
        with database.writing() if writing else database.reading() as session:
            yield session
    finally:
        database.engine.dispose()


def signed(by: str) -> str:
    import getpass

    try:
        return by.strip() or getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return ""


@contextmanager
def entries_in(path: Path, by: str = "", outcome: str = "") -> "Iterator[EntryFile]":
    """Errors inside it are about the file, and name it."""
    from core.ledger.files import read_entries
    from ingest.sources import read_file

    data = read_file(path)
    try:
        file = read_entries(data, by)
        if file.unread:
            names = ", ".join(file.unread[:20])
            say(f"Not read, because another column gives the same, or the ledger has no such field: {names}.")
        yield file
    except InputError as error:
        raise InputError(f"{path}: {error} {outcome}".rstrip()) from None
