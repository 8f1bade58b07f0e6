"""Keeping a tweak: the command that repeats it, and `s`."""

import shlex
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from termfx import UsageError
from termfx.cli import saving
from tests.support.terminal import play
from tests.test_users_effects import FLAT, is_all

MINE = '# mine\nfps = 10  # slow\n\n[Fire]\n# hot\nPALETTE = "fire"  # usual\nwind = 1\n\n[snow]\nwind = 2\n'


def test_bare_termfx_opens_the_gallery_and_writes_nothing(home):
    with play(size=(80, 24)) as terminal:
        terminal.shows("Enter plays")
        terminal.type("\rp")
        terminal.shows("palette gas")
        terminal.type("\x03")
        assert terminal.ends() == 130 and terminal.screen.text.strip() == "termfx fire --palette gas"
    assert not list(home.iterdir())


def test_quitting_prints_the_command_that_repeats_it():
    with play("fire", "--wind", "-1", "--message", "it's $HOME", "--no-mouse", size=(120, 12)) as terminal:
        terminal.plays(1)
        terminal.type("p")
        terminal.shows("palette gas")
        terminal.type("q")
        assert terminal.ends() == 0
        words = [
            "termfx",
            "fire",
            "--wind",
            "-1",
            "--palette",
            "gas",
            "--message",
            "it's $HOME",
            "--no-mouse",
        ]
        assert shlex.split(terminal.screen.text) == words


def test_s_saves_through_a_link_and_keeps_an_edit_made_meanwhile(home, config_file):
    config_file.symlink_to(real := home / "dotfile.toml")
    real.write_text("fps = 10\n")
    real.chmod(0o600)
    with play("fire") as terminal:
        terminal.plays(1)
        real.write_text(MINE)
        terminal.type("ps")
        terminal.shows("saved to ~/")
    assert config_file.is_symlink() and real.stat().st_mode & 0o777 == 0o600
    assert real.read_text() == MINE.replace('"fire"', '"gas"') and len(list(home.iterdir())) == 2


def test_a_file_played_by_its_path_is_saved_under_that(home):
    (home / "My-Flat.py").write_text(FLAT)
    for keys in ("o\r0.2\rs", ""):
        with play("run", "My-Flat.py", cwd=home, size=(100, 12)) as terminal:
            terminal.plays(1)
            terminal.type(keys)
            terminal.shows("saved" if keys else "q quits")
            terminal.looks(lambda pixels: is_all((51, 0, 0))(pixels[4:-2]))


def test_a_read_only_file_gets_one_line(config_file):
    config_file.write_text(MINE)
    config_file.chmod(0o444)
    with play("fire", size=(200, 12)) as terminal:
        terminal.plays(1)
        terminal.type("ps")
        terminal.shows("read-only")
    assert config_file.read_text() == MINE


def test_an_edit_in_the_midst_of_a_save_is_not_lost(config_file, monkeypatch):
    def edited_meanwhile(*arguments):
        monkeypatch.undo()
        config_file.write_text("fps = 5\n")
        return saving.edited(*arguments)

    monkeypatch.setattr(saving, "edited", edited_meanwhile)
    saving.save(config_file, [("fire",)], {"wind": 2}, {})
    assert tomllib.loads(config_file.read_text()) == {"fps": 5, "fire": {"wind": 2}}


def test_a_file_that_has_become_invalid_is_left_alone(config_file):
    config_file.write_text("fps = ")
    with pytest.raises(UsageError, match=r"not saved.*not valid TOML"):
        saving.save(config_file, [("fire",)], {"wind": 2}, {})
    assert config_file.read_text() == "fps = "


@given(
    st.sampled_from(
        ["", MINE, MINE.rstrip(), "fire.wind = 1\nfps = 5", "FIRE = { Wind = 1 }", '["fire"]\nTheme = "nord"']
    ),
    st.sampled_from([b"", b"\xef\xbb\xbf"]),
    st.sampled_from(["\n", "\r\n"]),
    st.text(max_size=8).filter(lambda text: text.encode("utf-8", "ignore").decode() == text),
)
def test_any_file_keeps_its_form_and_gets_no_key_twice(text, bom, newline, value):
    before = bom + text.replace("\n", newline).encode()
    after = saving.edited(before, [("fire",)], {"wind": 3, "palette": value}, {"theme": "dracula"})
    document = tomllib.loads(after.decode("utf-8-sig"))
    (table,) = (each for key, each in document.items() if key.lower() == "fire")
    values = [(key.lower(), each) for key, each in (document | table).items()]
    assert all(values.count(pair) == 1 for pair in [("wind", 3), ("palette", value), ("theme", "dracula")])
    assert len(dict(values)) == len(values) and after.startswith(bom)
    assert all(line in after.decode() for line in text.splitlines() if line.startswith("#"))
    assert "\n" not in text or after.count(b"\r\n") == after.count(b"\n") * (newline == "\r\n")


def test_a_new_key_parts_no_comment_from_its_table():
    before = b'fps = 5\n\n# hot\n[fire]\nwind = 1\n\n# cold\n[run]\nglyphs = "half"\n'
    after = saving.edited(before, [("fire",), ("run",)], {"scale": 2}, {"theme": "nord", "glyphs": "octant"})
    assert after.decode().split("\n\n") == [
        'fps = 5\ntheme = "nord"', "# hot\n[fire]\nwind = 1\nscale = 2", '# cold\n[run]\nglyphs = "octant"\n'
    ]  # fmt: skip


@pytest.mark.parametrize("line", ["git status\r", "ps aux\r", "ps\r", "echo options; ps"])
def test_a_line_meant_for_the_shell_saves_nothing(line, config_file):
    with play("fire", "--duration", 1.2, "--fps", 5) as terminal:
        terminal.plays(1)
        terminal.type(line)
        assert terminal.ends() == 0 and not config_file.exists()


def test_flags_are_kept_too_and_a_path_still_leads_to_its_file(home, config_file):
    Image.new("RGB", (4, 4)).save(home / "p.png")
    with play("campfire", "--backdrop", "p.png", "--scale", 2, "--theme", "nord", cwd=home) as terminal:
        terminal.plays(1)
        terminal.type("sq")
        assert terminal.ends() == 0
    saved = {"theme": "nord", "campfire": {"backdrop": str(home / "p.png"), "scale": 2}}
    assert tomllib.loads(config_file.read_text()) == saved
