"""Colours the layers of results, as the legends of `sunfield study --json` say."""

from typing import Any

from qgis.core import (
    QgsCategorizedSymbolRenderer,
    QgsColorRampLegendNodeSettings,
    QgsColorRampShader,
    QgsExpression,
    QgsFeatureRequest,
    QgsGradientColorRamp,
    QgsGradientStop,
    QgsGraduatedSymbolRenderer,
    QgsPalettedRasterRenderer,
    QgsRasterShader,
    QgsRenderContext,
    QgsRendererCategory,
    QgsRendererRange,
    QgsSingleBandPseudoColorRenderer,
    QgsSingleSymbolRenderer,
    QgsSymbol,
    QgsWkbTypes,
)
from qgis.PyQt.QtGui import QColor

Stops = list[tuple[float, str]]
OUTLINE = "#50303030"
BEYOND = 1e30


def symbol(layer: Any, color: Any, outline: str = OUTLINE) -> Any:
    """Returns a plain symbol for the layer's kind of geometry."""
    made = QgsSymbol.defaultSymbol(layer.geometryType())
    made.setColor(QColor(color))
    if layer.geometryType() != QgsWkbTypes.LineGeometry:
        made.symbolLayer(0).setStrokeColor(QColor(outline))
        made.symbolLayer(0).setStrokeWidth(0.15)
    return made


def ramp_of(stops: Stops) -> Any:
    (low, first), (high, last) = stops[0], stops[-1]
    between = [QgsGradientStop((value - low) / (high - low), QColor(color)) for value, color in stops[1:-1]]
    return QgsGradientColorRamp(QColor(first), QColor(last), False, between)


def few_of(stops: Stops) -> Stops:
    """Returns five to seven of a ramp's many stops, whichever number of them has the roundest values."""
    last = len(stops) - 1
    choices = [[stops[round(last * step / count)] for step in range(count + 1)] for count in (6, 5, 4)]
    return min(choices, key=lambda some: max(len(f"{value:g}") for value, _ in some))


def paint_plain(layer: Any, color: str, outline: str = OUTLINE) -> None:
    layer.setRenderer(QgsSingleSymbolRenderer(symbol(layer, color, outline)))


def paint_classes(layer: Any, expression: str, classes: list[tuple[Any, str]], outline: str = OUTLINE) -> None:
    """Gives each value of an expression its colour. Where features overlap, those of later classes lie on top."""
    categories = [QgsRendererCategory(value, symbol(layer, color, outline), str(value)) for value, color in classes]
    layer.setRenderer(QgsCategorizedSymbolRenderer(expression, categories))
    values = ", ".join(QgsExpression.quotedValue(value) for value, _ in classes)
    draw_in_order(layer, f"array_find(array({values}), {expression})")


def paint_steps(layer: Any, column: str, stops: Stops, unit: str) -> None:
    """Colours a column in bands between the stops. The first and the last band are open."""
    ramp, count = ramp_of(stops), len(stops) - 1
    ranges = []
    for index, ((low, _), (high, _)) in enumerate(zip(stops, stops[1:])):
        is_first, is_last = index == 0, index == count - 1
        label = f"up to {high:g}" if is_first else f"over {low:g}" if is_last else f"{low:g} to {high:g}"
        color = symbol(layer, ramp.color(index / max(count - 1, 1)))
        ranges.append(
            QgsRendererRange(
                -BEYOND if is_first else low, BEYOND if is_last else high, color, f"{label} {unit}".strip()
            )
        )
    layer.setRenderer(QgsGraduatedSymbolRenderer(QgsExpression.quotedColumnRef(column), ranges))
    draw_in_order(layer, QgsExpression.quotedColumnRef(column))


def keep_outlines(layer: Any) -> None:
    """Moves each colour from the fill to the outline, so that the map below shows."""
    for one in layer.renderer().symbols(QgsRenderContext()):
        fill = one.symbolLayer(0)
        fill.setStrokeColor(fill.fillColor().darker(115))
        fill.setStrokeWidth(0.7)
        fill.setFillColor(QColor("#00000000"))


def draw_in_order(layer: Any, expression: str) -> None:
    """A building may have a row for each surface and day, and the map then shows the highest."""
    layer.renderer().setOrderBy(QgsFeatureRequest.OrderBy([QgsFeatureRequest.OrderByClause(expression)]))
    layer.renderer().setOrderByEnabled(True)


def paint_raster_ramp(layer: Any, band: int, stops: Stops, unit: str, has_open_ends: bool = True) -> None:
    """Colours a band with a smooth ramp."""
    low, high = stops[0][0], stops[-1][0]
    colors = QgsColorRampShader(low, high, ramp_of(stops))
    colors.setColorRampItemList(
        [QgsColorRampShader.ColorRampItem(value, QColor(color), f"{value:g}") for value, color in stops]
    )
    legend = QgsColorRampLegendNodeSettings()
    legend.setSuffix(f" {unit}".rstrip())
    legend.setMaximumLabel(f"≥ {high:g}" if has_open_ends else "")
    legend.setMinimumLabel(f"≤ {low:g}" if has_open_ends and low != 0 else "")
    colors.setLegendSettings(legend)
    shader = QgsRasterShader(low, high)
    shader.setRasterShaderFunction(colors)
    renderer = QgsSingleBandPseudoColorRenderer(layer.dataProvider(), band, shader)
    renderer.setClassificationMin(low)
    renderer.setClassificationMax(high)
    layer.setRenderer(renderer)


def paint_raster_classes(layer: Any, band: int, stops: Stops, names: list[str]) -> None:
    classes = [QgsPalettedRasterRenderer.Class(value, QColor(color), names[int(value)]) for value, color in stops]
    layer.setRenderer(QgsPalettedRasterRenderer(layer.dataProvider(), band, classes))
