"""Lists that continue from a row's number, which stays put while rows are added."""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

from pydantic import Field

T = TypeVar("T")
Next = Annotated[int | None, Field(description="Give it as `after` for the next page.")]


def paged(found: Sequence[T], limit: int, number_of: Callable[[T], int]) -> tuple[tuple[T, ...], int | None]:
    """From a query for `limit + 1` rows: the page, and the `after` of the next one if there is one."""
    return tuple(found[:limit]), number_of(found[limit - 1]) if len(found) > limit else None
