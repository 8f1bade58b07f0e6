"""A fire in a rich layout. Run `python demos/dashboard.py`."""

import time

from rich.layout import Layout
from rich.live import Live
from rich.panel import Panel
from rich.progress import Progress

import termfx

progress = Progress()
logs = progress.add_task("Burning logs", total=100)
fire = termfx.Animation("fire", sway=0)

layout = Layout()
layout.split_column(Layout(Panel(fire, title="Furnace", padding=0)), Layout(Panel(progress), size=3))

with Live(layout, screen=True, refresh_per_second=20):
    while not progress.finished:
        time.sleep(0.05)
        progress.advance(logs)
        fire.effect.scale = 0.8 + progress.tasks[logs].percentage / 100  # options can change as it plays
