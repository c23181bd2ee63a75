"""A server's new postings, from where the last run stopped."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta

from core.errors import InputError
from ingest.feeds import postings
from ingest.identifiers import Identifier, of_posting
from store.database import Database, upsert
from store.tables.queue import FeedRow
from store.turns import SharedTurns

DAY = timedelta(days=1)
STRIDE = 7 * DAY  # the place is saved after each
# Servers list some postings days after their date, so the last days are listed again.
LATE = {"arxiv": 7 * DAY}
USUALLY_LATE = 3 * DAY


def new_postings(
    database: Database, server: str, subject: str | None, since: date | None, until: date | None, *, remember: bool
) -> Iterator[Identifier | InputError]:
    """The place moves only once the caller has taken all before it, so a run that breaks off skips nothing.

    With `since`, all postings from that day are given, taken before or not. A first run without it starts yesterday.
    """
    server, subject, today = server.strip().lower(), (subject or "").strip(), datetime.now(UTC).date()
    key = {"server": server, "subject": subject.lower().replace("_", " ")}
    late, last = LATE.get(server, USUALLY_LATE), min(until or today, today)
    with database.reading() as session:
        place = session.get(FeedRow, key)
    taken, known = dict(place.taken) if place else {}, set(place.taken if place and not since else ())
    start = since or (place.next_day if place else min(today - DAY, last))
    if start > last:
        raise InputError(f"The feed would start on {start}, after it ends on {last}. Give another --since or --until.")
    if remember and place is None:
        _move(database, key, start, {})
    for first in (start + number * STRIDE for number in range((last - start) // STRIDE + 1)):
        end = min(first + STRIDE - DAY, last)
        for posting in postings(server, first, end, subject or None, SharedTurns(database)):
            if (identifier := of_posting(posting)) is None:
                yield InputError(f"{server} lists {posting.doi or posting.url}, which cannot be fetched by that name.")
            elif identifier.key not in known:
                known.add(identifier.key)
                taken[identifier.key] = end.isoformat()
                yield identifier
        next_day = max(start, end - late)
        if remember and (place is None or next_day >= place.next_day):  # catching up on the past leaves the place
            taken = {name: day for name, day in taken.items() if day >= next_day.isoformat()}
            _move(database, key, next_day, taken)


def _move(database: Database, key: dict[str, str], next_day: date, taken: dict[str, str]) -> None:
    moved = {"next_day": next_day, "taken": taken}
    with database.writing() as session:
        noting = upsert(session, FeedRow).values(key | moved)
        session.execute(noting.on_conflict_do_update(index_elements=list(key), set_=moved))
