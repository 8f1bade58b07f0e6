"""`termfx run`, and a file of the user's in the screensaver."""

import re

import pytest
from PIL import Image

from tests.support.terminal import play, run

FLAT = '''\
import termfx

class Flat(termfx.Effect):
    """One colour."""

    red: float = termfx.option(1, within=(0, 1), help="How red, in 100% terms.")

    def draw(self, canvas):
        canvas.pixels = (self.red, 0, 0)
'''
GREEN = FLAT.replace("(self.red, 0, 0)", "(0, self.red, 0)")
BROKEN = {
    "syntax": (FLAT.replace("0, 0)\n", "0, 0\n"), ":9: SyntaxError"),
    "import": (FLAT.replace("import termfx", "import termfxx"), ":1: ModuleNotFoundError"),
    "draw": (FLAT.replace("self.red, 0", "self.red / 0, 0"), ":9: ZeroDivisionError"),
    "prompt": (FLAT.replace("canvas.pixels =", "breakpoint();"), ":9: RuntimeError"),
    "inside termfx": (FLAT.replace("0, 0)\n", "0)\n"), ":9: ValueError"),
}


@pytest.fixture
def file(home):
    path = home / "flat.py"
    path.write_text(FLAT)
    return path


def is_all(color):
    return lambda pixels: (pixels[8:] == color).all()


def test_its_options_are_flags(file):
    assert "--red" in (text := run("run", file, "--help").stdout) and "100% terms" in text
    assert "from 0 to 1" in run("run", file, "--red", 2).stderr
    with play("run", file, "--red", 0.2) as terminal:
        terminal.looks(is_all((51, 0, 0)))


def test_it_exports_as_saved_on_windows(file, home):
    file.write_bytes(b"\xef\xbb\xbf" + FLAT.replace("\n", "\r\n").encode())
    run("run", file, "--output", home / "flat.png", check=True)
    assert Image.open(home / "flat.png").getpixel((5, 5)) == (255, 0, 0)


def test_it_takes_its_turn_in_the_screensaver(file):
    with play("screensaver", file, "fire", "--cycle", 1) as terminal:
        terminal.looks(lambda pixels: (pixels[..., 0] > 240).all())
        terminal.looks(lambda pixels: (pixels[0, :, 0] < 40).any())


def test_saving_reloads_it_with_its_flags(file):
    with play("run", file, "--red", 0.2) as terminal:
        terminal.plays(1)
        file.write_text(GREEN)
        terminal.looks(is_all((0, 51, 0)))


@pytest.mark.parametrize("fault", BROKEN)
def test_an_error_shows_the_users_own_line(file, home, fault):
    source, cause = BROKEN[fault]
    file.write_text(source)
    with play("run", "flat.py", cwd=home, size=(160, 10)) as terminal:
        assert terminal.ends() == 1
        terminal.assert_restored()
        assert f"flat.py{cause}" in terminal.screen.text
        assert source.splitlines()[int(cause[1]) - 1].strip() in terminal.screen.text


@pytest.mark.parametrize("fault", BROKEN)
def test_a_bad_save_keeps_the_last_good_version(file, home, fault):
    source, cause = BROKEN[fault]
    with play("run", "flat.py", cwd=home) as terminal:
        terminal.plays(1)
        file.write_text(source)
        terminal.shows(f"flat.py{cause}")
        terminal.looks(is_all((255, 0, 0)))
        file.write_text(GREEN)
        terminal.looks(is_all((0, 255, 0)))
        terminal.until(lambda: "flat.py" not in terminal.screen.text)


def test_an_exit_in_a_reloaded_draw_is_an_error_like_any_other(file):
    with play("run", file, size=(160, 10)) as terminal:
        terminal.plays(1)
        file.write_text(FLAT + "        import sys; sys.exit()\n")
        terminal.shows(":10: SystemExit")
        terminal.looks(is_all((255, 0, 0)))


def test_it_reloads_while_paused_and_keeps_its_tweaks(file):
    with play("run", file) as terminal:
        terminal.plays(1)
        terminal.type("o\r0.2\ro ")
        terminal.shows("paused")
        file.write_text(GREEN)
        terminal.looks(is_all((0, 51, 0)))


@pytest.mark.parametrize("name", ["speed", "text", "output", "config", "help", "file", "no_mouse", "inline"])
def test_its_option_may_have_any_name(file, home, name):
    file.write_text(FLAT.replace("red:", f"{name}:").replace("self.red", f"self.{name}"))
    output = "--termfx-output" if name == "output" else "--output"
    run("run", file, "--" + name.replace("_", "-"), 0.2, output, home / "flat.png", check=True)
    assert Image.open(home / "flat.png").getpixel((5, 5)) == (51, 0, 0)


@pytest.fixture
def folder(config_file):
    (folder := config_file.with_name("effects")).mkdir()
    (folder / "Flat.py").write_text(FLAT)
    (folder / "broken.py").write_text(BROKEN["draw"][0])
    (folder / "helpers.py").write_text("RED = 1")
    return folder


def test_a_file_in_the_effects_folder_is_listed_completed_and_configured(folder, config_file, home):
    config_file.write_text("[flat]\nRed = 0.2\nfps = 5\n[broken]\nno_such_option = 1")
    assert re.search(r"flat +One colour", listed := run("list", "effects").stdout) and "helpers" not in listed
    assert "--red" in run("completion", "bash").stdout
    run("flat", "--output", home / "flat.png", check=True)
    assert Image.open(home / "flat.png").getpixel((5, 5)) == (51, 0, 0)
    assert "[broken] unknown key 'no_such_option'" in run("broken").stderr
    with play("fireworks") as terminal:
        terminal.plays(1)
        terminal.type("\t")
        terminal.looks(is_all((51, 0, 0)))


def test_a_file_that_has_gone_or_has_a_commands_name_stops_nothing(folder, config_file):
    (folder / "run.py").write_text(FLAT)
    config_file.write_text("[orbit]\nlights = 3")
    result = run("list", "effects")
    assert result.returncode == 0 and "\nrun " not in result.stdout


def test_a_broken_one_breaks_only_itself(folder):
    with play("screensaver", "broken", "flat", "--cycle", 1, size=(200, 10)) as terminal:
        terminal.shows("broken.py:9: ZeroDivisionError")
        terminal.looks(lambda pixels: (pixels[8:, :, 0] > 240).all())
        terminal.type("z")
        assert terminal.ends() == 0


def test_a_fault_that_lay_unseen_through_two_saves_is_survived(file):
    faulty = "    def click(self, x, y):\n        self.missing\n"
    with play("run", file, size=(160, 10)) as terminal:
        terminal.plays(1)
        for source, color in ((GREEN, (0, 255, 0)), (GREEN.replace("red, 0)", "red, 1)"), (0, 255, 255))):
            file.write_text(source + faulty)
            terminal.looks(is_all(color))
        terminal.type("\r")
        terminal.shows(":11: AttributeError")
        terminal.looks(is_all((255, 0, 0)))


def test_a_call_to_play_in_the_file_is_pointed_out(file):
    file.write_text(FLAT + "termfx.play(Flat)\n")
    result = run("run", file)
    assert result.returncode == 1 and ":10: " in result.stderr and "__main__" in result.stderr


def test_prints_wait_until_the_screen_is_back(file):
    file.write_text(FLAT + "        print('drawn')\n")
    with play("run", file, "--duration", 0.1) as terminal:
        assert terminal.ends() == 0
        assert terminal.output.index(b"drawn") > terminal.output.index(b"\x1b[?1049l")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1", "defines no subclass of termfx.Effect"),
        (FLAT.replace("def draw", "def paint"), "needs a draw(self, canvas) method"),
        (FLAT.replace("self, canvas", "canvas"), "Flat.draw must be a method: draw(self, canvas)"),
        (FLAT + "    def step(self): pass", "step(self, dt)"),
        (FLAT + "    def __init__(self): pass", "super().__init__"),
        (FLAT + "    background_color = 'blak'", "Flat.background_color: 'blak' is not a colour"),
        (FLAT + "    warm_up = '2'", "Flat.warm_up"),
    ],
)
def test_what_is_no_effect_gets_one_line(file, source, cause):
    file.write_text(source)
    with play("run", file, size=(300, 5)) as terminal:
        assert terminal.ends() == 2
        assert b"\x1b" not in terminal.output and cause in terminal.screen.text
