"""The files of one LaTeX paper: which is the main one, and which belong with it."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from core.text_files import decode
from ingest import limits
from ingest.formats.archive import inside

_COMMENT = re.compile(r"(?<!\\)%.*")
_NAMED_FILE = re.compile(
    r"\\(?:sub)?import\s*\{([^{}]*)\}\s*\{([^{}]+)\}"
    r"|\\(?:input|include|subfile|bibliography|addbibresource)\s*(?:\[[^\]]*\])?(?:\{([^{}]+)\}|(?<=\s)([\w./-]+))"
)
_ASIDE = re.compile(r"supp|appendix|\bsi\b|cover|letter|response|rebuttal|template|sample|diff", re.IGNORECASE)
_MAIN_MARK = "00main.txt"


@dataclass(frozen=True, slots=True)
class Project:
    files: dict[str, str]
    main: str

    @classmethod
    def of(cls, files: dict[str, str]) -> Self:
        def likelihood(name: str) -> tuple[bool, bool, bool, bool, int]:
            text = _COMMENT.sub("", files[name])
            is_part = bool(re.search(r"\\documentclass[^{]*\{(?:subfiles|standalone|letter)\}", text))
            has_bbl = posixpath.splitext(name)[0] + ".bbl" in files
            return (
                "\\documentclass" in text and not is_part,
                "{document}" in text,
                not _ASIDE.search(name),
                has_bbl,
                len(text),
            )

        marked = files.get(_MAIN_MARK, "")
        return cls(files, marked if marked in files else max(sorted(files), key=likelihood))

    def find(self, name: str, suffix: str) -> str | None:
        """Paths count from the main file's folder, as TeX's do, and in any case, as on Windows and macOS."""
        by_case = {path.lower(): path for path in self.files}
        for path in (inside(posixpath.dirname(self.main), name.strip() + ending) for ending in (suffix, "")):
            if path and (found := path if path in self.files else by_case.get(path.lower())):
                return self.files[found]
        return None

    def bbl(self) -> str | None:
        typeset = [text for name, text in self.files.items() if name.endswith(".bbl")]
        own = self.find(posixpath.splitext(posixpath.basename(self.main))[0] + ".bbl", "")
        return own or (typeset[0] if len(typeset) == 1 else None)


def bundled(path: Path, data: bytes) -> bytes:
    """The file with those that it names from its own folder, as a zip that is the same bytes every time."""
    folder = path.parent.resolve()
    files = {path.name: data}
    waiting = [f"{path.stem}.bbl", f"{path.stem}.bib", *_named(data)]
    size = len(data)
    while waiting and len(files) < limits.ARCHIVE_MEMBERS:
        name = inside("", waiting.pop())
        if name and name not in files and (content := _sibling(folder, name)) is not None:
            limits.refuse_over(size := size + len(content), limits.MARKUP_BYTES, f"With its parts, {path}")
            files[name] = content
            waiting += _named(content)
    if len(files) == 1:
        return data
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in sorted((files | {_MAIN_MARK: path.name.encode(errors="replace")}).items()):
            member = zipfile.ZipInfo(name.encode(errors="replace").decode())
            member.create_system = 0
            archive.writestr(member, content)
    return packed.getvalue()


def _named(data: bytes) -> Iterator[str]:
    for folder, imported, braced, bare in _NAMED_FILE.findall(_COMMENT.sub("", decode(data))):
        for name in map(str.strip, (posixpath.join(folder, imported) if imported else braced or bare).split(",")):
            yield from (name + suffix for suffix in ("", ".tex", ".bib"))


def _sibling(folder: Path, name: str) -> bytes | None:
    """A stranger's file must not pull in anything but LaTeX sources, nor follow a link out of the folder."""
    try:
        path = (folder / name).resolve()
        if path.suffix.lower() not in (".tex", ".bbl", ".bib") or not path.is_relative_to(folder) or not path.is_file():
            return None
        limits.refuse_over(path.stat().st_size, limits.MARKUP_BYTES, name)
        return path.read_bytes()
    except (OSError, ValueError):
        return None
