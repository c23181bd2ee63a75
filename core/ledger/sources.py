"""What the ledger knows of a source, and the one key that all ways of writing its name share."""

import re

from core.citations import doi_key
from core.ledger.spelling import caseless
from core.manuscript import Author
from core.records import Record

PAPER = "paper:"  # before the id of a reviewed paper that has no identifier
ARXIV_DOI = "10.48550/arxiv."
ARXIV = re.compile(r"arxiv(?:\.org/(?:abs|pdf)/|[:.] ?| )(\d{4}\.\d{4,5}|[a-z.-]+/\d{7})(?:v(\d{1,3}))?", re.IGNORECASE)
PUBMED = re.compile(r"(?:pmid:? ?|pubmed(?:\.ncbi\.nlm\.nih\.gov)?/)(\d{1,9})\b", re.IGNORECASE)
# 10.1101 is also a publisher's prefix, whose journal articles begin with a letter.
PREPRINT_DOI = re.compile(r"10\.(?:(?:1101|64898)/\d|(?:48550|3123\d|31219|21203|20944|26434|2139|22541)/)")
# Only bioRxiv's long numbers run straight into a version: "osf.io/a3v25" is a whole id.
VERSION = re.compile(r"(?:[._/-]|(?<=\d{6}))v(\d{1,3})(?:[.+][a-z][a-z.+-]*)?/*$")
AFTER_DOI_IN_LINK = re.compile(r"(?:[./](?:full|abstract|e?pdf))*/?(?:[?&]\w+=.*|#\w.*)?$")
# A title that says the work is a review, and not "a retrospective chart review" or "peer review".
REVIEW_TITLE = re.compile(
    r"\b(?:(?:systematic|umbrella|scoping|narrative|literature|rapid|cochrane|integrative)(?: \w+)? review\b"
    r"|meta[- ‐‑–]?(?:analy(?:sis|tic)|regression)\b|review of (?:the )?(?:literature|evidence)\b)"
    r"|[:.—–] an? (?:mini-?)?review\b",
    re.IGNORECASE,
)
OWN_DATA_TITLE = re.compile(
    r"case (?:report|series)|genome-wide|\bgwas\b|(?:chart|record|case) review|\bprotocol\b", re.IGNORECASE
)


class Facts(Record):
    title: str | None = None
    year: int | None = None
    authors: tuple[Author, ...] = ()
    group: str | None = None  # a person's label
    trials: tuple[str, ...] = ()
    cohorts: tuple[str, ...] = ()
    accessions: tuple[str, ...] = ()
    industry: bool | None = None  # None: the funding is not known
    companies: tuple[str, ...] = ()
    retracted: bool = False  # by a person's word; the index is asked as well
    review_sign: str | None = None  # words that show it to be a review

    @property
    def groupable(self) -> bool:
        """Enough is known to find its group. A bare name is not enough."""
        identified = any(author.orcid or author.affiliations for author in self.authors)
        return bool(self.group or self.trials or self.cohorts or self.accessions or identified)


class Study(Record):
    """A source, as the ledger holds it."""

    key: str
    name: str
    facts: Facts = Facts()
    retracted: bool = False
    paper_id: str | None = None
    added_at: float = 0.0
    overlap_checked_at: float | None = None  # a person went through this review's list of included studies

    @property
    def doi(self) -> str | None:
        return doi_of(self.key)

    @property
    def is_preprint(self) -> bool:
        return bool(self.key.startswith(PAPER) or PREPRINT_DOI.match(self.key))

    @property
    def review_sign(self) -> str | None:
        title = self.facts.title or ""
        by_title = REVIEW_TITLE.search(title) and not OWN_DATA_TITLE.search(title)
        return self.facts.review_sign or (title if by_title else None)


def identify(name: str) -> tuple[str, int | None]:
    """The key of a DOI, link, arXiv id, PubMed id or free name, and the version that it names."""
    if arxiv := ARXIV.search(name):
        return ARXIV_DOI + arxiv[1].lower(), int(arxiv[2]) if arxiv[2] else None
    if doi := doi_key(name):
        while doi.endswith(")") and doi.count(")") > doi.count("("):
            doi = doi[:-1]
        if "://" in name:
            doi = AFTER_DOI_IN_LINK.sub("", doi)
        version = VERSION.search(doi) if PREPRINT_DOI.match(doi) else None
        return (doi[: version.start()], int(version[1])) if version else (doi, None)
    if pubmed := PUBMED.search(name):
        return f"pmid:{pubmed[1]}", None
    return caseless(name), None


def doi_of(key: str) -> str | None:
    return key if key.startswith("10.") and doi_key(key) else None
