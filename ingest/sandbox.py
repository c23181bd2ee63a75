"""Reads files in a process of their own, so that one that hangs or crashes costs only itself.

It is a plain subprocess: PyMuPDF is not thread-safe, and a Celery pool child may not use multiprocessing.
"""

import json
import os
import queue
import re
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO, Self

from core.errors import InputError, UnavailableError
from core.manuscript import Figure, Manuscript
from core.source import Source
from ingest import limits
from ingest.frames import receive, send, source_frames
from ingest.markup import Markup

_REQUESTS_PER_PROCESS = 200
_START_SECONDS = 60.0
# The reader needs no key or password, so it is given none.
_INHERITED = re.compile(
    r"PATH(?:EXT)?|HOME|LANG(?:UAGE)?|TMP(?:DIR)?|TEMP|SYSTEMROOT|LD_LIBRARY_PATH|LD_PRELOAD"
    r"|(?:PYTHON|LC_|TESSDATA_|OMP_|DYLD_).*"
)


class ReaderDiedError(InputError):
    """The file is the likely cause, though the process may have been killed from outside."""


class Reader:
    """Starts its process at once, so that it warms up while the caller does other work. Thread-safe."""

    def __init__(self, seconds: float | None = None, memory_bytes: int = limits.READER_BYTES) -> None:
        self._seconds = seconds
        self._memory_bytes = memory_bytes
        self._lock = threading.Lock()
        self._child: _Child | None = _Child(memory_bytes)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int | None:
        return self._child.process.pid if self._child else None

    def close(self) -> None:
        """Also ends a read that another thread is waiting for. A later read starts a new process."""
        child, self._child = self._child, None
        if child:
            child.stop()

    def ways(self, source: Source) -> tuple[str, ...]:
        return tuple(way.decode() for way in self._ask({"do": "ways"}, source))

    def read(self, source: Source, way: str | None = None) -> Manuscript:
        return Manuscript.model_validate_json(self._ask({"do": "read", "way": way}, source, "ocr" in (way or ""))[0])

    def figures(self, source: Source, manuscript: Manuscript, limit: int) -> tuple[Figure, ...]:
        request = {"do": "figures", "limit": limit, "manuscript": manuscript.model_dump_json()}
        return tuple(map(Figure.model_validate_json, self._ask(request, source)))

    def page_sizes(self, source: Source) -> tuple[tuple[float, float], ...]:
        """The width and height of each page, in points. Empty for a source without a PDF."""
        return tuple(tuple(json.loads(size)) for size in self._ask({"do": "page_sizes"}, source))

    def page_picture(self, source: Source, number: int) -> bytes:
        """A PNG or a JPEG, of a page that `page_sizes` counted."""
        return self._ask({"do": "page_picture", "number": number}, source)[0]

    def pdf_of(self, source: Source) -> bytes | None:
        """The source itself if it is a PDF, or the PDF in its package."""
        return next(iter(self._ask({"do": "pdf"}, source)), None)

    def marked_up(self, source: Source, markup: Markup) -> bytes:
        """Of a source that has a PDF."""
        return self._ask({"do": "mark_up", "markup": markup.model_dump_json()}, source)[0]

    def _ask(self, request: object, source: Source, is_ocr: bool = False) -> list[bytes]:
        seconds = self._seconds or (limits.OCR_SECONDS if is_ocr else limits.READER_SECONDS)
        with self._lock:
            child = self._ready_child()
            try:
                reply = child.ask([json.dumps(request).encode(), *source_frames(source)], seconds)
            except queue.Empty:
                self.close()
                raise InputError(f"Reading the file took more than {seconds:g} seconds, so it was stopped.") from None
            except BaseException:
                self.close()  # or its late reply would answer the next request
                raise
            if reply is None and child is not self._child:
                raise UnavailableError("The reader was shut down before it had finished.")
            if reply is None or reply[0] == b"fault":
                self.close()
        if reply is None:
            raise ReaderDiedError("The file crashed the reader or took too much memory. It may be damaged.")
        if reply[0] != b"ok":
            raise InputError(reply[1].decode())
        return reply[1:]

    def _ready_child(self) -> "_Child":
        child = self._child
        if child and child.owner != os.getpid():
            child = None  # inherited through a fork: it belongs to the parent
        if child is None or child.requests >= _REQUESTS_PER_PROCESS or child.process.poll() is not None:
            self.close()
            child = self._child = _Child(self._memory_bytes)
        if not child.has_started():
            self.close()
            raise UnavailableError("The process that reads files did not start.")
        return child


class _Child:
    def __init__(self, memory_bytes: int) -> None:
        environment = {name: value for name, value in os.environ.items() if _INHERITED.fullmatch(name.upper())}
        # -P keeps the working folder, which may hold anyone's files, off the import path.
        start = f"import sys; sys.path.append({str(Path(__file__).parents[1])!r}); import ingest.reader_process as p"
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"{start}; p.serve({memory_bytes}, {os.getpid()})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            # Ctrl-C is for the parent to handle. A new session would also outweigh the parent in Linux's scheduler.
            process_group=None if sys.platform == "win32" else 0,
        )
        self.owner = os.getpid()
        self.requests = 0
        self._replies: queue.SimpleQueue[list[bytes] | None] = queue.SimpleQueue()
        self._started = False
        threading.Thread(target=self._listen, args=(self.process.stdout,), daemon=True).start()

    def has_started(self) -> bool:
        with suppress(queue.Empty):
            self._started = self._started or self._replies.get(timeout=_START_SECONDS) is not None
        return self._started

    def ask(self, frames: list[bytes], seconds: float) -> list[bytes] | None:
        """None when the process died. Writing has its own thread, since a frozen process would block it."""
        self.requests += 1
        threading.Thread(target=self._tell, args=(self.process.stdin, frames), daemon=True).start()
        return self._replies.get(timeout=seconds)

    def stop(self) -> None:
        if self.owner != os.getpid():
            return
        if sys.platform != "win32" and self.process.returncode is None:
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)  # with any OCR program that it started
        self.process.kill()
        self.process.wait()
        if self.process.stdin:
            with suppress(OSError):
                self.process.stdin.close()

    def _tell(self, pipe: IO[bytes], frames: list[bytes]) -> None:
        with suppress(OSError, ValueError):  # the listener reports the death
            send(pipe, frames)

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe:
            while reply := receive(pipe):
                self._replies.put(reply)
        self._replies.put(None)
