"""What is reachable from here, which model each role would get, and what mends each gap."""

import shutil
import sys
from collections.abc import Iterator
from datetime import UTC, date, datetime
from typing import Literal
from urllib.parse import urlsplit

from agents.providers.registry import configured_providers
from core.calls import Model, ProviderError
from core.errors import PreprintError
from core.plan import Panel
from core.records import Record
from core.settings import Settings
from store import lanes
from store.database import Database, open_database
from store.retractions import index_state
from workers.pipeline.panel_choice import choose_panel
from workers.pipeline.services import Services
from workers.queue.names import QUEUE_OF

STALE_INDEX_DAYS = 30
BROKER_SECONDS = 5
GET_A_MODEL = "preprint review FILE --local"


class Part(Record):
    """`absent` is a choice that limits the product; `broken` was asked for and does not work."""

    name: str
    state: Literal["ok", "absent", "paused", "broken"]
    detail: str
    fix: str | None = None


class Diagnosis(Record):
    parts: tuple[Part, ...]
    roles: dict[str, tuple[str, ...]]  # each role's model, then its fallbacks


def diagnose(settings: Settings) -> Diagnosis:
    try:
        database = open_database(settings)
    except PreprintError as error:
        fix = "Start the server, or correct PREPRINT_DATABASE_URL." if settings.database_url else None
        store = Part(name="Database", state="broken", detail=str(error), fix=fix)
        return Diagnosis(parts=(store, _broker(settings), *_providers(settings), _ocr()), roles={})
    verdict, panel = _panel(Services(settings, database))
    parts = (
        Part(name="Database", state="ok", detail=database.address),
        _broker(settings),
        *_providers(settings),
        verdict,
        *_pauses(database),
        _retractions(database, settings),
        _ocr(),
    )
    return Diagnosis(parts=parts, roles={role: tuple(m.label for m in seat) for role, seat in panel.seats.items()})


def _broker(settings: Settings) -> Part:
    if settings.broker_url is None:
        return Part(name="Queue", state="ok", detail="Embedded: the worker runs inside each command.")
    from redis import Redis, RedisError

    url = settings.broker_url.get_secret_value().replace("redis+socket://", "unix://")
    try:
        place = urlsplit(url).netloc.rpartition("@")[2] or urlsplit(url).path
        with Redis.from_url(url, socket_timeout=BROKER_SECONDS, socket_connect_timeout=BROKER_SECONDS) as client:
            client.ping()
    except ValueError:
        detail = "PREPRINT_BROKER_URL is not a Redis URL."
        return Part(name="Queue", state="broken", detail=detail, fix="export PREPRINT_BROKER_URL=redis://HOST:6379/0")
    except RedisError as error:
        fix = "Start it with `redis-server`, or correct PREPRINT_BROKER_URL."
        return Part(name="Queue", state="broken", detail=f"Redis at {place} cannot be used: {error}", fix=fix)
    return Part(name="Queue", state="ok", detail=f"Redis at {place}. `preprint worker` must be running.")


def _providers(settings: Settings) -> Iterator[Part]:
    providers = configured_providers(settings)
    for name in sorted(providers.keys() - {"ollama"}):  # Ollama is looked for even if nobody has set it up
        try:
            yield Part(name=name.capitalize(), state="ok", detail=_listing(providers[name].models()))
        except ProviderError as error:
            yield Part(name=name.capitalize(), state="broken", detail=str(error))
    if "claude" not in providers and settings.local_only:
        yield Part(name="Claude", state="absent", detail="Ruled out by PREPRINT_LOCAL_ONLY.")
    elif "claude" not in providers:
        yield Part(name="Claude", state="absent", detail="No key is set.", fix="export ANTHROPIC_API_KEY=...")
    try:
        models = providers["ollama"].models()
    except ProviderError as error:
        fix = "ollama serve" if shutil.which("ollama") else GET_A_MODEL
        yield Part(name="Ollama", state="absent", detail=str(error), fix=fix)
    else:
        if models:
            yield Part(name="Ollama", state="ok", detail=_listing(models))
        else:
            yield Part(name="Ollama", state="absent", detail="It has no model.", fix="ollama pull gemma3:12b")


def _listing(models: tuple[Model, ...]) -> str:
    return ", ".join(model.name + " (trial only)" * model.trial for model in models)


def _panel(services: Services) -> tuple[Part, Panel]:
    try:
        panel = choose_panel(services)
    except PreprintError as error:
        return Part(name="Panel", state="broken", detail=str(error)), Panel()
    if not panel.seats:
        detail = "No model is available, so a review gives Layer 1 and Trust only."
        if services.settings.broker_url:
            detail = "No model is available from here. The workers use their own settings."
        return Part(name="Panel", state="absent", detail=detail, fix=GET_A_MODEL), panel
    if any(model.trial for model in panel.voters):
        detail = "A model this small cannot judge a paper, so grades are marked as trials."
        return Part(name="Panel", state="absent", detail=detail, fix="ollama pull gemma3:12b"), panel
    families = ", ".join(sorted({model.family for model in panel.voters}))
    return Part(name="Panel", state="ok", detail=f"Model families: {families}."), panel


def _pauses(database: Database) -> list[Part]:
    with database.reading() as session:
        reasons = {QUEUE_OF[lane.name]: str(lane.reason) for lane in lanes.paused(session)}
    fix = "Mend the cause, then restart a worker or run `preprint retry --status paused`."
    return [Part(name=f"Queue {queue}", state="paused", detail=why, fix=fix) for queue, why in reasons.items()]


def _retractions(database: Database, settings: Settings) -> Part:
    with database.reading() as session:
        index = index_state(session)
    fix = "preprint retractions " + ("import FILE" if settings.lookups == "off" else "update")
    if index is None or index.loaded_on is None:
        return Part(name="Retractions", state="absent", detail="No index, so they are not checked.", fix=fix)
    is_stale = (datetime.now(UTC).date() - date.fromisoformat(index.loaded_on)).days > STALE_INDEX_DAYS
    detail = f"{index.records:,} records, of {index.loaded_on}."
    return Part(name="Retractions", state="ok", detail=detail, fix=fix if is_stale else None)


def _ocr() -> Part:
    if shutil.which("tesseract"):
        return Part(name="OCR", state="ok", detail="Tesseract is installed.")
    fix = "brew install tesseract" if sys.platform == "darwin" else "sudo apt install tesseract-ocr"
    return Part(
        name="OCR", state="absent", detail="Without Tesseract, a scanned paper waits for a better copy.", fix=fix
    )
