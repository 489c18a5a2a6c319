"""What Sunfield can tell without a site."""

import datetime
import json
from typing import Any

from . import _core
from .values import bytes_of


def sun(lat: float, lon: float, time: str | datetime.datetime, tz: str = "") -> dict[str, Any]:
    """Returns the sun's position, rise and set, with the keys of `sunfield sun --json`.

    A time is clock time if it has an offset or if `tz` names a zone, and true solar time otherwise.
    """
    return dict(json.loads(_core.sun(bytes_of((lat, lon)), bytes_of(time), bytes_of(tz))))


def settings() -> dict[str, dict[str, Any]]:
    """Describes every setting, by its name: its type, unit, range, choices, default and help."""
    return {setting["name"]: setting for setting in json.loads(_core.settings())}


def flags(work: str = "") -> dict[str, str]:
    """Returns the meaning of each keyword that stands for a flag of the command line.

    `work` is the name of a study, or "grow", or empty for a picture, a film or an export.
    """
    return {keyword_of(flag): meaning for flag, meaning in _core.flags(work).items()}


def keyword_of(flag: str) -> str:
    """Returns Python's name for a flag: `height_field` for --height-field, and `from_` for --from."""
    word = flag.removeprefix("--").replace("-", "_")
    return word + "_" if word in ("from", "pass") else word
