"""The whole description of one call's work: inputs, design options, flags and settings."""

import datetime
import difflib
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from . import _core
from .errors import InputError
from .inputs import Input, Source
from .lookup import keyword_of
from .values import bytes_of, text_of

Sources: TypeAlias = "Source | Iterable[Source]"


@dataclass(frozen=True)
class Request:
    """Layers of description, of which the later ones win. The first is the project's, and the next a call's."""

    work: str = ""
    inputs: tuple[Input, ...] = ()
    options: tuple[tuple[str, Input | str], ...] = ()
    layers: tuple[tuple[dict[str, bytes], dict[str, bytes]], ...] = ()

    def with_keywords(self, keywords: Mapping[str, Any], work: str | None = None) -> "Request":
        """Returns a request that also has what a call's keywords say. A value of None says nothing."""
        work = self.work if work is None else work
        given = {key: value for key, value in keywords.items() if value is not None}
        settings = {key: _spelled(key, value) for key, value in given.pop("settings", {}).items()}
        options = [
            (text_of(name), _part_of_option(part))
            for name, parts in given.pop("options", {}).items()
            for part in _each(parts)
        ]
        known = {keyword_of(flag): flag for flag in _core.flags(work)}
        inputs: list[Input] = []
        flags: dict[str, bytes] = {}
        for key, value in given.items():
            if key in _core.roles() and (key not in known or (key == "area" and _is_data(value))):
                inputs += [Input(source, key) for source in _each(value)]
            elif key in known:
                flags[known[key]] = _spelled(key, value)
            else:
                near = difflib.get_close_matches(key, [*known, *_core.roles(), "settings", "options"], n=1)
                raise InputError(
                    f'there is no keyword "{key}" here. '
                    + (f'Did you mean "{near[0]}"? ' if near else "")
                    + 'Any setting can be given as settings={"study.height": 1.5}.'
                )
        return Request(work, (*self.inputs, *inputs), (*self.options, *options), (*self.layers, (flags, settings)))

    def describe(self, session: _core.Session) -> None:
        """Makes the session's project this one. It keeps the results that are still true."""
        session.start()
        for one in self.inputs:
            if one._is_bare_path():
                session.add_argument(bytes_of(one.path))
            else:
                session.add(one._to_core())
        for name, part in self.options:
            if isinstance(part, str) or part._is_bare_path():
                session.add_option_argument(name, bytes_of(part if isinstance(part, str) else part.path))
            else:
                session.add_option(name, part._to_core())
        for flags, settings in self.layers:
            session.set_flags(flags, self.work)
            for key, value in settings.items():
                session.set(key, value)


def _each(sources: Any) -> list[Any]:
    return list(sources) if isinstance(sources, (list, tuple)) else [sources]


def _is_data(area: Any) -> bool:
    """Tells polygons from the numbers of a box or a circle."""
    if isinstance(area, str):
        return any(letter.isalpha() for letter in area) and ("," not in area or os.path.exists(area))
    return any(isinstance(one, (Input, os.PathLike)) or hasattr(one, "geom_type") for one in _each(area))


def _part_of_option(part: Any) -> Input | str:
    """Leaves words such as "swap=asphalt=lawn" and "trees=new.geojson" for the library to read."""
    return part if isinstance(part, str) and "=" in part and not os.path.exists(part) else Input(part)


def _spelled(key: str, value: Any) -> bytes:
    """Spells a value. Pairs of sizes, of years and of times are not written with a comma."""
    if key in ("date", "dates", "study.dates"):
        value = [day.date() if isinstance(day, datetime.datetime) else day for day in _each(value)]
    separator = {"size": "x", "picture.size": "x", "years": "..", "history.years": "..", "window": "-"}.get(key)
    if separator and isinstance(value, (list, tuple)):
        return bytes_of(separator.join(text_of(item) for item in value))
    return bytes_of(value)
