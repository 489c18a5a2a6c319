"""Turns the layers of a project into the files that the program reads."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsFeatureRequest,
    QgsField,
    QgsFields,
    QgsMapLayer,
    QgsProcessing,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeatureSource,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingFeedback,
    QgsProcessingParameterExtent,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterField,
    QgsProcessingParameterFile,
    QgsProcessingParameterMultipleLayers,
    QgsProcessingParameterRasterLayer,
    QgsProcessingUtils,
    QgsProviderRegistry,
    QgsVectorFileWriter,
    QgsWkbTypes,
)
from qgis.PyQt.QtCore import QVariant

POLYGONS, LINES, POINTS = QgsProcessing.TypeVectorPolygon, QgsProcessing.TypeVectorLine, QgsProcessing.TypeVectorPoint
VECTORS = {
    "buildings": ("Buildings", [POLYGONS]),
    "trees": ("Trees", [POINTS]),
    "cover": ("Land cover, with a field 'kind'", [POLYGONS, LINES]),
    "proposal": ("Proposed buildings, with a field 'height'", [POLYGONS]),
    "points": ("Sensors in place of a grid, with a field 'z'", [POINTS]),
    "spaces": ("Open spaces, with a field 'name'", [POLYGONS]),
    "boundary": ("Site boundary", [POLYGONS]),
    "protected": ("Protected land", [POLYGONS]),
    "zones": ("Zones", [POLYGONS]),
    "roads": ("Planned roads", [LINES]),
}
RASTERS = {"terrain": "Elevation model", "photo": "Aerial photo"}
FEATURE_ID = "qgis_feature_id"


def input_parameters(inputs: list[str]) -> list[Any]:
    """Returns the parameters for the site and for those of its inputs."""
    site = "Site file, OpenStreetMap extract, 3D model or LiDAR, beside the layers or in their place"
    parameters: list[Any] = []
    for role in inputs:
        name = role.upper()
        if role in VECTORS:
            parameters.append(QgsProcessingParameterFeatureSource(name, *VECTORS[role], optional=True))
        elif role in RASTERS:
            parameters.append(QgsProcessingParameterRasterLayer(name, RASTERS[role], optional=True))
        elif role == "options":
            label = "Design options to compare, a layer of buildings each"
            parameters.append(QgsProcessingParameterMultipleLayers(name, label, POLYGONS, optional=True))
        elif role == "area":
            parameters.append(QgsProcessingParameterExtent(name, "Area to measure", optional=True))
        else:
            parameters.append(QgsProcessingParameterFile(name, "Weather file, such as an .epw", optional=True))
        if role == "buildings":
            label = "Field of heights, if it has no usual name"
            parameters.append(QgsProcessingParameterField("HEIGHT_FIELD", label, None, name, optional=True))
            parameters.append(QgsProcessingParameterFile("SITE", site, optional=True))
    return parameters


@dataclass
class Site:
    """The inputs of one run. `of` is called on QGIS's main thread, and `write` on the algorithm's."""

    site_file: str = ""
    # Each of these is an [[input]] of a site file. The key "source" holds features that have yet to be written.
    inputs: list[dict[str, Any]] = field(default_factory=list)
    options: list[Any] = field(default_factory=list)
    # These are the files from which the vector layers come, and the layers' names by the paths of their copies.
    layer_files: list[Path] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def of(algorithm: QgsProcessingAlgorithm, parameters: dict[str, Any], context: QgsProcessingContext) -> "Site":
        """Takes the layers as they are now, with their selections and their unsaved edits."""
        site = Site(algorithm.parameterAsFile(parameters, "SITE", context))
        for role in [*VECTORS, *RASTERS, "weather", "area", "options"]:
            name = role.upper()
            if algorithm.parameterDefinition(name) is None or not parameters.get(name):
                continue
            if role in VECTORS:
                source = algorithm.parameterAsSource(parameters, name, context)
                if source is None:
                    raise QgsProcessingException(algorithm.invalidSourceError(parameters, name))
                site.inputs.append({"role": role, "source": source})
                site.layer_files.append(file_of(parameters[name], context))
            elif role in RASTERS:
                layer = algorithm.parameterAsRasterLayer(parameters, name, context)
                if layer is None:
                    raise QgsProcessingException(algorithm.invalidRasterError(parameters, name))
                site.inputs.append({"role": role} | raster_keys(layer))
            elif role == "weather":
                site.inputs.append(
                    {"role": role, "path": absolute(algorithm.parameterAsFile(parameters, name, context))}
                )
            elif role == "area":
                site.inputs.append({"role": role, "source": area_source(algorithm, parameters, context)})
            else:
                layers = algorithm.parameterAsLayerList(parameters, name, context)
                site.options = [QgsProcessingUtils.variantToSource(layer, context) for layer in layers]
                site.layer_files += [file_of(layer, context) for layer in layers]
        buildings = [one for one in site.inputs if one["role"] == "buildings"]
        if not buildings and not site.site_file and not any(one["role"] == "terrain" for one in site.inputs):
            raise QgsProcessingException("Choose a layer of buildings, or a site file or an OpenStreetMap extract.")
        for one in buildings:
            one["height_field"] = algorithm.parameterAsString(parameters, "HEIGHT_FIELD", context)
        return site

    def write(self, folder: Path, context: QgsProcessingContext, feedback: QgsProcessingFeedback) -> list[str]:
        """Writes the layers and a site file for them into the folder, and returns the program's arguments."""

        def copy(source: Any) -> str:
            path = str(folder / f"layer-{len(self.names)}.gpkg")
            self.names[path] = f'The layer "{source.sourceName()}"'
            write_features(source, path, context, feedback)
            return path

        lines = ["format = 1"]
        for one in self.inputs:
            keys = one | {"path": copy(one["source"]), "source": None} if "source" in one else one
            lines += ["[[input]]", *(f"{key} = {quoted(value)}" for key, value in keys.items() if value)]
        taken: list[str] = []
        for source in self.options:
            # Layers may share a name, and the parts of options that do would be built together.
            name = source.sourceName()
            taken.append(name.lower())
            name += f" ({taken.count(name.lower())})" * (taken.count(name.lower()) > 1)
            lines += ["[[option]]", f"name = {quoted(name)}", "[[option.input]]", f"path = {quoted(copy(source))}"]
        (folder / "layers.toml").write_text("\n".join(lines) + "\n", "utf-8")
        return [absolute(self.site_file)] * bool(self.site_file) + [str(folder / "layers.toml")]

    def reword(self, message: str) -> str:
        """Puts the names of the layers in place of their copies' paths."""
        return re.sub("|".join(map(re.escape, self.names)) or "(?!)", lambda path: self.names[path[0]], message)


def absolute(path: str) -> str:
    return str(Path(path).absolute())


def quoted(text: str) -> str:
    """Returns a TOML string. JSON's escapes are among TOML's."""
    return json.dumps(text, ensure_ascii=False)


def file_of(value: Any, context: QgsProcessingContext) -> Path:
    """Returns the file of the layer that a parameter's value names. That of a layer in memory does not exist."""
    if isinstance(value, QgsProcessingFeatureSourceDefinition):
        value = value.source.staticValue()
    layer = value if isinstance(value, QgsMapLayer) else QgsProcessingUtils.mapLayerFromString(str(value), context)
    parts = QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source()) if layer else {}
    return Path(parts.get("path") or "")


def raster_keys(layer: Any) -> dict[str, str]:
    """Returns the keys that name a raster layer's own file."""
    parts = QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source())
    if layer.providerType() != "gdal" or not Path(parts.get("path") or "").exists():
        raise QgsProcessingException(
            f'The layer "{layer.name()}" is no file on this machine. Export the part that you need as a GeoTIFF.'
        )
    is_reassigned = layer.crs().isValid() and layer.crs() != layer.dataProvider().crs()
    crs = layer.crs().toWkt(QgsCoordinateReferenceSystem.WKT_PREFERRED_GDAL) if is_reassigned else ""
    return {"path": absolute(parts["path"]), "layer": parts.get("layerName") or "", "crs": crs}


def area_source(algorithm: QgsProcessingAlgorithm, parameters: dict[str, Any], context: QgsProcessingContext) -> Any:
    """Returns the extent to measure as a source of one polygon."""
    crs = algorithm.parameterAsExtentCrs(parameters, "AREA", context)
    if not crs.isValid():
        raise QgsProcessingException("The area needs a coordinate system, as in 0,100,0,100 [EPSG:2056].")
    feature = QgsFeature()
    feature.setGeometry(algorithm.parameterAsExtentGeometry(parameters, "AREA", context, crs))
    sink, name = QgsProcessingUtils.createFeatureSink(
        "memory:Area to measure", context, QgsFields(), QgsWkbTypes.Polygon, crs
    )
    sink.addFeature(feature)
    return QgsProcessingUtils.variantToSource(name, context)


def write_features(source: Any, path: str, context: QgsProcessingContext, feedback: QgsProcessingFeedback) -> None:
    """Writes a GeoPackage whose features keep their ids, so that messages name them as QGIS does."""
    fields = QgsFields(source.fields())
    fields.append(QgsField(FEATURE_ID, QVariant.LongLong))
    options = QgsVectorFileWriter.SaveVectorOptions()
    options.driverName = "GPKG"
    options.layerName = "features"
    options.layerOptions = [f"FID={FEATURE_ID}", "GEOMETRY_NAME=qgis_geometry", "SPATIAL_INDEX=NO"]
    crs, transforms = source.sourceCrs(), context.transformContext()
    writer = QgsVectorFileWriter.create(path, fields, source.wkbType(), crs, transforms, options)
    feedback.setProgressText(f"Copying {source.sourceName()}")
    # Sunfield repairs invalid polygons, and says so.
    for feature in source.getFeatures(QgsFeatureRequest(), QgsProcessingFeatureSource.FlagSkipGeometryValidityChecks):
        if feedback.isCanceled():
            raise QgsProcessingException("The work was cancelled.")
        attributes = [*feature.attributes(), feature.id()]
        feature.setFields(fields)
        feature.setAttributes(attributes)
        if not writer.addFeature(feature):
            break
    if writer.hasError():
        raise QgsProcessingException(f'The layer "{source.sourceName()}" could not be copied: {writer.errorMessage()}')
    del writer  # This closes the file.
