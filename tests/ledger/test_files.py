import csv
import io
import json
import math

import pytest

from tests.support.integrity import DOI, notice, watch_file
from tests.support.ledger import TEA, statuses, vote

HEADER = "Subject,Predicate,Object,DOI,Stance,Study design,Quality,Lab,Retracted,Title"
ROWS = (
    "green tea,lowers,blood pressure,https://doi.org/10.5555/A,Supports,RCT,High,Müller,,Thé vert",
    "green tea,lowers,blood pressure,10.5555/b,contradicts,in vitro,medium,Fenn,FALSE,",
    "green tea,lowers,blood pressure,Marsh 2020,contradicts,Meta-analysis,high,Marsh,TRUE,",
)
SHEET = "\n".join([HEADER, *ROWS])
RECORDS = list(csv.DictReader(io.StringIO(SHEET)))


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "saved"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        SHEET,
        SHEET.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        SHEET.replace(",", "\t").encode("utf-16"),
        f"Tea studies,,\n\n{SHEET}\n,,,,,,,,,\n".encode("utf-8-sig"),
        json.dumps(RECORDS).encode("utf-16"),
        "\n".join(map(json.dumps, RECORDS)),
        json.dumps({"claims": [TEA | {"appraisals": RECORDS}]}),
        f"```json\n// tea studies\n{json.dumps(RECORDS, indent=2)}\n```",
        json.dumps([each | {"year": math.nan, "authors": math.nan} for each in RECORDS]),
        SHEET.replace("RCT", "ＲＣＴ").replace("Thé vert", "\x1b[32mThé vert\x1b[0m"),
    ],
    ids=["plain", "european", "unicode text", "title row", "json", "json lines", "nested", "fenced", "NaN", "pasted"],
)
def test_files_are_read_as_people_save_them(claims, saved, content):
    scored = claims.do("score", saved(content), "--json").json
    assert (scored["score"], scored["state"]) == (pytest.approx(6.5 / 8.5), "strong-support")
    assert (scored["ceiling"], scored["groups"]) == ("rct", 2)
    first = scored["lines"][0]["source"]
    assert (first["key"], first["facts"]["title"], first["facts"]["group"]) == ("10.5555/a", "Thé vert", "Müller")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (SHEET.replace("in vitro", "anecdote"), "Line 3: design 'anecdote' is not one of"),
        (SHEET.replace("TRUE", "maybe"), "Line 4: retracted 'maybe'"),
        (SHEET.replace("Marsh 2020", ""), "Line 4: source is missing"),
        (SHEET.replace("Quality", "Grade"), "no column named quality"),
        (f"{SHEET}\n{ROWS[1].replace('lowers', 'raises')}", "Line 5: 10.5555/b votes once on a claim, and line 3"),
        (json.dumps([*RECORDS, TEA | vote("c", excluded="weak")]), "Record 4: excluded 'weak' is not one of off-topic"),
        (json.dumps([*RECORDS, TEA | vote("c", superseded_by="Marsh 2020")]), "Record 4: superseded_by needs"),
        (
            json.dumps([*RECORDS, TEA | vote("c", superseded_by="10.5555/b", included_quote="C 2019")]),
            "Record 4: superseded_by names 10.5555/b, which is not",
        ),
        (json.dumps([*RECORDS, 7]), "Record 4 must be an object"),
        (json.dumps(RECORDS)[:-5], "is not JSON"),
        (HEADER, "holds no appraisal"),
        (
            json.dumps([TEA | vote("c", version=n, retracted=word) for n, word in ((1, "no"), (2, "no"), (2, "yes"))]),
            "Record 3: retracted of c differs from record 2",
        ),
    ],
    ids=range(12),
)
def test_a_bad_record_is_named_and_nothing_is_imported(claims, saved, content, message):
    error = claims.refused("import", saved(content))
    assert message in error
    assert "Nothing was imported" in error
    assert claims.listed() == []


def test_a_dry_run_stores_nothing_and_a_second_import_changes_nothing(claims, saved):
    assert claims.do("import", saved(SHEET), "--dry-run", "--json").json["added"] == 3
    assert claims.listed() == []
    claims.do("import", saved(SHEET))
    again = claims.do("import", saved(SHEET), "--json").json
    assert (again["added"], again["replaced"], again["unchanged"]) == (0, 0, 3)
    assert len(claims.show()["history"]) == 1


def test_a_misspelt_column_is_mentioned(claims, saved):
    assert "no such field: Retractd" in claims.do("score", saved(SHEET.replace("Retracted", "Retractd"))).err


def test_a_second_column_for_one_field_is_mentioned(claims, saved):
    for content in (
        SHEET.replace("Title", "Source").replace(",\n", ",Fenn\n") + "Marsh",
        json.dumps(TEA | vote("a", DOI="10.5555/a")),
    ):
        assert claims.do("score", saved(content)).err.endswith(": DOI.\n")


def test_an_overlap_counts_on_whichever_of_a_sources_rows_it_stands(claims):
    rows = vote("review", design="review"), vote("a"), vote("a", superseded_by="review", included_quote="Ash 2019")
    assert claims.do("score", claims.file(*rows), "--json").json["counted"] == 1
    claims.load(*rows)
    assert statuses(claims.show()) == {"review": "counted", "a": "superseded"}


@pytest.fixture
def varied(claims):
    lab = "Bo Lind; Ada Quill (0000-0002-1825-0097) [Physiology; University of Tarn]"
    claims.load(
        vote("10.5555/a", authors=lab, quote="=1+1", year=2019, industry=True),
        vote("10.5555/b", authors=lab, predicate="raises"),
        vote("Marsh 2020", "mixed", "meta_analysis"),
        vote("10.5555/c", superseded_by="Marsh 2020", included_quote="Fenn 2018"),
        vote("10.5555/d", retracted=True),
        {"source": "10.5555/e", "excluded": "off-topic"},
    )


def test_the_csv_export_gives_the_same_ledger_elsewhere(claims, varied, tmp_path, monkeypatch):
    before, path = claims.show(), tmp_path / "out.csv"
    claims.do("export", "-o", path)
    assert ",'=1+1," in path.read_text()
    assert claims.do("import", path, "--json").json["unchanged"] == 5
    monkeypatch.setenv("PREPRINT_HOME", str(tmp_path / "elsewhere"))
    assert claims.do("import", path).err == ""
    after = claims.show()
    assert all(after[name] == before[name] for name in ("score", "weight", "grouping", "flags"))
    assert statuses(after) == statuses(before)
    assert "=1+1" in [line["appraisal"]["quote"] for line in after["lines"] if line["appraisal"]]


def test_the_json_ld_export_links_claims_to_their_sources(claims, varied):
    nodes = {node["@id"]: node for node in json.loads(claims.do("export").out)["@graph"]}
    claim = nodes["urn:preprint-review:claim:1"]
    assert (claim["supportedBy"], claim["disputedBy"]) == (["https://doi.org/10.5555/a"], ["https://doi.org/10.5555/b"])
    assert (claim["score"], claim["state"]) == (0, "contested")
    assert [nodes[each["source"]]["identifier"] for each in claim["appraisals"]] == list(statuses(claims.show()))
    assert nodes[claim["appraisals"][3]["supersededBy"]]["identifier"] == "Marsh 2020"


def test_an_export_of_an_unknown_claim_leaves_the_file_alone(claims, saved):
    path = saved("keep")
    assert "no claim 9" in claims.refused("export", 9, "-o", path)
    assert path.read_text() == "keep"


def test_a_retraction_update_zeroes_a_source_and_a_reinstatement_restores_it(claims, preprint, saved, either_database):
    claims.load(
        vote(DOI, quality="high"), vote("b", "contradicts"), vote("c", "contradicts"), vote("d", object="pulse")
    )
    untouched = claims.show(2)["dates"]
    update = preprint("retractions", "import", saved(watch_file(notice())), "--json").json
    assert [(each["claim"], each["after"]["state"]) for each in update["claims"]] == [(1, "refuted")]
    assert (statuses(claims.show())[DOI.lower()], claims.show(2)["dates"]) == ("retracted", untouched)
    back = notice(**{"Record ID": "2", "RetractionNature": "Reinstatement", "RetractionDate": "1/5/2023 0:00"})
    preprint("retractions", "import", saved(watch_file(notice(), back)))
    assert [point["state"] for point in claims.show()["history"]] == ["contested", "refuted", "contested"]


def test_a_source_that_was_retracted_before_it_came_never_counts(claims, preprint, saved):
    preprint("retractions", "import", saved(watch_file(notice())))
    assert claims.load(vote(f"https://doi.org/{DOI}"))["claims"][0]["after"]["counted"] == 0
