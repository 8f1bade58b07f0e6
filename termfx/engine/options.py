"""Options, declared once. Flags, config keys, checks, help, completion and the manual derive from them."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from termfx.errors import UsageError, suggestion
from termfx.paint.palette import Palette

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
        choices: Sequence[str],
        parse: Callable[[Any], Any] | None,
        metavar: str | None,
        bare: str | None,
    ) -> None:
        self.default = default
        self.help = help
        self.within = within
        self.choices = tuple(choices)
        self.parse = parse
        self.metavar = metavar
        self.bare = bare
        self.kind = type(default).__name__

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __set__(self, instance: object, value: Any) -> None:
        vars(instance)[self.name] = self.check(value, self.name)

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def values(self) -> str:
        """What it accepts, in words."""
        if self.within:
            return "{} to {}".format(*(int(end) if end % 1 == 0 else end for end in self.within))
        return ", ".join(self.choices)

    def check(self, value: Any, source: str) -> Any:
        """The value in its proper type. An error starts with `source`, where the user wrote it."""
        if value is None and self.default is None:
            return None
        try:
            return self._convert(value)
        except ValueError as error:
            raise UsageError(f"{source}: {error}") from None

    def _convert(self, value: Any) -> Any:
        if self.parse:
            return self.parse(value)
        if self.kind == "Palette":
            return Palette.parse(value)
        if self.kind == "bool":
            return parse_switch(value)
        if self.kind in ("int", "float"):
            return self._number(value)
        if not isinstance(value, str | int | float | os.PathLike):
            raise ValueError(f"expected text, not {value!r}")
        if self.kind == "Path":
            return Path(os.path.expanduser(str(value)))
        if not self.choices:
            return str(value)
        spellings = {choice.lower(): choice for choice in self.choices}
        word = str(value).strip().lower()
        if word not in spellings:
            raise ValueError(f"{value!r} is not a choice; {suggestion(word, self.choices)}")
        return spellings[word]

    def _number(self, value: Any) -> float:
        low, high = self.within or (-1e300, 1e300)
        whole = self.kind == "int"
        try:
            # Through text, so that True is no number and a long seed keeps every digit.
            number = int(str(value)) if whole and str(value).isdecimal() else float(str(value))
        except ValueError:
            number = float("nan")
        if not low <= number <= high or (whole and number % 1):
            limits = f" from {self.values}" if self.within else ""
            raise ValueError(f"expected a {'whole ' * whole}number{limits}, not {value!r}")
        return int(number) if whole else number


def option(
    default: Any = None,
    *,
    help: str = "",
    within: tuple[float, float] | None = None,
    choices: Sequence[str] = (),
    parse: Callable[[Any], Any] | None = None,
    metavar: str | None = None,
    bare: str | None = None,
) -> Any:
    """Declare an option. The annotation is its type: float, int, bool, str, Path or Palette.

    `within` bounds a number. `choices` limits a str; on a Palette it lists what the `p` key cycles through.
    `parse` reads any other type and raises ValueError. `bare` is the value of the flag given alone.
    """
    return Option(default, help, within, choices, parse, metavar, bare)


def parse_switch(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in _SWITCH_WORDS:
        raise ValueError(f"expected true or false, not {value!r}")
    return _SWITCH_WORDS[word]


class Options:
    """A class whose options are keyword arguments and checked attributes."""

    def __init_subclass__(cls) -> None:
        from inspect import get_annotations

        for name, annotation in get_annotations(cls).items():
            if isinstance(declared := vars(cls).get(name), Option):
                written = getattr(annotation, "__name__", str(annotation))
                declared.kind = written.removesuffix(" | None").rpartition(".")[2]

    def __init__(self, **values: Any) -> None:
        declared = self.declared()
        for name in values.keys() - declared.keys():
            raise UsageError(f"unknown option {name!r}; {suggestion(name, declared)}")
        for name, each in declared.items():
            setattr(self, name, values.get(name, each.default))

    @classmethod
    def declared(cls) -> dict[str, Option]:
        members = {name: value for base in reversed(cls.__mro__) for name, value in vars(base).items()}
        return {name: value for name, value in members.items() if isinstance(value, Option)}

    @classmethod
    def pick(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Those of `values` that this class declares."""
        return {name: values[name] for name in cls.declared() if name in values}

    @classmethod
    def others(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Those of `values` that this class does not declare."""
        declared = cls.declared()
        return {name: value for name, value in values.items() if name not in declared}
