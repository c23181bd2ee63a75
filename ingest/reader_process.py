"""The process behind `sandbox.Reader`: it answers one request at a time until its parent goes."""

import json
import os
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module
from typing import Any

from core.errors import PreprintError
from core.manuscript import Manuscript
from core.source import Source
from ingest import reading
from ingest.frames import receive, send, source_from
from ingest.markup import Markup

_WATCH_SECONDS = 0.25


def serve(memory_bytes: int, parent: int) -> None:
    # Libraries print warnings, which must not land among the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    _set_limits(memory_bytes)
    threading.Thread(target=_watch, args=(memory_bytes, parent), daemon=True).start()
    import_module("ingest.assembly.assemble")  # every format needs it, and the parent is still busy
    send(replies, [b"ready"])
    while frames := receive(sys.stdin.buffer):
        try:
            reply = [b"ok", *_answer(json.loads(frames[0]), source_from(iter(frames[1:])))]
        except PreprintError as error:
            reply = [b"refused", str(error).encode(errors="replace")]
        except MemoryError:
            reply = [b"fault", b"Reading the file took more memory than is allowed."]
        except Exception as error:  # a damaged file can make a parser raise anything
            cause = f"The file could not be read; it may be damaged ({type(error).__name__}: {str(error)[:200]})."
            reply = [b"fault", cause.encode(errors="replace")]
        send(replies, reply)


def _answer(request: dict[str, Any], source: Source) -> list[bytes]:
    if request["do"] == "ways":
        return [way.encode() for way in reading.ways_of_reading(source)]
    if request["do"] == "read":
        return [reading.read(source, request["way"]).model_dump_json().encode()]
    if (pdf := reading.pdf_of(source)) is None:
        return []
    if request["do"] == "pdf":
        return [pdf]
    from ingest.figures import figures
    from ingest.pdf.marking import marked_up
    from ingest.pdf.pictures import page_picture, page_sizes

    if request["do"] == "mark_up":
        return [marked_up(pdf, Markup.model_validate_json(request["markup"]))]
    if request["do"] == "page_sizes":
        return [json.dumps(size).encode() for size in page_sizes(pdf)]
    if request["do"] == "page_picture":
        return [page_picture(pdf, request["number"])]
    manuscript = Manuscript.model_validate_json(request["manuscript"])
    return [figure.model_dump_json().encode() for figure in figures(pdf, manuscript, request["limit"])]


def _set_limits(memory_bytes: int) -> None:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is already in force
            resource.setrlimit(resource.RLIMIT_DATA, (memory_bytes, memory_bytes))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _watch(memory_bytes: int, parent: int) -> None:
    """An idle reader sees its pipe close. This ends a busy one, and limits memory where the system does not."""
    time.sleep(4 * _WATCH_SECONDS)
    import psutil

    with suppress(psutil.Error):
        me, owner = psutil.Process(), psutil.Process(parent)
        while owner.is_running() and owner.status() != psutil.STATUS_ZOMBIE and me.memory_info().rss < memory_bytes:
            time.sleep(_WATCH_SECONDS)
    os._exit(1)
