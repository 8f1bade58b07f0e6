"""What tmux's hook runs when the idle time is up."""

import io
import re
from collections.abc import Callable
from contextlib import redirect_stderr

from termfx.cli.hooks.processes import is_at_prompt, processes
from termfx.errors import UsageError, printable
from termfx.terminal.tmux import ask, locked_client


def fire(play: Callable[[], int]) -> int:
    client = locked_client()
    if not client or _is_busy(client):
        return 0
    with redirect_stderr(io.StringIO()) as said:
        try:
            status = play()
        except UsageError as error:
            said.write(f"termfx: {error}")
            status = 2
    # tmux redraws at once, so it has to show the message itself. Folders go, since it has one row.
    if message := re.sub(r"(?<=termfx: )[/~].*?/(?=[^/]*:)", "", " ".join(said.getvalue().split())):
        literal = printable(message).replace("#", "##").replace("%", "%%")
        ask("display-message", "-c", client, "-d", "0", f"{literal} ")
    return status


def _is_busy(client: str) -> bool:
    table = processes()
    in_view = ask("list-panes", "-t", f"{client}:", "-F", "#{?pane_dead,,#{pane_tty}}").split()
    panes = ask("list-panes", "-a", "-F", "#{pane_tty}").split()
    server = ask("display-message", "-p", "#{pid}").strip()
    popups = [each.tty for each in table if str(each.parent) == server and each.tty not in (None, *panes)]
    return not in_view or not all(is_at_prompt(tty, table) for tty in (*in_view, *popups))
