"""Kinds of firework shell. Lengths are in a world 400 high, and times in seconds.

A spark's whole flight follows from its birth, so a shell is made all at once: whatever comes later,
such as a crackle, starts at a negative age.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from termfx.arrays import Floats
from termfx.paint.particles import Particles

FIELDS = (
    *("age", "life", "x", "y", "vx", "vy", "drag", "fall", "droop"),
    *("trail", "twinkle", "phase", "red", "green", "blue"),
)
TOP_SPEED = 300
GOLD = np.array([1, 0.62, 0.22])
SILVER = np.array([1, 0.95, 0.85])


def flown(drag: Floats | float, age: Floats | float) -> Floats:
    """How far a spark has gone, for each unit of the speed that it began with."""
    return np.asarray(np.expm1(-drag * age) / -drag)


def flight(start: Floats, speed: Floats, drag: Floats | float, age: Floats | float) -> Floats:
    return start + speed * flown(drag, age)


@dataclass
class Shell:
    sparks: Particles
    rng: np.random.Generator
    x: float
    y: float
    delay: float
    count: int
    size: float
    drag: float
    fall: float
    color: Floats
    second_color: Floats

    def throw(self, velocity: Floats, color: Floats, life: float, **fields: Floats | float) -> None:
        """`velocity` is (2, count), where 1 is the top speed."""
        count = velocity.shape[1]
        vx, vy = velocity * TOP_SPEED * self.size
        usual: dict[str, Floats | float] = {
            "age": -self.delay,
            "life": life * self.rng.uniform(0.8, 1.15, count),
            "x": self.x,
            "y": self.y,
            "drag": self.drag,
            "fall": self.fall * 0.08,
            "droop": self.fall * 0.1,
            "trail": 0.3,
            "phase": self.rng.random(count),
        }
        self.sparks.add(count, vx=vx, vy=vy, red=color[0], green=color[1], blue=color[2], **usual | fields)

    def sphere(self, share: float) -> Floats:
        """Directions spread evenly over a ball and seen from the side, which crowds them at the rim."""
        index = np.arange(max(3, int(self.count * share)))
        depth = (index + 0.5) / len(index)
        angle = index * np.pi * (3 - 5**0.5) + self.rng.uniform(0, 7) + self.rng.normal(0, 0.04, len(index))
        speed = np.sqrt(1 - depth * depth) * self.rng.uniform(0.93, 1.03, len(index))
        return np.array([np.cos(angle), np.sin(angle)]) * speed


def classic(shell: Shell) -> None:
    angle, speed = shell.rng.uniform(0, 2 * np.pi, shell.count), shell.rng.random(shell.count)
    velocity = np.array([np.cos(angle), np.sin(angle)]) * speed
    # Keeping 70% a tick, a trail is under one level after 16 ticks.
    shell.throw(velocity, shell.color, 1.87, fall=shell.fall, droop=0, trail=0.2, twinkle=-1)


def peony(shell: Shell) -> None:
    shell.throw(shell.sphere(0.62) * 0.88, shell.color, 2.2, trail=0.9)
    shell.throw(shell.sphere(0.2) * 0.36, shell.second_color, 1.7, trail=0.5)


def ring(shell: Shell) -> None:
    angle = np.linspace(0, 2 * np.pi, max(8, shell.count // 3), endpoint=False)
    circle = (np.cos(angle) + 1j * shell.rng.uniform(0.55, 1) * np.sin(angle)) * np.exp(
        1j * shell.rng.uniform(0, 7)
    )
    shell.throw(np.array([circle.real, circle.imag]) * 0.85, shell.color, 1.9, trail=0.45)
    shell.throw(shell.sphere(0.2) * 0.3, shell.second_color, 1.4, twinkle=0.7)


def willow(shell: Shell) -> None:
    color = 1.2 * GOLD + 0.1 * shell.color
    shell.throw(shell.sphere(0.4) * 0.85, color, 3.1, trail=1.6, droop=shell.fall * 0.14, twinkle=0.25)


def palm(shell: Shell) -> None:
    shell.throw(shell.sphere(0.15) * 0.95, 1.3 * shell.color, 2.4, trail=1.3, droop=shell.fall * 0.24)
    shell.throw(shell.sphere(0.4) * 0.4, SILVER * 0.8, 2.0, trail=0.05, twinkle=1)


def crackle(shell: Shell) -> None:
    velocity, fuse = shell.sphere(0.35) * 0.78, 1.1
    shell.throw(velocity, shell.color, fuse * 1.4, trail=0.6)
    parents = velocity.repeat(4, axis=1) * TOP_SPEED * shell.size
    pops = fuse + shell.rng.random(parents.shape[1]) * 0.9
    x, y = flight(np.array([[shell.x], [shell.y]]), parents, shell.drag, pops)
    y += shell.fall * (0.08 + 0.1 * pops) * pops
    scatter = shell.rng.normal(0, 0.12, parents.shape)
    shell.throw(scatter, SILVER * 1.3, 0.45, age=-shell.delay - pops, x=x, y=y, trail=0.03, twinkle=0.5)


def lettering(shell: Shell, places: Floats) -> None:
    """Sparks that come to rest at these places, (2, count), and glitter there."""
    velocity = (places - np.array([[shell.x], [shell.y]])) * (shell.drag / TOP_SPEED)
    shell.throw(velocity, shell.color + 0.3, 4, trail=0.3, twinkle=1)


def rocket(shell: Shell, from_x: float, ground: float, seconds: float) -> None:
    """A climb that ends where and when the shell bursts, shedding glitter."""
    drag, start = 1.6, np.array([[from_x], [ground]])
    speed = (np.array([[shell.x], [shell.y]]) - start) * drag / -np.expm1(-drag * seconds)
    launch = seconds - shell.delay
    shell.sparks.add(
        1, age=launch, life=seconds * 1.1, x=from_x, y=ground, vx=speed[0], vy=speed[1], drag=drag,
        trail=0.22, red=1, green=0.75, blue=0.45,
    )  # fmt: skip
    shed = shell.rng.random(16) * seconds * 0.8
    x, y = flight(start, speed, drag, shed)
    scatter = shell.rng.normal(0, 0.04, (2, len(shed)))
    shell.throw(scatter, GOLD * 0.55, 0.6, age=launch - shed, x=x, y=y, trail=0.05, twinkle=0.8)


SHOW: tuple[Callable[[Shell], None], ...] = (peony, ring, willow, peony, crackle, peony, palm)
