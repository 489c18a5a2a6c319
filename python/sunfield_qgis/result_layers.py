"""Makes styled layers of the files that a study or a growth scenario has written."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from osgeo import gdal, ogr
from qgis.core import QgsExpression, QgsRasterLayer, QgsVectorLayer

from . import styles
from .loading import Shown

Json = dict[str, Any]
# Points lie over polygons. A layer that is not listed here, such as that of the rooms, stays in its file.
TABLES_FROM_BELOW = ["spaces", "buildings", "roofs", "windows", "sensors"]
UNITS = {"degC": "°C", "degree": "°", "m2": "m²", "kWh/m2": "kWh/m²", "W/m2": "W/m²"}
NEW_SHADOWS = ["#b0f6953f", "#b0e2502b", "#b0a8172c", "#b0f9cf6a", "#b05c0a33"]
OLD_SHADOWS = ["#503c6ea8", "#50303038", "#50704a9a", "#502f7d78"]


def tables_in(package: str) -> list[str]:
    source = ogr.Open(package)
    return [layer.GetName() for layer in source]


def vector_layer(package: str, table: str, name: str, **wanted: str) -> Any:
    """Returns the rows of a table that have the wanted values."""
    tests = ["\"{}\" = '{}'".format(column, value.replace("'", "''")) for column, value in wanted.items() if value]
    # In QGIS 3.22, setSubsetString would break the other layers of the same file.
    subset = "|subset=" + " AND ".join(tests) if tests else ""
    return QgsVectorLayer(f"{package}|layername={table}{subset}", name, "ogr")


def joined(*parts: str) -> str:
    return ", ".join(part for part in parts if part)


def legend_of(table: Json) -> tuple[Json, styles.Stops, str]:
    """Returns the column that colours a table, its colours and its unit."""
    legend = table["legend"]
    column = next(one for one in table["columns"] if one["name"] == legend["column"])
    stops = [(entry["value"], entry["color"]) for entry in legend["entries"]]
    return column, stops, UNITS.get(column["unit"], column["unit"] or "")


def raster_layers(raster: str, found: Json) -> Iterator[Shown]:
    """Yields the map of the ground and the roofs, once for each option."""
    table = found["tables"]["sensors"]
    dataset = gdal.Open(raster)
    bands = [dataset.GetRasterBand(band + 1).GetDescription() for band in range(dataset.RasterCount)]
    column, stops, unit = legend_of(table)
    if column["role"] == "loss":
        stops[0] = (stops[0][0], "#00" + stops[1][1][1:])  # Most places lose nothing, and stay clear.
    for option in found["options"] or [""]:
        if (name := column["name"] + (option and f"_{option}")) in bands:
            layer = QgsRasterLayer(raster, table["legend"]["title"], "gdal")
            if "classes" in column:
                styles.paint_raster_classes(layer, bands.index(name) + 1, stops, column["classes"])
            else:
                styles.paint_raster_ramp(layer, bands.index(name) + 1, stops, unit)
            # The planes of the roofs would cover a solar study's map.
            yield Shown(layer, option, "roofs" not in found["tables"])


def table_layers(package: str, found: Json, has_raster: bool) -> Iterator[Shown]:
    """Yields a layer for each table, option and rule, from the lowest."""
    for name in [name for name in TABLES_FROM_BELOW if name in tables_in(package)]:
        table = found["tables"][name]
        if name == "sensors" and has_raster:
            continue
        columns = [column["name"] for column in table["columns"]]
        for option, rule in product(found["options"] or [""], found["rules"] if "rule" in columns else [""]):
            title = f"{name.capitalize()}: {table['legend']['title']}" if table["legend"] else name.capitalize()
            layer = vector_layer(package, name, joined(rule, title), option=option, rule=rule)
            paint_table(layer, table)
            if name == "spaces" and has_raster and table["legend"]:
                styles.keep_outlines(layer)
            if layer.featureCount() != 0:
                yield Shown(layer, option, name != "buildings" or "roofs" not in found["tables"])


def paint_table(layer: Any, table: Json) -> None:
    if not table["legend"]:
        styles.paint_plain(layer, "#00000000", "#303030")
        return
    column, stops, unit = legend_of(table)
    if "classes" in column:
        classes = [(column["classes"][int(index)], color) for index, color in stops]
        styles.paint_classes(layer, QgsExpression.quotedColumnRef(column["name"]), classes)
    else:
        styles.paint_steps(layer, column["name"], styles.few_of(stops), unit)


def shadow_layers(package: str, found: Json) -> Iterator[Shown]:
    """Yields a layer for each option and day, whose legend has a switch for each time. The middle one is on."""
    rows = [row["values"] for row in found["tables"]["shadows"]["rows"]]
    times = sorted({row["time"] for row in rows})
    kinds = sorted({str(row["kind"]) for row in rows}, key=lambda kind: kind != "existing")
    classes = [
        (f"{time} {kind}", colors[index % len(colors)])
        for kind, colors in [(kind, OLD_SHADOWS if kind == "existing" else NEW_SHADOWS) for kind in kinds]
        for index, time in enumerate(times)
    ]
    for option, date in product(found["options"] or [""], sorted({row["date"] for row in rows})):
        layer = vector_layer(package, "shadows", f"Shadows on {date}", option=option, date=date)
        styles.paint_classes(layer, """"time" || ' ' || "kind\"""", classes, "#00000000")
        for index, (value, _) in enumerate(classes):
            layer.renderer().updateCategoryRenderState(index, value.startswith(times[len(times) // 2]))
        yield Shown(layer, joined(option, date))


def chance_layer(raster: str) -> Any:
    layer = QgsRasterLayer(raster, "Chance of being built (a scenario)", "gdal")
    styles.paint_raster_ramp(
        layer, 1, [(0, "#00f9cf6a"), (0.1, "#c0f9cf6a"), (0.5, "#e0e2502b"), (1, "#f05c0a33")], "", False
    )
    return layer


def growth_layers(package: str, first: int, last: int) -> Iterator[Shown]:
    """Yields the invented plots, streets and buildings."""
    tables = tables_in(package)
    for table, color in [("invented_plots", "#80cfe3b4"), ("invented_streets", "#404040")]:
        if table in tables:
            layer = vector_layer(package, table, table.replace("_", " ").capitalize() + " (a scenario)")
            styles.paint_plain(layer, color)
            yield Shown(layer)
    layer = vector_layer(package, tables[0], "Invented buildings by year (a scenario)", invented="1")
    years = sorted({round(first + (last - first) * step / 4) for step in range(5)})
    styles.paint_steps(
        layer, "year_built", list(zip(years, ["#1f3f8e", "#2a6fb0", "#2fa3b5", "#58c08a", "#9ad65c"])), ""
    )
    yield Shown(layer)
