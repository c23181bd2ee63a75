"""The structure of a LaTeX paper: front matter, headings, floats, tables, notes and references."""

import re
from collections import Counter
from dataclasses import replace

from core.errors import InputError
from core.manuscript import Author
from ingest.draft import Block, BlockKind, Draft
from ingest.formats.inline import Paragraph, table_row
from ingest.formats.latex import bibliography, commands
from ingest.formats.latex.macros import expanded
from ingest.formats.latex.project import Project
from ingest.formats.latex.tokens import Stream, Tokens, raw, tokenised
from ingest.formats.latex.typesetter import Style, Typesetter
from ingest.formats.people import byline, names_in, note_kind, orcid_in

_CITE = re.compile(r"(?:paren|text|auto|foot|full|super|short|online|no|up)?[Cc]ite(?!name|proc)[a-zA-Z]{0,7}")
_PAINTED = re.compile(r"box|frame|shad|overpic|block", re.IGNORECASE)
# Stands for a number that is known only once the whole paper has been read.
_LATER = re.compile("\ue001([^\ue002]*)\ue002")
_WORDLESS_FILE = re.compile(r"\.(?:pdf_tex|pgf|tikz|eps_tex|pstex_t|bbl)$|\\|concordance|macro|command|defs|preamble")
_MINOR_FILE = re.compile(r"tab|fig|plot|author|affil|title|supp|appendi|checklist|\.(?:txt|dat|csv)$", re.IGNORECASE)
_LINE_ENDS = ("\\", "tabularnewline", "cr")


def converted(project: Project) -> Draft:
    tokens = expanded(project.files[project.main], project)
    paper = _Paper(project, has_preamble="\\begin{document}" in "".join(tokens))
    paper.run(tokens)
    return paper.finish()


def maths_text(formula: str) -> str:
    """For the formulae that other formats hold as LaTeX."""
    return _Paper(Project({}, ""), has_preamble=False).text_of(tokenised(formula), in_maths=True)


class _Paper(Typesetter):
    def __init__(self, project: Project, has_preamble: bool) -> None:
        super().__init__()
        self._project = project
        self._is_printing = not has_preamble
        self._front: list[Block] = []
        self._blocks: list[Block] = []
        self._notes: list[Block] = []
        self._authors: list[Author] = []
        self._environments: list[tuple[str, Style]] = []
        self._cells: list[Paragraph] | None = None
        self._table_style = self.style
        self._has_coloured_columns = False
        self._is_inline = False
        self._counts: Counter[str] = Counter()
        self._latest_number = ""
        self._numbers: dict[str, str] = {}
        self._cited: dict[str, None] = {}
        self._databases: list[str] = []
        self._list_position: int | None = None

    def finish(self) -> Draft:
        self._end_paragraph()
        if self._list_position is not None and (listed := self._database_references()):
            self._blocks[self._list_position : self._list_position] = [Block("References", "heading", 1), *listed]
        self._front.sort(key=lambda block: block.kind != "title")
        orcids = byline(self._authors)[1:]
        blocks = self._front + orcids + self._blocks
        for block in blocks:
            block.text = _LATER.sub(lambda key: self._numbers.get(key[1], "?"), block.text)
        return Draft("latex", blocks, authors=self._authors, links=self.links)

    def characters(self, token: str) -> None:
        if token == "&" and self.style.in_row and self._cells is not None:
            self._cells.append(self.paragraph)
            self._begin_cell()
        else:
            super().characters(token)

    def command(self, name: str, stream: Stream) -> None:
        if name in ("begin", "end"):
            (self._begin if name == "begin" else self._end)(raw(stream.argument()), stream)
        elif name in _LINE_ENDS:
            self._line_end(stream)
        elif name in commands.HEADINGS:
            stream.skip("*")
            stream.optional()
            self._latest_number = str(self._next("section") if name == "section" else self._counts["section"])
            self._block(stream.argument(), "heading", commands.HEADINGS[name])
        elif name in commands.STATEMENTS and stream.skip("{"):
            was_printing, self._is_printing = self._is_printing, True
            self.paragraph = self.paragraph if was_printing else Paragraph()
            self._block([commands.STATEMENTS[name]], "heading", 1)
            self.run(stream.until("}"))
            self._end_paragraph()
            self._is_printing = was_printing
        elif name in commands.FRONT_MATTER:
            stream.skip("*")
            stream.optional()
            self._front_matter(commands.FRONT_MATTER[name], stream.argument())
            while name.startswith("icml") and stream.skip("{"):
                self._front_matter("affiliations", stream.until("}"))
        elif name in commands.NOTES:
            stream.optional()
            note = self._apart(stream.argument())
            self._notes += note.blocks(note_kind(note.text()))
        elif _CITE.fullmatch(name):
            self._cite(name, stream)
        elif name in commands.CROSS_REFERENCES:
            stream.skip("*")
            self.add(("({})" if name == "eqref" else "{}").format(f"\ue001{_key(stream.argument())}\ue002"))
        elif not self._structure(name, stream):
            super().command(name, stream)

    def _structure(self, name: str, stream: Stream) -> bool:
        match name:
            case "par" if self._within({"thebibliography"}):
                self.add(" ")
            case "par" | "maketitle" | "newpage" | "clearpage":
                self._end_paragraph()
            case "item":
                self._end_paragraph()
                label, is_numbered = stream.optional(), self._environments and self._environments[-1][0] == "enumerate"
                self.run(label or ([f"{self._next(f'item{len(self._environments)}')}."] if is_numbered else []))
                self.add(" ")
            case "bibitem":
                self._end_paragraph()
                stream.optional()
                number = self._numbers["cite:" + _key(stream.argument())] = str(self._next("bibitem"))
                self.add(f"[{number}] ")
            case "caption" | "captionof":
                self._caption(raw(stream.argument()) if name == "captionof" else "", stream)
            case "label":
                self._numbers[_key(stream.argument())] = self._latest_number
            case "keywords":
                self._block(["Keywords: ", *stream.argument()], "paragraph")
            case "bibliography" | "addbibresource" | "printbibliography":
                stream.optional()
                self._end_paragraph()
                self._databases += raw(stream.argument()).split(",") if name != "printbibliography" else []
                self._list_position = len(self._blocks) if name != "addbibresource" else self._list_position
            case "cellcolor" | "rowcolor" | "rowcolors" | "columncolor":
                self.arguments("oddd" if name == "rowcolors" else "od", stream)
                self.restyle(ground=None)
                self._has_coloured_columns |= name == "columncolor"  # in a column type that any table may use
            case "cmidrule":
                stream.optional()
                if stream.peek().startswith("("):  # how its ends are trimmed
                    while stream and ")" not in stream.take():
                        pass
                stream.argument()
            case "missingfile":
                self._missing(raw(stream.argument()))
            case _:
                return False
        return True

    def _begin(self, name: str, stream: Stream) -> None:
        kind = name.rstrip("*")
        if name == "document":
            self.paragraph = self.paragraph if self._is_printing else Paragraph()
            self._is_printing = True
            return
        if kind in commands.DRAWINGS:
            while stream and not (stream.take() == "\\end" and raw(stream.argument()) == name):
                pass
            return
        is_maths = kind in commands.MATHS or self.style.in_maths
        self.add(" ") if is_maths else self._end_paragraph()
        if kind in commands.STATEMENTS:
            self._block([commands.STATEMENTS[kind]], "heading", 1)
        elif kind in commands.REFERENCE_LISTS and not (self._blocks and self._blocks[-1].kind == "heading"):
            self._block(["References"], "heading", 1)
        self._environments.append((kind, self.style))
        self._counts[f"item{len(self._environments)}"] = 0
        signature = commands.ENVIRONMENT_ARGUMENTS.get(name, "" if is_maths else "o")
        before = stream.peek_many(200)
        self.arguments(signature, stream)
        opens_table = name in commands.TABLES and self._cells is None and not self._is_inline
        is_painted = _PAINTED.search(kind) and kind != "adjustbox"
        self.restyle(in_maths=is_maths, in_row=opens_table)
        if is_painted or (opens_table and (self._has_coloured_columns or "\\columncolor" in before)):
            self.restyle(ground=None)
        if opens_table:
            self._cells, self._table_style = [], self.style
        elif name in commands.MATHS:
            self._latest_number = str(self._next("equation"))
        elif kind == "thebibliography":
            while stream.peek() not in ("\\bibitem", "\\end", ""):
                stream.take()

    def _end(self, name: str, stream: Stream) -> None:
        if name == "document":
            while stream.take():
                pass
        elif self._within({name.rstrip("*")}):
            if self.style.in_row:
                self._end_row()
                self._cells = None
            self.add(" ") if self.style.in_maths else self._end_paragraph()
            while (closed := self._environments.pop())[0] != name.rstrip("*"):
                pass
            self.style = closed[1]

    def _line_end(self, stream: Stream) -> None:
        stream.skip("*")
        if stream.peek() == "[":
            stream.optional()
        if self.style.in_row:
            self._end_row()
        elif self.style.in_maths or self._within(commands.REFERENCE_LISTS):
            self.add(" ")
        else:
            self._end_paragraph()

    def _end_row(self) -> None:
        self._blocks += table_row([*(self._cells or []), self.paragraph]) if self._is_printing else []
        self._cells = []
        self._begin_cell()

    def _begin_cell(self) -> None:
        """Each cell is a group. A shade is kept, since it may be the whole row's."""
        self.paragraph = Paragraph()
        self.style = replace(self._table_style, ground=self.style.ground)

    def _end_paragraph(self) -> None:
        if self._is_inline or self._cells is not None:
            self.add(" ")
            return
        if self._is_printing:
            kind: BlockKind = "reference" if self._within(commands.REFERENCE_LISTS) else "paragraph"
            self._blocks += self.paragraph.blocks(kind) + self._notes
            self._notes = []
        self.paragraph = Paragraph()

    def _apart(self, tokens: Tokens) -> Paragraph:
        outer = self.paragraph, self._is_inline
        self.paragraph, self._is_inline = Paragraph(), True
        self.run(tokens, in_maths=False, is_raised=False)
        inner, (self.paragraph, self._is_inline) = self.paragraph, outer
        return inner

    def _block(self, tokens: Tokens, kind: BlockKind, level: int = 0) -> None:
        self._end_paragraph()
        blocks = self._apart(tokens).blocks(kind, level)
        self._blocks += blocks if self._is_printing else []

    def _caption(self, floated: str, stream: Stream) -> None:
        is_numbered = not stream.skip("*") and not self._within({"subfigure", "subtable"})
        stream.optional()
        is_table = floated == "table" or any("table" in name for name, _ in self._environments)
        name = "Table" if is_table else "Figure"
        if is_numbered:
            self._latest_number = str(self._next(name))
        self._block([f"{name} {self._latest_number}: " if is_numbered else " ", *stream.argument()], "caption")

    def _front_matter(self, kind: BlockKind, tokens: Tokens) -> None:
        if kind != "authors":
            blocks = self._apart(tokens).blocks(kind)
            self._front += blocks
            if kind == "affiliations" and blocks and self._authors and "@" not in blocks[0].text:
                last = self._authors[-1]
                self._authors[-1] = last.but(affiliations=(*last.affiliations, blocks[0].text))
            return
        people = Stream(["\\and" if token in ("\\And", "\\AND") else token for token in tokens])
        while people:
            person, known_links = Stream(people.until("\\and")), len(self.links)
            names = self._apart(person.until("\\\\"))
            self._front += names.blocks("authors")
            found = [Author(name=name) for name in names_in(names.text())]
            orcid = orcid_in(" ".join(self.links[known_links:]))
            self._authors += [found[0].but(orcid=orcid)] if len(found) == 1 else found
            while person:
                self._front += self._apart(person.until("\\\\")).blocks("affiliations")

    def _cite(self, name: str, stream: Stream) -> None:
        stream.skip("*")
        self.arguments("oo", stream)
        keys = _key(stream.argument()).split(",")
        self._cited |= dict.fromkeys(keys)
        if name != "nocite":
            self.add("[" + ",".join(f"\ue001cite:{key}\ue002" for key in keys) + "]")

    def _database_references(self) -> list[Block]:
        entries = bibliography.biber_entries(self._project.bbl() or "")
        keys = list(entries)
        if not entries:
            named = [text for name in self._databases if (text := self._project.find(name, ".bib"))]
            others = [text for name, text in self._project.files.items() if name.endswith(".bib")]
            entries = bibliography.bibtex_entries("\n".join(named or others))
            keys = list(entries) if "*" in self._cited else [key for key in self._cited if key in entries]
        self._numbers |= {f"cite:{key}": str(number) for number, key in enumerate(keys, 1)}
        return [
            bibliography.reference(number, entries[key], lambda value: self._apart(tokenised(value)).text())
            for number, key in enumerate(keys, 1)
        ]

    def _missing(self, name: str) -> None:
        """A paper is never graded without one of its sections. A smaller gap is marked in the text."""
        if not self._is_printing or _WORDLESS_FILE.search(name) or self._within({"figure"}):
            return
        if not (_MINOR_FILE.search(name) or self._within({"table"})):
            raise InputError(f"The paper includes {name[:80]}, which is missing. Send all its files, or the PDF.")
        self.add(f" [{name} was not sent with the manuscript] ")

    def _within(self, names: set[str]) -> bool:
        return any(name in names for name, _ in self._environments[-50:])

    def _next(self, counter: str) -> int:
        self._counts[counter] += 1
        return self._counts[counter]


def _key(tokens: Tokens) -> str:
    return re.sub(r"[^!-~]", "", raw(tokens).lower())
