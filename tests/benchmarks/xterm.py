"""What the user's machine pays in all: the program, a real xterm, and the X server."""

import time

from tests.benchmarks.command import CACA, SETTLING_SECONDS
from tests.benchmarks.processes import cpu_seconds, descendants, running
from tests.benchmarks.report import row, table
from tests.support.terminal import TERMFX, environment, need

SECONDS = 5


def total_cpu(command, seconds=SECONDS):
    with running([need("Xvfb"), "-displayfd", "1", "-screen", "0", "1920x1080x24"], stdout=-1) as server:
        env = environment(DISPLAY=f":{int(server.stdout.readline())}", **CACA)
        with running([need("xterm"), "-geometry", "200x50", "-e", *command], env=env) as xterm:
            time.sleep(SETTLING_SECONDS)
            child = descendants(xterm.pid)[0]
            before = [cpu_seconds(pid) for pid in (child, xterm.pid, server.pid)]
            time.sleep(seconds)
            after = [cpu_seconds(pid) for pid in (child, xterm.pid, server.pid)]
    return [(end - start) / seconds for start, end in zip(before, after, strict=True)]


def benchmark(names):
    table("CPU in a real xterm, 200x50", "program", "itself", "xterm", "Xvfb", "together")
    commands = {"cacafire": [need("cacafire")]} | {name: [TERMFX, name, "--seed", "7"] for name in names}
    for name, command in commands.items():
        parts = total_cpu(command)
        row(name, *(f"{part:.1%}" for part in (*parts, sum(parts))))
