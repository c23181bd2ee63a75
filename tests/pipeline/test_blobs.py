import random

import pytest
from sqlalchemy import func, select

from core.settings import load_settings
from core.source import Source
from store import log
from store.database import SWELLING_BYTES, open_database
from store.tables.log import BlobRow
from workers.pipeline.history import load_history
from workers.pipeline.submission import Order, submit

NOISE = random.Random(1).randbytes(SWELLING_BYTES + 1)


def stored(database, data):
    return submit(database, load_settings(), Order((Source(name="paper.pdf", data=data),))).row.id


@pytest.mark.parametrize(
    ("data", "most"),
    [(NOISE, 1.01), (b"The same few words. " * 50_000, 0.02), (NOISE[:50_000] + bytes(900_000), 0.1)],
    ids=["noise", "words", "a dense start"],
)
def test_a_large_file_is_compressed_where_that_pays_and_comes_back_whole(database, data, most):
    _, history = load_history(database, stored(database, data))

    assert history.sources[0].data == data
    with database.reading() as session:
        assert session.scalar(select(func.max(func.length(BlobRow.packed)))) < most * len(data)


@pytest.mark.parametrize(("size", "is_kept"), [(1000, True), (len(NOISE), False)])
def test_a_connection_is_closed_after_it_has_carried_a_large_file(postgres, monkeypatch, size, is_kept):
    monkeypatch.setenv("PREPRINT_DATABASE_URL", postgres.url)
    database = open_database(load_settings())
    _, history = load_history(database, stored(database, NOISE[:size]))

    with database.reading() as session:
        carrier = session.scalar(select(func.pg_backend_pid()))
        log.blob(session, history.needed("source").blobs["file 0"])
    with database.reading() as session:
        assert (session.scalar(select(func.pg_backend_pid())) == carrier) is is_kept
    database.engine.dispose()
