import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from core.errors import InputError, UnavailableError
from core.source import Declaration, Posting, Source
from ingest import limits
from ingest.reading import read
from ingest.sandbox import Reader
from tests.support.paper_formats import TITLE, as_markdown, zipped

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and memory limits")
PAPER = Source(name="paper.md", data=as_markdown())


@pytest.fixture(scope="module")
def reader():
    with Reader() as shared:
        yield shared


def wait_until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def frozen(reader):
    """Stands for a parser that never returns."""
    reader.ways(PAPER)
    os.kill(reader.pid, signal.SIGSTOP)
    return reader.pid


def read_until(reader, interruption):
    frozen(reader)
    asked = reader._child.requests
    with ThreadPoolExecutor() as pool:
        reading = pool.submit(reader.read, PAPER)
        wait_until(lambda: reader._child.requests > asked)
        interruption()
        return reading.result()


def test_it_gives_what_reading_in_process_gives(reader):
    posting = Posting(server="osf", declarations=(Declaration(heading="Data", text="None."),))
    source = PAPER.but(posting=posting, supplements=(Source(name="s", data=b"We also counted stairs."),))
    assert reader.ways(source) == ("text",)
    assert reader.read(source) == read(source)
    assert reader.figures(source, read(source), 3) == ()


def test_a_refusal_keeps_its_words_and_the_process(reader):
    before = reader.pid
    with pytest.raises(InputError, match="RTF"):
        reader.read(Source(name="a", data=rb"{\rtf1}"))
    with pytest.raises(InputError, match="The ways are: text"):
        reader.read(PAPER, "ocr")
    assert reader.pid == before


def test_threads_get_their_own_answers(reader):
    words = [f"Paper number {number}." for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda each: reader.read(Source(name="a", data=each.encode())).text, words)) == words


def test_a_hang_costs_one_file(reader, monkeypatch):
    hung = frozen(reader)
    with monkeypatch.context() as patch, pytest.raises(InputError, match=r"more than 0\.2 seconds"):
        patch.setattr(limits, "READER_SECONDS", 0.2)
        reader.read(Source(name="a", data=b"More than a pipe holds. " * 50_000))
    assert not psutil.pid_exists(hung)
    assert reader.read(PAPER).title == TITLE


def test_a_crash_costs_one_file(reader):
    with pytest.raises(InputError, match="crashed the reader"):
        read_until(reader, lambda: os.kill(reader.pid, signal.SIGKILL))
    assert reader.read(PAPER).title == TITLE


def test_a_shutdown_is_not_blamed_on_the_file(reader):
    with pytest.raises(UnavailableError, match="shut down"):
        read_until(reader, reader.close)


def test_a_process_that_died_while_idle_costs_nothing(reader):
    process = psutil.Process(frozen(reader))
    process.kill()
    wait_until(lambda: process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1)
    assert reader.read(PAPER).title == TITLE


def test_the_process_is_recycled_and_is_given_no_key(reader, monkeypatch):
    reader.ways(PAPER)
    old = reader.pid
    keys = {"ANTHROPIC_API_KEY", "LANGCHAIN_API_KEY", "HOMEBREW_GITHUB_API_TOKEN"}
    for name in keys:
        monkeypatch.setenv(name, "not-a-key")
    monkeypatch.setattr("ingest.sandbox._REQUESTS_PER_PROCESS", 1)
    reader.ways(PAPER)
    assert not psutil.pid_exists(old)
    assert keys.isdisjoint(psutil.Process(reader.pid).environ())


def test_too_much_memory_costs_one_file():
    greedy = zipped({"word/document.xml": "<document><body>" + "<p/>" * 5_000_000 + "</body></document>"})
    with Reader(memory_bytes=300 * limits.MEGABYTE) as small:
        with pytest.raises(InputError, match="memory"):
            small.read(Source(name="a", data=greedy))
        assert small.read(PAPER).title == TITLE


def test_the_process_ends_with_its_owner():
    script = (
        "import os; from core.source import Source; from ingest.sandbox import Reader; reader = Reader();"
        "reader.ways(Source(name='a', data=b'Words')); print(reader.pid, flush=True); input(); os._exit(0)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as owner:
        orphan = psutil.Process(int(owner.stdout.readline()))
        owner.communicate(b"\n")

    def has_ended():
        try:
            return orphan.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(has_ended)
