"""Turns tokens into the words of a paragraph: symbols, accents, mathematics, colours and sizes."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Any

from ingest.formats.inline import Paragraph
from ingest.formats.latex import commands
from ingest.formats.latex.colours import NAMED, colour
from ingest.formats.latex.tokens import LITERAL, Stream, Tokens, raw
from ingest.formats.maths import bracketed, scripts
from ingest.formats.visibility import BLACK, WHITE, Colour, why_unseen

_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘"}
_LIGATURE = re.compile("|".join(_LIGATURES))
_LENGTH = re.compile(r"[-+]?[\d.]+(?:pt|em|ex|cm|mm|in|mu|sp|fil+)?|plus|minus|=| ")
_SIZE = re.compile(r"(\d*\.?\d+)(?:pt|bp)?")
_STYLES = {"textsuperscript": "is_raised", "textsubscript": "is_lowered", "ensuremath": "in_maths"}
_NORMAL_POINTS = 10.0
# The class sets the true sizes, so these err on the large side.
_NAMED_SIZES = dict.fromkeys(["tiny", "scriptsize", "footnotesize", "small", "normalsize"], _NORMAL_POINTS)
_NAMED_SIZES |= dict.fromkeys(["large", "Large", "LARGE", "huge", "Huge"], 25.0)


@dataclass(frozen=True, slots=True)
class Style:
    ink: Colour | None = BLACK
    ground: Colour | None = WHITE
    points: float = _NORMAL_POINTS
    scale: float = 1.0
    is_transparent: bool = False
    is_raised: bool = False
    is_lowered: bool = False
    in_maths: bool = False
    ink_before_maths: Colour | None = None
    in_row: bool = False  # directly inside a table, where & and \\ divide it


class Typesetter:
    def __init__(self) -> None:
        self.paragraph = Paragraph()
        self.style = Style()
        self.links: list[str] = []
        self._colours = dict(NAMED)
        self._outer_styles: list[Style] = []

    def run(self, tokens: Tokens, **changes: Any) -> None:
        """As a group: changes of style end with it."""
        outer, stream, previous = self.style, Stream(tokens), ""
        self.restyle(**{"in_row": False} | changes)
        while token := stream.take():
            if token[0] == "\\" and len(token) > 1:
                self.command(token[1:], stream)
            elif token == "{":
                self.run(stream.until("}"))
            elif token in ("$", "$$"):
                self._switch_maths(not self.style.in_maths)
                self.add(" " * (token == "$$"))
            elif token in "^_" and self.style.in_maths:
                self._scripts(token, stream, has_base=previous not in ("", "$", "{", "\\("))
            else:
                self.characters(token)
            previous = token
        self.style = outer

    def restyle(self, **changes: Any) -> None:
        self.style = replace(self.style, **changes)

    def add(self, text: str) -> None:
        style = self.style
        points = style.points * style.scale
        hidden = "transparent" if style.is_transparent else why_unseen(style.ink, style.ground, points)
        self.paragraph.add(text, raised=style.is_raised, lowered=style.is_lowered, hidden=hidden)

    def text_of(self, tokens: Tokens, **changes: Any) -> str:
        outer, self.paragraph = self.paragraph, Paragraph()
        self.run(tokens, is_raised=False, is_lowered=False, **changes)
        inner, self.paragraph = self.paragraph, outer
        outer.keep_hidden_of(inner)
        return inner.text()

    def characters(self, token: str) -> None:
        if token[0] == LITERAL:
            self.add(token[1:])
        elif token in ("~", "&"):
            self.add(" " if token == "~" or self.style.in_maths else "&")
        elif token != "}":
            self.add(token if self.style.in_maths else _LIGATURE.sub(lambda found: _LIGATURES[found[0]], token))

    def command(self, name: str, stream: Stream) -> None:
        if name in commands.ARGUMENTS:
            stream.skip("*")
            self.arguments(commands.ARGUMENTS[name], stream)
        elif name in commands.ACCENTS:
            letter = self.text_of(stream.argument()).replace("ı", "i")
            accented = letter[:1] + commands.ACCENTS[name] + letter[1:]
            self.add(unicodedata.normalize("NFC", accented) if letter else name)
        elif name in commands.LINKS:
            self._link(name, stream)
        elif name in commands.LENGTHS:
            while _LENGTH.fullmatch(stream.peek()):
                stream.take()
        elif not (self._maths(name, stream) or self._appearance(name, stream)):
            printed = commands.symbol(name)
            if (
                printed is None
                and stream.peek() == "["
                and not self.style.in_maths
                and name not in ("relax", "it", "bf")
            ):
                options = stream.optional() or []
                stream.push([] if stream.peek() == "{" or "=" in options else ["[", *options, "]"])
            elif name in ("left", "right") and stream.peek().startswith("."):
                stream.argument()
            elif name != "xspace" or stream.peek()[:1] not in ".,;:)!?'-/":
                self.add(printed or "")

    def arguments(self, signature: str, stream: Stream) -> None:
        for kind in signature:
            tokens = stream.optional() if kind == "o" else stream.argument()
            if kind == "k":
                self.run(tokens or [])

    def _switch_maths(self, is_on: bool) -> None:
        """A formula is a group, so a colour set in it ends with it."""
        if is_on:
            self.restyle(in_maths=True, ink_before_maths=self.style.ink)
        else:
            self.restyle(in_maths=False, ink=self.style.ink_before_maths)

    def _scripts(self, mark: str, stream: Stream, has_base: bool) -> None:
        parts = {mark: stream.argument()}
        if stream.skip(other := "_" if mark == "^" else "^"):
            parts[other] = stream.argument()
        lower, upper = (self.text_of(parts.get(each, [])) for each in "_^")
        if has_base:
            self.add(scripts(self.paragraph.ending(), lower, upper))
        else:  # `$^{12}$` after a word
            self.run([LITERAL + lower], is_lowered=True)
            self.run([LITERAL + upper], is_raised=True)

    def _maths(self, name: str, stream: Stream) -> bool:
        if name in ("(", ")", "[", "]"):
            self._switch_maths(name in "([")
            self.add(" " * (name in "[]"))
        elif name in ("frac", "dfrac", "tfrac", "nicefrac", "sfrac"):
            self.add("/".join(bracketed(self.text_of(stream.argument())) for _ in range(2)))
        elif name == "sqrt":
            stream.optional()
            self.add("√" + bracketed(self.text_of(stream.argument())))
        elif name in _STYLES:
            self.run(stream.argument(), **{_STYLES[name]: True})
        elif name in ("SI", "qty"):
            stream.optional()
            self.add(f"{self.text_of(stream.argument())} {_unit(stream.argument())}")
        else:
            return False
        return True

    def _appearance(self, name: str, stream: Stream) -> bool:
        match name:
            case "begingroup" | "bgroup":
                self._outer_styles.append(self.style)
            case "endgroup" | "egroup":
                self.style = self._outer_styles.pop() if self._outer_styles else self.style
            case "definecolor" | "colorlet":
                label, model = raw(stream.argument()), raw(stream.argument()) if name == "definecolor" else ""
                self._colours.pop(label, None)
                if defined := colour(model, raw(stream.argument()), self._colours):
                    self._colours[label] = defined
            case "color":
                self.restyle(ink=self._colour(stream))
            case "textcolor":
                ink = self._colour(stream)
                self.run(stream.argument(), ink=ink)
            case "colorbox" | "fcolorbox":
                ground = [self._colour(stream) for _ in range(1 + (name == "fcolorbox"))][-1]
                self.run(stream.argument(), ground=ground)
            case "pagecolor" | "newpagecolor":
                self.restyle(ground=self._colour(stream))
            case "nopagecolor" | "restorepagecolor":
                self.restyle(ground=WHITE)
            case "vadjust":  # its keyword `pre` is not an argument
                stream.skip("pre")
            case "normalcolor":
                self.restyle(ink=BLACK)
            case "fontsize":
                self.restyle(points=_size(stream.argument(), _NORMAL_POINTS))
                stream.argument()
            case _ if name in _NAMED_SIZES:
                self.restyle(points=_NAMED_SIZES[name])
            case "scalebox":
                scale = self.style.scale * _size(stream.argument(), 1.0)
                stream.optional()
                self.run(stream.argument(), scale=scale)
            case "transparent":
                self.restyle(is_transparent=_size(stream.argument(), 1.0) < 0.05)
            case "texttransparent":
                is_transparent = _size(stream.argument(), 1.0) < 0.05
                self.run(stream.argument(), is_transparent=is_transparent)
            case _:
                return False
        return True

    def _colour(self, stream: Stream) -> Colour | None:
        return colour(raw(stream.optional() or []), raw(stream.argument()), self._colours)

    def _link(self, name: str, stream: Stream) -> None:
        stream.optional()
        address = "".join(raw(stream.argument()).replace("\\doibase", "https://doi.org/").replace("\\", "").split())
        if name.startswith("orcid") or name == "doi":
            host = "doi.org" if name == "doi" else "orcid.org"
            address = address if host in address else f"https://{host}/{address}"
        if address.startswith("http"):
            self.links.append(address)
        if name in ("href", "Eprint"):
            self.run(stream.argument())
        elif not name.startswith("orcid"):
            self.add(address)


def _size(tokens: Tokens, otherwise: float) -> float:
    size = _SIZE.fullmatch(raw(tokens))
    return float(size[1]) if size else otherwise


def _unit(tokens: Tokens) -> str:
    """siunitx names its units, and the name reads as well as the symbol."""
    return raw(tokens).replace("\\percent", "%").replace("\\per", " per ").translate(dict.fromkeys(map(ord, "\\{}")))
