"""Shells and multiplexers whose start-up file ends in a hook."""

import contextlib
import functools
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.terminal import TERMFX, Terminal, environment, need

AFTER = 3
SAVER = "SAVING"
SHELLS, MULTIPLEXERS = ["bash", "zsh", "fish"], ["tmux", "screen"]
CONFIG = f'fps = 4\n[screensaver]\neffects = ["fire"]\nmessage = "{SAVER}"\n'
_FOLDER = tempfile.TemporaryDirectory()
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
    """`lines` gives the text to append, from what `termfx hook` printed."""

    def __init__(
        self, home, program, own="", lines=str, words=(), flags=(), under=(), config=CONFIG, expect="ready>"
    ):
        self.home, self.program = home, program
        (home / "termfx").mkdir()
        (home / "termfx" / "config.toml").write_text(config)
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

        rc = home / ".zshrc"
        rc.write_text(
            f"{OWN[program]}\n{own}".strip() + lines(printed(program, *flags))
        )  # with no newline before the hook
        start = {
            "bash": ["--rcfile", rc],
            "zsh": ["--no-globalrcs"],
            "fish": ["--no-config", "--init-command", f"source {rc}"],
            "tmux": ["-f", rc],
            "screen": ["-c", rc],
        }
        # When its terminal closes, a locked GNU screen hangs up on its parent, which must not be pytest.
        parent = ["sh", "-c", '"$@"; exit', "sh"] * (program == "screen")
        super().__init__([*parent, *under, need(program), *start[program], *words], env=self.env, cwd=home)
        self.expect = expect

    def __exit__(self, *_):
        if self.program in MULTIPLEXERS:
            self.tell(*(["kill-server"] if self.program == "tmux" else ["-X", "quit"]))
        super().__exit__()
        assert not (self.home / "pwned").exists()

    def read(self, seconds):
        """GNU screen puts NULs inside its blanker's sequences. Terminals skip them, but pyte does not."""
        return super().read(seconds).replace(b"\0", b"")

    def tell(self, *words):
        done = subprocess.run(
            [self.program, *words], env=environment(**self.env), capture_output=True, text=True
        )
        return done.stdout

    def wakes(self):
        self.shows(SAVER)
        self.type("z")
        self.is_back()

    def is_back(self):
        self.until(lambda: SAVER not in self.screen.text and "ready>" in self.screen.text, "the prompt")

    def stays_awake(self):
        start = len(self.output)
        self.pump(AFTER + 2)
        assert b"\x1b[?1003h" not in self.output[start:]
        assert SAVER.encode() not in self.output[start:] and SAVER not in self.screen.text


@functools.cache
def printed(program, *flags):
    """By a termfx at an awkward path."""
    awkward = Path(_FOLDER.name) / 'it\'s $(touch pwned) "#{a}" \\\\ ^A;%s' / "termfx"
    awkward.parent.mkdir(exist_ok=True)
    with contextlib.suppress(FileExistsError):
        awkward.symlink_to(TERMFX)
    command = [awkward, "hook", program, "--after", str(AFTER), *flags]
    return subprocess.check_output(command, text=True, env=environment())


def cases(*arguments):
    """Marks a check, which is given a way to start a hook and then the arguments of one case."""
    return lambda check: [(check, *(case if isinstance(case, tuple) else [case])) for case in arguments]


def side_by_side(*checks):
    """Runs many cases at once, since each mostly waits."""

    def one(check, *case):
        with contextlib.ExitStack() as stack:

            def start(*arguments, **keywords):
                home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
                terminal = stack.enter_context(Hooked(home, *arguments, **keywords))
                terminal.shows(terminal.expect)
                return terminal

            try:
                check(start, *case)
            except AssertionError as error:
                error.add_note(f"{check.__name__} in the case {case!r}")
                return error

    for program in SHELLS + MULTIPLEXERS:
        printed(need(program).rpartition("/")[2])
    every, running = [case for check in checks for case in check], []
    with ThreadPoolExecutor(len(every)) as pool:
        for case in every:
            running.append(pool.submit(one, *case))
            time.sleep(0.15)  # or they would all want the CPU at the same moments
    if errors := [error for case in running if (error := case.result())]:
        raise ExceptionGroup("hooks", errors)
