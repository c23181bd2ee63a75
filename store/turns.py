"""Keeping to an outside service's rate limit."""

import time

from sqlalchemy import case

from store.database import Database, upsert
from store.tables.queue import TurnRow


class SharedTurns:
    """A rate limiter for all workers together."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def wait_turn(self, name: str, seconds_apart: float) -> None:
        now = time.time()
        later = case((TurnRow.next_at > now, TurnRow.next_at), else_=now) + seconds_apart
        with self._database.writing() as session:
            booking = upsert(session, TurnRow).values(name=name, next_at=now + seconds_apart)
            booking = booking.on_conflict_do_update(index_elements=["name"], set_={"next_at": later})
            following = session.scalars(booking.returning(TurnRow.next_at)).one()
        time.sleep(max(following - seconds_apart - time.time(), 0))
