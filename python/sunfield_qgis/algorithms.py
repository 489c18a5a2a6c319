"""The algorithms: each writes the layers, runs one command of the program, and loads what that wrote."""

import html
import json
import tempfile
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsProcessingOutputString,
    QgsProcessingParameterDefinition,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterString,
    QgsRasterLayer,
)

from . import result_layers
from .loading import Shown, load, remove_earlier_layers, store_styles
from .program import HOW_TO_INSTALL, Program, Refusal
from .setting_parameters import Row, parameter_of, value_of
from .site_inputs import Site, absolute, input_parameters
from .tasks import Task

REPORT = ("REPORT", "Report", "PDF (*.pdf);;Web page (*.html)", False)
PAGE = ("PAGE", "3D web page of the results", "Web page (*.html)", False)


class Algorithm(QgsProcessingAlgorithm):
    """What all the algorithms share. `table` is the program's table of settings, or empty if it is missing."""

    def __init__(self, task: Task, table: dict[str, Row]) -> None:
        super().__init__()
        self.task = task
        self.table = table
        self.site = Site()
        self.settings: dict[str, str] = {}
        self.written: tuple[dict[str, str], Row] = {}, {}

    def outputs(self) -> list[tuple[str, str, str, bool]]:
        """Lists each output's name, label and kinds of file, and whether it is written unless it is turned off."""
        raise NotImplementedError

    def command(self) -> list[str]:
        """Returns the words before the inputs."""
        raise NotImplementedError

    def layers_of(self, files: dict[str, str], found: Row) -> list[Shown]:
        """Returns the layers to add to the project, from the lowest."""
        return []

    def createInstance(self) -> "Algorithm":
        return type(self)(self.task, self.table)

    def name(self) -> str:
        return self.task.name.replace("-", "")

    def displayName(self) -> str:
        return self.task.title

    def shortDescription(self) -> str:
        return self.task.summary

    def shortHelpString(self) -> str:
        if not self.table:
            return f"{self.task.summary}\n{html.escape(HOW_TO_INSTALL)}"
        about = [f"<b>{name}</b>: {html.escape(self.table[name]['help'])}" for name in self.main_settings()]
        empty = "A setting that is left empty takes the site file's value, or else its usual one."
        return "\n".join([self.task.summary, empty, *about])

    def main_settings(self) -> list[str]:
        return [name for name in self.task.settings.split() if name in self.table]

    def advanced_settings(self) -> list[str]:
        starts = (*self.task.advanced.split(), "site.", "import.height_unit", "import.storey", "import.default")
        return [name for name in self.table if name.startswith(starts) and name not in self.main_settings()]

    def initAlgorithm(self, configuration: Any = None) -> None:
        main = [parameter_of(self.table[name]) for name in self.main_settings()]
        advanced = [parameter_of(self.table[name]) for name in self.advanced_settings()]
        advanced.append(
            QgsProcessingParameterString("SET", "Any other settings, a KEY=VALUE on each line", None, True, True)
        )
        for parameter in advanced:
            parameter.setFlags(parameter.flags() | QgsProcessingParameterDefinition.FlagAdvanced)
        for parameter in [*input_parameters(self.task.inputs.split()), *main, *advanced]:
            self.addParameter(parameter)
        for index, (name, label, kinds, is_usual) in enumerate(self.outputs()):
            default = "TEMPORARY_OUTPUT" if is_usual else None
            self.addParameter(QgsProcessingParameterFileDestination(name, label, kinds, default, index > 0, is_usual))

    def prepareAlgorithm(self, parameters: Row, context: QgsProcessingContext, feedback: QgsProcessingFeedback) -> bool:
        self.program = Program()
        self.site = Site.of(self, parameters, context)
        return True

    def processAlgorithm(self, parameters: Row, context: QgsProcessingContext, feedback: QgsProcessingFeedback) -> Row:
        files = {name: self.parameterAsFileOutput(parameters, name, context) for name, *_ in self.outputs()}
        files = {name: absolute(path) for name, path in files.items() if path}
        self.refuse_to_replace_inputs(files)
        settings = {
            name: value_of(self.table[name], self, parameters, context)
            for name in self.main_settings() + self.advanced_settings()
        }
        self.settings = {name: value for name, value in settings.items() if value}
        # The copies of the layers will be gone, so a page should not name them.
        lines = ["export.paths=false", *(f"{name}={value}" for name, value in self.settings.items())]
        lines += filter(str.strip, self.parameterAsString(parameters, "SET", context).splitlines())
        with tempfile.TemporaryDirectory(prefix="sunfield-") as folder:
            arguments = [*self.command(), *self.site.write(Path(folder), context, feedback)]
            printed = self.run_program([*arguments, *(f"--set={line.strip()}" for line in lines)], files, feedback)
        found = json.loads(printed or "{}")
        for headline in found.get("headlines", []):
            feedback.pushInfo(headline)
        self.written = files, found
        return files | ({"FINDINGS": "\n".join(found["headlines"])} if found else {})

    def postProcessAlgorithm(self, context: QgsProcessingContext, feedback: QgsProcessingFeedback) -> Row:
        files, found = self.written
        title = f"Sunfield: {self.task.title}"
        remove_earlier_layers(title, list(files.values()), context)
        # In QGIS 3.22, writing to a GeoPackage breaks the layers that have it open, so these are made twice.
        store_styles(self.layers_of(files, found))
        load(title, self.layers_of(files, found), context)
        return {}

    def run_program(self, arguments: list[str], files: dict[str, str], feedback: QgsProcessingFeedback) -> str:
        """Runs the program. Points, windows and several rules make no map, which is then taken out of `files`."""
        outputs = [f"{'--page' if name == 'PAGE' else '--output'}={path}" for name, path in files.items()]
        try:
            return self.program.run([*arguments, *outputs], feedback, self.site.reword)
        except Refusal as refusal:
            if "MAP" not in files or not str(refusal).startswith(files["MAP"]) or "raster" not in str(refusal):
                raise
        feedback.pushInfo("These results make no map of the ground, so they are shown as points.")
        del files["MAP"]
        return self.run_program(arguments, files, feedback)

    def refuse_to_replace_inputs(self, files: dict[str, str]) -> None:
        """The program sees only copies of the vector layers, so it cannot protect their own files."""
        for path in filter(Path.exists, map(Path, files.values())):
            if any(source.exists() and path.samefile(source) for source in self.site.layer_files):
                raise QgsProcessingException(f"{path} holds one of the inputs. Choose another name for the output.")


class Picture(Algorithm):
    def outputs(self) -> list[tuple[str, str, str, bool]]:
        return [("OUTPUT", "Picture or film", "PNG (*.png);;JPEG (*.jpg);;GeoTIFF (*.tif);;Film (*.mp4)", True)]

    def command(self) -> list[str]:
        # As flags, these two also win over a site file's own camera and sun.
        flags = {"--camera": "camera.framing", "--time": "sun.time"}
        return ["render", *(f"{flag}={self.settings[name]}" for flag, name in flags.items() if name in self.settings)]

    def layers_of(self, files: dict[str, str], found: Row) -> list[Shown]:
        if not files["OUTPUT"].lower().endswith((".tif", ".tiff")):
            return []
        layer = QgsRasterLayer(files["OUTPUT"], "Sunfield picture", "gdal")
        return [Shown(layer)] if layer.crs().isValid() else []


class Page(Algorithm):
    def outputs(self) -> list[tuple[str, str, str, bool]]:
        return [("OUTPUT", "Web page", "Web page (*.html)", True)]

    def command(self) -> list[str]:
        return ["export"]


class Measuring(Algorithm):
    """An algorithm that has findings to tell."""

    def initAlgorithm(self, configuration: Any = None) -> None:
        super().initAlgorithm(configuration)
        self.addOutput(QgsProcessingOutputString("FINDINGS", "Findings"))


class Study(Measuring):
    def outputs(self) -> list[tuple[str, str, str, bool]]:
        tables = ("OUTPUT", "Tables of results", "GeoPackage (*.gpkg)", True)
        raster = ("MAP", "Map of the ground and the roofs", "GeoTIFF (*.tif)", True)
        picture = ("PICTURE", "3D picture of the results", "PNG (*.png);;JPEG (*.jpg)", False)
        return [tables, REPORT] if self.task.name == "shadows" else [tables, raster, REPORT, picture, PAGE]

    def command(self) -> list[str]:
        return ["study", "--json", self.task.name]

    def layers_of(self, files: dict[str, str], found: Row) -> list[Shown]:
        if self.task.name == "shadows":
            return list(result_layers.shadow_layers(files["OUTPUT"], found))
        rasters = list(result_layers.raster_layers(files["MAP"], found)) if "MAP" in files else []
        return rasters + list(result_layers.table_layers(files["OUTPUT"], found, bool(rasters)))


class Growth(Measuring):
    def outputs(self) -> list[tuple[str, str, str, bool]]:
        town = ("OUTPUT", "The grown town", "GeoPackage (*.gpkg)", True)
        chances = ("MAP", "Map of the chances of being built", "GeoTIFF (*.tif)", True)
        return [town, chances, REPORT, ("PICTURE", "Picture or film", "PNG (*.png);;Film (*.mp4)", False), PAGE]

    def command(self) -> list[str]:
        return ["grow", "--json"]

    def layers_of(self, files: dict[str, str], found: Row) -> list[Shown]:
        years = found["scenarios"][0]["years"]
        chances = [Shown(result_layers.chance_layer(files["MAP"]))] if "MAP" in files else []
        return chances + list(result_layers.growth_layers(files["OUTPUT"], years[0]["year"], years[-1]["year"]))
