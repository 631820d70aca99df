"""Python's values as the paths, numbers and texts that the hub takes."""

import math
import os
from collections.abc import Iterable, Mapping
from datetime import date
from numbers import Real
from pathlib import Path

from hub.errors import BadArgument

StrPath = str | os.PathLike[str]
Scalar = str | int | float | bool | date
Argument = Scalar | Iterable[Scalar] | None
"""One value or several. None is the same as leaving the argument out."""


def path_of(given: StrPath) -> Path:
    """No shell has expanded a leading ~ for a program."""
    text = os.fspath(given)
    if not text or "\0" in text:
        raise BadArgument(f"{text!r} is not a path")
    return Path(text if os.path.lexists(text) else os.path.expanduser(text))  # noqa: PTH111


def names_of(given: StrPath | Iterable[StrPath]) -> list[str]:
    """One path or URL, or several."""
    return [os.fspath(one) for one in ([given] if isinstance(given, str | os.PathLike) else given)]


def check_number(name: str, value: float, least: int, most: float = math.inf) -> None:
    if not (isinstance(value, Real) and least <= value <= most):
        end = "or more" if most == math.inf else f"to {most:,}"
        raise BadArgument(f"{name}={value!r} does not fit: give a number, {least} {end}")


def check_limit(name: str, value: float) -> None:
    """Of seconds or megabytes. The system's timers refuse much more."""
    if not (isinstance(value, Real) and 0 < value <= 10**8):
        raise BadArgument(f"{name}={value!r} does not fit: give a number above 0, up to 1e8")


def texts_of(arguments: Mapping[str, Argument]) -> dict[str, list[str]]:
    """A name may end in an underscore, as `from_` has to."""
    texts: dict[str, list[str]] = {}
    for written, given in arguments.items():
        if given is not None:
            values = (
                [given]
                if isinstance(given, str | bytes) or not isinstance(given, Iterable)
                else given
            )
            name = written.removesuffix("_")
            texts.setdefault(name, []).extend(_text(name, value) for value in values)
    return texts


def _text(name: str, value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, date) and value == value:  # pandas' NaT is a date, unequal to itself
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, Real) and math.isfinite(value):
        return str(value).removesuffix(".0")  # a column of years with a gap is one of floats
    raise BadArgument(f"{name}={value!r} does not fit: give a text, a number or a date")
