from tests.support.paper_formats import as_jats, zipped
from tests.support.typesetter import paper, prose, scanned


def test_a_scanned_appendix_and_a_scanned_supplement_are_named(preprint, tmp_path):
    typesetter = paper(24).closing().new_page()
    for seed in range(8):
        typesetter.paragraph(prose(seed))
    last = len(typesetter.pages)
    scanned(typesetter, pages=[last - 1]).save(main := tmp_path / "paper.pdf")
    scanned(paper(8), pages=[0]).save(supplement := tmp_path / "supplement.pdf")

    done = preprint("check", main, "--supplement", supplement, "--json")

    assert done.json["not_read"] == [f"page {last}, given as pictures", "page 1 of supplement 1, given as pictures"]
    assert f"Not read: page {last}" in " ".join(preprint("check", main).out.split())


def test_the_supplements_in_a_package_are_counted(preprint, tmp_path):
    items = {"article": "a.xml", "supplement": "s.pdf", "Supplementary Table": "t.xlsx", "figure": "f.tif"}
    manifest = "".join(f'<item type="{kind}"><instance href="{name}"/></item>' for kind, name in items.items())
    files = dict.fromkeys(items.values(), b"") | {
        "a.xml": as_jats(),
        "manifest.xml": f"<manifest>{manifest}</manifest>",
    }
    (package := tmp_path / "paper.meca").write_bytes(zipped(files))

    assert preprint("check", package, "--json").json["not_read"] == ["2 supplementary files in the package"]


def test_a_paper_that_was_read_whole_names_nothing(preprint, tmp_path):
    paper().closing().document().save(main := tmp_path / "paper.pdf")

    assert preprint("check", main, "--json").json["not_read"] == []
    assert "Not read" not in preprint("check", main).out
