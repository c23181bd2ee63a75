import gc
import os
import socket

import pytest
from hypothesis import settings

from preprint_review.cli.main import OBJECTS_BETWEEN_SWEEPS

gc.set_threshold(OBJECTS_BETWEEN_SWEEPS)  # as the command does; it also quickens collection
pytest_plugins = ["tests.support.services", "tests.support.scripted_panel"]
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def closed_port():
    """A loopback port that we hold and that refuses connections."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch, tmp_path, closed_port):
    """No test sees the developer's store, key or Ollama server."""
    for name in list(os.environ):
        if name.startswith(("PREPRINT_", "ANTHROPIC_", "OLLAMA_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PREPRINT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PREPRINT_LOOKUPS", "off")
    monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{closed_port}")


@pytest.fixture(params=["sqlite", "postgresql"])
def either_database(request, monkeypatch):
    if request.param == "postgresql":
        monkeypatch.setenv("PREPRINT_DATABASE_URL", request.getfixturevalue("postgres").url)


@pytest.fixture
def database():
    from core.settings import load_settings
    from store.database import open_database

    opened = open_database(load_settings())
    yield opened
    opened.engine.dispose()


@pytest.fixture
def preprint(monkeypatch, capsys):
    """Runs the command in this process: `preprint("check", path)` gives `.status`, `.out`, `.err` and `.json`."""
    from tests.support.command import run_in_process

    return lambda *arguments: run_in_process(arguments, monkeypatch, capsys)
