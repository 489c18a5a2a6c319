"""Draws sunlit 3D sites, and measures their sun, wind and heat.

    import sunfield
    project = sunfield.Project("site.toml")
    result = project.study("sun-hours", points="windows.csv", dates="03-21")
    result.sensors["sun_hours"]
    project.render(look="clay")

The manual's page "Python" has a worked example.
"""

from . import _core
from .errors import Cancelled, Error, InputError, SunfieldWarning
from .inputs import Input
from .lookup import flags, settings, sun
from .observers import Console, Observer
from .picture import Picture
from .project import Project
from .results import Column, Growth, Result, Scenario, Table

__version__ = _core.version()

__all__ = [
    "Cancelled",
    "Column",
    "Console",
    "Error",
    "Growth",
    "Input",
    "InputError",
    "Observer",
    "Picture",
    "Project",
    "Result",
    "Scenario",
    "SunfieldWarning",
    "Table",
    "flags",
    "settings",
    "sun",
]
