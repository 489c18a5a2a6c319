"""The plugin, and the Processing provider that it registers."""

from pathlib import Path
from typing import Any

from processing.core.ProcessingConfig import ProcessingConfig, Setting
from qgis.core import QgsApplication, QgsProcessingException, QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from .algorithms import Growth, Page, Picture, Study
from .program import PROGRAM_SETTING, Program
from .tasks import GROWTH, PAGE, PICTURE, STUDIES


class Provider(QgsProcessingProvider):
    """Offers the algorithms, with the parameters that the installed program's settings give."""

    def id(self) -> str:
        return "sunfield"

    def name(self) -> str:
        return "Sunfield"

    def icon(self) -> Any:
        return QIcon(str(Path(__file__).with_name("sunfield.svg")))

    def load(self) -> bool:
        ProcessingConfig.settingIcons[self.name()] = self.icon()
        label = "The program sunfield, if it is not on the path"
        ProcessingConfig.addSetting(Setting(self.name(), PROGRAM_SETTING, label, "", valuetype=Setting.FILE))
        ProcessingConfig.readSettings()
        self.refreshAlgorithms()
        return True

    def unload(self) -> None:
        ProcessingConfig.removeSetting(PROGRAM_SETTING)

    def loadAlgorithms(self) -> None:
        try:
            table = Program().settings()
        except QgsProcessingException:
            table = {}  # The algorithms are still listed, and each says what is missing.
        self.addAlgorithm(Picture(PICTURE, table))
        self.addAlgorithm(Page(PAGE, table))
        self.addAlgorithm(Growth(GROWTH, table))
        for task in STUDIES:
            self.addAlgorithm(Study(task, table))

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        return ["tif"]

    def supportsNonFileBasedOutput(self) -> bool:
        return False


class Plugin:
    """Registers the provider, both in the window and under qgis_process."""

    def __init__(self) -> None:
        self.provider: Provider | None = None

    def initProcessing(self) -> None:
        if self.provider is None:
            self.provider = Provider()
            QgsApplication.processingRegistry().addProvider(self.provider)

    def initGui(self) -> None:
        self.initProcessing()

    def unload(self) -> None:
        QgsApplication.processingRegistry().removeProvider(self.provider)
        self.provider = None
