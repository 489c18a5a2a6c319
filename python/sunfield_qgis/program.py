"""Finds and runs the program sunfield. It cannot be loaded into QGIS, which has a GDAL of its own."""

import json
import os
import shutil
import subprocess
import threading
from collections.abc import Callable
from typing import Any

from processing.core.ProcessingConfig import ProcessingConfig
from qgis.core import QgsProcessingException, QgsProcessingFeedback

PROGRAM_SETTING = "SUNFIELD_PROGRAM"

HOW_TO_INSTALL = (
    "The program sunfield was not found. To install it, run ./run package in Sunfield's source folder, and then the "
    "command that this prints. If it is not on QGIS's path, as in a conda environment, name its file under Settings > "
    "Options > Processing > Providers > Sunfield."
)

# QGIS may set these for its own libraries, which are not the program's.
OWN_TO_QGIS = ["GDAL_DATA", "GDAL_DRIVER_PATH", "PROJ_DATA", "PROJ_LIB", "LD_LIBRARY_PATH", "LD_PRELOAD"]


class Refusal(QgsProcessingException):
    """The program has refused an input or an output."""


class Program:
    """The installed program. Its methods, and making one, raise QgsProcessingException."""

    def __init__(self) -> None:
        named = ProcessingConfig.getSetting(PROGRAM_SETTING)
        path = shutil.which(named or "sunfield")
        if path is None:
            raise QgsProcessingException((f"There is no program at {named}. " if named else "") + HOW_TO_INSTALL)
        self.path = path
        self.environment = {name: value for name, value in os.environ.items() if name not in OWN_TO_QGIS}
        # In a conda environment, ffmpeg lies beside the program.
        self.environment["PATH"] = os.pathsep.join([os.path.dirname(path), os.environ.get("PATH", os.defpath)])

    def settings(self) -> dict[str, dict[str, Any]]:
        """Returns the table of settings, by their names."""
        try:
            text = subprocess.check_output([self.path, "settings", "--json"], env=self.environment, timeout=60)
            table = {setting["name"]: setting for setting in json.loads(text)}
            rules = subprocess.check_output([self.path, "rules"], env=self.environment, timeout=60, encoding="utf-8")
            table["study.rule"]["help"] += " The rules for sunlight and for wind are: " + "; ".join(
                " ".join(line.replace(" ", ": ", 1).split()) for line in rules.splitlines()
            )
            return table
        except (OSError, ValueError, subprocess.SubprocessError) as error:
            raise QgsProcessingException(f"{self.path} does not answer as Sunfield does: {error}") from error

    def run(self, arguments: list[str], feedback: QgsProcessingFeedback, reword: Callable[[str], str]) -> str:
        """Runs a command, relays its messages through `reword`, and returns what it printed."""
        process = subprocess.Popen(
            [self.path, *arguments, "--progress", "json"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=self.environment,
            encoding="utf-8",
            errors="replace",
        )
        assert process.stdout and process.stderr
        printed: list[str] = []
        lines: list[str] = []
        readers = [
            threading.Thread(target=printed.extend, args=[process.stdout]),
            threading.Thread(target=lines.extend, args=[process.stderr]),
        ]
        relay = Relay(feedback, reword)
        with process:
            for reader in readers:
                reader.start()
            try:
                while readers[1].is_alive() and not feedback.isCanceled():
                    readers[1].join(0.1)
                    relay.catch_up(lines)
            finally:
                if readers[1].is_alive():
                    process.terminate()  # The program then removes the file that it was writing.
                for reader in readers:
                    reader.join()
        if feedback.isCanceled():
            raise QgsProcessingException("The work was cancelled.")
        relay.catch_up(lines)
        if process.returncode != 0:
            kind = Refusal if process.returncode == 2 else QgsProcessingException
            raise kind(relay.error or f"Sunfield ended with the status {process.returncode}.")
        return "".join(printed)


class Relay:
    """Passes the lines of `--progress json` on to QGIS."""

    def __init__(self, feedback: QgsProcessingFeedback, reword: Callable[[str], str]) -> None:
        self.feedback = feedback
        self.reword = reword
        self.count = 0
        self.task = ""
        self.error = ""

    def catch_up(self, lines: list[str]) -> None:
        """Passes on the lines that have been added since the last call."""
        while self.count < len(lines):
            line = lines[self.count]
            self.count += 1
            try:
                event = json.loads(line)
                self.tell(event["type"], self.reword(event["text"]), event.get("fraction"))
            except (ValueError, TypeError):
                # A graphics driver may print by itself.
                self.feedback.pushConsoleInfo(line.rstrip())

    def tell(self, kind: str, text: str, fraction: float | None) -> None:
        if kind == "progress":
            if text != self.task:
                self.task = text
                self.feedback.setProgressText(text)
            self.feedback.setProgress(100 * (fraction or 0))
        elif kind == "warning":
            self.feedback.pushWarning(text)
        elif kind == "error":
            self.error = text
        else:
            self.feedback.pushInfo(text)
