"""Runs inside QGIS's window for test_qgis.py, and writes "passed" or a traceback to outcome.txt."""

import os
import sqlite3
import time
import traceback
from contextlib import closing
from pathlib import Path
from typing import Any

import processing
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsMapRendererSequentialJob,
    QgsPointXY,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingFeedback,
    QgsProject,
    QgsRectangle,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QCoreApplication, QTimer
from qgis.PyQt.QtWidgets import QTextEdit
from qgis.utils import iface

EXAMPLES = Path(os.environ["ROOT"], "examples")
EAST, NORTH = float(os.environ["EAST"]), float(os.environ["NORTH"])
CRS = QgsCoordinateReferenceSystem(os.environ["CRS"])
PROJECT = QgsProject.instance()
TEMPORARY = {"OUTPUT": "TEMPORARY_OUTPUT", "MAP": "TEMPORARY_OUTPUT"}


def run_in_dialog(algorithm: str, parameters: dict[str, Any]) -> dict[str, Any]:
    """Presses Run in the algorithm's own dialog, and returns the layers that it adds, by their names."""
    before = set(PROJECT.mapLayers())
    dialog = processing.createAlgorithmDialog(f"sunfield:{algorithm}", parameters)
    dialog.show()
    dialog.runButton().click()
    while not dialog.runButton().isEnabled():
        QCoreApplication.processEvents()
        time.sleep(0.02)
    assert dialog.results(), [edit.toPlainText() for edit in dialog.findChildren(QTextEdit)]
    dialog.close()
    return {layer.name(): layer for key, layer in PROJECT.mapLayers().items() if key not in before}


def value_at(raster: Any, east: float, north: float) -> float:
    place = QgsCoordinateTransform(CRS, raster.crs(), PROJECT).transform(QgsPointXY(EAST + east, NORTH + north))
    return float(raster.dataProvider().sample(place, raster.renderer().band())[0])


def color_at(layer: Any, east: float, north: float) -> Any:
    """Returns the colour in which the project's map shows a layer at a place."""
    view = iface.mapCanvas().mapSettings()
    view.setDestinationCrs(CRS)
    view.setLayers([layer])
    view.setExtent(QgsRectangle(EAST + east - 1, NORTH + north - 1, EAST + east + 1, NORTH + north + 1))
    job = QgsMapRendererSequentialJob(view)
    job.start()
    job.waitForFinished()
    return job.renderedImage().pixelColor(job.renderedImage().rect().center())


def check_selection_and_edits(town: Any) -> None:
    """Only the wall is selected, and it has been lowered from 20 m to 10 m without saving."""
    town.startEditing()
    town.changeAttributeValue(1, town.fields().indexOf("height"), 10)
    town.selectByIds([1])
    selected = QgsProcessingFeatureSourceDefinition(town.id(), selectedFeaturesOnly=True)
    area = f"{EAST - 30},{EAST + 130},{NORTH - 20},{NORTH + 60} [{CRS.authid()}]"
    settings = {"STUDY_DATES": "2026-03-20", "STUDY_WINDOW": "11:00-13:00", "STUDY_GRID": 1, "AREA": area}
    layers = run_in_dialog("sunhours", {"BUILDINGS": selected} | settings | TEMPORARY)
    (hours,) = [layer for layer in layers.values() if hasattr(layer, "bandCount")]
    assert [round(value_at(hours, *place), 1) for place in [(0, 8), (0, 12), (110, 30)]] == [0, 2, 2]
    assert color_at(hours, 0, 8).lightness() + 60 < color_at(hours, 0, 12).lightness()
    assert iface.layerTreeView().layerTreeModel().layerLegendNodes(PROJECT.layerTreeRoot().findLayer(hours))
    town.rollBack()


def check_every_algorithm(town: Any) -> None:
    site = {"BUILDINGS": town, "PROPOSAL": "tower.gpkg"} | TEMPORARY
    weather = site | {"WEATHER": str(EXAMPLES / "town-weather.epw"), "STUDY_GRID": 10}
    small = {"PICTURE_SIZE": "200x150", "QUALITY": "fast", "CAMERA_FRAMING": "top", "OUTPUT": os.path.abspath("a.tif")}
    (picture,) = run_in_dialog("picture", site | small).values()
    assert color_at(picture, 0, 70).blue() > color_at(picture, 0, 70).red() + 30, "The proposal is blue."
    run_in_dialog("page", site | {"OUTPUT": os.path.abspath("a.html")})
    assert Path("a.html").stat().st_size > 100_000
    (shadows,) = run_in_dialog("shadows", site | {"STUDY_DATES": "2026-03-20", "SHEET_HOURS": "12"}).values()
    assert color_at(shadows, 0, 105).red() > color_at(shadows, 0, 105).blue() + 30, "The new shadow is warm."
    assert color_at(shadows, 0, 115).name() == "#ffffff"
    options = {"PROPOSAL": None, "OPTIONS": ["tower.gpkg"], "STUDY_GRID": 5}
    options |= {"OUTPUT": os.path.abspath("impact.gpkg"), "MAP": os.path.abspath("impact.tif")}
    earlier = [layer.id() for layer in run_in_dialog("impact", site | options).values()]
    assert len(run_in_dialog("impact", site | options)) == len(earlier)
    assert not set(earlier) & set(PROJECT.mapLayers()), "The layers of replaced files are removed."
    groups = PROJECT.layerTreeRoot().findGroups()
    assert [group.name() for group in groups].count("Sunfield: Impact of a proposal") == 1
    assert hasattr(groups[0].findLayers()[-1].layer(), "bandCount"), "The raster lies below the other layers."
    run_in_dialog("sunhours", site | {"PROPOSAL": None, "OPTIONS": ["tower.gpkg"], "STUDY_GRID": 10})
    variants = PROJECT.layerTreeRoot().findGroups()[0].children()
    assert [(one.name(), one.isVisible()) for one in variants] == [("Existing", False), ("tower", True)]
    assert any(name.startswith("Roofs") for name in run_in_dialog("solar", weather))
    for algorithm, parameters in [("wind", weather | {"AIRFLOW_FROM": "SW"}), ("heat", weather)]:
        (raster,) = [layer for layer in run_in_dialog(algorithm, parameters).values() if hasattr(layer, "bandCount")]
        assert value_at(raster, 15, 70) > 0
    village = str(EXAMPLES.parent / "tests/scripts/village.osm")
    grown = run_in_dialog(
        "grow", {"SITE": village, "GROWTH_FROM": 2026, "GROWTH_TO": 2036, "GROWTH_LAND": 0.3} | TEMPORARY
    )
    assert grown["Invented buildings by year (a scenario)"].featureCount() > 0
    assert all("scenario" in name for name in grown)
    file = grown["Invented buildings by year (a scenario)"].source().split("|")[0]
    # A copy is opened, as another project would, since layers of one file share QGIS's open connection to it.
    with closing(sqlite3.connect(file)) as original, closing(sqlite3.connect("copy.gpkg")) as copy:
        original.backup(copy)
    stored = QgsVectorLayer(os.path.abspath("copy.gpkg") + "|layername=buildings")
    assert stored.renderer().type() == "graduatedSymbol", "The style is stored."
    assert run_in_dialog("sunhours", {"SITE": file, "STUDY_GRID": 10} | TEMPORARY), "The styled file is an input."


def check_cancelling(town: Any) -> None:
    feedback = QgsProcessingFeedback()
    feedback.progressChanged.connect(lambda percent: percent > 0 and feedback.cancel())
    film = {"BUILDINGS": town, "FILM_ORBIT": "true", "FILM_DURATION": 60, "QUALITY": "fast", "PICTURE_SIZE": "320x200"}
    try:
        processing.run("sunfield:picture", film | {"OUTPUT": os.path.abspath("a.mp4")}, feedback=feedback)
    except QgsProcessingException:
        assert feedback.isCanceled()
    assert not Path("a.mp4").exists()


def main() -> None:
    try:
        town = PROJECT.addMapLayer(QgsVectorLayer(os.path.abspath("town.gpkg"), "Town", "ogr"))
        check_selection_and_edits(town)
        check_every_algorithm(town)
        check_cancelling(town)
        Path("outcome.txt").write_text("passed")
    except BaseException:
        Path("outcome.txt").write_text(traceback.format_exc())
    os._exit(0)


QTimer.singleShot(0, main)
