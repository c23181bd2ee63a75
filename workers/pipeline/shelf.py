"""Blobs, parsed once. A blob never changes, so what was made from it stays good."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar, cast

from core.calls import Reply
from core.records import Record
from store import log
from store.database import Database

R = TypeVar("R", bound=Record)
T = TypeVar("T")
KEPT = 64  # about ten papers' worth
REPLIES_KEPT = 128  # the same; they are small, and would crowd out the manuscripts


class Shelf:
    def __init__(self, blob: Callable[[str], bytes]) -> None:
        self.blob = blob
        self.reply = lru_cache(REPLIES_KEPT)(lambda key: Reply.model_validate_json(blob(key)))
        self._kept: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = threading.Lock()

    @classmethod
    def of(cls, database: Database) -> "Shelf":
        def blob(key: str) -> bytes:
            with database.reading() as session:
                return log.blob(session, key)

        return cls(blob)

    def record(self, key: str, shape: type[R]) -> R:
        return self.kept((key, shape), lambda: shape.model_validate_json(self.blob(key)))

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return cast(T, self._kept[key])
        made = make()
        with self._lock:
            self._kept[key] = made
            if len(self._kept) > KEPT:
                self._kept.popitem(last=False)
        return made
