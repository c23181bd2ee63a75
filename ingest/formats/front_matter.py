"""The title, authors and abstract in the YAML block that opens a Markdown file."""

import re
from typing import Any

from core.manuscript import Author
from ingest.draft import Block, Draft
from ingest.formats.inline import tidy
from ingest.formats.people import byline, orcid_in


def front_matter(lines: list[str], draft: Draft) -> int:
    """Fills the draft, and says how many lines the block takes."""
    end = next((index for index, line in enumerate(lines) if index and line.rstrip() in ("---", "...")), 0)
    if not end or lines[0].rstrip() != "---" or not re.match(r"[\w-]+ *:|#", "".join(lines[1:4]).lstrip()):
        return 0
    fields = _fields("\n".join(lines[1:end]))
    if title := _words(fields.get("title")):
        draft.blocks.append(Block(title, "title", line=2))
    people: Any = next((fields[key] for key in ("author", "authors", "author-meta") if fields.get(key)), [])
    draft.authors += [author for author in map(_author, _listed(people)) if author.name]
    draft.blocks += byline(draft.authors)
    places = _listed(fields.get("affiliation") or fields.get("affiliations"))
    draft.blocks += [Block(place, "affiliations") for place in map(_words, places) if place]
    for key, value in fields.items():
        if re.search("abstract|authornote|thanks|acknowledg|funding|availability|competing|conflict", key):
            heading = "Author note" if key in ("authornote", "thanks") else re.sub("[-_]", " ", key).capitalize()
            draft.blocks += [Block(heading, "heading", 2), Block(_words(value))] if _words(value) else []
    return end + 1


def _fields(block: str) -> dict[str, Any]:
    import yaml

    try:
        # The base loader builds nothing but strings, lists and maps.
        fields = yaml.load(block, yaml.BaseLoader)
    except yaml.YAMLError:
        fields = dict(re.findall(r"^([\w-]+): *[\"']?(.+?)[\"']?$", block, re.MULTILINE))
    return {key.lower(): value for key, value in fields.items()} if isinstance(fields, dict) else {}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _words(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(filter(None, map(_words, value)))
    if isinstance(value, dict):
        named = [value[key] for key in ("name", "institution", "given", "family") if key in value]
        return " ".join(_words(part) for part in named)
    return tidy(value) if isinstance(value, str) else ""


def _author(person: Any) -> Author:
    details = person if isinstance(person, dict) else {}
    places = map(_words, _listed(details.get("affiliation") or details.get("affiliations")))
    return Author(
        name=_words(details.get("name", person)),
        orcid=orcid_in(_words(details.get("orcid"))),
        affiliations=tuple(place for place in places if len(place) > 5),
    )
