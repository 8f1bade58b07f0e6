"""Shells and multiplexers whose start-up file ends in a hook."""

import contextlib
import functools
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.terminal import TERMFX, Terminal, environment, need

AFTER = 3
SAVER = "SAVING"
SHELLS, MULTIPLEXERS = ["bash", "zsh", "fish"], ["tmux", "screen"]
CONFIG = f'fps = 4\n[screensaver]\neffects = ["fire"]\nmessage = "{SAVER}"\n'
# Each is the user's own set-up, which comes before the hook.
OWN = {
    "bash": "PS1='ready> '; PS0='own-start '; PROMPT_COMMAND='echo own-hook $?'",
    "zsh": "PS1='ready> '; precmd() { echo own-hook $? }; bindkey -e",
    "fish": "set fish_greeting; set fish_autosuggestion_enabled 0\n"
    "function fish_prompt; echo 'ready> '; end\n"
    "function own --on-event fish_postexec; echo own-hook $status; end",
    "tmux": "set -ga terminal-overrides ',own:Tc'; set -g default-command 'bash --norc'; set -g status off",
    "screen": "startup_message off\nshell bash",
}


class Hooked(Terminal):
    """`lines` gives the text to append, from what `termfx hook` printed. termfx is at an awkward path."""

    def __init__(self, home, program, own="", lines=str, words=(), flags=(), config=CONFIG, expect="ready>"):
        self.home, self.program = home, program
        (home / "termfx").mkdir()
        (home / "termfx" / "config.toml").write_text(config)
        awkward = home / 'it\'s $(touch pwned) "#{a}" \\\\ ^A;%s' / "termfx"
        awkward.parent.mkdir()
        awkward.symlink_to(TERMFX)
        (home / "screens").mkdir(mode=0o700)
        (home / ".bashrc").write_text("PS1='ready> '")
        for lock in ("lock", "vlock"):
            (home / lock).write_text("#!/bin/sh\necho Password:; read password\n")
            (home / lock).chmod(0o755)
        self.env = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "ZDOTDIR", "TMUX_TMPDIR"], home)
        self.env |= {
            "SCREENDIR": home / "screens",
            "PS1": "ready> ",
            "PATH": f"{home}:{environment()['PATH']}",
        }
        self.env["LOCKPRG"] = home / "lock"
        # Without this folder, fish starts by reading every manual page.
        (home / ".local/share/fish/generated_completions").mkdir(parents=True)

        command = [awkward, "hook", program, "--after", str(AFTER), *flags]
        printed = subprocess.check_output(command, text=True, env=environment(**self.env))
        rc = home / ".zshrc"
        rc.write_text(f"{OWN[program]}\n{own}".strip() + lines(printed))  # with no newline before the hook
        start = {
            "bash": ["--rcfile", rc],
            "zsh": ["--no-globalrcs"],
            "fish": ["--no-config", "--init-command", f"source {rc}"],
            "tmux": ["-f", rc],
            "screen": ["-c", rc],
        }
        super().__init__([need(program), *start[program], *words], env=self.env, cwd=home)
        self.expect = expect

    def __exit__(self, *_):
        if self.program in MULTIPLEXERS:
            self.tell(*(["kill-server"] if self.program == "tmux" else ["-X", "quit"]))
        super().__exit__()
        assert not (self.home / "pwned").exists()

    def tell(self, *words):
        done = subprocess.run(
            [self.program, *words], env=environment(**self.env), capture_output=True, text=True
        )
        return done.stdout

    def wakes(self):
        self.shows(SAVER)
        self.type("z")
        self.until(lambda: SAVER not in self.screen.text and "ready>" in self.screen.text, "the prompt")

    def stays_awake(self):
        start = len(self.output)
        self.pump(AFTER + 2)
        assert b"\x1b[?1003h" not in self.output[start:]
        assert SAVER.encode() not in self.output[start:] and SAVER not in self.screen.text


def side_by_side(*cases):
    """Runs a test for all its cases at once, since each mostly waits. It is given a way to start a hook."""

    def decorate(test):
        def one(case):
            with contextlib.ExitStack() as stack:

                def start(*arguments, **keywords):
                    home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
                    terminal = stack.enter_context(Hooked(home, *arguments, **keywords))
                    terminal.shows(terminal.expect)
                    return terminal

                try:
                    test(start, *(case if isinstance(case, tuple) else [case]))
                except AssertionError as error:
                    error.add_note(f"in the case {case!r}")
                    return error

        @functools.wraps(test)
        def every():
            with ThreadPoolExecutor(len(cases)) as pool:
                if errors := list(filter(None, pool.map(one, cases))):
                    raise ExceptionGroup(test.__name__, errors)

        del every.__wrapped__  # or pytest would look for the test's arguments among its fixtures
        return every

    return decorate
