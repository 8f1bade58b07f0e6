"""How the gallery's list and the options panel look."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from termfx.frame.characters import Characters
from termfx.frame.color import LUMA, Color
from termfx.frame.geometry import Geometry
from termfx.overlay.card import (
    ACCENT,
    BRIGHT,
    DIM,
    FAINT,
    INK,
    PAPER,
    Box,
    Line,
    Span,
    card,
    line_width,
    padded,
    width,
    wrapped,
)
from termfx.paint.palette import Palette

GAUGE_COLUMNS = 9
_LONGEST_NAME = 18
_VALUE_COLUMNS = 9
_PANEL_COLUMNS = 30
_HELP_ROWS = 3
_CHOSEN_PAPER: Color = (0.17, 0.17, 0.23)
# An accent is ink on the dark card and paper under dark letters, so it must be this light.
_LEAST_ACCENT_LUMA = 0.62


class Rows(NamedTuple):
    """A list that may be longer than its box. It scrolls only as far as it must."""

    box: Box
    first: int = 0

    def showing(self, box: Box, chosen: int, count: int, margin: int) -> Rows:
        margin = min(margin, (box.rows - 1) // 2)
        first = min(max(self.first, chosen + margin + 1 - box.rows), chosen - margin)
        return Rows(box, max(0, min(first, count - box.rows)))

    def visible(self, count: int) -> range:
        return range(self.first, min(count, self.first + self.box.rows))

    def at(self, column: int, row: int, count: int) -> int | None:
        index = self.first + row - self.box.top
        return index if self.box.holds(column, row) and index < count else None


def accent_of(palette: object) -> Color:
    """An effect's most vivid colour, so that its menus match it."""
    if not isinstance(palette, Palette):
        return ACCENT
    colors = np.array(palette.colors)
    vivid = colors[(np.ptp(colors, axis=1) * (colors @ LUMA)).argmax()]
    luma = vivid @ LUMA
    red, green, blue = (vivid + (1 - vivid) * max(0, _LEAST_ACCENT_LUMA - luma) / (1.001 - luma)).tolist()
    return red, green, blue


def sidebar_boxes(geometry: Geometry, names: Sequence[str]) -> tuple[Box, Box]:
    """The whole sidebar, and the part of it that lists the names."""
    columns = (
        min(max(9 + 2 * (geometry.columns >= 60), *map(width, names)), _LONGEST_NAME, geometry.columns // 3)
        + 4
    )
    heading = 3 if geometry.rows >= 16 else int(geometry.rows >= 4)
    footing = 4 if geometry.rows >= 16 else int(geometry.rows >= 4)
    whole = Box(0, 0, columns, geometry.rows)
    return whole, whole._replace(top=heading, rows=geometry.rows - heading - footing)


def sidebar(
    geometry: Geometry, whole: Box, rows: Rows, names: Sequence[str], chosen: int, typed: str, accent: Color
) -> Characters:
    """All in ASCII, since measuring any other character would slow the first frame."""
    title = (
        (Span("  " + typed, BRIGHT), Span("_", accent))
        if typed
        else (Span("  term", BRIGHT), Span("fx", accent))
    )
    lines: list[Line] = [()] * whole.rows
    if rows.box.top:
        lines[rows.box.top // 2] = title
    visible = rows.visible(len(names))
    for row, index in enumerate(visible, rows.box.top):
        # The list fades at an end where it goes on.
        room = [index - visible.start] * (visible.start > 0) + [visible.stop - 1 - index] * (
            visible.stop < len(names)
        )
        ink = (FAINT, DIM, INK)[min([2, *(each + (len(visible) < 12) for each in room)])]
        line = Span(padded("> " + names[index], whole.columns), PAPER, accent)
        lines[row] = (line if index == chosen else Span("  " + names[index], ink),)
    footing = whole.rows - rows.box.top - rows.box.rows
    if footing > 1:
        lines[-3:-1] = (Span("  Enter"), Span(" plays", DIM)), (Span("  q"), Span(" quits", DIM))
    elif footing:
        lines[-1] = Span(" Enter"), Span(" plays", DIM)
    return card(geometry, whole, tuple(lines))


def summary(geometry: Geometry, left: int, text: str) -> Characters:
    """An effect's description, in the room to the right of the sidebar."""
    room = geometry.columns - left
    lines = wrapped(text, room - 4)[: geometry.rows // 4]
    columns = max(map(width, lines), default=0) + 2
    box = Box(left + (room - columns + 1) // 2, int(geometry.rows >= 16), columns, len(lines))
    return card(geometry, box, tuple((Span(" " + line),) for line in lines))


class Reading(NamedTuple):
    """An option as it is shown."""

    name: str
    value: str
    share: float | None = None
    """Where a number lies in its range."""
    palette: Palette | None = None

    def gauge(self, accent: Color) -> Line:
        if self.palette:
            colors = self.palette.ramp(GAUGE_COLUMNS).clip(0, 1).tolist()
            return tuple(Span("━", tuple(color)) for color in colors)
        if self.share is None:
            return ()
        before = round(self.share * (GAUGE_COLUMNS - 1))
        return Span("━" * before, accent), Span("●", BRIGHT), Span("─" * (GAUGE_COLUMNS - 1 - before), FAINT)

    def forms(self, accent: Color) -> list[Line]:
        """For a banner, from the longest to the shortest."""
        short = Span(self.name + " ", accent), Span(self.value, BRIGHT)
        gauge = self.gauge(accent)
        # Padded, so that the gauge stays in place as the number changes.
        return [(*short, Span(" " * max(2, 7 - width(self.value))), *gauge), short] if gauge else [short]


def options_boxes(geometry: Geometry, names: Sequence[str]) -> tuple[Box, Box]:
    """The whole panel, and the part of it that lists the options.

    It stands at the right, or in a small window across the top, so that the effect stays in view.
    """
    if geometry.rows < 16 or geometry.columns < 70:
        count = max(1, min(len(names), geometry.rows // 4))
        whole = Box.placed(geometry, 2 * _PANEL_COLUMNS, count + 2 * (geometry.rows >= 6), 0.5, 0)
        return whole, whole._replace(rows=count)
    columns = max(_PANEL_COLUMNS, _name_columns(names) + _VALUE_COLUMNS + GAUGE_COLUMNS + 3)
    heading, footing, margin = 3, _HELP_ROWS + 3, int(geometry.columns >= 100)
    count = min(len(names), geometry.rows - heading - footing - 2)
    whole = Box(geometry.columns - columns - 2 * margin, 1, columns, heading + count + footing)
    return whole, whole._replace(top=whole.top + heading, rows=count)


def options_panel(
    geometry: Geometry,
    whole: Box,
    rows: Rows,
    title: str,
    readings: Sequence[Reading],
    chosen: int,
    accent: Color,
    *,
    help: str,
    keys: Sequence[tuple[str, str]],
    draft: str | None,
) -> Characters:
    """`draft` is a value being typed for the chosen option."""
    heading = rows.box.top - whole.top
    footing = whole.rows - heading - rows.box.rows
    lines: list[Line] = [()] * whole.rows
    more = f"{chosen + 1}/{len(readings)}" * (len(readings) > rows.box.rows)
    if heading:
        lines[1] = Span(padded("  " + title, whole.columns - len(more) - 1), accent), Span(more, DIM)
    name_columns = _name_columns([reading.name for reading in readings])
    room = whole.columns - name_columns - 3
    for row, index in enumerate(rows.visible(len(readings)), heading):
        reading, is_chosen = readings[index], index == chosen
        gauge = reading.gauge(accent if is_chosen else DIM) if room >= _VALUE_COLUMNS + GAUGE_COLUMNS else ()
        value = (
            padded(reading.value, room - GAUGE_COLUMNS - 1) + " " if gauge else padded(reading.value, room)
        )
        if is_chosen and draft is not None:
            while width(draft) >= max(1, room):  # the end stays in view
                draft = draft[1:]
            value, gauge = padded(draft + "_", room), ()
        line = (
            Span("> " if is_chosen else "  ", accent),
            Span(padded(reading.name, name_columns), BRIGHT if is_chosen else DIM),
            Span(value, BRIGHT if is_chosen else INK),
            *gauge,
            Span(" "),
        )
        lines[row] = tuple(span._replace(paper=_CHOSEN_PAPER) for span in line) if is_chosen else line
    if footing:
        roomy = footing > 2
        for row, text in enumerate(wrapped(help, whole.columns - 3)[: _HELP_ROWS if roomy else 1]):
            lines[heading + rows.box.rows + roomy + row] = (Span("  " + text, DIM),)
        words = [span for key, verb in keys for span in (Span("  " + key), Span(" " + verb, DIM))]
        count = "" if heading else more.rjust(whole.columns - line_width(tuple(words)) - 1)
        lines[-1 - roomy] = (*words, Span(count, DIM))
    return card(geometry, whole, tuple(lines))


def _name_columns(names: Sequence[str]) -> int:
    return min(max(map(width, names)), _LONGEST_NAME) + 2
