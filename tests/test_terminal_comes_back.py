"""However it ends, and whatever it is given, the shell gets its terminal back."""

import os
import signal
import subprocess
import sys
import time

import pytest

from tests.support.terminal import MODERN, TERMFX, Terminal, environment, play, run, shell

KEYS = {"q": ("q", 0), "escape": ("\x1b", 0), "ctrl-c": ("\x03", 130), "ctrl-backslash": ("\x1c", 131)}
SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT]


def script(folder, body):
    """An effect that does `body` in its tenth frame."""
    path = folder / "effect.py"
    path.write_text(
        "import os, time, warnings, termfx\n"
        "class Ramp(termfx.Effect):\n"
        "    count = 0\n"
        "    def draw(self, canvas):\n"
        "        self.count += 1\n"
        "        canvas.pixels = self.count % 50 / 50\n"
        f"        if self.count == 10: {body}\n"
    )
    return path


def wakeups(process):
    with open(f"/proc/{process.pid}/status") as status:
        return sum(int(line.split()[1]) for line in status if "ctxt_switches" in line)


@pytest.mark.parametrize("name", KEYS)
def test_quit_keys(name):
    key, status = KEYS[name]
    with Terminal(["sh", "-c", f"echo before; exec {TERMFX} fire"], answers=MODERN) as terminal:
        terminal.plays()
        terminal.type(key)
        assert terminal.ends() == status
        terminal.assert_restored()
        assert terminal.screen.text.strip() == "before"
        assert b"\x1b[3J" not in terminal.output


@pytest.mark.parametrize("number", SIGNALS)
def test_signals(number):
    with play("fire") as terminal:
        terminal.plays()
        terminal.process.send_signal(number)
        assert terminal.ends() == 128 + number
        terminal.assert_restored()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("after", [0.06, 0.1, 0.14, 0.2, None])
def test_signals_during_start_up(number, after):
    with play("fire") as terminal:
        terminal.pump(after) if after else terminal.until(lambda: terminal.output)
        terminal.process.send_signal(number)
        assert terminal.ends() in (128 + number, -number)
        # Python itself may print a traceback for a Ctrl-C that comes before any of our code has run.
        if b"termfx/cli" in terminal.output or b"Traceback" not in terminal.output:
            terminal.assert_restored()
        else:
            assert b"\x1b[?" not in terminal.output


@pytest.mark.parametrize(
    "loading",
    [
        "with contextlib.suppress(BaseException): signal.raise_signal(2)",
        "try: signal.raise_signal(2)\nexcept BaseException: raise ImportError('a bad install')",
        "signal.raise_signal(2); time.sleep(600)",
    ],
    ids=["swallowed", "disguised", "hanging"],
)
def test_ctrl_c_during_an_import_ends_it(loading, home):
    (home / "library.py").write_text(f"import contextlib, signal, time\n{loading}\n")
    (home / "mine.py").write_text(
        "import termfx, library\nclass Mine(termfx.Effect):\n def draw(self, c): pass"
    )
    with play("run", home / "mine.py") as terminal:
        assert terminal.ends() == 130 and b"Traceback" not in terminal.output
        terminal.assert_restored()


@pytest.mark.parametrize("reads_again", [True, False])
def test_a_signal_in_the_middle_of_a_frame(reads_again):
    with play("inferno", "--quality", "exact", size=(200, 50)) as terminal:
        terminal.until(lambda: b"38;2" in terminal.output)
        time.sleep(0.5)  # not reading, so the pty fills part way through a frame
        terminal.process.terminate()
        if not reads_again:
            terminal.process.wait(20)
            terminal.delay = None
        assert terminal.ends() == 143
        terminal.assert_restored()
        assert not terminal.screen.text.strip()


def test_an_exception_prints_after_the_screen_is_back(tmp_path):
    code = f"import runpy, termfx; termfx.play(runpy.run_path('{script(tmp_path, '1 / 0')}')['Ramp'])"
    with Terminal([sys.executable, "-c", code], size=(150, 50)) as terminal:
        assert terminal.ends() == 1
        assert "ZeroDivisionError" in terminal.screen.text
        terminal.output = b""
        terminal.assert_restored()


def test_an_effect_that_hangs_can_be_interrupted(tmp_path):
    with play("run", script(tmp_path, "time.sleep(1000)")) as terminal:
        terminal.plays(9)
        terminal.type("\x03")
        assert terminal.ends() == 130
        terminal.assert_restored()


def test_suspend_resize_and_resume(tmp_path):
    effect = script(tmp_path, "pass")
    effect.write_text(
        effect.read_text() + "    def step(self, dt): print(self.stage.time, file=open('t', 'w'))\n"
    )
    with shell(delay=0.15, cwd=tmp_path) as terminal:
        terminal.type(f"termfx run {effect}\r")
        terminal.plays(5)
        terminal.type("\x1a")
        terminal.shows("Stopped")
        assert terminal.screen.main_screen is None
        assert not terminal.screen.has_mode(1003) and not terminal.screen.cursor.hidden
        before = float((tmp_path / "t").read_text())
        terminal.type("echo us''able\r")
        terminal.shows("ready> echo us''able\nusable")
        terminal.resize(70, 20)
        terminal.pump(3)
        terminal.type("fg\r")
        terminal.until(lambda: terminal.screen.has_mode(1003))
        terminal.until(lambda: (terminal.screen.pixels()[2:] >= 0).all(), "a full repaint")
        assert float(terminal.until((tmp_path / "t").read_text)) < before + 2.9
        terminal.type("q")
        terminal.until(lambda: terminal.screen.text.rstrip().endswith("ready>"))


def test_started_in_the_background_it_waits_to_be_in_front():
    with shell() as terminal:
        terminal.type("set -b; termfx fire &\r")
        terminal.shows("Stopped")
        assert not terminal.screen.has_mode(1003)
        terminal.type("fg\r")
        terminal.plays()
        terminal.type("q")
        terminal.until(lambda: terminal.screen.main_screen is None)
        terminal.type("echo ec''hoed\r")
        terminal.shows("echo ec''hoed\nechoed")


@pytest.mark.parametrize("prelude", ["", "trap '' HUP;"])
@pytest.mark.parametrize("paused", [False, True])
def test_the_terminal_closes(prelude, paused, tmp_path):
    with Terminal(["sh", "-c", f"{prelude} exec termfx fire --stats 2>{tmp_path}/errors"]) as terminal:
        terminal.plays()
        if paused:
            terminal.type(" ")
            terminal.shows("paused")
        terminal.hang_up()
        assert terminal.process.wait(10) == 129
    assert (tmp_path / "errors").read_text() == ""


@pytest.mark.parametrize("size", [(1, 1), (80, 1), (1, 24), (375, 89), (1000, 300)])
def test_any_size_plays(size):
    with play("fire", size=size) as terminal:
        terminal.plays(1)
        terminal.type("q")
        assert terminal.ends() == 0
        terminal.assert_restored()


def test_no_size_at_first():
    with play("fire", size=(0, 0)) as terminal:
        terminal.plays()
        terminal.resize(90, 30)
        terminal.until(terminal.screen.painted)


def test_many_quick_resizes_leave_no_debris(tmp_path):
    effect = tmp_path / "flat.py"
    effect.write_text("import termfx\nclass A(termfx.Effect):\n def draw(s, c): c.pixels = c.width / 255")
    with play("run", effect, "--screensaver") as terminal:
        terminal.plays(1)
        for step in range(200):
            terminal.resize(20 + step * 7 % 50, 5 + step * 3 % 17)
            terminal.pump(0.002)
        terminal.resize(77, 23)
        terminal.looks(lambda pixels: (pixels == 77).all())
        terminal.type("q")
        terminal.ends()
        terminal.assert_restored()


@pytest.mark.parametrize("source", ["termfx fire </dev/null", "true | termfx fire", "termfx fire <&-"])
def test_keys_come_from_the_terminal_whatever_stdin_is(source):
    with Terminal(["sh", "-c", source]) as terminal:
        terminal.plays()
        terminal.type("q")
        assert terminal.ends() == 0
        terminal.assert_restored()


def test_no_input_at_all_plays_and_asks_nothing():
    with Terminal(["setsid", "--wait", "sh", "-c", "termfx fire --duration 1 </dev/null"]) as terminal:
        assert terminal.ends() == 0
        assert 3 <= terminal.frames <= 33
        assert b"[6n" not in terminal.output
        terminal.assert_restored()


@pytest.mark.parametrize("stdin", [None, subprocess.DEVNULL])
def test_a_pause_sends_nothing_and_sleeps(stdin):
    with play("fire", stdin=stdin) as terminal:
        terminal.plays()
        terminal.type(" ")
        terminal.shows("paused")
        terminal.pump(1)
        sent, woken = len(terminal.output), wakeups(terminal.process)
        terminal.pump(1)
        assert (len(terminal.output), wakeups(terminal.process)) == (sent, woken)
        terminal.type(" ")
        terminal.plays()


def test_stdout_is_not_a_terminal(tmp_path):
    with open(tmp_path / "out", "w") as file:
        result = subprocess.run(
            [TERMFX, "fire"], stdout=file, stderr=subprocess.PIPE, env=environment(), text=True
        )
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "--output" in result.stderr
    assert (tmp_path / "out").read_text() == ""


@pytest.mark.parametrize("words", [["fire"], ["config"], ["list"]])
def test_stdout_is_a_closed_pipe(words):
    reader, writer = os.pipe()
    os.close(reader)
    result = run(*words, capture_output=False, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert result.returncode
    assert result.stderr.count("\n") == (words == ["fire"])


@pytest.mark.parametrize("term", [None, "dumb"])
def test_a_terminal_that_cannot_move_the_cursor_gets_one_line(term):
    with play("fire", env={"TERM": term}, size=(100, 5)) as terminal:
        assert terminal.ends() == 2
        assert (
            terminal.output.count(b"\n") == 1
            and b"TERM" in terminal.output
            and b"\x1b" not in terminal.output
        )


def test_noise_on_the_input_does_nothing():
    with play("fire") as terminal:
        terminal.plays()
        for byte in b"\x1b[<35;10;5M":
            terminal.type(bytes([byte]))
            terminal.pump(0.02)
        terminal.type(b"".join(b"\x1b[<35;%d;5M" % (1 + step % 60) for step in range(5000)))
        terminal.type(
            b"\xff\xfe\xc3\x1b[0n\x1b[?64;1c\x1b[?2026;2$y\x1bP>|quirky term\x1b\\\x1b[1;1R\xe2\x28"
        )
        terminal.plays(15)
        assert "paused" not in terminal.screen.text
        terminal.type("q")
        assert terminal.ends() == 0
        terminal.assert_restored()


def test_a_warning_waits_until_the_end(tmp_path):
    with play(
        "run", script(tmp_path, "warnings.warn('careful'); print('hello')"), size=(200, 12)
    ) as terminal:
        terminal.plays(20)
        assert b"careful" not in terminal.output and b"hello" not in terminal.output
        terminal.type("q")
        assert terminal.ends() == 0
        assert "careful" in terminal.screen.text and "hello" in terminal.screen.text


@pytest.mark.parametrize("delay", [0.4, 1.0, None])
def test_late_replies_never_reach_the_shell(delay):
    with play("fire", delay=delay, answers=MODERN, env={"COLORTERM": None}) as terminal:
        terminal.plays(1)
        terminal.type("q")
        assert terminal.ends() == 0
        terminal.assert_restored()
        assert not terminal.screen.text.strip()


def test_a_terminal_that_stops_answering_plays_on():
    with play("fire") as terminal:
        terminal.plays(10)
        terminal.delay = None
        terminal.plays(40)
        terminal.type("q")
        assert terminal.ends() == 0
        terminal.assert_restored()


def test_native_windows_gets_one_line():
    code = (
        "import sys; sys.platform = 'win32'; sys.modules['termios'] = None\n"
        "from termfx.__main__ import main; sys.exit(main())"
    )
    result = subprocess.run([sys.executable, "-c", code, "fire"], capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "WSL" in result.stderr
