"""The `termfx` command."""

import gc
import os
import sys

from termfx.cli.interrupts import hold_interrupts_during_imports
from termfx.errors import NO_WINDOWS, UsageError, printable


def main() -> int:
    # Nothing here gains from BLAS threads, and starting them costs time and idle CPU.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        if sys.platform == "win32":
            raise UsageError(NO_WINDOWS)
        hold_interrupts_during_imports()
        _stand_in_for_closed_streams()
        sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
        # Imports make many objects and no garbage, and looking for some takes a twentieth of the launch.
        gc.disable()
        from termfx.cli.commands import run

        gc.freeze()
        gc.enable()
        status = run(sys.argv[1:])
        sys.stdout.flush()
        return status
    except UsageError as error:
        print(f"termfx: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        _give_up_on_output()
        return 141
    except OSError as error:
        _give_up_on_output()
        place = printable(str(error.filename or "cannot write the output"))
        print(f"termfx: {place}: {error.strerror}", file=sys.stderr)
        return 2


def _stand_in_for_closed_streams() -> None:
    """Or the next file that is opened would take the descriptor. Writing to a closed stdout still fails."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            os.dup2(os.open(os.devnull, os.O_RDONLY if number < 2 else os.O_WRONLY), number)
            setattr(sys, name, open(number, "w" if number else "r", closefd=False))  # noqa: SIM115


def _give_up_on_output() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains as it flushes on exit


if __name__ == "__main__":
    sys.exit(main())
