"""The clock, the countdown and the message, which stand together as one block."""

from math import ceil, sin
from time import localtime, struct_time

from termfx.frame.frame import Frame
from termfx.overlay.card import BRIGHT, Box, Span, card, width, wrapped
from termfx.overlay.digits import digits

# Effects rise from below, so the block stands a little above the middle.
_USUAL_PLACE = 0.5, 0.4


def with_captions(
    frame: Frame,
    *,
    clock: int = 0,
    message: str = "",
    countdown: float | None = None,
    drift: float | None = None,
    aside: bool = False,
    time: struct_time | None = None,
) -> Frame:
    """A new frame, or the same one if there is nothing to show.

    `clock` is 12, 24 or 0 for none, and shows `time` or else the present. `countdown` is the seconds left.
    `drift` is the seconds of drifting so far, against burn-in. `aside` leaves the middle to a text or logo.
    """
    readings = [countdown_reading(countdown)] if countdown is not None else []
    readings += [clock_reading(time or localtime(), clock)] if clock else []
    if not readings and not message.strip():
        return frame
    geometry = frame.geometry
    large = digits(readings[0], geometry, aside) if readings else None
    large_columns, large_rows = large[:2] if large else (0, 0)
    texts = readings[bool(large) :] + [message.strip("\r\n")] * bool(message.strip())
    blocks = [wrapped(text, geometry.columns - 2) for text in texts]
    widths = [min(geometry.columns, max(map(width, block), default=0) + 2) for block in blocks]

    across, down = _place(drift, aside)
    whole = Box.placed(
        geometry, max([large_columns, *widths]), large_rows + sum(map(len, blocks)), across, down
    )
    if large:
        frame = large.over(frame, whole.left + (whole.columns - large_columns) // 2, whole.top)
    top, cards = whole.top + large_rows, []
    for block, columns in zip(blocks, widths, strict=True):
        box = Box(whole.left + (whole.columns - columns) // 2, top, columns, len(block))
        cards.append(card(geometry, box, tuple((Span(" " + line, BRIGHT),) for line in block)))
        top += len(block)
    return frame.with_text(*cards)


def clock_reading(time: struct_time, hours: int) -> str:
    if hours == 12:
        return f"{time.tm_hour % 12 or 12}:{time.tm_min:02}"
    return f"{time.tm_hour:02}:{time.tm_min:02}"


def countdown_reading(seconds: float) -> str:
    """Rounded up, so that it reads 0:00 only at the end."""
    minutes, seconds = divmod(max(0, ceil(seconds)), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _place(drift: float | None, aside: bool) -> tuple[float, float]:
    across, down = _USUAL_PLACE
    if drift is not None:
        # Two periods that share no factor, so that in time it visits every place.
        across, down = 0.5 + 0.48 * sin(drift / 53), 0.5 + 0.48 * sin(drift / 37 - 0.6)
    return across, 1 - 0.1 * down if aside else down
