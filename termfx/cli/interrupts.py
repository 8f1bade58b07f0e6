"""Ctrl-C while modules load. Python drops it in some steps of an import, and numpy calls it a bad install."""

import _thread
import os
import signal
import time
from types import FrameType

# It is sent again until the import is over, but one that hangs must still be stopped.
_WAIT_SECONDS, _MOST_WAITS = 0.02, 25


def hold_interrupts_during_imports() -> None:
    waits = iter(range(_MOST_WAITS))

    def interrupt(number: int, frame: FrameType | None) -> None:
        if not _is_importing(frame) or next(waits, None) is None:
            raise KeyboardInterrupt
        _thread.start_new_thread(_send_again, (number,))

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)


def _is_importing(frame: FrameType | None) -> bool:
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame is not None


def _send_again(number: int) -> None:
    time.sleep(_WAIT_SECONDS)
    os.kill(os.getpid(), number)
