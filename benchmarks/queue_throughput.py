"""Papers a second through all four layers, on two workers, Redis and PostgreSQL; and what each paper costs.

python -m benchmarks.queue_throughput FOLDER_OF_PDFS [--papers 100 1000] [--figures 0]

Each batch gets a new deployment. The baseline is reading and checking the same papers in a plain loop.
"""

import argparse
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil
from sqlalchemy import func, select, text

from benchmarks.queue_load import cpu_by_part, gradable_pdfs, site, submit_copies
from checks.run import run_checks
from core.findings import CheckInputs
from core.plan import UNFINISHED
from ingest.reading import read
from ingest.sources import load
from store.tables.log import BlobRow
from tests.support.deployment import Deployment

WORKERS = 2
LOGS_WEIGHED = 100
STATEMENTS = "SELECT sum(calls) FROM pg_stat_statements WHERE query !~ '^(BEGIN|COMMIT|ROLLBACK)'"


def baseline(files: list[Path]) -> float:
    started = time.process_time()
    for file in files:
        run_checks(read(load(file)), CheckInputs())
    return (time.process_time() - started) / len(files)


def log_kilobytes(deployment: Deployment, names: list[str]) -> dict[str, float]:
    """As stored, for one paper. What most papers share, such as prompts, is stored once and left out."""
    histories = [deployment.history(name) for name in names[-LOGS_WEIGHED:]]
    with deployment.database.reading() as session:
        packed = dict(session.execute(select(BlobRow.digest, func.length(BlobRow.packed))).all())
    named = [{key: name.split()[0] for e in h.entries for name, key in e.blobs.items()} for h in histories]
    users = Counter(key for blobs in named for key in blobs)
    groups = {"file": "submitted file", "figure": "figures", "image": "figures", "reply": "replies"}
    sizes: Counter[str] = Counter()
    for history, blobs in zip(histories, named, strict=True):
        sizes["entries"] += sum(len(entry.text) for entry in history.entries)
        sizes["(the text, uncompressed)"] += len(history.manuscript.text.encode())
        sizes["(the replies, uncompressed)"] += sum(
            len(history.shelf.blob(e.blobs["reply"])) for e in history.all("reply")
        )
        for key, name in blobs.items():
            if users[key] <= len(histories) / 2:
                sizes[groups.get(name, "manuscript" if name == "manuscript" else "other blobs")] += packed[key]
    return {name: size / len(histories) / 1000 for name, size in sorted(sizes.items())}


def readers_bytes(worker: psutil.Process) -> int:
    with suppress(psutil.NoSuchProcess):  # one is being recycled
        return sum(reader.memory_info().rss for reader in worker.children())
    return 0


def run_batch(files: list[Path], count: int, figures: str) -> None:
    with site() as (deployment, *_):
        started = time.monotonic()
        names = submit_copies(deployment, files, count)
        submitting = time.monotonic() - started
        with deployment.database.writing() as session:
            session.execute(text("CREATE EXTENSION pg_stat_statements; SELECT pg_stat_statements_reset()"))
        before, started = cpu_by_part(), time.monotonic()
        workers = [psutil.Process(deployment.worker(PREPRINT_FIGURES=figures).pid) for _ in range(WORKERS)]
        own, readers = [], []
        psutil.cpu_percent()
        while deployment.counts().keys() & set(UNFINISHED):
            own.append(max(worker.memory_info().rss for worker in workers))
            readers += map(readers_bytes, workers if len(own) % 4 == 0 else ())  # finding them is slow
            time.sleep(0.5)
        seconds, used, busy = time.monotonic() - started, cpu_by_part() - before, psutil.cpu_percent()
        with deployment.database.reading() as session:
            statements = session.scalar(text(STATEMENTS))
        print(f"\n{count} papers: {deployment.counts()}; making and submitting them took {submitting:.0f} s")
        print(f"  {seconds:.0f} s with start-up, {count / seconds:.2f} papers a second, the cores {busy:.0f}% busy")
        print(f"  CPU seconds a paper: {used.total() / count:.2f} = {listed(used, count, 2)}")
        print(f"  {statements / count:.0f} SQL statements a paper")
        print(f"  MB of the larger worker: {by_fifth(own)}\n  MB of a worker's readers: {by_fifth(readers)}")
        print(f"  kB of log a paper: {listed(log_kilobytes(deployment, names), 1, 0)}", flush=True)


def by_fifth(sizes: list[int]) -> str:
    fifths = (sizes[len(sizes) * number // 5 : len(sizes) * (number + 1) // 5] for number in range(5))
    medians = ", ".join(f"{median(fifth) / 1e6:.0f}" for fifth in fifths if fifth)
    return f"{medians} (the median of each fifth of the run); peak {max(sizes, default=0) / 1e6:.0f}"


def listed(values: dict[str, float], per: int, digits: int) -> str:
    return ", ".join(f"{name} {value / per:.{digits}f}" for name, value in values.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--papers", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--figures", default="", metavar="N", help="the workers' PREPRINT_FIGURES")
    arguments = parser.parse_args()
    files = gradable_pdfs(arguments.folder, min(arguments.papers))
    print(f"{len(files)} PDFs. Reading and checking alone: {baseline(files):.2f} CPU seconds a paper", flush=True)
    for count in arguments.papers:
        run_batch(files, count, arguments.figures)


if __name__ == "__main__":
    main()
