"""Whether inline CSS, in HTML or JATS, leaves text visible."""

import re
from dataclasses import dataclass

from ingest.formats.visibility import BLACK, WHITE, Colour, hex_colour, why_unseen

_NOT_DISPLAYED = re.compile(
    r"(?<![-\w])(?:display:none|visibility:hidden|opacity:0(?:\.0\d*)?(?![.\d])"
    r"|color:(?:transparent|rgba\((?:[^,)]*,){3}0(?:\.0\d*)?\)))|(?:left|top|indent):-\d{4}"
)
_FONT_SIZE = re.compile(r"font-size:(\d*\.?\d+)([a-z%]*)")
# Any other unit counts as an em, so that only a size next to nothing is tiny.
_EM = 12.0
_POINTS = {"px": 0.75, "pt": 1.0, "%": _EM / 100, "mm": 2.83, "cm": 28.3, "in": 72.0}
_TRANSLUCENT = re.compile(r"rgba?\((?:[^,)]*,){3}(?!1\)|1\.0|100%)")


@dataclass(frozen=True, slots=True)
class Look:
    is_displayed: bool = True
    ink: Colour | None = BLACK
    ground: Colour | None = WHITE
    points: float | None = None

    @property
    def why_hidden(self) -> str | None:
        return why_unseen(self.ink, self.ground, self.points) if self.is_displayed else "not displayed"

    def under(self, style: str) -> "Look":
        """The look of an element inside this one."""
        css = re.sub(r"\s", "", style.lower())
        ink = re.search(r"(?<![-\w])color:([^;!]+)", css)
        ground = re.search(r"background(?:-color|-image)?:([^;!]+)", css)
        size = _FONT_SIZE.search(css)
        return Look(
            is_displayed=self.is_displayed and not _NOT_DISPLAYED.search(css),
            ink=_colour(ink[1]) if ink else self.ink,
            ground=_ground(ground[1]) if ground else self.ground,
            points=float(size[1]) * _POINTS.get(size[2], _EM) if size else self.points,
        )


def _ground(value: str) -> Colour | None:
    return None if _TRANSLUCENT.match(value) else _colour(value)


def _colour(value: str) -> Colour | None:
    if channels := re.match(r"rgba?\((\d+),(\d+),(\d+)", value):
        return int(channels[1]) / 255, int(channels[2]) / 255, int(channels[3]) / 255
    return {"white": WHITE, "black": BLACK}.get(value) or hex_colour(value.removeprefix("#"))
