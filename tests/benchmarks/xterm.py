"""What the user's machine pays in all: the program, a real xterm, and the X server."""

import contextlib
import subprocess
import time
from pathlib import Path

from tests.benchmarks.command import CACA, cpu_seconds
from tests.benchmarks.report import row, share, table
from tests.support.terminal import TERMFX, environment, need

SECONDS = 10


@contextlib.contextmanager
def running(command, **keywords):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **keywords) as process:
        try:
            yield process
        finally:
            process.terminate()


def total_cpu(command):
    with running([need("Xvfb"), "-displayfd", "1", "-screen", "0", "1920x1080x24"], stdout=-1) as server:
        env = environment(DISPLAY=f":{int(server.stdout.readline())}", **CACA)
        with running([need("xterm"), "-geometry", "200x50", "-e", *command], env=env) as xterm:
            time.sleep(3)
            child = Path(f"/proc/{xterm.pid}/task/{xterm.pid}/children").read_text().split()[0]
            before = [cpu_seconds(pid) for pid in (child, xterm.pid, server.pid)]
            time.sleep(SECONDS)
            after = [cpu_seconds(pid) for pid in (child, xterm.pid, server.pid)]
    return [(end - start) / SECONDS for start, end in zip(before, after, strict=True)]


def benchmark(_):
    table("CPU in a real xterm, 200x50", "program", "itself", "xterm", "Xvfb", "together", "of cacafire")
    theirs, ours = total_cpu([need("cacafire")]), total_cpu([TERMFX, "fire"])
    row("cacafire", *(f"{part:.1%}" for part in (*theirs, sum(theirs))), "")
    row("termfx fire", *(f"{part:.1%}" for part in (*ours, sum(ours))), share(sum(ours), sum(theirs)))
