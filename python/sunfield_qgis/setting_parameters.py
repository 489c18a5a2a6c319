"""Makes Processing's parameters from the rows of Sunfield's table of settings, and reads them back."""

import html
from typing import Any

from qgis.core import (
    NULL,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFile,
    QgsProcessingParameterNumber,
    QgsProcessingParameterString,
)

Row = dict[str, Any]


def parameter_name(setting: Row) -> str:
    return str(setting["name"]).upper().replace(".", "_")


def parameter_of(setting: Row) -> Any:
    """Returns an optional parameter. One that is left empty leaves the setting to the site file or its default."""
    name, label, kind = parameter_name(setting), label_of(setting), setting["type"]
    if kind in ("choice", "flag"):
        choices = setting["choices"] or ["true", "false"]
        parameter = QgsProcessingParameterEnum(name, label, choices, optional=True, usesStaticStrings=True)
    elif kind in ("integer", "number"):
        number = QgsProcessingParameterNumber.Integer if kind == "integer" else QgsProcessingParameterNumber.Double
        parameter = QgsProcessingParameterNumber(name, label, number, optional=True)
        if setting["minimum"] is not None:
            parameter.setMinimum(setting["minimum"])
            parameter.setMaximum(setting["maximum"])
    elif kind == "file":
        parameter = QgsProcessingParameterFile(name, label, optional=True)
    else:
        parameter = QgsProcessingParameterString(name, label, optional=True)
    parameter.setHelp(html.escape(setting["help"]))
    return parameter


def label_of(setting: Row) -> str:
    """Returns a label such as "Study: min spell, minutes (usually 0)"."""
    label = ": ".join(setting["name"].replace("_", " ").split(".")).capitalize()
    default = {"": "", "auto": " (usually automatic)"}.get(setting["default"], f" (usually {setting['default']})")
    return label + (f", {setting['unit']}" if setting["unit"] else "") + default


def value_of(setting: Row, algorithm: QgsProcessingAlgorithm, parameters: Row, context: QgsProcessingContext) -> str:
    """Returns a parameter's value as `--set` takes it, or empty text if it has none."""
    name = parameter_name(setting)
    if parameters.get(name) in (None, NULL, ""):
        return ""
    if setting["type"] in ("integer", "number"):
        return f"{algorithm.parameterAsDouble(parameters, name, context):.15g}"
    return str(algorithm.parameterAsString(parameters, name, context))
