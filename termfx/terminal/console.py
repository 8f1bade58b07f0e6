"""What a session needs from the system. `PosixConsole` is the real one; tests have one with a fake clock."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from enum import Enum
from typing import NamedTuple, Protocol


class Gone(Exception):
    """The terminal has closed."""


class Ended(BaseException):
    """Play must stop, as on a signal. It is no Exception, so that an effect's own handlers let it by."""


class Size(NamedTuple):
    columns: int
    rows: int
    cell_aspect: float | None = None
    """A cell's height over its width, if the terminal tells."""


class Access(Enum):
    """How much of the keyboard is ours."""

    READ = "keys and replies are read"
    WATCH = "typing is noticed, and left for whoever reads next"
    NONE = "the line settings are not touched"


class Console(Protocol):
    env: Mapping[str, str]
    name: str
    """The terminal's path."""

    @property
    def ending(self) -> int | None:
        """The signal that has asked for an end, if any."""

    @property
    def last_progress(self) -> float:
        """When output was last given, or last taken by the terminal."""

    def now(self) -> float: ...

    def size(self) -> Size: ...

    def opened(self) -> AbstractContextManager[object]:
        """Holds signals, and keeps the rest of the process's output back until the end."""

    def claim(self) -> bool:
        """False while another termfx has the terminal."""

    def take_input(self, wanted: Access, signal_keys: bool) -> Access:
        """Gives less than is wanted if the input is somebody else's."""

    def return_input(self, discard_input: bool) -> None:
        """Undoes `take_input`."""

    def yield_claim(self) -> None: ...

    def unread(self) -> int:
        """How many typed bytes are waiting."""

    def in_front(self) -> bool: ...

    def write(self, data: bytes) -> None:
        """Never waits."""

    def is_writing(self) -> bool:
        """If so, `wait` returns when it is done."""

    def write_last(self, data: bytes) -> None:
        """Gets through even to a terminal that has stopped reading, in place of what that has not read."""

    def wait(self, seconds: float) -> bytes:
        """Sleep until there is input or a signal. Gives the input."""

    def notices(self) -> set[int]:
        """The resizes, stops and continues since the last call. Raises Ended once `ending` is set."""

    def interruptible(self) -> AbstractContextManager[object]:
        """For code that leaves the terminal alone but might never return, such as a user's effect."""

    def stop_job(self) -> None:
        """Stop as Ctrl-Z would have, and return after `fg`."""
