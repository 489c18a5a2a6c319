"""Runs the library's long calls, so that Python stays responsive meanwhile."""

import json
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from . import _core
from .observers import Observer
from .request import Request

Value = TypeVar("Value")


class Runner:
    """Owns a project of the library, and gives it one call at a time."""

    def __init__(self, observer: Observer) -> None:
        self.observer = observer
        self._session = _core.Session()
        self._warned: set[str] = set()
        self._turn = threading.Lock()
        self._switch = threading.Lock()

    def run(self, request: Request, work: Callable[[_core.Session], Value]) -> Value:
        """Does the work on another thread, without Python's lock, while this one passes on its messages.

        Any exception here, such as that of Ctrl-C, cancels the work, and is raised once that has stopped.
        """

        def refreshed() -> Value:
            self._session.refresh()
            return work(self._session)

        with self._turn, ThreadPoolExecutor(1, "sunfield") as pool:
            with self._switch:
                request.describe(self._session)
            self._session.take_events()
            future = pool.submit(refreshed)
            try:
                is_done = False
                while not is_done:
                    is_done = bool(wait([future], timeout=0.1).done)
                    self._pass_on_events()
            finally:
                self.cancel()
                self.observer.finished()
                # The library must not be called again before it has returned, whatever is pressed meanwhile.
                while not future.done():
                    try:
                        wait([future])
                    except KeyboardInterrupt:
                        pass
            return future.result()

    def cancel(self) -> None:
        """Asks the running call, if any, to stop."""
        with self._switch:
            self._session.cancel()

    def _pass_on_events(self) -> None:
        for event in map(json.loads, self._session.take_events()):
            if event["type"] == "progress":
                self.observer.progress(event["text"], event["fraction"])
            elif event["type"] == "note":
                self.observer.note(event["text"])
            elif event["text"] not in self._warned:
                self._warned.add(event["text"])
                self.observer.warning(event["text"])
