"""Writes the rows of a Parquet file as lines of JSON, for import/vector/parquet.cpp.

The arguments are the file, the output, and optionally WEST SOUTH EAST NORTH in degrees. The first line is the CRS.
Each other line is a row's number, its geometry as hexadecimal WKB, and its attributes.
"""

import json
import sys
from typing import Any, TextIO

import pyarrow
import pyarrow.parquet

USUAL_NAMES = ("geometry", "geom", "wkb_geometry", "the_geom", "wkb", "shape", "wkt")
CORNERS = ("xmin", "ymin", "xmax", "ymax")


def reaches(box: list[Any], window: list[float]) -> bool:
    """Tells whether a box, which may be unknown, reaches into the window."""
    if None in box or not window:
        return True
    return bool(box[0] <= window[2] and box[2] >= window[0] and box[1] <= window[3] and box[3] >= window[1])


def box_of_group(group: Any) -> list[Any]:
    """Returns the box of a row group, from the statistics of the column bbox."""
    known = {}
    for column in map(group.column, range(group.num_columns)):
        if column.is_stats_set and column.statistics.has_min_max:
            is_low = column.path_in_schema.endswith("min")
            known[column.path_in_schema] = column.statistics.min if is_low else column.statistics.max
    return [known.get(f"bbox.{corner}") for corner in CORNERS]


def flatten(name: str, value: Any, attributes: dict[str, Any]) -> None:
    """Adds a value. Each member of a structure becomes an attribute of its own."""
    if isinstance(value, dict):
        for key, inner in value.items():
            flatten("name" if (name, key) == ("names", "primary") else f"{name}:{key}", inner, attributes)
    elif isinstance(value, list):
        if value and not any(isinstance(item, (dict, list, tuple, bytes)) for item in value):
            attributes[name] = ";".join(map(str, value))
    elif isinstance(value, bool):
        attributes[name] = str(value).lower()
    elif value is not None and value == value and not isinstance(value, bytes):
        attributes[name] = str(value)


def write_rows(table: Any, window: list[float], output: TextIO) -> None:
    geo = json.loads((table.schema_arrow.metadata or {}).get(b"geo", "{}"))
    usual = [name for wanted in USUAL_NAMES for name in table.schema_arrow.names if name.lower() == wanted]
    column = geo.get("primary_column", usual[0] if usual else None)
    if column is None:
        sys.exit("refused: this Parquet file has no column of geometry. It needs one named geometry, in WKB.")
    details = geo.get("columns", {}).get(column, {})
    if details.get("encoding", "WKB").upper() != "WKB":
        sys.exit("refused: its geometry is GeoArrow, which is not read. Export it with the encoding WKB.")
    crs = details.get("crs") or ""
    if crs and (not isinstance(crs, dict) or crs.get("type") != "GeographicCRS"):
        window = []
    print(json.dumps(crs if isinstance(crs, str) else json.dumps(crs)), file=output)

    first = 0
    for index in range(table.num_row_groups):
        group = table.metadata.row_group(index)
        number, first = first, first + group.num_rows
        if not reaches(box_of_group(group), window):
            continue
        for batch in table.iter_batches(8192, row_groups=[index]):
            boxes = batch["bbox"].to_pylist() if "bbox" in batch.schema.names else [None] * len(batch)
            corners = [[box.get(corner) for corner in CORNERS] if isinstance(box, dict) else [None] for box in boxes]
            chosen = [i for i, box in enumerate(corners) if reaches(box, window)]
            for i, row in zip(chosen, batch.take(pyarrow.array(chosen, pyarrow.int32())).to_pylist()):
                geometry = row.pop(column) or b""
                attributes: dict[str, Any] = {}
                for name, value in row.items():
                    if name != "bbox" and not name.startswith("__index_level"):
                        flatten(name, value, attributes)
                shape = geometry.hex() if isinstance(geometry, bytes) else str(geometry)
                print(json.dumps([number + i, shape, attributes]), file=output)
            number += len(batch)


if __name__ == "__main__":
    with open(sys.argv[1], "rb") as source, open(sys.argv[2], "w", encoding="utf-8") as rows:
        write_rows(pyarrow.parquet.ParquetFile(source), [float(word) for word in sys.argv[3:]], rows)
