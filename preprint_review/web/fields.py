"""Kinds of parameter that pages and the API share."""

from typing import Annotated, Any

from fastapi import Path
from pydantic import AfterValidator, BeforeValidator, Field

from store.storable import storable

LARGEST = 2**31 - 1  # that a database column holds


def _none_if_blank(value: Any) -> Any:
    return None if value == "" else value


Text = Annotated[str, AfterValidator(lambda text: storable(text).strip())]
Blank = BeforeValidator(_none_if_blank)  # a filter that a form leaves at "any"
Number = Annotated[int, Path(ge=0, le=LARGEST)]
After = Annotated[int, Field(ge=0, le=LARGEST, description="The `next` of the page before.")]
PageNumber = Annotated[int, Field(ge=1, le=1_000_000)]
