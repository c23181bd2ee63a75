import pytest

from core.ledger.sources import identify

RXIV = "10.1101/2020.01.01.000001"


@pytest.mark.parametrize(
    ("name", "key", "version"),
    [
        (" Quill  2019", "quill 2019", None),
        ("PMID: 123", "pmid:123", None),
        ("https://arxiv.org/abs/2101.00001v3", "10.48550/arxiv.2101.00001", 3),
        ("(doi:10.5555/A(1))", "10.5555/a(1)", None),
        ("10.5555/av2", "10.5555/av2", None),
        ("10.5555/a/full", "10.5555/a/full", None),
        ("https://doi.org/10.5555/a?via=alert#methods", "10.5555/a", None),
        ("https://doi.org/10.5555/(sici)1;2-#", "10.5555/(sici)1;2-#", None),
        ("https://journal.example/articles/10.5555/a/full", "10.5555/a", None),
        ("https://journal.example/file?id=10.5555/a&type=printable", "10.5555/a", None),
        (f"{RXIV}v2.full.pdf+html", RXIV, 2),
        (f"https://www.biorxiv.org/content/{RXIV}v2?rss=1", RXIV, 2),
        (f"https://www.biorxiv.org/content/{RXIV}v2.supplementary-material", RXIV, 2),
        (f"https://www.biorxiv.org/content/{RXIV}.full.pdf", RXIV, None),
        ("10.21203/rs.3.rs-1/v2", "10.21203/rs.3.rs-1", 2),
        ("10.31234/osf.io/ab3cd_v2", "10.31234/osf.io/ab3cd", 2),
        ("10.31234/osf.io/a3v25", "10.31234/osf.io/a3v25", None),
        ("10.26434/chemrxiv-2021-abcv2", "10.26434/chemrxiv-2021-abcv2", None),
    ],
)
def test_every_way_of_naming_a_source_gives_its_key(name, key, version):
    assert identify(name) == (key, version)
