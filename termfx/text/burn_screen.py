"""Setting fire to what was on the screen. The text comes through a pipe from tmux, and stays in memory."""

import os
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np

from termfx.engine.scene import Scene
from termfx.engine.settings import SceneSettings
from termfx.frame import ansi
from termfx.frame.frame import Frame
from termfx.frame.resample import resample
from termfx.terminal import tmux
from termfx.text.style import SETTLED
from termfx.text.styles.burn import Burn

if TYPE_CHECKING:
    from termfx.app.loop import Opening

# Nobody is waiting for a screensaver, so it burns slowly.
_SPEED = 0.5
_PANE = (
    "#{pane_id} #{?pane_dead,-,#{pane_tty}} #{pane_left} #{pane_top} #{pane_height} #{scroll_position}"
    " #{||:#{pane_active},#{==:#{window_zoomed_flag},0}} #{?#{==:#{status-position},top},#{status},off}"
)


def opening() -> Opening | None:
    """None where the screen cannot be read, or is blank."""
    with suppress(OSError, ValueError):  # the terminal has gone, or this tmux answers otherwise
        if panes := [art for art in _panes_in_view() if len(art.code)]:
            cells = (np.concatenate(values) for values in list(zip(*panes, strict=True))[:4])
            return BurningScreen(ansi.Art(next(cells), next(cells), next(cells), next(cells), 0, 0))
    return None


def _panes_in_view() -> list[ansi.Art]:
    """From tmux's hook, every pane of the window. In a pane, that pane."""
    client, own = tmux.locked_client(), os.environ.get("TMUX_PANE")
    if not client and not (own and "TMUX" in os.environ):
        return []
    panes = []
    for line in tmux.ask("list-panes", "-t", f"{client}:" if client else str(own), "-F", _PANE).splitlines():
        pane, terminal, *numbers, status = line.split(" ")
        left, top, height, scrolled, shown = (int(number or 0) for number in numbers)
        # A popup, or a terminal started from a pane, inherits the variables of a pane that it is not in.
        if not (shown if client else terminal == os.ttyname(1)):
            continue
        rows = ["-S", str(-scrolled), "-E", str(height - 1 - scrolled)]
        art = ansi.read(tmux.ask("capture-pane", "-p", "-e", "-N", "-t", pane, *rows))
        if client:
            top += int({"off": "0", "on": "1"}.get(status, status))
            art = art._replace(column=art.column + left, row=art.row + top)
        panes.append(art)
    return panes


class Sheet(Burn):
    """The whole window burns like paper, with or without letters on it."""

    whole_window = True


class BurningScreen:
    """An `Opening`. The effect shows where the fire has passed."""

    def __init__(self, art: ansi.Art) -> None:
        self._sheet = Sheet(art, away=True)
        self._scene: Scene | None = None

    def __call__(self, frame: Frame, seconds: float) -> Frame | None:
        sheet, geometry, time = self._sheet, frame.geometry, seconds * _SPEED
        if self._scene is None:
            self._scene = Scene(sheet, geometry, SceneSettings(background="terminal", seed=0))
        elif self._scene.stage.geometry != geometry:
            self._scene.resize(geometry)
        if time >= SETTLED or not sheet.count:
            return None
        canvas, self._scene.stage.time = self._scene.canvas, time
        gone = sheet.burnt(time)
        canvas.clear()
        canvas.lay(gone if frame.coverage is None else gone * frame.coverage, frame.straight())
        if frame.characters is not None:
            # Characters lie over all pixels, so they wait until the flames have gone by.
            cells = resample(sheet.burnt(time - 0.1), geometry.columns, geometry.rows)
            canvas.place(frame.characters.take((cells.take(frame.characters.at) > 0.5).nonzero()[0]))
        sheet.draw(canvas)
        return canvas.frame()._replace(background_known=False)
