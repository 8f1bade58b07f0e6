"""Which output to draw with. `auto` takes the finest that is known to be right."""

from termfx.terminal.capabilities import DIRECT_IMAGES, SHARED_IMAGES, Capabilities
from termfx.terminal.console import Size
from termfx.terminal.environment import Finding

# A finer cell has eight pixels. Up to here they cost less than half blocks in a full-screen window.
MOST_FINE_CELLS = 3600
MOSAIC_NAMES = ("half", "quadrant", "sextant", "octant")


def automatic(capabilities: Capabilities, size: Size, slow: bool) -> Finding:
    if capabilities.colors.value == "none":
        return Finding("ascii", "half blocks need colour")
    if capabilities.blocks.value == "ascii":
        return capabilities.blocks
    doubts = {
        f"any terminal may attach to {capabilities.multiplexer}": capabilities.multiplexer,
        "finer ones need truecolor": capabilities.colors.value != "truecolor",
        "the link or the terminal is slow": slow,
    }
    if (
        not any(doubts.values())
        and capabilities.identity.known.images
        and capabilities.images.get(SHARED_IMAGES)
    ):
        return Finding("pixels", f"{capabilities.name} takes images by shared memory")
    doubts |= {
        "the terminal is not known to draw finer ones by itself": not capabilities.own_glyphs,
        "the window is large enough for them": size.columns * size.rows > MOST_FINE_CELLS,
    }
    if why := next((why for why, applies in doubts.items() if applies), None):
        return Finding("half", why)
    return Finding(capabilities.own_glyphs[-1], "the window is small, and the terminal draws them by itself")


def available(capabilities: Capabilities) -> list[str]:
    """Those that `g` steps through. Every font with half blocks has quadrants."""
    if capabilities.blocks.value == "ascii":
        return ["ascii"]
    mosaics = capabilities.own_glyphs or ["quadrant"]
    return ["half", *mosaics, *["pixels"] * bool(capabilities.images.get(DIRECT_IMAGES)), "ascii"]
