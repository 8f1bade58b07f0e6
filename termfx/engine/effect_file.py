"""An effect in a file of the user's."""

import linecache
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from termfx.engine.effect import Effect
from termfx.errors import UsageError

LARGEST_FILE = 4 << 20


def defined_in(module: ModuleType) -> list[type[Effect]]:
    return [
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Effect) and value.__module__ == module.__name__
    ]


class EffectFile:
    loading = False
    """Whether some file's own top level is running."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._absolute = path.absolute()
        self._seen: tuple[int, int] | None = None
        self._loaded: tuple[int, int] | None = None

    def load(self) -> type[Effect]:
        """Run the file afresh and give the last effect that it defines."""
        self._loaded = self._seen = self._stamp()
        try:
            with self._absolute.open("rb") as file:
                source = file.read(LARGEST_FILE + 1)
        except OSError as error:
            raise UsageError(f"{self.path}: {error.strerror}") from None
        if len(source) > LARGEST_FILE or b"\0" in source:
            raise UsageError(f"{self.path}: not a Python file in UTF-8 of at most 4 MB")
        module = ModuleType(f"termfx_effect_{self.path.stem}")
        module.__file__ = str(self._absolute)
        sys.modules[module.__name__] = module
        if str(self._absolute.parent) not in sys.path:
            sys.path.append(str(self._absolute.parent))  # last, so that a random.py beside it shadows nothing
        EffectFile.loading = True
        try:
            exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))
        except SystemExit as error:
            raise RuntimeError("the file exits as it loads").with_traceback(error.__traceback__) from None
        finally:
            EffectFile.loading = False
        if not (found := defined_in(module)):
            raise UsageError(f"{self.path}: defines no subclass of termfx.Effect")
        return found[-1]

    def was_saved(self) -> bool:
        """True once a change has stood for two looks in a row, so that a half-written file is let be."""
        before, self._seen = self._seen, self._stamp()
        return self._seen is not None and before == self._seen != self._loaded

    def blame(self, error: BaseException) -> list[str] | None:
        """The user's own line and what went wrong there, or None if the error is not from this file."""
        name = str(self._absolute)
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == name
        ]
        reason = str(error)
        if isinstance(error, SyntaxError) and error.filename == name:
            lines, reason = [error.lineno], error.msg
        if not lines:
            return None
        linecache.checkcache(name)
        source = linecache.getline(name, lines[-1] or 0).strip()
        return [f"{self.path}:{lines[-1]}: {type(error).__name__}: {reason}", f"    {source}"]

    def _stamp(self) -> tuple[int, int] | None:
        with suppress(OSError):
            status = self._absolute.stat()
            return status.st_mtime_ns, status.st_size
        return None
