"""The config file, as people really write it."""

import re
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from PIL import Image

from termfx import Palette, UsageError, effects
from termfx.cli import config
from termfx.paint.palette import NAMED
from termfx.paint.theme import THEMES, Theme
from tests.support.terminal import play, run

RELEASED = Path(__file__).with_name("fixtures") / "config-0.1.toml"
CLEAN = 'fps = 20\n[fire]\npalette = "gas"\nmouse = false\n[screensaver]\nrest_after = 5\n'


@pytest.fixture(autouse=True)
def palettes_are_put_back():
    with patch.dict(NAMED), patch.dict(THEMES):
        yield


def corner(home, *words):
    run("fire", "--output", home / "still.png", "--force", *words, check=True)
    return Image.open(home / "still.png").getpixel((0, 0))


def test_a_table_beats_the_top_and_a_flag_beats_both(home, config_file):
    config_file.write_text('background = "#010203"')
    assert corner(home) == (1, 2, 3)
    config_file.write_text('background = "#010203"\n[fire]\nbackground = "#040506"')
    assert corner(home) == (4, 5, 6)
    assert corner(home, "--background", "#070809") == (7, 8, 9)
    (home / "other.toml").write_text('background = "#0a0b0c"')
    assert corner(home, "--config", home / "other.toml") == (10, 11, 12)


@pytest.mark.parametrize(
    ("stored", "flags", "on"),
    [("false", [], False), ("false", ["--mouse"], True), ("true", ["--no-mouse"], False)],
)
def test_flags_beat_switches_both_ways(config_file, stored, flags, on):
    config_file.write_text(f"mouse = {stored}")
    with play("fire", *flags) as terminal:
        terminal.plays()
        assert terminal.screen.has_mode(1006) == on


def test_a_flag_can_name_a_palette_of_the_users(home, config_file):
    config_file.write_text('[palettes]\nDeep_Sea = ["#0000ff", "#000080"]')
    corner(home, "--palette", "deep-sea")
    assert (np.array(Image.open(home / "still.png"))[..., 2] == 255).any()
    assert "deep-sea" in run("list").stdout


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\n\n  "),
        CLEAN.upper().replace("FALSE", "false"),
        CLEAN.replace("_", "-"),
        CLEAN.replace("20", '"20"').replace("false", '"No"'),
    ],
)
def test_other_spellings_mean_the_same(config_file, text):
    config_file.write_text(CLEAN)
    clean = config.load(None)
    config_file.write_bytes(text.encode())
    assert config.load(None) == clean and clean.common == {"fps": 20}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"fsp = 30", "unknown key 'fsp'; did you mean 'fps'?"),
        (b"fps = 0", "fps: expected a number from 1 to 240"),
        (b"fps = true", "fps: expected a number"),
        (b"fps = 1\nFPS = 2", "given twice"),
        (b"sway = 3", "it belongs under [fire]"),
        (b"no-mouse = true", "write mouse = false"),
        (b"quality = high", "text needs quotes"),
        ("theme = \u201cnord\u201d".encode(), "curly quotes"),
        (b'[themes.mine]\nbackground = "#000"', "[themes] mine: a theme needs a foreground"),
        (b"[frie]", "unknown table [frie]; did you mean 'fire'?"),
        (b'[snow]\npalette = "wintr"', "[snow] palette: unknown palette 'wintr'; did you mean 'winter'?"),
        (b'[screensaver]\neffects = ["lavva"]', "did you mean 'lava'?"),
        (b'[palettes]\nmine = ["#12"]', "[palettes] mine"),
        (b'"\\u001b[2J" = 1', r"\x1b[2j"),
        ("fps = 30".encode("utf-16"), "save it as UTF-8"),
        pytest.param(b"#" * (config.LARGEST_FILE + 1), "larger than 1 MB", id="large"),
    ],
)
def test_a_mistake_gets_one_line_with_the_file_and_the_cause(config_file, data, cause):
    config_file.write_bytes(data)
    result = run("fire")
    assert result.returncode == 2 and result.stderr.count("\n") == 1
    assert f"{config_file}: " in result.stderr and cause in result.stderr
    assert config_file.read_bytes() == data


@pytest.mark.parametrize("command", ["campfire", "screensaver"])
def test_a_missing_backdrop_names_the_file_and_the_key(config_file, command):
    config_file.write_text('[campfire]\nbackdrop = "gone.jpg"')
    with play(command, size=(400, 5)) as terminal:
        assert terminal.ends() == 2
        assert f"{config_file}: [campfire] backdrop: {config_file.parent}/gone.jpg" in terminal.screen.text


def test_a_folder_is_not_a_config_file(home):
    with pytest.raises(UsageError, match="Is a directory"):
        config.load(str(home))


def test_the_template_holds_the_defaults_and_writes_nothing(config_file):
    text = run("config").stdout
    assert text.startswith(f"# {config_file}\n") and not config_file.exists()
    config_file.write_text(re.sub(r"(?m)^# (?=[\w-]+ = )", "", text))
    stored = config.load(None)
    for name in effects.names():
        effect = effects.find(name)
        assert stored.table(name) and vars(effect(**stored.table(name))) == vars(effect())


def test_a_file_from_the_first_release_opens_whole():
    stored = config.load(str(RELEASED))
    assert stored.common == {
        "fps": 24, "speed": 1.5, "seed": 7, "background": (16 / 255, 32 / 255, 48 / 255), "duration": 600,
        "quality": "low", "colors": "truecolor", "glyphs": "half", "bandwidth": 500_000, "mouse": False,
        "stats": False,
    }  # fmt: skip
    candle = Palette.parse("#fff8e0 #ffd070 #e08020 #502008")
    assert stored.tables == {
        "fire": {"palette": candle, "scale": 1.2, "wind": -0.5, "sway": 0, "fps": 60, "screensaver": False},
        "campfire": {"backdrop": "none", "anchor": (0.4, 0.8)},
        "fireworks": {"classic": True, "palette": Palette.parse("#ff0000 gold")},
        "run": {"fps": 20},
        "screensaver": {
            "effects": ["fire", "snow", str(RELEASED.with_name("mine.py"))],
            "cycle": 30, "clock": 12, "message": "Back soon ☕", "rest_after": 120, "blanker": False,
        },
    }  # fmt: skip


def test_a_file_from_the_second_release_opens_whole():
    stored = config.load(str(RELEASED.with_name("config-0.2.toml")))
    dawn = Theme.parse({"background": "#201822", "foreground": "#f0e0d8", "red": "#ff7a6a"})
    assert stored.common == {
        "theme": dawn, "text": "Hello", "logo": RELEASED.with_name("logo.txt"), "glyphs": "sextant",
        "duration": 5400, "countdown": 1500, "clock": 24, "message": "Tea", "background": "terminal",
    }  # fmt: skip
    assert stored.tables["matrix"] == {"theme": THEMES["nord"], "speed": 0.5}
    assert stored.tables["screensaver"] == {"burn_screen": True, "cycle": 120, "rest_after": 600}
    assert stored.unchecked == {str(RELEASED.resolve().with_name("Mine.py")): {"speed": 3, "termfx_speed": 2}}


def test_a_linked_file_finds_what_lies_beside_either_end(home, config_file):
    (home / "dotfiles").mkdir()
    config_file.symlink_to(home / "dotfiles" / "termfx.toml")
    result = run("list")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1) and "which is missing" in result.stderr
    config_file.write_text('logo = "near.txt"\n[campfire]\nbackdrop = "far.png"')
    (config_file.parent / "near.txt").touch()
    (home / "dotfiles" / "far.png").touch()
    stored = config.load(None)
    assert stored.common["logo"] == config_file.parent / "near.txt"
    assert stored.table("campfire")["backdrop"] == home / "dotfiles" / "far.png"


def test_a_value_that_fails_in_use_is_blamed_on_where_it_was_written(home, config_file):
    config_file.write_text("duration = 3600")
    assert f"{config_file}: duration: at most 600" in run("fire", "--output", home / "x.png").stderr
    assert "termfx: --duration: at most" in run("fire", "--output", home / "x.png", "--duration", "1h").stderr
