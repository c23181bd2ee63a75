import random

import pytest
from sqlalchemy import delete, func, select

from checks.run import run_checks
from checks.signals.templates import STORED_SAMPLE
from core.manuscript import Author
from core.source import Source
from core.trust import derive_trust
from ingest.reading import read
from store import paper_index
from store.tables.paper_index import FingerprintRow, PaperReferenceRow
from store.tables.reviews import PaperRow
from tests.support.integrity import BY_DOI, BY_TITLE, manuscript, notice, paper, watch_file
from workers.pipeline.indexes.check_inputs import gather_inputs, index_paper
from workers.pipeline.indexes.retractions import import_index

WORDS = ("snail", "shell", "moon", "garden", "slow", "rain", "leaf", "night", "trail", "stone", "grew", "the", "of")


def prose(seed, sentences=10, gene="ABC1"):
    chance = random.Random(seed)
    return " ".join(f"Then {gene} {' '.join(chance.choices(WORDS, k=16))}." for _ in range(sentences))


def by(name, body, title):
    return manuscript(body, title=title).but(authors=(Author(name=name),) if name else ())


def store(database, paper_id, stored):
    with database.writing() as session:
        session.merge(PaperRow(id=paper_id, created_at=0))
        session.flush()
        index_paper(session, paper_id, stored)


def matched(database, checked, paper_id=None):
    return [match.paper_id for match in gather_inputs(database, checked, paper_id=paper_id).signals.templates]


def rows(database, table):
    with database.reading() as session:
        return session.scalar(select(func.count()).select_from(table))


@pytest.fixture
def first(database):
    store(database, "first", by("Zoë Quillfeather", f"{prose(1)} {prose(2, 30)}", "Snails by moonlight"))


def test_a_template_with_other_genes_is_shown_and_leaves_trust_alone(database, first):
    second = by("Ada Example", f"{prose(3)} {prose(1, gene='miR-21')}", "Slugs at noon")
    findings = run_checks(second, gather_inputs(database, second))
    assert {(signal.kind, signal.key) for signal in findings.signals} == {("shared_template", "first")}
    assert all(signal.quote.text in prose(1, gene="miR-21") for signal in findings.signals)
    assert derive_trust(findings) == derive_trust(run_checks(second, gather_inputs(None, second)))


@pytest.mark.parametrize(
    ("author", "body", "title", "paper_id"),
    [
        ("Quillfeather, Z.", prose(1), "Slugs at noon", None),
        ("Ada Example", prose(1), "Slugs at noon", "first"),
        (None, prose(1), "Snails by moonlight, revised", None),
        (None, prose(2, 30), "Slugs at noon", None),
        ("Ada Example", prose(1, 4), "Slugs at noon", None),
    ],
    ids=["same author", "own version", "same title", "same text without names", "a few sentences"],
)
def test_what_is_no_match(database, first, author, body, title, paper_id):
    assert matched(database, by(author, body, title), paper_id) == []


def test_methods_are_no_match(database, first):
    text = paper(prose(1)).replace("## Results", "## Materials and methods")
    assert (
        matched(database, read(Source(name="a.md", data=text.encode())).but(authors=(Author(name="Ada Example"),)))
        == []
    )


def test_a_new_version_replaces_the_rows_and_deleting_removes_them(either_database, database, first):
    store(database, "first", by("Zoë Quillfeather", prose(4, 400), "Snails by moonlight"))
    assert matched(database, by("Ada Example", prose(1), "Slugs at noon")) == []
    assert (rows(database, FingerprintRow), rows(database, PaperReferenceRow)) == (STORED_SAMPLE, 3)
    with database.writing() as session:
        session.execute(delete(PaperRow))
    assert (rows(database, FingerprintRow), rows(database, PaperReferenceRow)) == (0, 0)


def test_a_common_template_stops_growing_the_index_and_still_matches(either_database, database, monkeypatch):
    monkeypatch.setattr(paper_index, "MOST_HOLDERS", 2)
    for name in ("Ann Ant", "Bo Bee", "Cy Crab", "Di Dove"):
        store(database, name, by(name, prose(1), name))
    assert rows(database, FingerprintRow) == 2 * 2 * 10
    assert matched(database, by("Ada Example", prose(1), "Slugs")) == ["Ann Ant", "Bo Bee"]


def test_a_new_index_lists_the_papers_that_now_cite_a_retracted_work(database, preprint, tmp_path):
    store(database, "doi", manuscript(references=[BY_DOI]))
    store(database, "title", manuscript(references=[BY_TITLE]))
    store(database, "admits", manuscript("A retracted study [1] said so.", [BY_DOI]))
    store(database, "sound", manuscript())
    assert import_index(database, watch_file(notice(RetractionNature="Correction")), "a.csv").papers == ()

    (tmp_path / "b.csv").write_bytes(watch_file(notice()))
    shown = preprint("retractions", "import", tmp_path / "b.csv").out
    assert (shown.count("new: retracted 2021-09-22"), "admits" in shown) == (2, False)
    again = import_index(database, watch_file(notice()), "b.csv").papers
    assert [(each.paper_id, each.works[0].is_new) for each in again] == [("doi", False), ("title", False)]
