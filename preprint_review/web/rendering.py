"""Templates. They escape everything."""

import re
from typing import Any
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from core.roles import ROLES
from core.trust_checks import TITLES
from preprint_review import findings_text, ledger_text, report_text, revision_text
from preprint_review.plain_text import plain
from preprint_review.time_text import minute_text

CODE = re.compile(r"`([^`\n]+)`")


def sentence(text: str) -> str:
    """A code such as `sample_size` or `strong-support` as words; a phrase keeps its hyphens."""
    words = text if " " in text else text.replace("_", " ").replace("-", " ")
    return words[:1].upper() + words[1:]


def with_code(text: str) -> Markup:
    """Our own messages put commands between backticks."""
    return Markup(CODE.sub(r"<code>\1</code>", str(escape(text))))


TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
TEMPLATES.globals |= {
    "words": report_text,
    "found": findings_text,
    "ledger_words": ledger_text,
    "revision_words": revision_text,
    "ROLES": ROLES,
    "TITLES": TITLES,
}
TEMPLATES.filters |= {
    "moment": minute_text,
    "with_code": with_code,
    "sentence": sentence,
    "figure": findings_text.points_text,
}


def page(request: Request, template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    def with_query(**changes: object) -> str:
        """This page's address with some of its parameters changed; None removes one."""
        query = {name: value for name, value in {**request.query_params, **changes}.items() if value not in (None, "")}
        return f"{request.scope['path']}?{urlencode(query)}".rstrip("?")

    shared = {"site": request.app.state.site, "visitor": request.state.visitor, "path": request.scope["path"]}
    html = TEMPLATES.get_template(template).render(shared | context, with_query=with_query)
    return HTMLResponse(plain(html.replace("\r", "")), status)


def see(path: str) -> RedirectResponse:
    """After a form. Only a path of this site is followed."""
    is_own = path.startswith("/") and path[1:2] not in ("/", "\\") and path.isprintable()
    return RedirectResponse(path if is_own else "/", 303)
