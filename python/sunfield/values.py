"""Spells Python's values as Sunfield's settings and attributes take them."""

import datetime
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy

Path: TypeAlias = "str | os.PathLike[str]"


def text_of(value: Any) -> str:
    """Returns a value as it would be typed on the command line. The items of a sequence get commas between."""
    if isinstance(value, (bool, numpy.bool_)):
        return "true" if value else "false"
    if isinstance(value, (float, numpy.floating)):
        return numpy.format_float_positional(value, trim="-")
    if isinstance(value, (datetime.date, datetime.time)):
        return value.isoformat()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Iterable) and not isinstance(value, (str, bytes, Mapping)):
        return ",".join(text_of(item) for item in value)
    return str(value)


def bytes_of(value: Any) -> bytes:
    """Returns `text_of` a value in the file system's encoding, since a value may name a file."""
    return os.fsencode(text_of(value))


def paths_of(paths: "Path | Iterable[Path] | None") -> list[bytes]:
    """Returns none, one or several paths as a list."""
    if paths is None:
        return []
    return [
        os.fsencode(os.path.expanduser(path)) for path in ([paths] if isinstance(paths, (str, os.PathLike)) else paths)
    ]
