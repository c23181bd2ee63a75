"""Refusing a request of which something that matters would be ignored.

A lost file turns a rescore into a paid review of the old version, and a lost `local_only` sends the paper outside.
"""

from collections.abc import Awaitable, Callable
from difflib import get_close_matches

from fastapi import HTTPException, Request
from pydantic import BaseModel

from core.errors import InputError

MULTIPART = "multipart/form-data"
FORM_TYPES = (MULTIPART, "application/x-www-form-urlencoded")
MISSPELT = 0.8  # likeness to a field's name


def read_whole_as(form: type[BaseModel]) -> Callable[[Request], Awaitable[None]]:
    """A dependency for a route that takes this form."""
    fields = list(form.model_fields)

    async def check(request: Request) -> None:
        headers, kind = request.headers, request.headers.get("content-type", "").lower()
        has_body = "transfer-encoding" in headers or headers.get("content-length", "0") != "0"
        if not kind.startswith(FORM_TYPES) and (has_body or "json" in kind):
            raise HTTPException(415, f"Send the fields as a form ({MULTIPART}), not as JSON or as a bare file.")
        sent = await request.form()
        none_known = set(sent).isdisjoint(fields)  # as when a bare file is labelled as a form
        for name, value in sent.multi_items():
            is_file = bool(getattr(value, "filename", None))
            if name not in fields and (none_known or is_file or get_close_matches(name.lower(), fields, 1, MISSPELT)):
                raise InputError(f"There is no field {name[:40]!r}. The fields are: {', '.join(fields)}.")

    return check
