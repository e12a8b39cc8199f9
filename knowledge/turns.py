"""Sharing the processor between a person who waits and an import that does not."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

QUIET_SECONDS = 0.25  # one question makes several calls in a row
PATIENCE_SECONDS = 1.0  # so that an import still ends on a busy server


class Turns:
    """One urgent call runs at a time: each already uses every core, and two at once slow both."""

    def __init__(self) -> None:
        self._running = threading.Lock()
        self._counting = threading.Lock()
        self._waiting = 0
        self._last = 0.0

    @contextmanager
    def urgent(self) -> Iterator[None]:
        with self._counting:
            self._waiting += 1
        try:
            with self._running:
                yield
        finally:
            with self._counting:
                self._waiting -= 1
                self._last = time.monotonic()

    def give_way(self) -> None:
        limit = time.monotonic() + PATIENCE_SECONDS
        while (now := time.monotonic()) < limit and (self._waiting or now < self._last + QUIET_SECONDS):
            time.sleep(0.02)
