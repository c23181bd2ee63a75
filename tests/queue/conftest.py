import signal

import pytest

from store.turns import SharedTurns
from tests.support.deployment import Deployment, paper
from tests.support.preprint_servers import PreprintServers


@pytest.fixture
def deployed(postgres, redis_server, claude, monkeypatch, tmp_path):
    monkeypatch.setenv("PREPRINT_DATABASE_URL", postgres.url)
    monkeypatch.setenv("PREPRINT_BROKER_URL", redis_server.url)
    with Deployment(tmp_path) as deployment:
        yield deployment


@pytest.fixture
def embedded(claude, tmp_path):
    with Deployment(tmp_path) as deployment:
        yield deployment


@pytest.fixture
def work(preprint):
    """Works the embedded queue in this process until it is idle."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGTERM, signal.SIGINT)}
    yield lambda *arguments: preprint("worker", "--until-idle", *arguments)
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.fixture
def servers(monkeypatch):
    monkeypatch.setattr(SharedTurns, "wait_turn", lambda *_: None)
    with PreprintServers() as running:
        running.point_at(monkeypatch)
        monkeypatch.setattr("workers.pipeline.steps.read.ensure_index", lambda *_: None)
        yield running


@pytest.fixture
def papers(tmp_path):
    """Writes so many different papers into a folder."""

    def write(count):
        (folder := tmp_path / "papers").mkdir(exist_ok=True)
        for source in map(paper, range(count)):
            (folder / source.name).write_bytes(source.data)
        return folder

    return write
