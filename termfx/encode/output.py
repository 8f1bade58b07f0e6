"""What turns frames into a terminal's bytes: `Encoder` for cells, or `ImageOutput`."""

from typing import Protocol

from termfx.encode.detail import Detail
from termfx.frame.frame import Frame
from termfx.frame.geometry import Geometry


class Output(Protocol):
    detail: Detail
    unseen_bytes: int
    """What the last frame gave the terminal to do, beyond its own bytes."""

    def geometry(self, cell_aspect: float) -> Geometry:
        """The canvas that suits it."""

    def encode(self, frame: Frame, budget: float) -> bytes: ...

    def invalidate(self) -> None: ...

    def resend(self, rows: range) -> bytes:
        """These rows again, as they should be showing."""

    def clean_up(self) -> bytes:
        """Removes whatever clearing the screen would leave."""
