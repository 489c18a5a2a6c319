"""Writes the triangles, windows and place of an IFC design, for import/models/ifc_model.cpp.

The arguments are the file, an output for JSON, an output for triangles, and the most triangles to write. A triangle is
ten doubles: its corners in metres, and the index of its material.
"""

import json
import os
import sys
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import ifcopenshell
import ifcopenshell.geom
import ifcopenshell.util.element
import ifcopenshell.util.geolocation
import ifcopenshell.util.placement
import ifcopenshell.util.unit
import numpy

# These are air, land, marks on a drawing, or things that stand inside. None of them casts a shadow.
LEFT_OUT = """IfcSpatialElement IfcSpatialStructureElement IfcFeatureElementSubtraction IfcVirtualElement IfcAnnotation
IfcGrid IfcGeographicElement IfcFurnishingElement IfcFlowSegment IfcFlowFitting IfcReinforcingElement""".split()
LARGEST_MARKER_M = 5


@dataclass
class Part:
    element: Any
    corners: Any  # An array of triangles, corners and axes.
    materials: Any

    @cached_property
    def box(self) -> tuple[Any, Any]:
        return self.corners.min(axis=(0, 1)), self.corners.max(axis=(0, 1))


def read_parts(model: Any, wanted: list[Any], materials: list[list[float]]) -> list[Part]:
    """Returns the wanted elements that have a shape, in the file's order, and adds their colours to `materials`."""
    most_triangles = int(sys.argv[4])
    settings = ifcopenshell.geom.settings()
    settings.set("use-world-coords", True)
    settings.set("reorient-shells", True)
    shapes = ifcopenshell.geom.iterator(settings, model, min(os.cpu_count() or 1, 8), include=wanted)
    geometries = {}
    has_more = bool(wanted) and shapes.initialize()
    while has_more:
        shape = shapes.get()
        points = numpy.array(shape.geometry.verts).reshape(-1, 3)
        colours = [
            [look.diffuse.r(), look.diffuse.g(), look.diffuse.b(), 1 - float(numpy.nan_to_num(look.transparency))]
            for look in shape.geometry.materials
        ]
        corners = points[numpy.array(shape.geometry.faces, int).reshape(-1, 3)]
        geometries[shape.id] = corners, numpy.array(shape.geometry.material_ids, int), colours
        most_triangles -= len(corners)
        if most_triangles < 0:
            sys.exit(f"refused: a model may have {int(sys.argv[4]):,} triangles at most. Export it with less detail.")
        has_more = shapes.next()
    parts = []
    for number, (corners, own, colours) in sorted(geometries.items()):
        colours.append([0.7, 0.7, 0.7, 1])  # A face with no material has the index -1.
        materials += [colour for colour in numpy.nan_to_num(colours, nan=0.7).tolist() if colour not in materials]
        indices = numpy.array([materials.index(colour) for colour in numpy.nan_to_num(colours, nan=0.7).tolist()])
        if len(corners):
            parts.append(Part(model.by_id(number), corners, indices[own]))
    return parts


def without_markers(parts: list[Part]) -> list[Part]:
    """Leaves out the small proxies away from the building with which programs mark an origin or a survey point."""
    boxes = [part.box for part in parts if not part.element.is_a("IfcBuildingElementProxy")]
    if not boxes:
        return parts
    low, high = numpy.min(boxes, axis=(0, 1)) - 1, numpy.max(boxes, axis=(0, 1)) + 1

    def is_marker(own_low: Any, own_high: Any) -> bool:
        return bool((own_high - own_low).max() < LARGEST_MARKER_M and ((own_low > high) | (own_high < low)).any())

    return [part for part in parts if not is_marker(*part.box)]


def room_of(window: Any, places: Any, spaces: list[Part]) -> Any:
    """Returns the space that the first possible of the places lies in, else one that the window bounds, else None."""
    for place in places:
        for space in spaces:
            low, high = space.box
            if (low <= place).all() and (place <= high).all():
                arms = space.corners[:, :, :2] - place[:2]
                others = numpy.roll(arms, 1, axis=1)
                turns = arms[..., 0] * others[..., 1] - arms[..., 1] * others[..., 0]
                if ((turns >= 0).all(axis=1) & (turns.sum(axis=1) > 1e-6)).any():
                    return space.element
    bounded = [boundary.RelatingSpace for boundary in window.ProvidesBoundaries]
    return next((space for space in bounded if space and space.is_a("IfcSpace")), None)


def describe_window(part: Part, spaces: list[Part]) -> dict[str, Any]:
    """Returns a window's middle, the axis along which it is thin, half of its thickness, and its names."""
    facing = numpy.cross(part.corners[:, 1] - part.corners[:, 0], part.corners[:, 2] - part.corners[:, 0])
    areas = numpy.linalg.norm(facing, axis=1, keepdims=True)
    axis = facing[areas.argmax()] / max(areas.max(), 1e-12)
    depths = part.corners @ axis
    middle = sum(part.box) / 2
    middle += axis * ((depths.min() + depths.max()) / 2 - middle @ axis)
    places = [middle + step * axis for step in (0.5, -0.5, 1, -1, 1.5, -1.5)]
    room = room_of(part.element, [place for place in places if place[2] < middle[2] + 0.1], spaces)
    storey = room and ifcopenshell.util.element.get_aggregate(room)
    storey = storey or ifcopenshell.util.element.get_container(part.element, ifc_class="IfcBuildingStorey")
    return {
        "middle": middle.tolist(),
        "axis": axis.tolist(),
        "half_thickness": float(depths.max() - depths.min()) / 2,
        "id": part.element.GlobalId or "",
        "name": part.element.Name or "",
        "floor": (storey and storey.Name) or "",
        "room": " ".join(name for name in (room.Name, room.LongName) if name) if room else "",
    }


def map_conversion(model: Any, unit_m: float) -> dict[str, Any] | None:
    """Returns the CRS, the place of the model's origin in the map's unit, and the grid bearing of its y axis."""
    conversion = ifcopenshell.util.geolocation.get_helmert_transformation_parameters(model)
    if conversion is None or not (conversion.e or conversion.n):
        return None
    if model.schema == "IFC2X3":
        holders = model.by_type("IfcProject") + model.by_type("IfcSite")
        sets = [ifcopenshell.util.element.get_pset(holder, "ePSet_ProjectedCRS") for holder in holders]
        name, map_unit = next((one.get("Name") for one in sets if one), ""), None
    else:
        system = model.by_type("IfcCoordinateOperation")[0].TargetCRS
        name, map_unit = system.Name, getattr(system, "MapUnit", None)
    if map_unit is not None:
        unit_m = 1.0
        while map_unit.is_a("IfcConversionBasedUnit"):
            unit_m *= map_unit.ConversionFactor.ValueComponent.wrappedValue
            map_unit = map_unit.ConversionFactor.UnitComponent
        unit_m *= ifcopenshell.util.unit.get_prefix_multiplier(map_unit.Prefix)
    elif max(abs(conversion.e), abs(conversion.n)) < 2e7 and unit_m < 0.1:
        unit_m = 1.0  # With no unit of its own the map has the model's, but many programs write metres anyway.
    return {
        "crs": name or "",
        "origin": [unit_m * conversion.e, unit_m * conversion.n, unit_m * conversion.h],
        "bearing": -numpy.degrees(numpy.arctan2(conversion.xao, conversion.xaa)),
    }


def site_place(model: Any, unit_m: float) -> dict[str, Any] | None:
    """Returns the latitude, longitude and elevation of the site, where it lies in the model, and true north."""
    for site in model.by_type("IfcSite"):
        if site.RefLatitude and site.RefLongitude and any(site.RefLatitude + site.RefLongitude):
            angles = [
                (-1 if min(parts) < 0 else 1) * sum(abs(part) / per for part, per in zip(parts, (1, 60, 3600, 3.6e9)))
                for parts in (site.RefLatitude, site.RefLongitude)
            ]
            origin = ifcopenshell.util.placement.get_local_placement(site.ObjectPlacement)[:3, 3] * unit_m
            return {"place": [*angles, unit_m * (site.RefElevation or 0)], "origin": origin.tolist()}
    return None


def bearing_of_y(model: Any) -> float:
    for context in model.by_type("IfcGeometricRepresentationContext", include_subtypes=False):
        if context.TrueNorth:
            return float(-numpy.degrees(numpy.arctan2(*context.TrueNorth.DirectionRatios[:2])))
    return 0


def main() -> None:
    with open(sys.argv[1], "rb") as text:
        text.seek(max(text.seek(0, os.SEEK_END) - 4096, 0))
        if b"END-ISO-10303-21" not in text.read():
            sys.exit("refused: this IFC file is incomplete, since it lacks its last line. Export or copy it again.")
    model = ifcopenshell.open(sys.argv[1], ".ifc")
    unit_m = ifcopenshell.util.unit.calculate_unit_scale(model)
    materials: list[list[float]] = []
    wanted = [one for one in model.by_type("IfcProduct") if not any(one.is_a(kind) for kind in LEFT_OUT)]
    parts = without_markers(read_parts(model, wanted, materials))
    with open(sys.argv[3], "wb") as triangles:
        for part in parts:
            triangles.write(numpy.column_stack([part.corners.reshape(-1, 9), part.materials]).astype("f8").tobytes())
    spaces = read_parts(model, model.by_type("IfcSpace") if model.by_type("IfcWindow") else [], [])
    shaped = {part.element.id() for part in parts}
    fabric = [one for kind in ("IfcWall", "IfcSlab", "IfcRoof", "IfcWindow") for one in model.by_type(kind)]
    facts = {
        "materials": materials,
        "windows": [describe_window(part, spaces) for part in parts if part.element.is_a("IfcWindow")],
        "failed": [one.Name or one.GlobalId for one in fabric if one.Representation and one.id() not in shaped],
        "map": map_conversion(model, unit_m),
        "site": site_place(model, unit_m),
        "bearing": bearing_of_y(model),
    }
    with open(sys.argv[2], "w", encoding="utf-8") as output:
        json.dump(facts, output, allow_nan=False)


if __name__ == "__main__":
    main()
