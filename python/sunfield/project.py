"""A site, and everything that can be done with it."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, overload

from . import _core
from .inputs import Input, Source
from .observers import Console, Observer
from .picture import Picture, picture_of
from .request import Request
from .results import Growth, Result, growth_of
from .runner import Runner
from .values import Path, paths_of


class Project:
    """A site: its files or GeoDataFrames, and its settings.

    The constructor and the methods take the same keywords. Those of the constructor last, and those of a method
    count for that call alone.

    - A role, such as `terrain=`, `proposal=`, `points=` or `weather=`, adds a path, a GeoDataFrame, an `Input` or
      a list of those.
    - A flag of the command line has its own name, such as `look="clay"`, `height_field="ROOF"` or `from_="SW"`.
      `sunfield.flags` lists them.
    - `settings={"study.height": 1.5}` changes any setting.
    - `options={"Low": "low.geojson", "Tall": frame}` names design options to compare.

    Files are read when a result first needs them, and again only if they change. Calls raise `InputError` or
    `Error`, let other threads run, and stop on Ctrl-C.
    """

    def __init__(self, *inputs: Source, observer: Observer | None = None, **keywords: Any) -> None:
        """Takes a site file or data, which are recognised by their content.

        Messages go to `observer`. The default prints notes and progress, and a plain `Observer()` only warns.
        """
        self._runner = Runner(observer or Console())
        self._request = Request()
        self.add(*inputs, **keywords)

    def __repr__(self) -> str:
        return f"Project({', '.join(map(repr, self._request.inputs))})"

    @property
    def observer(self) -> Observer:
        """Where the notes, the warnings and the progress go. It can be replaced."""
        return self._runner.observer

    @observer.setter
    def observer(self, observer: Observer) -> None:
        self._runner.observer = observer

    def add(self, *inputs: Source, **keywords: Any) -> None:
        """Adds inputs, options, flags and settings for all later calls."""
        request = replace(self._request, inputs=(*self._request.inputs, *map(Input, inputs))).with_keywords(keywords)
        request.describe(_core.Session())  # This reports a mistake before it becomes part of the project.
        self._request = request

    def set(self, key: str, value: Any) -> None:
        """Changes a setting for all later calls. It wins over the site file, the look and the quality."""
        self.add(settings={key: value})

    def get(self, key: str) -> str:
        """Returns a setting's value, as `set` takes it."""
        session = _core.Session()
        self._request.describe(session)
        return session.get(key)

    def summary(self, **keywords: Any) -> dict[str, Any]:
        """Returns what was read, repaired and guessed, with the keys of `sunfield info --json`."""
        return dict(json.loads(self._runner.run(self._request.with_keywords(keywords), _core.Session.summary)))

    @overload
    def render(self, output: None = None, **keywords: Any) -> Picture:
        ...

    @overload
    def render(self, output: Path, **keywords: Any) -> None:
        ...

    def render(self, output: "Path | None" = None, **keywords: Any) -> Picture | None:
        """Returns a picture as an array, or writes a picture or a film to `output`."""
        request = self._request.with_keywords(keywords)
        if output is not None:
            (path,) = paths_of(output)
            self._runner.run(request, lambda session: session.render(path))
            return None

        def draw(session: _core.Session) -> Picture:
            has_numbers = session.get("pass") not in ("color", "shadow")
            return picture_of(session.picture("", has_numbers), has_numbers)

        return self._runner.run(request, draw)

    def export(self, output: Path, **keywords: Any) -> None:
        """Writes the site as one web page (.html), as glTF (.glb) or as footprints (.gpkg, .geojson)."""
        (path,) = paths_of(output)
        self._runner.run(self._request.with_keywords(keywords), lambda session: session.export(path))

    def save(self, output: Path, **keywords: Any) -> None:
        """Writes a commented site file, for the command line or the window. All its inputs have to be files."""
        (path,) = paths_of(output)
        self._runner.run(self._request.with_keywords(keywords), lambda session: session.save(path))

    def study(
        self, kind: str, output: "Path | Iterable[Path] | None" = None, page: "Path | None" = None, **keywords: Any
    ) -> Result:
        """Runs a study: "shadows", "sun-hours", "impact", "solar", "wind" or "heat".

        It also writes any `output`, in the format that its extension names, and a web `page` of the results.
        """
        request = self._request.with_keywords(keywords, kind)
        outputs, pages = paths_of(output), b"".join(paths_of(page))

        def measure(session: _core.Session) -> _core.StudyData:
            session.study(kind, outputs, pages)
            return session.results(kind)

        return Result(self._runner.run(request, measure), request, self._runner)

    def grow(
        self, output: "Path | Iterable[Path] | None" = None, page: "Path | None" = None, **keywords: Any
    ) -> Growth:
        """Invents streets and buildings for a demand, such as `from_=2026, to=2060, land=40`.

        It returns the figures by year. The buildings go to an `output` named .gpkg, which is an ordinary input.
        """
        outputs, pages = paths_of(output), b"".join(paths_of(page))
        request = self._request.with_keywords(keywords, "grow")
        return growth_of(self._runner.run(request, lambda session: session.grow(outputs, pages)))

    def cancel(self) -> None:
        """Makes the call that another thread is in raise `Cancelled` soon."""
        self._runner.cancel()
