"""Adds the layers of one run to the project, as a group on top."""

from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from qgis.core import QgsProcessingContext, QgsProcessingLayerPostProcessorInterface

from .site_inputs import file_of


@dataclass
class Shown:
    """A styled layer. Of the variants, such as the options or the days, the map shows one at a time."""

    layer: Any
    variant: str = ""
    is_visible: bool = True


class Arranger(QgsProcessingLayerPostProcessorInterface):
    """Processing loads one of the layers, if it is to load results at all, and this then brings in the others."""

    # Processing would let the Python object be collected before it calls it. It never calls one whose results are not
    # loaded, so only the last few are held.
    latest: deque["Arranger"] = deque(maxlen=1000)

    def __init__(self, title: str, shown: list[Shown]) -> None:
        super().__init__()
        self.title = title
        self.entries = [(one.layer.id(), one.variant, one.is_visible) for one in shown]
        Arranger.latest.append(self)

    def postProcessLayer(self, loaded: Any, context: QgsProcessingContext, feedback: Any) -> None:
        project = context.project()
        root = project.layerTreeRoot()
        own_node = root.findLayer(loaded.id())
        group = root.insertGroup(0, self.title)
        has_variants = len({variant for _, variant, _ in self.entries}) > 1
        for key, variant, is_visible in self.entries:
            layer = loaded if key == loaded.id() else project.addMapLayer(context.takeResultLayer(key), False)
            parent = (group.findGroup(variant) or group.addGroup(variant)) if has_variants else group
            parent.insertLayer(0, layer).setItemVisibilityChecked(is_visible)
        if has_variants:
            group.setIsMutuallyExclusive(True, len(group.children()) - 1)
        own_node.parent().removeChildNode(own_node)
        for node in [group, *group.findGroups(), *group.findLayers()]:
            # The tree's view follows only a change.
            node.setExpanded(False)
            node.setExpanded(node.isVisible())


def remove_earlier_layers(title: str, files: list[str], context: QgsProcessingContext) -> None:
    """Removes the layers of files that were just replaced. While they live, QGIS goes on reading the old files."""
    project = context.project()
    if project is None:
        return
    for layer in list(project.mapLayers().values()):
        if file_of(layer, context) in map(Path, files):
            project.removeMapLayer(layer)
    for group in project.layerTreeRoot().findGroups():
        if group.name() == title and not group.findLayers():
            group.parent().removeChildNode(group)


def store_styles(shown: list[Shown]) -> None:
    """Stores the first style of each table or raster with its file."""
    for layer in {one.layer.source().split("|subset")[0]: one.layer for one in reversed(shown)}.values():
        if layer.providerType() == "ogr":
            layer.saveStyleToDatabase("Sunfield", "", True, "")
        else:
            layer.saveDefaultStyle()


def load(title: str, shown: list[Shown], context: QgsProcessingContext) -> None:
    """Hands the layers to QGIS, from the lowest."""
    if shown:
        details = QgsProcessingContext.LayerDetails(shown[0].layer.name(), context.project())
        details.forceName = True
        details.setPostProcessor(Arranger(title, shown))
        context.addLayerToLoadOnCompletion(shown[0].layer.id(), details)
        context.temporaryLayerStore().addMapLayers([one.layer for one in shown])
