import sys

from sqlalchemy import func, select

from core.settings import load_settings
from store.tables import all_tables
from store.tables.reviews import ScoreCountRow
from tests.support.integrity import paper
from tests.support.scripted_panel import EXAMPLE, REVISED
from workers.pipeline.versions.deletion import delete_paper

CLAIM = {
    "quote": "Forty-eight employees of an insurance company worked for four weeks",
    "statement": "Desk plants improve attention.",
    "subject": "desk plants",
    "predicate": "improves",
    "object": "attention",
    "design": "observational",
}
# Counters and the workers' own state, which hold nothing of a paper.
SHARED = {"score_counts", "lanes", "offers", "spending", "workers", "ledger_state"}


def contents(database):
    with database.reading() as session:
        rows = {table.name: session.execute(select(table)).all() for table in all_tables().sorted_tables}
        return rows, session.scalar(select(func.coalesce(func.sum(ScoreCountRow.papers), 0)))


def test_every_version_goes_and_another_paper_is_untouched(either_database, database, reviews, panel, preprint):
    kept = reviews.of(reviews.file(paper("The snails were counted on every night of a wet summer by torchlight.")))
    before, _ = contents(database)
    panel.script["brief"] = {"claims": [CLAIM]}
    first = reviews.of(EXAMPLE, "--ledger")
    second = reviews.of(REVISED, after=first)
    full, scores = contents(database)
    assert (len(full["ledger_appraisals"]), len(full["indexed_papers"]), scores) == (1, 2, 2)

    done = preprint("delete", second["id"], "--json")

    after, scores = contents(database)
    assert done.json == {"deleted": [first["id"], second["id"]], "blobs": len(full["blobs"]) - len(before["blobs"])}
    assert [
        name
        for name in after
        if name not in SHARED and sorted(map(repr, after[name])) != sorted(map(repr, before[name]))
    ] == []
    assert scores == 1
    assert preprint("replay", kept["id"]).status == 0
    assert preprint("show", first["id"]).status == preprint("delete", first["id"]).status == 2
    stored = b"".join(path.read_bytes() for path in load_settings().folder.glob("preprint.db*"))
    assert not any(words.encode() in stored for words in (first["title"], "desk plants", first["paper"]))


def test_a_review_under_way_stops_and_its_late_reply_is_not_kept(ollama, panel, preprint, database):
    name = preprint("submit", EXAMPLE, "--json").json["id"]
    panel.script["agents"] = lambda request: delete_paper(database, name) and None

    done = preprint("review", EXAMPLE)

    rows, _ = contents(database)
    assert (done.status, len(panel.asked)) == (2, 2)
    assert "There is no assessment" in done.err
    assert [name for name in rows if rows[name] and name not in SHARED] == []


def test_at_a_terminal_it_asks_first(preprint, monkeypatch):
    name = preprint("submit", EXAMPLE, "--json").json["id"]
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("typer.confirm", lambda *_, **__: False)

    declined = preprint("delete", name)

    assert (declined.status, preprint("list", "--json").json["id"]) == (1, name)
    assert "manuscript.md" in declined.err
    assert (preprint("delete", name, "--yes").status, preprint("list", "--json").lines) == (0, [])
