"""The colours and styles that SGR codes have set."""

import re
from functools import lru_cache
from typing import NamedTuple

from termfx.frame.characters import USUAL_INK
from termfx.frame.color import Color

STYLE = re.compile(r"\x1b\[([0-9;:]{0,200})m")
RESET = "\x1b[m"

_DIM = 0.6
# Terminals differ on the first sixteen. These are Tango's, which many start with.
_TANGO = "2e3436cc00004e9a06c4a0003465a475507b06989ad3d7cf555753ef29298ae234fce94f729fcfad7fa834e2e2eeeeec"
_CUBE = (0, 95, 135, 175, 215, 255)
_INDEXED = [
    *zip(*[iter(bytes.fromhex(_TANGO))] * 3, strict=True),
    *((red, green, blue) for red in _CUBE for green in _CUBE for blue in _CUBE),
    *((grey,) * 3 for grey in range(8, 248, 10)),
]
# For each field of a pen: the codes that set it, and the one that clears it.
_FIELDS = {
    "ink": ((*range(30, 39), *range(90, 98)), 39),
    "paper": ((*range(40, 49), *range(100, 108)), 49),
    "bold": ((1,), 22),
    "dim": ((2,), 22),
    "italic": ((3,), 23),
    "underline": ((4, 21), 24),
    "blink": ((5, 6), 25),
    "reverse": ((7,), 27),
    "hidden": ((8,), 28),
    "struck": ((9,), 29),
    "overline": ((53,), 55),
    "underline_color": ((58,), 59),
}
_SETS = {code: name for name, (codes, _) in _FIELDS.items() for code in codes}
_CLEARS = {code: {name: "" for name in _FIELDS if _FIELDS[name][1] == code} for _, code in _FIELDS.values()}
# One parameter, with the numbers that belong to it. An empty one means 0.
_PARAMETER = re.compile(r"([345]8(?=;[25];)|\d*)((?<=[345]8)(?:;5;\d*|;2;\d*;\d*;\d*)|[0-9:]*);")


class Pen(NamedTuple):
    """Each field is the parameter that set it, as it was written."""

    ink: str = ""
    paper: str = ""
    bold: str = ""
    dim: str = ""
    italic: str = ""
    underline: str = ""
    blink: str = ""
    reverse: str = ""
    hidden: str = ""
    struck: str = ""
    overline: str = ""
    underline_color: str = ""

    def after(self, parameters: str) -> Pen:
        pen = self
        for number, rest in _PARAMETER.findall(parameters + ";"):
            if not (code := int(number or 0)):
                pen = Pen()
            elif code in _SETS:
                pen = pen._replace(**{_SETS[code]: f"{code}{rest}"})
            elif code in _CLEARS:
                pen = pen._replace(**_CLEARS[code])
        return pen

    def through(self, text: str) -> Pen:
        """The pen once this text has been printed."""
        reset = max(text.rfind(RESET), text.rfind("\x1b[0m"), 0)
        pen = self
        for code in STYLE.finditer(text, reset):
            pen = pen.after(code[1])
        return pen

    def codes(self) -> str:
        """What sets this pen, after a reset."""
        return "".join(f"\x1b[{parameter}m" for parameter in self if parameter)

    def colors(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """Ink and paper. The fourth number is 0 where the colour is the terminal's own."""
        chosen_ink, chosen_paper = _color(self.ink), _color(self.paper)
        ink = (*(chosen_ink or USUAL_INK), float(bool(chosen_ink)))
        paper = (*(chosen_paper or (0, 0, 0)), float(bool(chosen_paper)))
        if self.dim:
            ink = (_DIM * ink[0], _DIM * ink[1], _DIM * ink[2], 1)
        return ((*paper[:3], 1), (*ink[:3], 1)) if self.reverse else (ink, paper)


@lru_cache(maxsize=4096)
def _color(parameter: str) -> Color | None:
    match list(map(_level, parameter.replace(":", ";").split(";"))):
        case [38 | 48, 2, *_, red, green, blue]:
            pass
        case [38 | 48, 5, index]:
            red, green, blue = _INDEXED[index]
        case [code] if code and code % 10 < 8:
            red, green, blue = _INDEXED[code % 10 + 8 * (code >= 90)]
        case _:
            return None
    return red / 255, green / 255, blue / 255


@lru_cache(maxsize=512)
def _level(number: str) -> int:
    return min(255, int(number or 0))
