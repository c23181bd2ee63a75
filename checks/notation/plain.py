"""The authors' words in one plain notation, with a way back to the manuscript's offsets.

Markup goes, runs of spaces become one, dashes become `-`, subscripts follow `_` and superscripts `^`.
"""

import html
import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache

from core.manuscript import Manuscript, Quote

# No look round a number goes further than this, which keeps every check linear on an endless line.
REACH = 400

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉₍₎ₛₚ"
DASHES = "‐‑‒–—−﹣"
SPACES = "\u00a0\u2000-\u200a\u202f\u205f\u3000"
INVISIBLE = "\u00ad\u200b-\u200d\u2060-\u2064\ufeff"
COMPATIBLE = "\ufb00-\ufb04\uff01-\uff5e\U0001d400-\U0001d7ffϱ"  # ligatures, full-width and mathematical letters
SYMBOLS = dict.fromkeys(DASHES, "-") | dict.fromkeys("Χꭓᵡϰ", "χ") | dict.fromkeys("✕✖⨯", "×")
SYMBOLS |= {"⩽": "≤", "≦": "≤", "⩾": "≥", "≧": "≥", "≪": "<", "’": "'", "′": "'", "∆": "Δ", "‚": ","}
COMMANDS = {"chi": "χ", "rho": "ρ", "eta": "η", "beta": "β", "alpha": "α", "epsilon": "ε", "varepsilon": "ε"}
COMMANDS |= {"le": "≤", "leq": "≤", "leqslant": "≤", "ge": "≥", "geq": "≥", "geqslant": "≥", "ll": "<", "lt": "<"}
COMMANDS |= {"gt": ">", "textless": "<", "textgreater": ">", "times": "×", "cdot": "×", "pm": "±", "approx": "≈"}
COMMANDS |= {"Delta": "Δ", "textsubscript": "_", "textsuperscript": "^", "quad": " ", "omega": "ω", "phi": "φ"}
TAGS = {"<sub>": "_", "<sup>": "^"}

_FIRST = rf"[\\<&*_$~{{}}'¼ðÞ·⋅∙∗{SUPERSCRIPTS}{SUBSCRIPTS}{SPACES}{INVISIBLE}{COMPATIBLE}{''.join(SYMBOLS)}χ]|  "
_START = re.compile(_FIRST)
_NOTATION = re.compile(
    rf"""(?P<command>\\[A-Za-z]{{1,20}})
      | (?P<space>[ {SPACES}]+ | \\[,;: ])
      | (?P<tag></?(?:i|b|em|strong|sub|sup)>)
      | (?P<entity>&(?:[a-z]{{2,6}}|\#\d{{2,5}}|\#x[\dA-Fa-f]{{2,4}});)
      | (?P<times>(?:(?<=\d)|(?<=\d\ ))[*·⋅∙∗](?=\ ?10\ ?[\^\-{DASHES}⁻<]))
      | (?P<point>(?:(?<=\d)|(?<=[=<>]\ ))[·⋅∙](?=\d))
      | (?P<equals>(?<!\d)¼(?=\s?[-{DASHES}.\d]))
      | (?P<bracket>ð(?=\d)|(?<=\d)Þ)
      | (?P<squared>χ(?P<df>\d{{1,4}})\[2\])  # a reader can take the raised 2 after a subscript for a citation
      | (?P<emphasis>(?<![^\W_])_{{1,2}}(?P<emphasised>[^\W_]{{1,3}})_{{1,2}}(?![^\W_]))
      | (?P<tilde>(?<=[^\s\d=(,;])~(?P<lowered>[\w,.()]{{1,14}})~)
      | (?P<superscript>[{SUPERSCRIPTS}]+)
      | (?P<subscript>[{SUBSCRIPTS}]+(?:[,.‚]\ ?[{SUBSCRIPTS}]+)*)
      | (?P<markup>[\\*${{}}{INVISIBLE}] | (?<=\d)['’](?=\d{{3}}(?!\d)))  # or the Swiss mark for thousands
      | (?P<other>.)""",
    re.VERBOSE,
)
_ABBREVIATIONS = "vs al e.g i.e Fig Figs cf d.f D.F s.d S.D approx adj Adj No Exp"
_SENTENCE_END = re.compile(
    r"\n|[.?!]"
    + "".join(rf"(?<!\b{re.escape(short)}\.)" for short in _ABBREVIATIONS.split())
    + r"(?:\[[\d, -]{1,20}\])?"
    r" (?![pP] ?[=<>])(?=[A-Z])"
)


def _plain(match: re.Match[str]) -> str:
    found = match[0]
    match match.lastgroup:
        case "command":
            return COMMANDS.get(found[1:], "")
        case "space":
            return " "
        case "tag":
            return TAGS.get(found, "")
        case "entity":
            return unicodedata.normalize("NFKC", SYMBOLS.get(character := html.unescape(found), character))
        case "times":
            return "×"
        case "point":
            return "."
        case "equals":
            return "="
        case "bracket":
            return "(" if found == "ð" else ")"
        case "squared":
            return f"χ^2({match['df']})"
        case "emphasis":
            return match["emphasised"]
        case "tilde":
            return "_" + match["lowered"]
        case "superscript":
            return "^" + unicodedata.normalize("NFKC", found).replace("−", "-")
        case "subscript":
            return "_" + unicodedata.normalize("NFKC", found).replace("‚", ",")
        case "markup":
            return ""
    return " " if found == "~" else SYMBOLS.get(found) or unicodedata.normalize("NFKC", found)


class PlainText:
    def __init__(self, source: str) -> None:
        pieces: list[str] = []
        # From `_starts[i]` in the plain text, letters run in step with the source's from `_origins[i]`.
        self._starts, self._origins = [0], [0]
        read = written = 0
        while (start := _START.search(source, read)) and (match := _NOTATION.match(source, start.start())):
            kept, replacement = source[read : match.start()], _plain(match)
            if replacement == " " and not kept and pieces and pieces[-1].endswith(" "):
                replacement = ""
            elif match.lastgroup != "space" and not replacement and kept.endswith(" "):
                replacement, kept = " ", kept[:-1]
            pieces += filter(None, (kept, replacement))
            read, written = match.end(), written + len(kept) + len(replacement)
            if read - written != self._origins[-1] - self._starts[-1]:
                self._starts.append(written)
                self._origins.append(read)
        self.text = "".join([*pieces, source[read:]])
        self._breaks = [0, *(match.end() for match in _SENTENCE_END.finditer(self.text)), len(self.text)]

    def origin(self, offset: int) -> int:
        index = bisect_right(self._starts, offset) - 1
        origin = self._origins[index] + offset - self._starts[index]
        return min(origin, self._origins[index + 1]) if index + 1 < len(self._origins) else origin

    def quote(self, manuscript: Manuscript, start: int, end: int) -> Quote:
        """The manuscript's own letters for a span of the plain text."""
        return manuscript.quote(self.origin(start), min(self.origin(end), len(manuscript.text)))

    def sentence_span(self, start: int, end: int) -> tuple[int, int]:
        first = self._breaks[bisect_right(self._breaks, start) - 1]
        last = self._breaks[min(bisect_right(self._breaks, max(start, end - 1)), len(self._breaks) - 1)]
        return max(first, start - REACH), min(last, end + REACH)

    def sentence(self, start: int, end: int) -> str:
        first, last = self.sentence_span(start, end)
        return self.text[first:last]

    def before(self, offset: int, length: int) -> str:
        return self.text[max(0, offset - length) : offset]


@lru_cache(maxsize=1)
def plain_text(prose: str) -> PlainText:
    """The three checks run one after another on the same prose, so it is converted once."""
    return PlainText(prose)
