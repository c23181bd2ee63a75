"""DOIs, arXiv ids and preprint servers' addresses, in the spellings that people paste."""

import re
import unicodedata
from contextlib import suppress
from typing import Literal
from urllib.parse import unquote

from core.citations import DASHES
from core.errors import InputError
from core.records import Record
from core.sheets import heading_key, read_sheet, readings, top_rows
from core.source import Posting
from core.text_files import decode, is_text


class Identifier(Record):
    # rxiv: a DOI of bioRxiv or medRxiv. link: a file's address, from a listed repository; `parse` never gives one.
    kind: Literal["doi", "rxiv", "arxiv", "osf", "europepmc", "link"]
    value: str
    version: int | None = None  # None: the latest

    @property
    def key(self) -> str:
        """The same for every spelling, and `from_key` reads it back."""
        version = "" if self.version is None else f"{'_' * (self.kind == 'osf')}v{self.version}"
        return f"{'doi' if self.kind == 'rxiv' else self.kind}:{self.value}{version}"


class Listed(Record):
    """One entry of a list. A bad one has no identifier, and does not stop the others."""

    line: int
    text: str
    identifier: Identifier | None
    own_id: str | None = None

    @property
    def problem(self) -> str | None:
        if self.identifier:
            return None
        hint = " A spreadsheet may have dropped a zero from it." if _CLIPPED_ARXIV.fullmatch(self.text) else ""
        return f"Line {self.line}: {self.text[:80]!r} is not a DOI, an arXiv id or a preprint's address.{hint}"


_WEB = r"(?:https?://)?(?:[a-z]+\.)?"
_TAIL = r"/?(?:[?#].*)?"
_VERSION = r"(?:v(?P<version>[1-9]\d{0,2}))?"
_DOI_LABEL = rf"(?:(?:urn:|info:)?doi\s*[:/]?\s*)?(?:{_WEB}doi\.org/)*"
_MONTH = r"(?:0[1-9]|1[0-2])"
# Numbers have had five digits since 2015.
_ARXIV_NUMBER = rf"(?:0[7-9]|1[0-4]){_MONTH}\.\d{{4}}|(?:1[5-9]|[2-9]\d){_MONTH}\.\d{{5}}"
_ARXIV = rf"(?P<value>{_ARXIV_NUMBER}|[a-z][a-z-]+(?:\.[a-z-]{{2,}})?/\d\d{_MONTH}\d{{3}}){_VERSION}"
_RXIV = rf"(?P<value>10\.(?:1101|64898)/(?:\d{{4}}\.\d\d\.\d\d\.)?\d{{6,8}}){_VERSION}(?:[.+][a-z][a-z.+_-]*)?{_TAIL}"
_OSF = rf"(?P<value>[a-z0-9]{{5}})(?:_v(?P<version>[1-9]\d{{0,2}}))?(?:/download|/overview)?{_TAIL}"
_PATTERNS = {
    "arxiv": (
        rf"(?:(?:arxiv preprint )?arxiv\s*[:/ ]\s*|{_DOI_LABEL}10\.48550/arxiv\.)?{_ARXIV}(?:\s*\[[\w.-]+\].*)?",
        rf"{_WEB}arxiv\.org/(?:abs|pdf|html|src|e-print|format|ftp/arxiv/papers/\d+)/{_ARXIV}(?:\.pdf)?{_TAIL}",
    ),
    "rxiv": (
        rf"(?:(?:bio|med)rxiv(?: preprint| [\d.]+)?[;:,]?\s+)?{_DOI_LABEL}{_RXIV}",
        rf"{_WEB}(?:bio|med)rxiv\.org/(?:content|lookup/doi|cgi/content/\w+)/{_RXIV}",
    ),
    "osf": (
        rf"(?:osf:|{_DOI_LABEL}10\.\d{{5}}/osf\.io/){_OSF}",
        rf"{_WEB}(?:osf\.io/(?:preprints/(?:[a-z]+/)?)?|(?:psyarxiv\.com|socarxiv\.org|edarxiv\.org)/){_OSF}",
    ),
    "europepmc": (
        r"(?:(?:europepmc|pmcid):?\s*)?(?P<value>(?:ppr|pmc)\d+)|(?:europepmc|pmid):\s*(?P<pubmed>\d+)",
        rf"{_WEB}europepmc\.org/(?:articles?|abstract|preprints?)/(?:(?:ppr|pmc|med)/)?"
        rf"(?:(?P<value>(?:ppr|pmc)\d+)|(?<=med/)(?P<pubmed>\d+)){_TAIL}",
        rf"{_WEB}ncbi\.nlm\.nih\.gov/(?:pmc/)?articles/(?P<value>pmc\d+){_TAIL}",
    ),
    "doi": (rf"{_DOI_LABEL}(?P<value>10\.\d{{4,9}}/\S+)",),
}
# Older addresses, and those in e-mail alerts, leave out the DOI's prefix.
_NO_PREFIX = re.compile(
    r"rxiv\.org/(?:content/(?:\w+rxiv/)?early/\d{4}/\d\d/\d\d|cgi/content/\w+|qr)/(?!10\.)(\d{4}\.\d\d)?"
)
_NEW_PREFIX_SINCE = "2025.12"
_DIGIT_OR_MARK = re.compile(r"[\d/:]")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,5}[.)])\s+")
_MARKDOWN_LINK = re.compile(r"\[[^\]]*\]\((\S+)\)")
_CLIPPED_ARXIV = re.compile(r"\d{3,4}[.,]\d{1,5}")
_ID_HEADINGS = ("identifier", "doi", "preprint doi", "arxiv id", "arxiv", "url", "link", "source", "preprint", "paper")
_OWN_HEADINGS = (
    *("own id", "your id", "external id", "submission id", "manuscript id", "paper id", "study id", "id"),
    *("reference", "ref", "key", "label"),
)
_SAMPLE_BYTES = 200_000


def parse(text: str) -> Identifier | None:
    if len(text) > 2000 or not _DIGIT_OR_MARK.search(text):
        return None
    spelling = _bare(text)
    for kind, patterns in _PATTERNS.items():
        for pattern in patterns:
            if match := re.fullmatch(pattern, spelling, re.ASCII):
                found = match.groupdict()
                value = found["value"] or found["pubmed"]
                value = re.sub(r"\.[a-z-]+/", "/", value) if kind == "arxiv" else value
                value = value.upper() if kind == "europepmc" else value
                return Identifier.model_validate({"kind": kind, "value": value, "version": found.get("version")})
    return None


def from_key(key: str) -> Identifier | None:
    kind, _, value = key.partition(":")
    return Identifier(kind="link", value=value) if kind == "link" else parse(key)


def of_posting(posting: Posting) -> Identifier | None:
    """Of that very version, for the postings of a feed."""
    found = next(filter(None, map(parse, filter(None, (posting.arxiv_id, posting.url, posting.doi)))), None)
    return found and found.but(version=found.version or posting.version)


def identifiers_in(data: bytes) -> list[Listed]:
    """A text file with one a line, or a sheet with a column of them and perhaps one of the submitter's own ids."""
    entries = _with_header(data) or _without_header(data)
    if not any(entry.identifier for entry in entries):
        raise InputError("The list holds no DOI, arXiv id or preprint's address.")
    return entries


def is_identifier_list(data: bytes) -> bool:
    """Tells a list from a manuscript in plain text."""
    is_packed = data.startswith(b"PK")
    if data.startswith(b"%PDF-") or (is_packed and b"xl/workbook.xml" not in data):
        return False
    if not is_packed and len(data) > _SAMPLE_BYTES and is_text(data):
        data = decode(data[:_SAMPLE_BYTES]).rpartition("\n")[0].encode()
    try:
        entries = identifiers_in(data)
    except InputError:
        return is_packed  # a workbook is never a manuscript, so its fault as a list is the one to tell
    # A paper can have more references with a DOI than paragraphs, so prose decides as well.
    others = [len(entry.text.split()) for entry in entries if entry.identifier is None]
    return 2 * len(others) <= len(entries) and sum(others) <= 50 + 3 * len(others)


def _bare(text: str) -> str:
    text = "".join(each for each in unicodedata.normalize("NFKC", text) if unicodedata.category(each) != "Cf").strip()
    text = link[1] if (link := _MARKDOWN_LINK.fullmatch(text)) else text
    text = text.translate(DASHES).lower().lstrip("<([\"'“‘` ")
    if "doi.org/" in text:
        text = re.sub(r"[?#].*", "", text)
    text = unquote(text)
    pairs = {")": "(", "]": "[", ">": "<"}
    while (last := text[-1:]) and (last in ".,;:/\"'”’` " or text.count(pairs.get(last, last)) < text.count(last)):
        text = text[:-1]
    return _NO_PREFIX.sub(_with_prefix, text)


def _with_prefix(found: re.Match[str]) -> str:
    month = found[1] or ""
    return f"rxiv.org/content/{'10.64898' if month >= _NEW_PREFIX_SINCE else '10.1101'}/{month}"


def _with_header(data: bytes) -> list[Listed]:
    for columns in (_ID_HEADINGS, ("id",)):
        own = tuple(name for name in _OWN_HEADINGS if name not in columns)
        keys = {heading_key(name) for name in columns} | {heading_key(name) + "s" for name in columns}
        if any(keys & set(map(heading_key, cells)) for lines in readings(data) for _, cells in top_rows(lines)[0]):
            rows = read_sheet(data, [(*columns, *sorted(keys))], [own], keep_others=True)
            entries = []
            for row in rows:
                # A sheet can have a column of DOIs and one of arXiv ids, each partly filled.
                cells = [row[columns[0]], *(cell for name, cell in row.cells.items() if heading_key(name) in keys)]
                text = next(filter(parse, cells), None) or next(filter(None, cells), "")
                if not text.startswith("#"):
                    entries.append(Listed(line=row.line, text=text, identifier=parse(text), own_id=row[own[0]] or None))
            if any(entry.identifier for entry in entries):
                return entries
    return []


def _without_header(data: bytes) -> list[Listed]:
    candidates = []
    for rows in readings(data):
        with suppress(InputError):  # a stray quotation mark: the plain lines below still read
            candidates.append([entry for line, cells in rows for entry in _entries(line, cells)])
    if is_text(data):
        lines = [(number, re.sub(r"\s#.*", "", line)) for number, line in enumerate(decode(data).split("\n"), 1)]
        candidates.append([entry for number, line in lines for entry in _entries(number, [line])])
        candidates.append([entry for number, line in lines for entry in _entries(number, line.split(), words=True)])
    return max(candidates, key=lambda found: sum(entry.identifier is not None for entry in found), default=[])


def _entries(line: int, cells: list[str], words: bool = False) -> list[Listed]:
    cells = [_BULLET.sub("", cell.strip(), count=1) for cell in cells if cell.strip()]
    if not cells or cells[0].startswith(("#", "```")):
        return []
    found = [(cell, identifier) for cell in cells if (identifier := parse(cell))]
    others = [cell for cell in cells if not parse(cell)]
    own_id = others[0] if len(found) == len(others) == 1 and not words else None
    listed = [Listed(line=line, text=cell, identifier=identifier, own_id=own_id) for cell, identifier in found]
    return listed or [Listed(line=line, text=" ".join(cells), identifier=None)]
