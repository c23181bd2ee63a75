"""Reading the TOML file that PREPRINT_PANEL names."""

import re
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple, cast, get_args

from core.calls import ProviderName
from core.errors import InputError
from core.roles import ROLES
from core.text_files import decode

OTHER_NAMES = {
    "anthropic": "claude",
    "classifier": "agreement",
    "ethics": "ethics_transparency",
    "validity": "scientific_validity",
    "ethics_and_transparency": "ethics_transparency",
    "devil_s_advocate": "devils_advocate",
}
CURLY_QUOTES = str.maketrans("“”„\u00a0", '""" ')
EXAMPLE = 'write provider = "ollama" and model = "gemma3:27b"'


class Choice(NamedTuple):
    provider: ProviderName
    model: str


def read_panel_file(path: Path) -> dict[str, tuple[Choice, ...]]:
    """For each role that the file names or its `default` covers: the model, then its fallbacks."""
    try:
        table = tomllib.loads(decode(path.expanduser().read_bytes()).translate(CURLY_QUOTES))
        table |= _table(table.pop("roles", {}), "roles")
        seats = {_role(name): _seat(name, entry) for name, entry in table.items()}
    except OSError as error:
        raise InputError(f"The panel file {path} (PREPRINT_PANEL) cannot be read: {error.strerror}.") from None
    except (ValueError, RuntimeError, InputError) as error:  # RuntimeError: an unknown ~user
        raise InputError(f"The panel file {path} (PREPRINT_PANEL) is not usable: {str(error).rstrip('.')}.") from None
    if not seats:
        raise InputError(f"The panel file {path} (PREPRINT_PANEL) names no role. Under [default], {EXAMPLE}.")
    default = seats.pop("default", None)
    return (dict.fromkeys(ROLES, default) if default else {}) | seats


def _plain(name: str) -> str:
    plain = re.sub(r"[\W_]+", "_", name.strip().lower())
    return OTHER_NAMES.get(plain, plain)


def _role(name: str) -> str:
    known = ["default", *ROLES]
    if _plain(name) not in known:
        near = get_close_matches(_plain(name), known, n=1)
        raise ValueError(
            f"there is no role {name!r}; " + (f"did you mean {near[0]}" if near else f"use {', '.join(known)}")
        )
    return _plain(name)


def _table(entry: Any, name: str) -> dict[str, Any]:
    if not isinstance(entry, dict):
        raise ValueError(f"{name} should be a table")
    return {key.lower(): value for key, value in entry.items()}


def _seat(role: str, entry: Any) -> tuple[Choice, ...]:
    if isinstance(entry, str):
        return (_choice(role, entry),)
    fields = _table(entry, role)
    fallback = fields.pop("fallback", [])
    return tuple(_choice(role, item) for item in [fields, *(fallback if isinstance(fallback, list) else [fallback])])


def _choice(role: str, entry: Any) -> Choice:
    fields = (
        dict(zip(Choice._fields, entry.split("/", 1), strict=False)) if isinstance(entry, str) else _table(entry, role)
    )
    if unknown := sorted(set(fields) - set(Choice._fields)):
        raise ValueError(f"{role} has the unknown key {unknown[0]!r}; {EXAMPLE}")
    if not all(isinstance(fields.get(key), str) and fields[key].strip() for key in Choice._fields):
        raise ValueError(f"{role} needs a provider and a model; {EXAMPLE}")
    if (provider := _plain(fields["provider"])) not in get_args(ProviderName):
        raise ValueError(f"{role} names the provider {fields['provider']!r}; use {' or '.join(get_args(ProviderName))}")
    return Choice(cast(ProviderName, provider), fields["model"].strip())
