"""Themes: one colour grade for a whole frame, made from a handful of colours.

The rule: a theme says where each corner of the RGB cube goes, and every other colour is blended from the four
corners of its tetrahedron. So hues and the order of light stay, and an effect still reads as what it is.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termfx.arrays import Floats
from termfx.errors import suggestion
from termfx.frame.color import LUMA, Color, is_pale, parse_color
from termfx.frame.frame import Frame

TERMINALS_OWN = "terminal"
# A pastel blended straight to the background turns grey on the way, so its shadows get more colour.
# Some of that is the pure hue, or a theme whose blue is teal would have green nights.
_SHADOW_CHROMA, _SHADOW_PURITY = 2.6, 0.4


class Theme(NamedTuple):
    """The accents are in the order of a terminal's colours 1 to 6."""

    background: Color
    foreground: Color
    red: Color = (1, 0.2, 0.2)
    green: Color = (0.2, 0.9, 0.3)
    yellow: Color = (1, 0.85, 0.2)
    blue: Color = (0.2, 0.4, 1)
    magenta: Color = (0.9, 0.3, 0.9)
    cyan: Color = (0.2, 0.85, 0.9)

    @classmethod
    def parse(cls, value: object) -> Theme:
        """Read a name, or a table of colours with at least a background and a foreground."""
        if isinstance(value, Theme):
            return value
        if not isinstance(value, Mapping):
            word = str(value).strip().lower().replace("_", "-").replace(" ", "-")
            if word not in THEMES:
                raise ValueError(f"unknown theme {word!r}; {suggestion(word, [*THEMES, TERMINALS_OWN])}")
            return THEMES[word]
        colors = {str(name).lower(): color for name, color in value.items()}
        for name in sorted(colors.keys() - set(cls._fields)):
            raise ValueError(f"a theme has no colour {name!r}; {suggestion(name, cls._fields)}")
        for name in sorted(set(cls._fields) - cls._field_defaults.keys() - colors.keys()):
            raise ValueError(f"a theme needs a {name} colour")
        return cls(**{name: parse_color(color) for name, color in colors.items()})

    @property
    def is_light(self) -> bool:
        return is_pale(self.background)

    def applied(self, frame: Frame, background: Color | None = None) -> Frame:
        """The frame in this theme. Its background becomes exactly `background`, or else the theme's."""
        background = background or self.background
        corners = _corners(self, frame.background, background)
        characters = frame.characters
        if characters is not None:
            ink, paper = characters.ink.copy(), characters.paper.copy()
            ink[:, :3], paper[:, :3] = _graded(ink[:, :3], corners), _graded(paper[:, :3], corners)
            characters = characters._replace(ink=ink, paper=paper)
        return frame._replace(
            pixels=_graded(frame.pixels, corners), background=background, characters=characters
        )


def _graded(colors: Floats, corners: Floats) -> Floats:
    return (_weights(colors).T @ corners).reshape(colors.shape)


def _weights(colors: Floats) -> Floats:
    """(14, count): the shares of black, white and the six hues, and how much of each hue is in shadow."""
    channels = np.ascontiguousarray(colors.reshape(-1, 3).T, np.float32).clip(0, 1)
    weights = np.empty((14, channels.shape[1]), np.float32)
    least, most = channels.min(axis=0, out=weights[1]), channels.max(axis=0)
    middle = channels.sum(axis=0) - least - most
    np.subtract(1, most, out=weights[0])
    np.subtract(channels, middle, out=weights[2:5])
    np.negative(weights[2:5], out=weights[5:8])
    np.maximum(weights[2:8], 0, out=weights[2:8])
    np.multiply(weights[2:8], weights[0], out=weights[8:])
    return weights


@lru_cache(maxsize=8)
def _corners(theme: Theme, painted_on: Color, background: Color) -> Floats:
    dark, light = sorted((theme.background, theme.foreground), key=sum)
    corners = np.array(
        [dark, light, theme.red, theme.green, theme.blue, theme.cyan, theme.magenta, theme.yellow]
    )
    # White is the top of every ramp, so it may not be duller than an accent, though a theme's text often is.
    brightness = corners @ LUMA
    lift = (np.clip(brightness[2:].max() + 0.08, 0.88, 1) - brightness[1]) / max(1 - brightness[1], 1e-6)
    corners[1] += (1 - corners[1]) * max(0, lift)

    chroma = corners[2:] - brightness[2:, None]
    paleness = (0.8 - np.ptp(chroma, axis=1, keepdims=True)).clip(0, None)
    pure = np.vstack((np.eye(3), 1 - np.eye(3)))
    pure -= (pure @ LUMA)[:, None]
    corners = np.vstack((corners, (chroma * _SHADOW_CHROMA + pure * _SHADOW_PURITY) * paleness))

    shares = _weights(np.array(painted_on))[:, 0]
    nearest = shares[:8].argmax()
    corners[nearest] += (background - shares @ corners) / shares[nearest]
    return corners.astype(np.float32)


_RECIPES = {
    "catppuccin": "1e1e2e cdd6f4 f38ba8 a6e3a1 f9e2af 89b4fa cba6f7 94e2d5",
    "catppuccin-latte": "eff1f5 4c4f69 d20f39 40a02b df8e1d 1e66f5 8839ef 179299",
    "dracula": "282a36 f8f8f2 ff5555 50fa7b f1fa8c bd93f9 ff79c6 8be9fd",
    "everforest": "2d353b d3c6aa e67e80 a7c080 dbbc7f 7fbbb3 d699b6 83c092",
    "gruvbox": "282828 ebdbb2 fb4934 b8bb26 fabd2f 83a598 d3869b 8ec07c",
    "gruvbox-light": "fbf1c7 3c3836 cc241d 98971a d79921 458588 b16286 689d6a",
    "kanagawa": "1f1f28 dcd7ba e82424 98bb6c e6c384 7e9cd8 957fb8 7aa89f",
    "nord": "2e3440 eceff4 bf616a a3be8c ebcb8b 5e81ac b48ead 88c0d0",
    "rose-pine": "191724 e0def4 eb6f92 9ccfd8 f6c177 31748f c4a7e7 9ccfd8",
    "solarized": "002b36 eee8d5 dc322f 859900 b58900 268bd2 d33682 2aa198",
    "solarized-light": "fdf6e3 073642 dc322f 859900 b58900 268bd2 d33682 2aa198",
    "tokyonight": "1a1b26 c0caf5 f7768e 9ece6a e0af68 7aa2f7 bb9af7 7dcfff",
}
THEMES = {name: Theme._make(map(parse_color, recipe.split())) for name, recipe in _RECIPES.items()}
"""The built-in themes, and any that the config file adds."""
