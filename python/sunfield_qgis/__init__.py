"""Sunfield's plugin for QGIS, which adds a provider to the Processing Toolbox."""

from typing import Any


def classFactory(iface: Any) -> Any:
    """QGIS calls this to load the plugin."""
    from .provider import Plugin

    return Plugin()
