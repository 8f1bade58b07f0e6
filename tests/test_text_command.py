"""`termfx text` on a pty, beside `cat`."""

import os
import re
import signal
import subprocess
import termios

import pytest

from termfx.text.printing import MOST_CHARACTERS
from tests.support.emulator import Emulator
from tests.support.terminal import PATIENCE, ROOT, TERMFX, Pty, Terminal, environment, need, play, run, shell

QUICK, SLOW = ("--duration", "0.3"), ("--duration", "30")
MIXED = (
    "\x1b[1;34mdir\x1b[0m\tfile\r\n漢字 ⣿⡇ \x1b[48;2;9;8;7m \x1b[m\nb\bbold 10%\r99%\n"
    + "wrapped " * 12
    + "\n"
)
TALL = "\x1b[4;31m" + "".join(f"line {number}\n" for number in range(40)) + "\x1b[mend"


class Remembering(Emulator):
    """Keeps the rows that scroll off."""

    def __init__(self, *size):
        super().__init__(*size)
        self.history = []

    def index(self):
        if self.cursor.y == self.lines - 1:
            self.history.append(self.rows()[0])
        super().index()


def left_by(output):
    """Every cell down to the cursor, scrollback included, and what lies below."""
    screen = Remembering(60, 16)
    screen.feed(output)
    below = "".join(screen.text.split("\n")[screen.cursor.y + 1 :])
    return screen.history + screen.rows()[: screen.cursor.y + 1], screen.cursor.x, below


def catted(text):
    return left_by(text.encode().replace(b"\n", b"\r\n"))


def piped(*words, **keywords):
    """termfx, and the other end of its pipe."""
    reader, writer = os.pipe()
    terminal = play("text", *words, stdin=reader, **keywords)
    os.close(reader)
    return terminal, open(writer, "wb", 0)


@pytest.mark.parametrize(
    ("style", "text"),
    [
        ("burn", MIXED),
        ("rain", TALL),
        ("pour", "x" * 2000 + "\n"),
        ("etch", "row\n" * 16),
        ("random", "no newline"),
    ],
    ids=["mixed", "tall", "one tall line", "as tall as the window", "no newline"],
)
def test_it_leaves_what_cat_would(style, text, home):
    (home / "text").write_text(text)
    before = "earlier\n" * 15
    with Terminal(
        ["sh", "-c", f"printf '{before}'; termfx text {style} {' '.join(QUICK)} < ~/text"]
    ) as terminal:
        assert terminal.ends() == 0 and terminal.frames
        assert left_by(terminal.output) == catted(before + text)
        assert not re.search(rb"\x1b\[6n|\x1b\[\?(1049|100\d)|\x1b\[[23]J", terminal.output)
        terminal.screen.scrolled = 0
        terminal.assert_restored()


@pytest.mark.parametrize("text", ["", "\n\n \n"])
def test_blank_text_is_just_printed(text, home):
    (home / "text").write_text(text)
    with play("text", home / "text") as terminal:
        assert terminal.ends() == 0 and terminal.output == text.replace("\n", "\r\n").encode()


def test_real_programs_output_is_left_as_cat_leaves_it_in_tmux(home):
    """tmux also knows which rows were wrapped, as a selection does."""
    picture = ROOT / "docs/gallery/fire.png"
    programs = f"""ls --color=always -C /; {need("toilet")} --gay hi
        {need("chafa")} -f symbols -s 20x4 --polite on {picture}
        printf '\\033[32m漢字 🎉 %01500d\\033[m\\nlast\\n' 7"""
    (home / "text").write_bytes(subprocess.check_output(programs, shell=True, env=environment()))
    tmux, captured = [need("tmux"), "-u", "-S", home / "socket", "-f", "/dev/null"], []
    for command in ("cat", "termfx text beams --duration 0.3"):
        script = f"{command} < ~/text; tmux wait -S done; read a"
        words = ["new", "-d", "-x60", "-y16", script, ";", "wait", "done", ";", "run", "sleep 0.2", ";"]
        words += ["capture-pane", "-peJ", "-S-", ";", "kill-server"]
        text = subprocess.check_output([*tmux, *words], env=environment(), text=True, timeout=PATIENCE)
        captured.append(text.splitlines())
        tmux[3] = home / "second"
    assert captured[0] == captured[1] and "last" in captured[0][-2]


def test_away_leaves_nothing():
    with play("text", "--away", "--text", "doomed", "--duration", "0.6") as terminal:
        assert terminal.ends() == 0 and terminal.frames and not terminal.screen.text.strip()
        terminal.assert_restored()


@pytest.mark.parametrize(
    ("stop", "status"),
    [
        (lambda terminal: terminal.type("\x03"), 130),
        (lambda terminal: terminal.process.terminate(), 128 + signal.SIGTERM),
        (lambda terminal: terminal.process.send_signal(signal.SIGTSTP), 0),
        (lambda terminal: terminal.resize(50, 12), 0),
    ],
    ids=["ctrl-c", "term", "stop", "resize"],
)
def test_an_interruption_finishes_the_text(stop, status):
    with play("text", "decrypt", "--text", "the whole text", *SLOW) as terminal:
        terminal.plays(1)
        stop(terminal)
        assert terminal.ends() == status and terminal.screen.text.strip() == "the whole text"
        terminal.assert_restored()


def test_a_failure_finishes_the_text():
    program = (
        "from termfx.text.styles.burn import Burn; Burn.paint = None; import termfx.__main__ as m; m.main()"
    )
    with Terminal(
        [TERMFX.removesuffix("termfx") + "python", "-c", program, "text", "burn", "--text", "kept"]
    ) as terminal:
        assert terminal.ends() == 1 and b"kept\r\nTraceback" in terminal.output
        assert not terminal.screen.cursor.hidden


def test_typing_ends_it_and_reaches_the_shell_whole():
    with shell() as terminal:
        terminal.type("echo piped'-'in | termfx text etch --duration 30\r")
        terminal.plays(1)
        terminal.type("echo typed'-'ahead\r")
        terminal.shows("\ntyped-ahead")
        assert "\npiped-in\n" in terminal.screen.text


def test_in_the_background_and_on_a_dumb_terminal_it_just_prints():
    with shell() as terminal:
        terminal.type("echo back'-'ground | termfx text & wait; TERM=dumb termfx text --text du'mb-'term\r")
        terminal.shows("dumb-term")
        assert "back-ground" in terminal.screen.text and not terminal.frames


def test_an_open_pipe_is_waited_for_aloud_and_then_passed_on():
    terminal, pipe = piped("sparks", "--duration", "1")
    with terminal, pipe:
        terminal.shows("waiting for input")
        pipe.write(b"\x1b[31mfirst\nsec")
        terminal.plays(1)
        assert (
            termios.tcgetattr(terminal.slave) == terminal.settings_before
        )  # it may be asking for a password
        terminal.until(lambda: b"first\r\nsec" in terminal.output)
        pipe.write(b"ond\x1b[2J\n")
        terminal.shows("second")
        pipe.close()
        assert terminal.ends() == 0 and left_by(terminal.output) == catted("\x1b[31mfirst\nsecond\n")
        terminal.assert_restored()


def test_endless_input_is_passed_on_whole_in_bounded_memory():
    line = "0123456789" * 20
    with (
        subprocess.Popen(["yes", line], stdout=subprocess.PIPE) as yes,
        Pty([TERMFX, "text"], stdin=yes.stdout) as pty,
    ):
        seen = bytearray()
        while len(seen) < 4 * MOST_CHARACTERS:
            seen += (data := pty.read(20))
            assert data
        memory = subprocess.check_output(["ps", "-o", "rss=", "-p", str(pty.process.pid)])
        assert int(memory) < 70_000 and set(bytes(seen).split(b"\r\n")[:-1]) == {line.encode()}


def test_with_no_terminal_the_bytes_pass_through(config_file):
    config_file.write_text("not toml")
    data = bytes(range(256)) * 1000
    assert run("text", "burn", "--away", stdin=None, input=data, text=False).stdout == data
    assert run("text", "--text", "hi").stdout == "hi\n"


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("brun", "'burn'"),
        ("no/file", "No such file"),
        ("rain /", "directory"),
        ("/ /", "unexpected"),
        ("/ --text a", "not both"),
    ],
)
def test_bad_words_get_one_line(words, reason):
    done = run("text", *words.split())
    assert done.returncode == 2 and reason in done.stderr and done.stderr.count("\n") == 1


def test_with_nothing_to_read_it_says_so():
    with play("text") as terminal:
        assert terminal.ends() == 2 and "pipe it in" in terminal.screen.text


def test_the_screen_burns_in_a_tmux_pane_and_is_untouched(home):
    saver = "termfx screensaver plasma --burn-screen --fps 8 --message SAVING"
    script = f"echo secret-words; read a; {saver}; echo woke; read a"
    tmux = [need("tmux"), "-S", home / "socket", "-f", "/dev/null"]
    with Terminal([*tmux, "new", script]) as terminal:
        try:
            terminal.shows("secret-words")
            terminal.type("\r")
            terminal.until(
                lambda: "SAVING" in terminal.screen.text and "secret-words" in terminal.screen.text
            )
            terminal.until(lambda: "secret" not in terminal.screen.text, "the text to burn")
            terminal.type("z")
            terminal.shows("secret-words\n\nwoke")
        finally:
            subprocess.run([*tmux, "kill-server"], env=environment())
    assert not [file for file in home.rglob("*") if file.is_file()]
