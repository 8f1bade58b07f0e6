"""Tab, in the real shells."""

import pytest

from tests.support.terminal import Terminal, need

SHELLS = {
    "bash": (["--norc", "--noprofile"], 'eval "$(termfx completion bash)"'),
    "zsh": (["-f"], 'autoload -Uz compinit; compinit -uD; eval "$(termfx completion zsh)"'),
    "fish": (["--no-config"], "set fish_autosuggestion_enabled 0; termfx completion fish | source"),
}
COMPLETED = {
    "camp": "campfire",
    "fire --pal": "fire --palette",
    "fire --palette amet": "fire --palette amethyst",
    "snow --quality ex": "snow --quality exact",
    "fireworks --cla": "fireworks --classic",
    "screensaver lava aur": "screensaver lava aurora",
    "hook tm": "hook tmux",
    "run my_": "run my_effect.py",
    "campfire --backdrop ~/woo": "campfire --backdrop ~/woods.jpg",
}


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes(shell, home):
    for name in ("my_effect.py", "woods.jpg"):
        (home / name).touch()
    flags, setup = SHELLS[shell]
    with Terminal([need(shell), *flags, "-i"], size=(160, 30), cwd=home) as terminal:
        terminal.type(f"{setup}; printf '%s\\n' load''ed\r")
        terminal.shows("loaded")
        for typed, whole in COMPLETED.items():
            terminal.type(f"\x15termfx {typed}\t")
            terminal.shows(f"termfx {whole}")
