"""Reads files in child processes, so that a hang or a crash costs one file and not the server."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path
from queue import LifoQueue, SimpleQueue
from typing import Any, TypeVar, cast

import psutil

from knowledge.errors import Refused
from knowledge.reading.formats import may_need_ocr, read
from knowledge.reading.pieces import Reading
from knowledge.reading.refusals import refusal, refusing
from knowledge.reading.wording import say

_IDLE_BYTES = 300_000_000  # a child left larger than this is replaced, which returns its memory
_OCR_PATIENCE = 10

T = TypeVar("T")
_Request = tuple[Callable[[str, bytes], object], str, bytes]


class _Child:
    """Linux ends a child when the thread that started it ends, so each has a thread to itself."""

    def __init__(self) -> None:
        self._requests: SimpleQueue[tuple[_Request, Future[Any]] | None] = SimpleQueue()
        started: Future[subprocess.Popen[bytes]] = Future()
        threading.Thread(target=self._serve, args=[started], name="reader", daemon=True).start()
        self._process = started.result()

    def _serve(self, started: Future[subprocess.Popen[bytes]]) -> None:
        paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")]
        try:
            process = subprocess.Popen(
                # -P: a folder of documents that is the working directory may hold a json.py.
                [sys.executable, "-P", "-m", "knowledge.reading.child", str(os.getpid())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,  # parsers' warnings quote the document
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
                start_new_session=True,  # Ctrl-C is for the parent to handle
            )
        except OSError as error:
            started.set_exception(error)
            return
        started.set_result(process)
        with suppress(OSError), process:
            while self._exchange(process):
                pass

    def _exchange(self, process: subprocess.Popen[bytes]) -> bool:
        assert process.stdin and process.stdout
        if (request := self._requests.get()) is None:
            return False
        asked, answer = request
        try:
            pickle.dump(asked, process.stdin)
            process.stdin.flush()
            answer.set_result(pickle.load(process.stdout))
        except Exception as error:
            answer.set_exception(error)
        return True

    def ask(self, request: _Request) -> Future[Any]:
        """The answer is what was asked for, or the text of a refusal."""
        answer: Future[Any] = Future()
        self._requests.put((request, answer))
        return answer

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    @property
    def memory(self) -> int:
        try:
            return psutil.Process(self._process.pid).memory_info().rss
        except psutil.Error:
            return 0

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self._requests.put(None)


class Reader:
    """`read`, with a time-out and a cap on memory. A second child starts only when the first is busy."""

    def __init__(self, seconds: float = 120, memory_bytes: int = 3_000_000_000, children: int = 2) -> None:
        self._seconds, self._memory_bytes = seconds, memory_bytes
        self._children: list[_Child | None] = [None] * children
        self._lock = threading.Lock()
        self._free: LifoQueue[int] = LifoQueue()
        for place in reversed(range(children)):
            self._free.put(place)

    def warm(self) -> None:
        """Starts a child now, without waiting for it, so that the first file need not."""
        place = self._free.get()
        try:
            self._child(place)
        finally:
            self._free.put(place)

    def read(self, name: str, data: bytes) -> Reading:
        return self.apply(read, name, data)

    def apply(self, function: Callable[[str, bytes], T], name: str, data: bytes) -> T:
        """Runs a module's own function, such as `read_tables`, under the same limits. It returns no text."""
        with refusing(name, data):  # an oversized file is refused before it is copied
            seconds = self._seconds * (_OCR_PATIENCE if may_need_ocr(name) else 1)
        place = self._free.get()
        try:
            answer = self._answer(self._child(place), (function, name, data), seconds)
        finally:
            self._free.put(place)
        if isinstance(answer, str):
            raise Refused(answer)
        return cast(T, answer)

    def close(self) -> None:
        """Ends the children. A read under way raises InterruptedError: its file is not at fault."""
        with self._lock:
            children, self._children = self._children, [None] * len(self._children)
        for child in filter(None, children):
            child.stop()

    def _child(self, place: int) -> _Child:
        with self._lock:
            child = self._children[place]
            if child is None or not child.alive:
                if child:
                    child.stop()
                child = self._children[place] = _Child()
            return child

    def _answer(self, child: _Child, request: _Request, seconds: float) -> object:
        name, answer = request[1], child.ask(request)
        deadline = time.monotonic() + seconds
        try:
            while not wait([answer], timeout=0.05).done and child.alive:
                if child.memory > self._memory_bytes:
                    raise refusal(name, say("over_memory", megabytes=f"{self._memory_bytes // 10**6:,}"))
                if time.monotonic() > deadline:
                    raise refusal(name, say("over_time", seconds=f"{seconds:g}"))
            if answer.done() and not answer.exception():
                return answer.result()
            if child not in self._children:
                raise InterruptedError(f"The reader was closed while reading {name}.")
            raise refusal(name, say("crashed"))
        finally:
            if not answer.done() or answer.exception() or child.memory > _IDLE_BYTES:
                child.stop()
