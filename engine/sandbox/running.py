"""One program in the sandbox, watched until it ends or passes a limit."""

import asyncio
import contextlib
import json
import os
import secrets
import shutil
import sys
import tempfile
from asyncio.subprocess import PIPE, STDOUT, Process
from collections.abc import Mapping
from pathlib import Path

import psutil

from engine.sandbox.command import command, pythons
from engine.sandbox.settings import SandboxSettings
from knowledge.errors import BadInput, LimitReached
from skills.sandbox import MAX_FILES, Limit, Ran, fits

MAX_OUTPUT_BYTES = 1_000_000
MAX_CHARACTERS = 2_000_000  # of all files
AT_ONCE = 2

# The key marks a report, so that no line that is merely printed can pass for one.
_PRELUDE = """\
def report(value, os=__import__("os"), dumps=__import__("json").dumps, out=__import__("os").dup(1)):
    os.write(out, ("{key}" + dumps(value) + "\\n").encode())
exec(compile({program!r}, "<program>", "exec"))
"""


class Sandbox:
    def __init__(self, settings: SandboxSettings) -> None:
        self._settings = settings
        self._turns = asyncio.Semaphore(AT_ONCE)

    async def python(self, program: str, files: Mapping[str, str]) -> Ran:
        paths = list(files)
        for index, path in enumerate(paths):
            if not fits(path, paths[:index]):
                raise BadInput(f"{path!r:.80} cannot go in the sandbox. Give up to {MAX_FILES} plain paths.")
        if sum(map(len, files.values())) > MAX_CHARACTERS:
            raise LimitReached(f"The sandbox takes {MAX_CHARACTERS:,} characters of files. Give it fewer.")
        if not self._settings.sandbox:
            return Ran(unavailable="the setting 'sandbox' is empty")
        if sys.platform != "linux" or not shutil.which(self._settings.sandbox):
            return Ran(unavailable="bubblewrap is not installed")
        async with self._turns:
            for python in pythons():
                # An empty trial tells a sandbox that cannot start from a program that fails.
                trial = await self._run(python, "report(True)", {})
                if trial.reports:
                    return await self._run(python, program, files)
        return Ran(unavailable=trial.output.strip()[:300] or "bubblewrap does not start")

    async def _run(self, python: Path, program: str, files: Mapping[str, str]) -> Ran:
        key, printed = secrets.token_hex(16), bytearray()
        with contextlib.ExitStack() as stack:
            source = _opened(stack, _PRELUDE.format(key=key, program=program))
            opened = {path: _opened(stack, text) for path, text in files.items()}
            try:
                process = await asyncio.create_subprocess_exec(
                    *command(self._settings, python, opened),
                    stdin=source,
                    stdout=PIPE,
                    stderr=STDOUT,
                    pass_fds=list(opened.values()),
                    env={"PATH": os.defpath},  # bubblewrap's own environment can be read from inside
                    cwd="/",
                )
            except OSError as error:
                return Ran(output=str(error))
        watches = [
            asyncio.create_task(_read(process, printed)),
            asyncio.create_task(_weigh(process, self._settings.sandbox_megabytes << 20)),
        ]
        try:
            seconds = self._settings.sandbox_seconds
            done, _ = await asyncio.wait(watches, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for watch in watches:
                watch.cancel()
            with contextlib.suppress(ProcessLookupError):
                process.kill()  # and with it, all that it started
            await asyncio.wait(watches)
            await process.communicate()
        return _ran(printed.decode(errors="replace"), key, done.pop().result() if done else "time")


def _opened(stack: contextlib.ExitStack, text: str) -> int:
    file = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    file.write(text.encode(errors="replace"))
    file.seek(0)
    return file.fileno()


async def _read(process: Process, printed: bytearray) -> Limit | None:
    assert process.stdout
    while chunk := await process.stdout.read(65536):
        printed += chunk
        if len(printed) > MAX_OUTPUT_BYTES:
            return "output"
    await process.wait()
    return None


async def _weigh(process: Process, allowed: int) -> Limit | None:
    """The kernel limits each process. This limits their sum."""

    def used() -> int:
        total = 0
        with contextlib.suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    total += child.memory_info().rss
        return total

    while await asyncio.to_thread(used) <= allowed:  # noqa: ASYNC110
        await asyncio.sleep(0.2)
    return "memory"


def _ran(text: str, key: str, stopped: Limit | None) -> Ran:
    output, *marked = text.split(key)
    pieces, reports = [output], []
    for piece in marked:
        line, _, rest = piece.partition("\n")
        pieces.append(rest)
        with contextlib.suppress(ValueError, RecursionError):  # cut short by a limit
            reports.append(json.loads(line))
    return Ran(output="".join(pieces), reports=reports, stopped=stopped)


class CaseSandbox:
    """In a skill's own cases, it runs nothing, and answers with what the case gives, in turn."""

    def __init__(self, given: list[Ran]) -> None:
        self._given = iter(given)

    async def python(self, program: str, files: Mapping[str, str]) -> Ran:
        return next(self._given, Ran(unavailable="the case gives no sandbox"))
