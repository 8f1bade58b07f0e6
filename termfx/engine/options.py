"""Options, declared once. Flags, config keys, checks, help, completion and the manual derive from them."""

import os
import sys
from annotationlib import Format, get_annotations
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from math import floor, inf, log10, nan
from pathlib import Path
from types import NoneType, SimpleNamespace
from typing import Any, Literal, TypeAliasType, Union, get_args, get_origin, get_type_hints

from termfx.errors import OptionError, UsageError, suggestion
from termfx.paint.palette import NAMED, Palette, with_users_own

_SWITCH_WORDS = {"true": True, "yes": True, "on": True, "1": True}
_SWITCH_WORDS |= {"false": False, "no": False, "off": False, "0": False}


class Option:
    """One declared option. As a class attribute, it checks every value assigned to it."""

    name: str

    def __init__(
        self,
        default: Any,
        help: str,
        within: tuple[float, float] | None,
        choices: Sequence[Any],
        parse: Callable[[Any], Any] | None,
        metavar: str | None,
        bare: str | None,
        offer: Callable[[], Iterable[str]] | None,
    ) -> None:
        self.default = default
        self.help = help
        self.within = within
        self.parse = parse
        self.metavar = metavar
        self.bare = bare
        self._choices = choices
        self._offer = offer

    def __set_name__(self, owner: type, name: str) -> None:
        self._owner, self.name = owner, name

    def __set__(self, instance: object, value: Any) -> None:
        vars(instance)[self.name] = self.check(value)

    @cached_property
    def _allowed(self) -> tuple[Any, ...]:
        """The members of the annotation's union, or else the type of the default."""
        return _members(_annotation(self._owner, self.name) or type(self.default))

    @cached_property
    def type(self) -> Any:
        """bool, int, float, str, Path or Palette; `object` for any other, which needs `parse`."""
        members: set[Any] = set()
        for member in self._allowed:
            members |= set(map(type, get_args(member))) if get_origin(member) is Literal else {member}
        members -= {NoneType, int} if float in members else {NoneType}
        only = members.pop() if len(members) == 1 else None
        bases = getattr(only, "__mro__", ())
        return next((base for base in bases if base in (bool, int, float, str, Path, Palette)), object)

    @cached_property
    def choices(self) -> tuple[str, ...]:
        literals = [get_args(member) for member in self._allowed if member is not NoneType]
        all_literal = len(literals) == 1 and any(get_origin(each) is Literal for each in self._allowed)
        return tuple(map(str, self._choices or (literals[0] if all_literal else ())))

    @property
    def kind(self) -> str:
        return self.type.__name__

    @property
    def takes_a_file(self) -> bool:
        return Path in self._allowed

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def values(self) -> str:
        """What it accepts, in words."""
        if self.within:
            return "{} to {}".format(*map(_without_point, self.within))
        return ", ".join(self.choices)

    @property
    def offered(self) -> list[str]:
        """The words that Tab completes."""
        return list(self._offer() if self._offer else NAMED if self.type is Palette else self.choices)

    def check(self, value: Any) -> Any:
        """The value in its declared type, or an OptionError."""
        is_none = value is None or (self.type in (int, float) and str(value).lower() == "none")
        if is_none and (self.default is None or NoneType in self._allowed):
            return None
        try:
            return self.parse(value) if self.parse else _READERS[self.type](self, value)
        except ValueError as error:
            raise OptionError(self.name, str(error)) from None

    def plain(self, value: Any) -> bool | int | float | str:
        """The value as a config file holds it."""
        for word in self.offered if self.parse or self.type is Palette else ():
            if self.check(word) == value:
                return word
        if isinstance(value, Palette):
            return ",".join("#" + bytes(round(part * 255) for part in color).hex() for color in value.colors)
        if isinstance(value, tuple | list):
            return ",".join(map(str, value))
        if isinstance(value, float):
            return _without_point(float(value))
        return value if isinstance(value, int) else str(value)

    def written(self, value: Any) -> str:
        """The value as it is typed after the flag."""
        if value is None and not self._offer:
            return ""
        plain = self.plain(value)
        return ("off", "on")[plain] if isinstance(plain, bool) else str(plain)

    def stepped(self, value: Any, direction: int, start: Any = None) -> Any:
        """The next value up (1) or down (-1), or the same if there is none. A ring keeps `start` in it."""
        if self.type is bool:
            return not value
        if self.type is Palette:
            ring = with_users_own(self.choices)
        else:
            ring = [self.check(word) for word in (["off"] * bool(self.bare) + self.offered)]
        if ring:
            ring = [start] * (start is not None and start not in ring) + ring
            ring = [each for index, each in enumerate(ring) if each not in ring[:index]]
            return ring[(ring.index(value) + direction) % len(ring) if value in ring else 0]
        if self.type not in (int, float) or self.parse:
            return value
        low, high = self.within or (-inf, inf)
        moved = 0 if value is None else round(value + direction * self._step(value, direction), 10)
        return self.check(min(high, max(low, moved)))

    def _step(self, value: float, direction: int) -> float:
        """1, 2 or 5 times a power of ten: about a twentieth of the range, or a tenth of the value."""
        low, high = self.within or (0, inf)
        if high - low > 1e6 or 0 < low * 10 <= high:
            # From just along the way, so that a step back is as long as the step was.
            most = abs(value * (1 + direction * (1e-6 if value > 0 else -1e-6))) / 10 or 0.1
        else:
            most = (high - low) / 20 or 1
        power = 10 ** floor(log10(most))
        step = power * max(digit for digit in (1, 2, 5) if digit == 1 or digit * power <= most)
        return max(1, step) if self.type is int else step


def _annotation(owner: type, name: str) -> Any:
    """One at a time, since the class's others may name what only a type checker imports."""
    with suppress(KeyError, NameError, AttributeError, SyntaxError, TypeError):
        module = getattr(sys.modules.get(owner.__module__), "__dict__", {})
        names = {"Palette": Palette, "Path": Path, "termfx": sys.modules["termfx"]} | module
        holder = SimpleNamespace(
            __annotations__={name: get_annotations(owner, format=Format.FORWARDREF)[name]}
        )
        return get_type_hints(holder, names)[name]
    return None


def _members(annotation: Any) -> tuple[Any, ...]:
    if isinstance(annotation, TypeAliasType):
        with suppress(NameError):
            return _members(annotation.__value__)
    if isinstance(annotation, Union):  # type: ignore[arg-type]
        return tuple(member for each in get_args(annotation) for member in _members(each))
    return (annotation,)


def _without_point(number: float) -> float:
    return int(number) if number % 1 == 0 and abs(number) < 1e20 else number


def _number(option: Option, value: Any) -> float:
    low, high = option.within or (-1e300, 1e300)
    whole = option.type is int
    try:
        # Through text, so that True is no number and a long seed keeps every digit.
        number = int(str(value)) if whole and str(value).isdecimal() else float(str(value))
    except ValueError:
        number = nan
    if not low <= number <= high or (whole and number % 1):
        limits = f" from {option.values}" if option.within else ""
        raise ValueError(f"expected a {'whole ' * whole}number{limits}, not {value!r}")
    return int(number) if whole else number


def _text(option: Option, value: Any) -> str:
    if not isinstance(value, str | int | float | os.PathLike):
        raise ValueError(f"expected text, not {value!r}")
    if not option.choices:
        return str(value)
    spellings = {choice.lower(): choice for choice in option.choices}
    word = str(value).strip().lower()
    if word not in spellings:
        raise ValueError(f"{value!r} is not a choice; {suggestion(word, option.choices)}")
    return spellings[word]


def _path(option: Option, value: Any) -> Path:
    return Path(os.path.expanduser(_text(option, value)))


def parse_switch(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in _SWITCH_WORDS:
        raise ValueError(f"expected true or false, not {value!r}")
    return _SWITCH_WORDS[word]


_READERS: dict[type, Callable[[Option, Any], Any]] = {
    bool: lambda _, value: parse_switch(value),
    int: _number,
    float: _number,
    str: _text,
    Path: _path,
    Palette: lambda _, value: Palette.parse(value),
    object: _text,
}


def option(
    default: Any = None,
    *,
    help: str = "",
    within: tuple[float, float] | None = None,
    choices: Sequence[str] = (),
    parse: Callable[[Any], Any] | None = None,
    metavar: str | None = None,
    bare: str | None = None,
    offer: Callable[[], Iterable[str]] | None = None,
) -> Any:
    """Declare an option. The annotation is its type: float, int, bool, str, Path or Palette.

    `within` bounds a number. `choices` limits a str; on a Palette it lists what the `p` key cycles through.
    `parse` reads any other type and raises ValueError. `bare` is the value of the flag given alone.
    `offer` gives the words to complete and step through, where they are not known until the config is read.
    """
    return Option(default, help, within, choices, parse, metavar, bare, offer)


class Options:
    """A class whose options are keyword arguments and checked attributes."""

    def __init__(self, /, **values: Any) -> None:
        declared = options_of(type(self))
        for name in values.keys() - declared.keys():
            advice = suggestion(name, declared) if declared else f"{type(self).__name__} declares none"
            raise UsageError(f"unknown option {name!r}; {advice}")
        for name, each in declared.items():
            setattr(self, name, values.get(name, each.default))

    @classmethod
    def declared(cls) -> dict[str, Option]:
        return options_of(cls)

    @classmethod
    def pick(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Those of `values` that this class declares."""
        return {name: values[name] for name in options_of(cls) if name in values}

    @classmethod
    def others(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Those of `values` that this class does not declare."""
        declared = options_of(cls)
        return {name: value for name, value in values.items() if name not in declared}


def options_of(*owners: type) -> dict[str, Option]:
    """The options that these classes declare or inherit, in order."""
    bases = [base for owner in owners for base in reversed(owner.__mro__)]
    members = {name: value for base in bases for name, value in vars(base).items()}
    return {name: value for name, value in members.items() if isinstance(value, Option)}
