"""Input goes to whom it was meant for, and a host program loses none of its output."""

import os
import re
import signal
import sys
import termios

import pytest

from tests.support.terminal import TERMFX, Terminal, need, play, shell

PLAYING = b"\x1b[?1049h"
DONE = b"\x1b[?1049l"


@pytest.mark.parametrize(("early", "late"), [("echo h''i\r", ""), ("echo h", "''i\r")])
def test_what_was_typed_ahead_runs_afterwards(early, late):
    with shell() as terminal:
        terminal.type("echo wait''ing; sleep 0.5 && termfx fire --duration 1\r")
        terminal.shows("waiting")
        terminal.type(early)
        terminal.plays(1)
        terminal.type(late)
        terminal.shows("\nhi\n")
        assert b"[6n" not in terminal.output and b"1003h" not in terminal.output


def test_a_screensaver_does_not_start_over_typing():
    with Terminal(["sh", "-c", "sleep 0.3; termfx screensaver; read line; echo got:$line:"]) as terminal:
        terminal.type("hello\r")
        terminal.shows("got:hello:")
        assert PLAYING not in terminal.output


@pytest.mark.parametrize("copies", ["termfx fire & a=$!", 'termfx fire & a=$!; termfx snow & a="$a $!"'])
@pytest.mark.parametrize("program", ["sh", "bash"])
def test_a_script_keeps_its_keyboard(program, copies):
    script = f"echo before; {copies}; read first; kill $a; wait; read second; echo got:$first:$second:"
    with Terminal([need(program), "-c", script]) as terminal:
        terminal.plays(20)
        assert termios.tcgetattr(terminal.slave) == terminal.settings_before
        terminal.type("one\rtwo\r")
        assert terminal.ends() == 0
        assert "before\n" in terminal.screen.text and "got:one:two:" in terminal.screen.text
        terminal.screen.scrolled = 0
        terminal.assert_restored()


@pytest.mark.parametrize(
    ("program", "script"),
    [
        ("bash", "termfx fire & termfx snow & sleep 1.5; kill %1 %2"),
        ("bash", "termfx fire & sleep 1.5; kill $!"),
        ("zsh", "termfx fire & sleep 1.5; kill $!"),
        ("fish", "termfx fire &; sleep 1.5; kill $last_pid"),
    ],
)
def test_a_script_that_ends_before_its_job_leaves_a_clean_prompt(program, script, home):
    (home / ".local/share/fish/generated_completions").mkdir(parents=True)
    (home / "script").write_text(script)
    with shell(cwd=home) as terminal:
        terminal.type(f"{need(program)} script\r")
        terminal.until(lambda: DONE in terminal.output)
        terminal.pump(0.5)
        terminal.until(lambda: terminal.screen.text.rstrip().endswith("ready>"))
        terminal.type("echo o''k\r")
        terminal.shows("ready> echo o''k\nok")
        assert b"[6n" not in terminal.output


def test_a_script_that_ignores_ctrl_c_still_gives_it_the_keys():
    with Terminal(["bash", "-c", "trap '' INT QUIT; termfx fire; echo after"]) as terminal:
        terminal.plays()
        terminal.type("q")
        terminal.shows("after")


def test_a_second_copy_waits_its_turn():
    script = "echo before; termfx fire --duration 1.5 </dev/tty & sleep 0.7; termfx snow --duration 2; wait"
    with Terminal(["sh", "-c", script]) as terminal:
        assert terminal.ends() == 0
        assert re.findall(rb"\?1049([hl])", terminal.output) == [b"h", b"l"] * 2
        assert terminal.screen.text.strip() == "before"
        terminal.assert_restored()


def test_it_leaves_with_the_script_that_started_it():
    with shell() as terminal:
        terminal.type("sh -c 'termfx fire & sleep 30'\r")
        terminal.plays()
        terminal.type("\x03")
        terminal.until(lambda: DONE in terminal.output)


def test_under_timeout_it_says_why_it_does_not_play():
    with Terminal(["sh", "-c", "timeout 2 termfx fire; echo status $?"], size=(120, 9)) as terminal:
        terminal.shows("status 124")
        assert terminal.screen.text.count("timeout --foreground") == 1
        terminal.assert_restored()


@pytest.mark.parametrize("command", ["screensaver", "fire --duration 1"])
def test_the_tail_of_a_line_never_runs(command, home):
    with shell(cwd=home, size=(80, 16)) as terminal:
        terminal.type(f"termfx {command} --fps 5\r")
        terminal.plays(1)
        for piece in ["echo "] + ["x ", "y "] * 12 + ["; touch ", "ran\r"]:
            terminal.type(piece)
            terminal.pump(0.06)
        terminal.shows("discarded\nready>")
        terminal.type("echo af''ter\r")
        terminal.shows("after")
        assert not (home / "ran").exists() and "not found" not in terminal.screen.text


def host(code, home, prefix=()):
    (home / "host.py").write_text("import os, sys, time, threading, logging, termfx\n" + code)
    return Terminal([*prefix, sys.executable, home / "host.py"])


def afterwards(terminal):
    assert terminal.ends() == 0, terminal.screen.text
    return terminal.output.rpartition(DONE)[2].decode().split()


def test_all_that_a_thread_prints_appears_once_and_in_order(home):
    code = """
class Starting(termfx.Effect):
    def draw(self, canvas):
        started.set()
def chatter():
    started.wait()
    for number in range(3000):
        print(number, file=(sys.stdout, sys.stderr)[number % 2])
        time.sleep(0.0001)
started = threading.Event()
threading.Thread(target=chatter).start()
termfx.play(Starting, duration=0.3)
"""
    with host(code, home) as terminal:
        assert afterwards(terminal) == list(map(str, range(3000)))


@pytest.mark.parametrize("set_up", ["", "logging.basicConfig()"])
def test_logs_c_code_and_children_lose_nothing(home, set_up):
    code = f"""
import ctypes, subprocess
{set_up}
class Noisy(termfx.Effect):
    def draw(self, canvas):
        if not children:
            logging.error("during")
            os.write(1, b"one\\n"), os.write(2, b"two\\n"), ctypes.CDLL(None).puts(b"three")
            children.append(subprocess.Popen("read line; echo child", shell=True, stdin=subprocess.PIPE))
children = []
termfx.play(Noisy, duration=0.1)
logging.error("after")
children[0].communicate(b"\\n")
time.sleep(0.2)
"""
    with host(code, home) as terminal:
        assert afterwards(terminal) == [
            "ERROR:root:during",
            "one",
            "two",
            "three",
            "ERROR:root:after",
            "child",
        ]


@pytest.mark.parametrize("death", ["os._exit(1)", "os.abort()"])
def test_a_hosts_last_words_are_shown(home, death):
    code = f"""
class Fatal(termfx.Effect):
    def draw(self, canvas):
        print("early")
        time.sleep(0.1)
        os.write(2, b"FATAL")
        {death}
termfx.play(Fatal)
"""
    with host(code, home, prefix=["sh", "-c", '"$@"; sleep 9', "sh"]) as terminal:
        terminal.until(lambda: "FATAL" in terminal.screen.text and terminal.screen.main_screen is None)
        assert "early" in terminal.screen.text


def test_it_plays_with_many_descriptors_open(home):
    code = """
import resource
resource.setrlimit(resource.RLIMIT_NOFILE, (2000, 2000))
files = [open(os.devnull) for _ in range(1100)]
termfx.play("fire")
"""
    with host(code, home) as terminal:
        terminal.plays()
        terminal.type("q")
        assert terminal.ends() == 0


@pytest.mark.parametrize("number", [signal.SIGUSR1, signal.SIGTERM, signal.SIGWINCH])
def test_an_asyncio_host_gets_its_signal(home, number):
    code = f"""
import asyncio
async def main():
    heard = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler({int(number)}, heard.set)
    termfx.play("fire", fps=10)
    await heard.wait()
    print("heard")
asyncio.run(main())
"""
    with host(code, home) as terminal:
        terminal.plays()
        os.kill(terminal.process.pid, number)
        if number != signal.SIGTERM:
            terminal.plays()
            terminal.type("q")
        assert afterwards(terminal) == ["heard"]


def test_ctrl_c_ends_a_screensaver_whose_effect_never_returns(home):
    (home / "stuck.py").write_text(
        "import termfx\nclass Stuck(termfx.Effect):\n def draw(self, canvas):\n"
        "  while self.stage.time > 0.1: pass"
    )
    with play("screensaver", home / "stuck.py") as terminal:
        terminal.plays(1)
        terminal.pump(0.5)
        terminal.type("\x03")
        assert terminal.ends() == 0
        terminal.assert_restored()


def test_it_leaves_the_terminal_blocking_for_others():
    with Terminal([TERMFX, "inferno", "--quality", "exact"], size=(200, 50)) as terminal:
        terminal.until(lambda: b"38;2" in terminal.output)
        assert all(os.get_blocking(terminal.slave) for _ in range(10_000))
