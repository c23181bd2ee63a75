"""Expands the author's own macros, conditionals and included files."""

import posixpath
import re
from dataclasses import dataclass

from core.errors import InputError
from ingest import limits
from ingest.formats.latex.commands import is_understood
from ingest.formats.latex.project import Project
from ingest.formats.latex.tokens import PARAGRAPH, Stream, Tokens, raw, tokenised

_MOST_TOKENS = 3_000_000
_MOST_NESTED_USES = 50
_DEFINERS = {"\\newcommand", "\\renewcommand", "\\providecommand", "\\DeclareRobustCommand", "\\DeclareMathOperator"}
_DOCUMENT_DEFINERS = {"\\NewDocumentCommand", "\\RenewDocumentCommand", "\\DeclareDocumentCommand"}
_NOT_CONDITIONALS = {"\\iff", "\\ifthenelse", "\\iftoggle", "\\ifbool", "\\ifdef", "\\ifstrequal", "\\ifblank"}
_INTERNALS = {"\\csname", "\\expandafter", "\\futurelet", "\\catcode", "\\loop"}
_SETTING = re.compile(r"\\(.+)(true|false)")
# Ends the tokens of an included file.
_DONE = "\1"


@dataclass(frozen=True, slots=True)
class _Macro:
    body: Tokens
    arguments: int = 0
    default: Tokens | None = None


def expanded(source: str, project: Project) -> Tokens:
    return _Expander(tokenised(source.replace(_DONE, "")), project).run()


class _Expander:
    def __init__(self, tokens: Tokens, project: Project) -> None:
        self._stream = Stream(tokens)
        self._project = project
        self._macros: dict[str, _Macro] = {}
        self._switches = {"\\iftrue": True, "\\iffalse": False}
        self._open_files: list[str] = []
        self._added = 0

    def run(self) -> Tokens:
        out: Tokens = []
        while token := self._stream.take():
            if token == _DONE:
                del self._open_files[-1:]
            elif token[0] != "\\" or not self._obey(token):
                out.append(token)
        return out

    def _obey(self, command: str) -> bool:
        stream = self._stream
        if command in self._macros:
            self._use(command)
        elif command in _DEFINERS:
            stream.skip("*")
            name, macro = raw(stream.argument()), self._definition()
            if command != "\\providecommand" or name not in self._macros:
                self._define(name, macro)
        elif command in _DOCUMENT_DEFINERS:
            name, signature = raw(stream.argument()), raw(stream.argument()).replace(" ", "")
            default: Tokens | None = [] if signature.startswith(("o", "O")) else None
            self._define(name, _Macro(stream.argument(), signature.count("m") + (default is not None), default))
        elif command in ("\\def", "\\gdef", "\\edef", "\\xdef"):
            name, parameters = stream.take(), stream.until("{")
            macro = _Macro(stream.until("}"), len(parameters))
            if all(parameter[0] == "#" for parameter in parameters):
                self._define(name, macro)
        elif command == "\\let":
            name = stream.take()
            stream.skip("=")
            other = raw(stream.argument())
            if other and not other.startswith("\\if") and other != name:
                self._define(name, self._macros.get(other) or _Macro([other]))
        elif command in ("\\newenvironment", "\\renewenvironment"):
            stream.skip("*")
            name, opening, closing = raw(stream.argument()), self._definition(), stream.argument()
            if not is_understood(name):
                self._define(f"\\begin:{name}", opening)
                self._define(f"\\end:{name}", _Macro(closing))
        elif command in ("\\begin", "\\end"):
            return self._environment(command)
        elif command in ("\\input", "\\include", "\\subfile", "\\import", "\\subimport", "\\bibliography"):
            return self._include(command)
        else:
            return self._conditional(command)
        return True

    def _definition(self) -> _Macro:
        count, default = raw(self._stream.optional() or []), self._stream.optional()
        return _Macro(self._stream.argument(), int(count) if count in tuple("123456789") else 0, default)

    def _define(self, name: str, macro: _Macro) -> None:
        # Restyling a known command changes no words, and TeX's internals cannot be followed without TeX.
        is_internal = any(token in _INTERNALS or (token[0] == "\\" and "@" in token[2:]) for token in macro.body)
        if not (is_understood(name[1:]) or is_internal or "@" in name or self._leads_to(name, macro)):
            self._macros[name] = macro

    def _leads_to(self, name: str, macro: _Macro) -> bool:
        """`\\let\\old\\x` and then an `\\x` that uses `\\old` is common, and must not loop."""
        waiting, seen = [macro], set[str]()
        while waiting and len(seen) < _MOST_NESTED_USES:
            used = self._macros.keys() & (body := waiting.pop().body)
            if name in body:
                return True
            waiting += [self._macros[other] for other in used - seen]
            seen |= used
        return False

    def _use(self, name: str) -> None:
        macro, values = self._macros[name], []
        if macro.default is not None:
            given = self._stream.optional()
            values.append(macro.default if given is None else given)
        values += [self._stream.argument() for _ in range(macro.arguments - len(values))]
        by_parameter = {f"#{number}": value for number, value in enumerate(values, 1)} | {"##": ["#"]}
        self._insert([token for piece in macro.body for token in by_parameter.get(piece, (piece,))])

    def _insert(self, tokens: Tokens) -> None:
        self._added += len(tokens) + 1
        if self._added > _MOST_TOKENS:
            raise InputError("The LaTeX macros or included files expand without end. Send the PDF.")
        self._stream.push(tokens)

    def _environment(self, command: str) -> bool:
        name = self._stream.argument()
        if (key := f"{command}:{raw(name)}") in self._macros:
            self._stream.push(["\\endgroup"] if command == "\\end" else [])
            self._use(key)
            self._stream.push(["\\begingroup"] if command == "\\begin" else [])
        elif raw(name) != "document" or command == "\\begin" or not self._open_files:
            self._stream.push(["{", *name, "}"])
            return False
        return True

    def _include(self, command: str) -> bool:
        stream, project = self._stream, self._project
        name = raw(stream.until("}")) if stream.skip("{") else stream.take()
        if command.endswith("import"):
            name = posixpath.join(name, raw(stream.argument()))
        if command == "\\bibliography":
            source = project.bbl()
            if source is None or "\\bibitem" not in source:
                stream.push(["{", name or " ", "}"])
                return False
        elif (source := project.find(name, ".tex")) is None:
            stream.push(["\\missingfile", "{", name or " ", "}"])
            return True
        if name in self._open_files or len(self._open_files) >= limits.INCLUDE_DEPTH:
            raise InputError(f"{name} includes itself, or files are included more than {limits.INCLUDE_DEPTH} deep.")
        self._open_files.append(name)
        self._insert([*tokenised(source.replace(_DONE, "").partition("\n\\endinput")[0]), " ", _DONE])
        stream.push([PARAGRAPH] if command == "\\include" else [])
        return True

    def _conditional(self, command: str) -> bool:
        """A test that only TeX can decide takes its first branch."""
        stream = self._stream
        if command == "\\newif":
            self._switches[stream.take()] = False
        elif (setting := _SETTING.fullmatch(command)) and (switch := f"\\if{setting[1]}") in self._switches:
            self._switches[switch] = setting[2] == "true"
        elif command == "\\else":
            self._skip_branch(("\\fi",))
        elif _is_conditional(command):
            holds = self._switches.get(command, True)
            if command in ("\\ifx", "\\if"):
                holds = stream.argument() == stream.argument()
            elif command == "\\ifdefined":
                holds = stream.take() in self._macros
            elif command in ("\\ifnum", "\\ifdim", "\\ifodd"):
                while stream.peek() == "=" or (stream.peek()[:1] or "x") in "0123456789<>":
                    stream.take()
            if not holds:
                self._skip_branch(("\\else", "\\fi"))
        elif command != "\\fi":
            return False
        return True

    def _skip_branch(self, ends: tuple[str, ...]) -> None:
        skipped, depth = [], 0
        while token := self._stream.take():
            if token in ends and depth == 0:
                return
            depth += (_is_conditional(token) and self._stream.peek() != "{") - (token == "\\fi")
            skipped.append(token)
        self._insert(skipped)  # never closed, so it was misjudged: lose nothing


def _is_conditional(command: str) -> bool:
    return command.startswith("\\if") and command not in _NOT_CONDITIONALS
