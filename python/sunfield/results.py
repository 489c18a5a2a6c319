"""What studies and growth scenarios return."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy
from numpy.typing import NDArray

from . import _core
from .errors import InputError
from .lookup import settings
from .picture import Picture, picture_of
from .request import Request
from .runner import Runner
from .values import Path, paths_of

if TYPE_CHECKING:
    import geopandas
    import pandas


@dataclass(frozen=True)
class Column:
    """Describes a column of a table. The manual's page "Results for programs" explains the values."""

    name: str
    label: str
    type: str
    unit: str | None
    role: str
    quantity: str
    time: str | None
    scenario: str | None
    classes: tuple[str, ...] = ()


class Table(Mapping[str, NDArray[Any]]):
    """The results for one kind of subject, as a NumPy array for each column of the study's CSV file.

    Numbers are unrounded, and NaN where nothing was measured. Texts and classes are strings, or None.
    """

    def __init__(self, name: str, about: dict[str, Any], data: _core.StudyData) -> None:
        self.name = name
        self.row_count: int = about["row_count"]
        self.columns: dict[str, Column] = {
            column["name"]: Column(**column | {"classes": tuple(column.get("classes", ()))})
            for column in about["columns"]
        }
        self._indices = {column["name"]: index for index, column in enumerate(about["columns"])}
        self._data = data

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self.columns:
            raise KeyError(f'there is no column "{name}". The columns are {", ".join(self.columns)}.')
        column, index = self.columns[name], self._indices[name]
        if column.type == "text":
            return numpy.array([text or None for text in json.loads(self._data.texts(self.name, index))], object)
        numbers = numpy.frombuffer(self._data.numbers(self.name, index), numpy.float64)
        if column.type == "class":
            return numpy.take(
                numpy.array([*column.classes, None], object), numpy.nan_to_num(numbers, nan=-1).astype(int)
            )
        return numbers

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def __len__(self) -> int:
        return len(self.columns)

    def __repr__(self) -> str:
        return f"<Table {self.name} of {self.row_count} rows: {', '.join(self.columns)}>"

    @property
    def names(self) -> list[str]:
        """The name of each row's subject in reports and viewers. It is empty for the sensors of a grid."""
        return list(self._rows["names"])

    def to_pandas(self) -> "pandas.DataFrame":
        """Returns the table as a DataFrame."""
        import pandas

        return pandas.DataFrame(dict(self))

    def to_geopandas(self) -> "geopandas.GeoDataFrame":
        """Returns the table with each row's point or outline, in longitude and latitude."""
        import geopandas
        import shapely.geometry

        shapes = [shape and shapely.geometry.shape(shape) for shape in self._rows["geometries"]]
        if not shapes and "lon" not in self.columns:
            raise ValueError(f"the rows of the table {self.name} have no places. Use to_pandas.")
        geometry = shapes or geopandas.points_from_xy(self["lon"], self["lat"])
        return geopandas.GeoDataFrame(self.to_pandas(), geometry=geometry, crs="EPSG:4326")

    @cached_property
    def _rows(self) -> dict[str, list[Any]]:
        return dict(json.loads(self._data.rows(self.name)))


class Result:
    """All that a study has found. Each of its `tables` is an attribute too, such as `result.sensors`."""

    sensors: Table
    windows: Table
    rooms: Table
    dwellings: Table
    roofs: Table
    buildings: Table
    spaces: Table
    shadows: Table
    verdicts: Table

    def __init__(self, data: _core.StudyData, request: Request, runner: Runner) -> None:
        found = json.loads(data.json())
        self.study: str = found["study"]
        self.title: str = found["title"]
        self.occasion: str = found["occasion"]
        self.headlines: list[str] = found["headlines"]
        self.warnings: list[str] = found["warnings"]
        self.credits: list[str] = found["credits"]
        self.method: list[str] = found["method"]
        self.parameters: dict[str, str] = found["parameters"]
        self.times: list[str] = found["times"]
        self.scenarios: list[str] = found["scenarios"]
        self.options: list[str] = found["options"]
        self.rules: list[str] = found["rules"]
        self.tables: dict[str, Table] = {name: Table(name, about, data) for name, about in found["tables"].items()}
        self._request = request
        self._runner = runner

    def __getattr__(self, name: str) -> Table:
        tables: dict[str, Table] = vars(self).get("tables", {})
        if name not in tables:
            raise AttributeError(f'there is no table "{name}". The tables are {", ".join(tables)}.')
        return tables[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def __repr__(self) -> str:
        return "\n".join([*self.headlines, f"Tables: {', '.join(self.tables)}"])

    def picture(self, **keywords: Any) -> Picture:
        """Returns the site coloured by the results. Keywords may change its looks, as `show` and `size` do.

        The study is run again only if the project has done other work since, or if a file has changed.
        """
        request = self._shown_with(keywords)
        return picture_of(self._runner.run(request, lambda session: session.picture(self.study, False)), False)

    def save(self, output: "Path | Iterable[Path] | None" = None, page: "Path | None" = None, **keywords: Any) -> None:
        """Writes reports, pictures, rasters, tables or films by their extensions, and a web page of the results.

        The study is run again only if the project has done other work since, or if a file has changed.
        """
        outputs, pages = paths_of(output), b"".join(paths_of(page))
        self._runner.run(self._shown_with(keywords), lambda session: session.study(self.study, outputs, pages))

    def _shown_with(self, keywords: dict[str, Any]) -> Request:
        """Refuses keywords that would make the picture or the file one of another study than this."""
        looks = "size camera look quality title transparent duration fps orbit show table settings".split()
        stages = {name: setting["stage"] for name, setting in settings().items()}
        changes = [key for key in keywords if key not in looks]
        changes += [key for key in keywords.get("settings", {}) if stages.get(key) in ("import", "study")]
        if changes:
            raise InputError(f'"{changes[0]}" is not about how a result looks. Give it to Project.study.')
        return self._request.with_keywords(keywords)


@dataclass(frozen=True)
class Scenario:
    """One way in which the town may grow. It is not a forecast."""

    name: str
    demand: str
    is_met: bool
    shortfall: str
    hindcast: dict[str, float] | None
    years: dict[str, NDArray[Any]]
    """What has been added by the end of each year, as columns such as `year` and `land_ha`."""


@dataclass(frozen=True)
class Growth:
    """The scenarios that were grown: "Base", and one for each option."""

    headlines: list[str]
    scenarios: dict[str, Scenario]

    def __repr__(self) -> str:
        return "\n".join(self.headlines)


def growth_of(text: str) -> Growth:
    """Reads what `sunfield grow --json` prints."""
    found = json.loads(text)
    for scenario in found["scenarios"]:
        years = scenario["years"]
        scenario["years"] = {key: numpy.array([year[key] for year in years]) for key in years[0]}
    return Growth(found["headlines"], {scenario["name"]: Scenario(**scenario) for scenario in found["scenarios"]})
