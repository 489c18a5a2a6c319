"""The files and the GeoDataFrames from which a site is made."""

import os
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _core
from .errors import InputError
from .values import Path, text_of

if TYPE_CHECKING:
    import geopandas

Source: TypeAlias = "Path | geopandas.GeoDataFrame | geopandas.GeoSeries | Input"


class Input:
    """A file or a GeoDataFrame, with anything that it does not say about itself.

    The details are the keys of an [[input]] in a site file, such as `crs`, `layer`, `height_field`, `height_unit`,
    `kind` or `position`. A GeoDataFrame is copied at once, so later changes to it do not count. Its columns mean
    what a file's fields would.
    """

    def __init__(self, source: Source, role: str | None = None, **details: Any) -> None:
        self.role: str | None = role
        self.details: dict[str, Any] = details
        self.path: str | None = None
        self._features: list[tuple[bytes, list[tuple[str, str]]]] = []
        self._native: _core.Input | None = None
        if isinstance(source, Input):
            self.role = role or source.role
            self.details = source.details | details
            self.path, self._features = source.path, source._features
        elif isinstance(source, (str, os.PathLike)):
            self.path = os.path.abspath(os.path.expanduser(source))
        elif hasattr(source, "to_wkb") and hasattr(source, "geometry"):
            self._features = _features_of(source)
            if source.crs is not None:
                self.details.setdefault("crs", source.crs.to_wkt())
        else:
            raise InputError(
                f"an input is the path of a file or a GeoDataFrame, and this is a {type(source).__name__}. "
                "Make one with geopandas.GeoDataFrame, from geometries or from geopandas.points_from_xy."
            )

    def __repr__(self) -> str:
        what = repr(self.path) if self.path else f"<{len(self._features)} features>"
        return f"Input({what}, role={self.role!r})"

    def _is_bare_path(self) -> bool:
        """Tells whether nothing is said about the file, which may then be a site file."""
        return self.path is not None and self.role is None and not self.details

    def _to_core(self) -> _core.Input:
        """Returns the same object each time, by which the library knows that its features have not changed."""
        if self._native is None:
            native = _core.Input(os.fsencode(self.path or f"the GeoDataFrame of {self.role or 'buildings'}"))
            for key, value in ({"role": self.role or "buildings"} | self.details).items():
                if not isinstance(getattr(_core.Input, key, None), property):
                    keys = sorted(name for name, member in vars(_core.Input).items() if isinstance(member, property))
                    raise InputError(f'an input has no key "{key}". The keys are {", ".join(keys)}.')
                setattr(native, key, bool(value) if key == "swap_axes" else text_of(value))
            if self.path is None:
                native.set_features(self._features)
            self._native = native
        return self._native


def _features_of(frame: Any) -> list[tuple[bytes, list[tuple[str, str]]]]:
    """Returns the geometry and the attributes of each row. An index that has a name counts as a column."""
    frame = frame.to_frame("geometry") if frame.ndim == 1 else frame
    table = frame.select_dtypes(exclude="geometry")
    table = table.reset_index([name for name in table.index.names if name is not None and name not in table])
    names = [str(name) for name in table.columns]
    return [
        (shape or b"", [(name, text_of(value)) for name, value, is_there in zip(names, row, present) if is_there])
        for shape, row, present in zip(frame.geometry.to_wkb(), table.astype(object).values, table.notna().values)
    ]
