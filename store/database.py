"""Connecting to SQLite or PostgreSQL, and keeping the schema current."""

import math
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from sqlalchemy import URL, Connection, Engine, Insert, create_engine, event, insert, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import (
    ArgumentError,
    DatabaseError,
    DBAPIError,
    DisconnectionError,
    InterfaceError,
    OperationalError,
)
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.orm import Session
from sqlalchemy.pool import ConnectionPoolEntry

from core.errors import InputError, PreprintError, UnavailableError
from core.settings import Settings
from store.schema import ensure_current
from store.tables.base import Base

SQLITE_FILE = "preprint.db"
TRUSTED_SECONDS = 0.5  # a connection that was used so lately is not pinged first
BINARY_FORMAT = 1  # libpq's
SWELLING_BYTES = 2_000_000
SHORTEST_FREEZE = 10  # seconds; a busy machine can keep a healthy process waiting for less
# A server that vanishes without closing its connections is noticed in about 25 seconds.
KEEPALIVE = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3, "tcp_user_timeout": 25_000}


class Database:
    def __init__(self, url: URL, frozen_seconds: float = 30) -> None:
        """PostgreSQL ends a transaction that is silent for `frozen_seconds`, or its locks would be held for ever."""
        self.url = url
        is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = _sqlite_engine(url) if is_sqlite else _postgres_engine(url, frozen_seconds)
        # In PostgreSQL each statement sees its own snapshot anyway, so a reader's transaction would only cost time.
        self._reader = self.engine if is_sqlite else self.engine.execution_options(isolation_level="AUTOCOMMIT")
        self._writer = self.engine.execution_options(writes=True)

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with self._explained(), Session(self._reader) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """One transaction. On SQLite it holds the only write lock, so keep it short and never nest it."""
        with self._explained(), Session(self._writer, expire_on_commit=False) as session, session.begin():
            yield session

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except PoolTimeoutError as error:
            raise UnavailableError(f"Every connection to the database at {self.address} is busy.") from error
        except DBAPIError as error:
            if not (isinstance(error, OperationalError | InterfaceError) or error.connection_invalidated):
                raise
            cause = str(error.orig).strip().partition("\n")[0]
            raise UnavailableError(f"The database at {self.address} cannot be used: {cause}") from error

    @property
    def address(self) -> str:
        """The URL without its secrets."""
        return self.url.set(query={}).render_as_string(hide_password=True)


def open_database(settings: Settings) -> Database:
    """The store, created or migrated as needed."""
    database = Database(_url(settings), max(1.5 * settings.lease_seconds, SHORTEST_FREEZE))
    try:
        ensure_current(database.reading, database.writing)
    except DatabaseError as error:
        raise PreprintError(f"The database at {database.address} is damaged or not ours: {error.orig}") from error
    return database


def existing_database(settings: Settings) -> Database | None:
    """The store, unless opening it would create one."""
    return open_database(settings) if settings.database_url or (settings.folder / SQLITE_FILE).exists() else None


def upsert(session: Session, table: type[Base]) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that takes `on_conflict_do_nothing` and `on_conflict_do_update` on either database."""
    return sqlite.insert(table) if session.get_bind().dialect.name == "sqlite" else postgresql.insert(table)


def note_carried(session: Session, size: int) -> None:
    """PostgreSQL's driver never shrinks its buffers, so a connection that has carried a large file is not kept."""
    if size > SWELLING_BYTES:
        session.connection().info["is_swollen"] = True


def adding(table: type[Base]) -> Insert:
    """An INSERT of plain rows, which skips the ORM's work on each."""
    return insert(table).execution_options(dml_strategy="raw")


def adding_missing(session: Session, table: type[Base]) -> Insert:
    """The same, and it leaves out the rows that are there already."""
    return _adding_missing(session.get_bind().dialect.name, table)


@cache
def _adding_missing(dialect: str, table: type[Base]) -> Insert:
    inserting = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    return inserting.on_conflict_do_nothing().execution_options(dml_strategy="raw")


def _url(settings: Settings) -> URL:
    if settings.database_url is None:
        try:
            settings.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        except OSError as error:
            raise InputError(f"PREPRINT_HOME ({settings.folder}) cannot be used: {error.strerror}.") from None
        return URL.create("sqlite", database=str(settings.folder / SQLITE_FILE))
    try:
        url = make_url(settings.database_url.get_secret_value())
    except (ArgumentError, ValueError):
        raise InputError("PREPRINT_DATABASE_URL is not a URL such as postgresql://user:password@host/name.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise InputError(f"PREPRINT_DATABASE_URL names {url.get_backend_name()}; use postgresql or sqlite.")
    return url


def _postgres_engine(url: URL, frozen_seconds: float) -> Engine:
    ours = f"-c idle_in_transaction_session_timeout={frozen_seconds * 1000:.0f}"
    defaults = {name: value for name, value in (KEEPALIVE | {"connect_timeout": 10}).items() if name not in url.query}
    options = defaults | {"options": f"{ours} {url.query.get('options', '')}"}
    engine = create_engine(url, pool_size=20, max_overflow=4, pool_use_lifo=True, connect_args=options)

    @event.listens_for(engine, "do_execute")
    def ask_for_bytes(cursor: Any, _: str, __: Any, context: Any) -> None:
        if context.execution_options.get("binary"):  # or they come as hexadecimal text
            cursor.format = BINARY_FORMAT

    @event.listens_for(engine, "checkin")
    def put_away(_: Any, entry: ConnectionPoolEntry) -> None:
        entry.info["used_at"] = time.monotonic()
        if entry.info.pop("is_swollen", False):
            entry.close()

    @event.listens_for(engine, "checkout")
    def ping_if_rested(connection: Any, entry: ConnectionPoolEntry, _: Any) -> None:
        if time.monotonic() - entry.info.get("used_at", math.inf) > TRUSTED_SECONDS:
            try:
                engine.dialect.do_ping(connection)
            except engine.dialect.loaded_dbapi.Error as error:
                entry.info.clear()
                raise DisconnectionError from error

    return engine


def _sqlite_engine(url: URL) -> Engine:
    engine = create_engine(url, pool_size=8, max_overflow=32, connect_args={"timeout": 60})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        connection.isolation_level = None
        for pragma in ("journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A reader that turns into a writer fails at once instead of waiting, so writers lock first.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")

    return engine
