"""Reading a file or a pipe as text that is safe to print, a bounded piece at a time."""

import codecs
import os
import re
import select

from termfx.frame.ansi import only_styles

# A few bytes of code can stand for a thousand cells, so pieces are small.
PIECE = 1 << 14
_UNFINISHED = re.compile(
    r"\x1b(?:(?P<string>[]PX^_])[^\x07\x1b\n]*(?P<end>\x1b?)|\[[0-?]{0,200}[ -/]?|[ -/]?)\Z"
)
_ERASED_ROW = re.compile(r"\r\x1b\[[02]?K|\x1b\[2K(?:\r|\x1b\[[01]?G)")


class Source:
    """Only colours and styles get through. An erased row, as of a progress bar, becomes `columns` spaces."""

    def __init__(self, descriptor: int, columns: int) -> None:
        self.ended = False
        self._descriptor = descriptor
        self._blank_row = "\r" + " " * (columns - 1) + "\r"
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._unfinished = ""
        self._at_start = True

    def is_ready(self, seconds: float | None) -> bool:
        """Wait at most this long for `read` to have something, or the end."""
        return bool(select.select([self._descriptor], [], [], seconds)[0])

    def read(self) -> str:
        self.is_ready(None)  # the pipe may have been left non-blocking
        return self.take(os.read(self._descriptor, PIECE))

    def take(self, data: bytes) -> str:
        """No data is the end."""
        self.ended = not data
        text, self._unfinished = self._unfinished + self._decoder.decode(data, self.ended), ""
        if text and self._at_start:
            text, self._at_start = text.removeprefix("\ufeff"), False
        if code := _UNFINISHED.search(text):
            # The body of a string, such as an image, would be dropped anyway.
            self._unfinished = f"\x1b{code['string']}{code['end']}" if code["string"] else code[0]
            text = text[: code.start()]
        return only_styles(_ERASED_ROW.sub(self._blank_row, text))
