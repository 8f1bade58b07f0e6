"""The `termfx` command."""

import os
import sys

from termfx.errors import NO_WINDOWS, UsageError, printable


def main() -> int:
    # Nothing here gains from BLAS threads, and starting them costs time and idle CPU.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        if sys.platform == "win32":
            raise UsageError(NO_WINDOWS)
        from termfx.cli.commands import run

        status = run(sys.argv[1:])
        sys.stdout.flush()
        return status
    except UsageError as error:
        print(f"termfx: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains as it flushes on exit
        return 141


if __name__ == "__main__":
    sys.exit(main())
