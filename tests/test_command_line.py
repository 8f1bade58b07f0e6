"""What the command says when it is not playing."""

import subprocess
import sys

import pytest

import termfx
from termfx import effects
from termfx.cli.arguments import COMMANDS
from termfx.engine.settings import Settings
from termfx.paint.palette import NAMED
from tests.support.terminal import Terminal, environment, play, run


@pytest.mark.parametrize("words", [[], ["--help"], ["help"]])
def test_the_overview_names_everything(words):
    result = run(*words)
    assert result.returncode == 0 and "\x1b" not in result.stdout
    assert all(name in result.stdout for name in (*effects.names(), *COMMANDS))


def test_the_list_shows_palettes_in_colour():
    with play("list", size=(100, 50)) as terminal:
        assert terminal.ends() == 0
        assert all(name in terminal.screen.text for name in (*effects.names(), *NAMED))
        assert len({cell.bg for row in terminal.screen.rows() for cell in row}) > 200


@pytest.mark.parametrize("name", effects.names())
def test_help_lists_every_option(name):
    text = run(name, "--help").stdout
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
        ("fire --background transparent", "'terminal'"),
        ("screensaver --palette gas", "in the config file"),
        ("fire snow", "unexpected argument 'snow'"),
        ("fire --clock", "needs --screensaver"),
        ("fire --size 80x24", "needs --output"),
        ("fire --config missing.toml", "missing.toml: No such file"),
        ("campfire --anchor 2,2", "--anchor"),
        ("screensaver fire,snwo", "did you mean 'snow'?"),
        ("screensaver --clock 13", "12, 24"),
        ("hook csh", "tmux"),
        ("run", "FILE"),
        ("run missing.py", "missing.py: No such file"),
        ("mine.py", "termfx run mine.py"),
        ("--fps 60", "termfx fire --fps 60"),
        ("\x1b[2Jfire", r"\x1b[2J"),
    ],
)
def test_bad_input_gets_one_line_before_the_screen_is_taken(words, cause):
    with play(*words.split(), size=(300, 5)) as terminal:
        assert terminal.ends() == 2
        assert b"\x1b" not in terminal.output and terminal.output.count(b"\n") == 1
        assert cause in terminal.screen.text
