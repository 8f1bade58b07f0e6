"""VS Code's terminal: real xterm.js with WebGL, in Chromium.

XTERM_JS names a folder in which `npm install @xterm/xterm @xterm/addon-webgl` has been run.
"""

import json
import os
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from pathlib import Path
from queue import SimpleQueue

import termfx
from tests.benchmarks.processes import descendants, running, thread_seconds
from tests.benchmarks.report import row, table
from tests.support.terminal import need

SIZE, SETTLING, FRAMES = (120, 30), 60, 90
_FLAGS = (
    "--headless --no-first-run --disable-background-networking --disable-component-update --disable-sync "
    "--disable-quic --use-angle=swiftshader --enable-unsafe-swiftshader --window-size=1200,700"
)


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path not in self.server.pages:
            return super().do_GET()
        body = self.server.pages[self.path]()
        self.send_response(200)
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


def main_thread_seconds(clips):
    """For each list of frames' bytes: the CPU time that a frame takes on the page's main thread."""
    job = {"columns": SIZE[0], "rows": SIZE[1], "settling": SETTLING}
    job["clips"] = [[data.decode() for data in clip] for clip in clips]
    handler, marks = partial(_Handler, directory=f"{os.environ['XTERM_JS']}/node_modules"), SimpleQueue()
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), handler) as server,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
    ):
        server.pages = {
            "/": Path(__file__).with_suffix(".html").read_bytes,
            "/job": json.dumps(job).encode,
            "/mark": lambda: marks.put(_renderer_seconds(browser.pid)),
        }
        threading.Thread(target=server.serve_forever, daemon=True).start()
        flags = [*_FLAGS.split(), f"--user-data-dir={profile}", *["--no-sandbox"] * (os.geteuid() == 0)]
        with running([need("chromium"), *flags, f"http://127.0.0.1:{server.server_port}/"]) as browser:
            spans = [(marks.get(timeout=300), marks.get(timeout=300)) for _ in clips]
        server.shutdown()
    return [(end - start) / (len(clip) - SETTLING) for clip, (start, end) in zip(clips, spans, strict=True)]


def _renderer_seconds(browser):
    pids = [
        pid for pid in descendants(browser) if b"--type=renderer" in Path(f"/proc/{pid}/cmdline").read_bytes()
    ]
    return max(thread_seconds(pid, pid) for pid in pids)


def benchmark(names):
    if "XTERM_JS" not in os.environ:
        print(f"\nxterm.js is left out. {__doc__.splitlines()[-1]}")
        return
    table(
        "xterm.js with WebGL, 120x30: main-thread ms a frame",
        "effect",
        "as for any terminal",
        "as for xterm.js",
    )
    for name in names:
        clip = list(islice(termfx.frames(name, SIZE[0], 2 * SIZE[1], seed=7), SETTLING + FRAMES))
        streams = [
            list(map(termfx.Encoder(*SIZE, glyph_cache=cache).encode, clip)) for cache in (False, True)
        ]
        row(name, *(f"{1000 * seconds:.1f}" for seconds in main_thread_seconds(streams)))
