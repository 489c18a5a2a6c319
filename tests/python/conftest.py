"""The small site that the tests of the Python package and of the QGIS plugin share."""

import os
from pathlib import Path

import geopandas
import pytest
import shapely.geometry

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["SUNFIELD_BUILD"])
PROGRAM = BUILD / "bin/sunfield"

# This place is on the central meridian of its UTM zone, at 45° north, so the grid's north is true north.
CRS = "EPSG:32632"
EAST, NORTH = 500_000, 4_982_950


def block(west: float, south: float, east: float, north: float, **attributes: object) -> geopandas.GeoDataFrame:
    """Returns one rectangle, in metres from the place."""
    shape = shapely.geometry.box(EAST + west, NORTH + south, EAST + east, NORTH + north)
    return geopandas.GeoDataFrame([attributes], geometry=[shape], crs=CRS)


def sensors_north(*distances: float) -> geopandas.GeoDataFrame:
    """Returns sensors on the ground, at some metres north of the place."""
    places = geopandas.points_from_xy([EAST] * len(distances), [NORTH + distance for distance in distances])
    return geopandas.GeoDataFrame({"z": [0.0] * len(distances)}, geometry=places, crs=CRS)


def wall(height: float) -> geopandas.GeoDataFrame:
    """Returns a long wall from west to east. All day at the equinox, its shadow reaches as far north as it is high."""
    return block(-400, -5, 400, 0, height=height, name="Wall")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
