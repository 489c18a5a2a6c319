"""Runs inside QGIS's window for make_docs.sh: does the manual's worked example, and saves a screenshot."""

import os
from pathlib import Path

import processing
from qgis.core import QgsCoordinateReferenceSystem, QgsProject, QgsRectangle, QgsVectorLayer
from qgis.PyQt.QtCore import QTimer
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtWidgets import QDockWidget, QToolBar, QTreeView
from qgis.utils import iface


def run() -> None:
    project = QgsProject.instance()
    files = {"BUILDINGS": "town", "SPACES": "town-spaces", "PROPOSAL": "tower"}
    layers = {
        name: QgsVectorLayer(str(Path(f"examples/{file}.geojson").resolve()), file) for name, file in files.items()
    }
    project.addMapLayers(layers.values(), False)
    layers["BUILDINGS"].renderer().symbol().setColor(QColor("#f1efea"))
    project.layerTreeRoot().addLayer(layers["BUILDINGS"])
    outputs = {"OUTPUT": "TEMPORARY_OUTPUT", "MAP": "TEMPORARY_OUTPUT"}
    settings = {"TERRAIN": "examples/town-terrain.tif", "STUDY_DATES": "03-21"}
    processing.runAndLoadResults("sunfield:impact", layers | settings | outputs)
    window = iface.mainWindow()
    window.setGeometry(0, 0, 1400, 800)
    for bar in window.findChildren(QToolBar):
        bar.hide()
    window.findChild(QDockWidget, "Browser").hide()
    toolbox = window.findChild(QDockWidget, "ProcessingToolbox")
    toolbox.show()
    toolbox.searchBox.setText("sunfield")
    toolbox.findChild(QTreeView).expandAll()
    QTimer.singleShot(1500, frame)


def frame() -> None:
    QgsProject.instance().setCrs(QgsCoordinateReferenceSystem("EPSG:2056"))
    iface.mapCanvas().setExtent(QgsRectangle(2664960, 1227780, 2665380, 1228120))
    iface.mapCanvas().refresh()
    QTimer.singleShot(3000, save)


def save() -> None:
    iface.mainWindow().grab().save("docs/pictures/qgis.jpg", quality=88)
    os._exit(0)


QTimer.singleShot(0, run)
