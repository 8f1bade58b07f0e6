"""What the command says when it is not playing."""

import subprocess
import sys

import pytest

import termfx
from termfx import effects
from termfx.cli import commands
from termfx.cli.command_table import COMMANDS
from termfx.engine.settings import Settings
from termfx.paint.palette import NAMED
from termfx.paint.theme import THEMES
from tests.support.terminal import MODERN, Terminal, environment, play, run


@pytest.mark.parametrize("words", [[], ["--help"], ["help"]])
def test_the_overview_names_everything(words):
    result = run(*words)
    assert result.returncode == 0 and "\x1b" not in result.stdout
    assert all(name in result.stdout for name in (*effects.names(), *COMMANDS))
    assert len(lines := result.stdout.splitlines()) < 24 and max(map(len, lines)) <= 80


@pytest.mark.parametrize("env", [{}, {"TERM": "xterm", "COLORTERM": None}])
def test_the_list_fits_the_window_in_the_colours_that_effects_get(env):
    with play("list", size=(80, 24), env=env, answers=MODERN) as terminal:
        assert terminal.ends() == 0
        assert all(name in terminal.screen.text for name in (*effects.names(), *NAMED, *THEMES))
        assert len({cell.bg for row in terminal.screen.rows() for cell in row}) > 100
        terminal.assert_restored()


def test_the_list_of_effects_describes_each():
    lines = run("list", "effects").stdout.splitlines()
    assert [line.split()[0] for line in lines] == effects.names() and effects.summary("fire") in "".join(
        lines
    )


def test_an_effect_with_no_palette_is_listed(monkeypatch, capsys):
    monkeypatch.setattr(effects, "find", lambda name: termfx.Effect)
    assert commands.run(["list"]) == commands.run(["--help"]) == 0 and "fire" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "name"),
    [("--palette fire inferno", "inferno"), ("--classic fire", "fire"), ("--clock --no-mouse LAVA", "lava")],
)
def test_flags_may_come_first(words, name):
    with play(*words.split(), size=(100, 8)) as terminal:
        terminal.shows(f" {name}:")


def test_random_plays_different_effects():
    names = set()
    for seed in range(3):
        with play("random", "--seed", seed, size=(100, 8)) as terminal:
            terminal.shows("q quits")
            names.add(terminal.screen.text.partition(":")[0].split()[-1])
    assert len(names) > 1 and names < set(effects.names())


@pytest.mark.parametrize(
    ("command", "status"), [("list >/dev/full", 2), ("list >&-", 2), ("fire --output a.png >&-", 0)]
)
def test_an_output_that_cannot_be_written_gives_no_traceback(command, status, home):
    result = subprocess.run(f"termfx {command}", shell=True, env=environment(), cwd=home, capture_output=True)
    assert (result.returncode, result.stderr.count(b"\n")) == (status, 1)


@pytest.mark.parametrize("name", effects.names())
def test_help_lists_every_option(name, capsys):
    with pytest.raises(SystemExit):
        commands.run([name, "--help"])
    text = capsys.readouterr().out
    assert all(
        option.flag in text for option in (effects.find(name).declared() | Settings.declared()).values()
    )


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command):
    result = run(command, "--help")
    assert result.returncode == 0 and f"termfx {command}" in result.stdout


def test_it_runs_as_a_module():
    command = [sys.executable, "-m", "termfx"]
    version = subprocess.check_output([*command, "--version"], env=environment(), text=True)
    assert version == f"termfx {termfx.__version__}\n"
    with Terminal([*command, "fire", "--duration", 0.3]) as terminal:
        assert terminal.ends() == 0 and terminal.frames


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("fier", "did you mean 'fire'?"),
        ("fire --fps 0", "--fps: expected a number from 1 to 240"),
        ("fire --fps nan", "--fps"),
        ("fire --speed inf", "--speed"),
        ("fire --seed -1", "--seed"),
        ("fire --seed 1.5", "whole number"),
        ("fire --fps", "--fps"),
        ("fire --palette #12", "'#12'"),
        ("fire --palette toxik", "did you mean 'toxic'?"),
        ("fire --background nope", "--background"),
        ("fire --quality hihg", "did you mean 'high'?"),
        ("fire --bandwidth fast", "such as 500k"),
        ("fire --palete gas", "did you mean '--palette'?"),
        ("fire --cycle 3", "it goes with screensaver"),
        ("fire --sparks 30", "it goes with fireworks"),
        ("zebra", "termfx list names them"),
        ("fire --theme nrod", "did you mean 'nord'?"),
        ("fire --countdown soon", "such as 90"),
        ("fire --logo missing.png", "--logo: missing.png: No such file"),
        ("--logo missing.png", "--logo: missing.png: No such file"),
        ("screensaver --palette gas", "in the config file"),
        ("fire snow", "unexpected argument 'snow'"),
        ("fire --rest-after 5", "needs --screensaver"),
        ("fire --size 80x24", "needs --output"),
        ("fire --config missing.toml", "missing.toml: No such file"),
        ("campfire --anchor 2,2", "--anchor"),
        ("screensaver fire,snwo", "did you mean 'snow'?"),
        ("screensaver --clock 13", "12, 24"),
        ("hook csh", "tmux"),
        ("run", "FILE"),
        ("run missing.py", "missing.py: No such file"),
        ("mine.py", "termfx run mine.py"),
        ("--palette gas", "termfx fire"),
        ("\x1b[2Jfire", r"\x1b[2J"),
    ],
)
def test_bad_input_gets_one_line_before_the_screen_is_taken(words, cause):
    with play(*words.split(), size=(300, 5)) as terminal:
        assert terminal.ends() == 2
        assert b"\x1b" not in terminal.output and terminal.output.count(b"\n") == 1
        assert cause in terminal.screen.text
