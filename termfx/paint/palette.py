"""Palettes: colours in order, from the hottest or brightest to the coldest."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termfx.arrays import Floats
from termfx.errors import suggestion
from termfx.frame.color import LUMA, Color, parse_color

MOST_COLORS = 256


class Palette(NamedTuple):
    """The type of a `palette` option."""

    colors: tuple[Color, ...]

    @classmethod
    def parse(cls, value: object) -> Palette:
        """Read a name, a list of colours, or colours split by commas or spaces."""
        if isinstance(value, Palette):
            return value
        if isinstance(value, str):
            word = value.strip().lower().replace("_", "-")
            if word in NAMED:
                return NAMED[word]
            value = re.findall(r"[^\s,]+", value)
            if len(value) == 1 and word[0] != "#":
                try:
                    parse_color(word)
                except ValueError:
                    raise ValueError(f"unknown palette {word!r}; {suggestion(word, NAMED)}") from None
        if not isinstance(value, list | tuple) or not 1 <= len(value) <= MOST_COLORS:
            raise ValueError(f"expected a palette's name or 1 to {MOST_COLORS} colours")
        return cls(tuple(map(parse_color, value)))

    @classmethod
    def of(cls, colors: Floats) -> Palette:
        return cls(tuple((red, green, blue) for red, green, blue in colors.tolist()))

    def ramp(self, steps: int) -> Floats:
        """A read-only (steps, 3) blend through the colours. A lone colour runs from white to dark."""
        return _ramp(self.colors, steps)

    def vivid(self, steps: int) -> Floats:
        """As `ramp`, with dark colours brought up to strength: for things that must show on a dark scene."""
        colors = self.ramp(steps) + np.float32(0.01)
        return colors / colors.max(axis=1, keepdims=True) ** 0.85

    def from_strongest(self) -> Palette:
        """From its most saturated colour on: for light that is added up, and so whitens by itself."""
        return _from_strongest(self)

    def by_brightness(self) -> Palette:
        """From near white to near black, for an effect that reads a palette as heat or light.

        One that already runs that way is itself. Any other is sorted, and given what it lacks at either end.
        """
        return _by_brightness(self)


@lru_cache(maxsize=32)
def _from_strongest(palette: Palette) -> Palette:
    stops = np.array(palette.colors)
    chroma = np.ptp(stops, axis=1)
    first = int((chroma >= 0.9 * chroma.max()).argmax())
    if first == 0 and len(stops) > 1:
        return palette
    # Deepened, so that it takes many layers to reach white.
    strongest = (stops[first] / max(stops[first].max(), 0.01)) ** 1.4
    stops = np.array([strongest, 0.6 * strongest**1.5, *(0.5 * stops[first + 1 :][-1:])])
    return Palette.of(stops)


@lru_cache(maxsize=32)
def _by_brightness(palette: Palette) -> Palette:
    stops = np.array(palette.colors)
    light = stops @ LUMA
    if len(stops) == 1 or ((np.diff(light) <= 0.02).all() and light[0] > 0.8 and light[-1] < 0.25):
        return palette
    ordered = stops[np.argsort(-light, kind="stable")]
    # Sorted, a rainbow would jump back and forth between far hues.
    stops = _dimming(stops) if len(stops) > 4 and _length(ordered) > 1.25 * _length(stops) else ordered
    if light.min() > 0.5 and np.ptp(ordered, axis=1).min() < 0.4:
        # All pale: the strongest colour is its character, and the rest only lighten it.
        strongest = ordered[np.ptp(ordered, axis=1).argmax()]
        stops = np.array([(strongest + 3) / 4, (strongest + 0.6) / 1.6, strongest])
    darkest = stops[-1]
    darker = [darkest**1.5 * share for share in (0.7, 0.42, 0.2)] if darkest @ LUMA >= 0.25 else []
    lighter = [(stops[0] + 5) / 6] if stops[0] @ LUMA <= 0.8 else []
    return Palette.of(np.array([*lighter, *stops, *darker]))


def _length(stops: Floats) -> float:
    return float(np.linalg.norm(np.diff(stops, axis=0), axis=1).sum())


def _dimming(stops: Floats) -> Floats:
    """The longer run of colours from the brightest, in their own order, each darker than the last."""
    brightest = int((stops @ LUMA).argmax())
    run = max(stops[brightest:], stops[brightest::-1], key=len)
    light, wanted = (run @ LUMA)[:, None].clip(0.01, 0.99), np.linspace(0.85, 0.12, len(run))[:, None]
    return np.where(wanted < light, run * wanted / light, 1 - (1 - run) * (1 - wanted) / (1 - light))


@lru_cache(maxsize=32)
def _ramp(colors: tuple[Color, ...], steps: int) -> Floats:
    stops = np.array(colors)
    if len(stops) == 1:
        stops = np.array([(1, 1, 1), (stops[0] + 1) / 2, stops[0], stops[0] * 0.65, stops[0] * 0.25])
    table = gradient(np.linspace(0, 1, steps), np.linspace(0, 1, len(stops)), stops)
    table.flags.writeable = False
    return table


def gradient(
    at: Floats, positions: Floats | Sequence[float], colors: Floats | Sequence[Color | Floats | str]
) -> Floats:
    """The colour at each of `at`, blended between colours that stand at rising positions."""
    stops = np.array([parse_color(color) if isinstance(color, str) else color for color in colors])
    channels = [np.interp(at, positions, channel) for channel in stops.T]
    return np.stack(channels, axis=-1).astype(np.float32)


_RECIPES = {
    "fire": "ffffff fff3a6 ffe26b ffc23d ff8a2a f2561d c9281f 8a1f17 4a1712",
    "gas": "ffffff d6f6ff 9be7ff 5cc8ff 2f9bff 2468f0 2540c4 22278a 1a1850",
    "toxic": "ffffff f2ffb8 d4ff6b 9cf53d 52d92e 1fae3a 128043 0f5438 0c3028",
    "amethyst": "ffffff ffe0fb ffb0f2 f57ff0 cf52f0 9a35e0 6a26b8 441c80 27144a",
    "rose": "ffffff ffe9dc ffc7b8 ff9a9e ff6488 ee3373 b81d62 7a1550 42102f",
    "gold": "ffffff fff8d6 ffeca0 ffd966 f5b93a d9922a a8681e 70421a 3d2614",
    "ghost": "ffffff eef4fa d5e2ee b2c6da 8ca5c0 6a82a2 4c5f7e 333f59 1f2538",
    "ember": "fff0c0 ffc060 ff8a30 f05a1c c83414 962014 661414 420f12 280c10",
    "hearth": "ff820a ebaa5a d7d2aa c3fafa afffff",
    "spirit": "2f8cff 60b0f0 98d0e0 c8ecf0 e0f8ff",
    "witch": "70ff30 98f068 b8e0a0 d0e8d8 e8f8f0",
    "lamp": "fff3b0 ffc24a ff7a2e f0384a 9c1a62 43104f 190b2e",
    "lagoon": "f0fff0 9dffd0 33e6c0 12a8c4 1160a8 102a66 08122e",
    "borealis": "c8ffd8 3dff9a 14d6a0 1f9ac4 6a5ae0 b03cc0",
    "solar": "fff0c8 ffc24a ff6a4a f0307a a02ac0 4a2ab0",
    "glacier": "f0ffff 8af0ff 3ab8ff 3a70ff 6a48f0 8a30c0",
    "winter": "ffffff dce8fa 9db4dc 53699e 26335e 0a1026",
    "dusk": "fff6f0 ffdcd8 e0a4b8 96608e 4a3468 17122e",
    "stars": "ffffff cfe0ff 9dbcff fff4d8 ffd9a0 ffb090 b8a0ff",
    "sunset": "fffdf0 ffe9a8 ffbe62 fb8a52 d85a62 8c4078 45346e 1a2450 08122c",
    "evening": "fffaea ffe6b0 fcc488 e89c7c b07c88 70648c 403e68 1e1c38",
    "thunder": "ffffff e6e4ff b4b8f0 7c88bc 4c5c88 2a3858 141c32 070a16",
    "firefly": "ffffe8 f4ff90 d4f448 94cc28 548c20 24501c 0c2414",
    "cherry": "fffafc ffe2ec ffc0d8 f898c0 dc6ca4 a84884 683060 2c1834",
    "quasar": "ffffff fff0d0 ffcc80 f89838 d05c1c 8c2c18 44141c 140818",
    "festival": "ff3848 ff9a28 ffe04a 48ff6a 30d8ff 5a78ff c858ff ff58b8",
    "phosphor": "f4fff6 a8ffc0 3dff78 12d850 0aa040 067038 04482c 02281c",
    "coral": "fffbe0 ffd060 ff7858 d83a8c 6a38c8 2440b0 102868 081030",
    "opal": "ff9838 ff5060 e030a8 6a3af0 2078ff 20e0d8",
    "neon": "ff3d8b ff8a3d ffd84a 3dffb0 2fd0ff 7a6bff d85cff",
    "seasons": "ffd0e0 ff8fb8 a8e060 48c058 38a850 ffd040 ff7a28 e0301f",
    "reef": "ff7a30 ffd83a 58f0ff ff6a9a b890ff f4f8ff",
}
NAMED = {name: Palette(tuple(map(parse_color, recipe.split()))) for name, recipe in _RECIPES.items()}
FLAMES = ("fire", "gas", "toxic", "amethyst", "rose", "gold", "ghost", "ember")


def with_users_own(names: tuple[str, ...]) -> list[Palette]:
    """These palettes, or all if none is named, and then any that the config file added."""
    return [NAMED[name] for name in (*(names or _RECIPES), *(name for name in NAMED if name not in _RECIPES))]
