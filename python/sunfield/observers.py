"""Where a project's notes, warnings and progress go."""

import os
import sys
import time
import warnings

from .errors import SunfieldWarning


class Observer:
    """Receives a project's messages, on the thread that called it. An exception from a method stops the work.

    This class issues the warnings and ignores the rest. Derive from it to show them in your own way.
    """

    def note(self, text: str) -> None:
        """Reports a choice that was made on your behalf, such as the field that heights came from."""

    def warning(self, text: str) -> None:
        """Reports something that may make the result differ from what you meant."""
        # The warning is put down to the first caller outside this package.
        level, frame = 1, sys._getframe()
        while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
            level, frame = level + 1, frame.f_back
        warnings.warn(text, SunfieldWarning, stacklevel=level)

    def progress(self, task: str, fraction: float | None) -> None:
        """Reports progress, up to ten times a second. The fraction is None while the task's size is unknown."""

    def finished(self) -> None:
        """Reports that a call has ended, in whatever way."""


class Console(Observer):
    """Prints each note once, and in a terminal or a notebook shows the progress of calls that take over a second."""

    def __init__(self) -> None:
        self._told: set[str] = set()
        self._started: float | None = None
        self._shown = 0

    def note(self, text: str) -> None:
        if text not in self._told:
            self._told.add(text)
            self._show("")
            self._write(text + "\n")

    def warning(self, text: str) -> None:
        self._show("")
        super().warning(text)

    def progress(self, task: str, fraction: float | None) -> None:
        self._started = self._started or time.monotonic()
        if time.monotonic() - self._started > 1 and (_is_notebook() or (sys.stderr and sys.stderr.isatty())):
            bar = "..." if fraction is None else f"[{'#' * int(30 * fraction):.<30}] {fraction:4.0%}"
            self._show(f"{task} {bar}")

    def finished(self) -> None:
        self._started = None
        self._show("")

    def _show(self, line: str) -> None:
        """Puts a line of progress in the place of the last one."""
        if line or self._shown:
            self._write(f"\r{line:{self._shown}}\r")
        self._shown = len(line)

    @staticmethod
    def _write(text: str) -> None:
        # Names from the user's files could hold a terminal's control codes.
        plain = "".join(letter if letter >= " " or letter in "\r\n" else "?" for letter in text)
        # A notebook paints standard error red.
        print(plain, end="", file=sys.stdout if _is_notebook() else sys.stderr, flush=True)


def _is_notebook() -> bool:
    return type(sys.stdout).__module__.startswith("ipykernel")
