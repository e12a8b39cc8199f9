"""The systems under test, each in a process of its own, behind one way of asking."""

import asyncio
import contextlib
import json
import os
import re
import sys
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import aiohttp
import psutil

from benchmarks.peers.crowd import crowd
from benchmarks.peers.simulator import SLOTS
from benchmarks.peers.workloads import LIBRARY, Workload

ROOT = Path(__file__).parents[2]
HANGING_SECONDS = 120
_TOKEN = "benchmark-" * 4
_NO_TELEMETRY = {
    "CREWAI_DISABLE_TELEMETRY": "true",
    "CREWAI_DISABLE_TRACKING": "true",
    "CREWAI_DISABLE_VERSION_CHECK": "true",
    "CREWAI_TRACING_ENABLED": "false",
    "OTEL_SDK_DISABLED": "true",
    "ANONYMIZED_TELEMETRY": "false",
    "LANGSMITH_TRACING": "false",
    "LITELLM_LOCAL_MODEL_COST_MAP": "true",
}


@dataclass
class Result:
    seconds: float = 0
    first_word: float = 0
    answer: str = ""
    run: dict[str, Any] = field(default_factory=dict)  # Copydesk's own account


class Child:
    """A process that answers each line of JSON with another, and ends with its input."""

    def __init__(self, process: asyncio.subprocess.Process, log: Path) -> None:
        self._process, self._log = process, log

    @property
    def cpu_seconds(self) -> float:
        return sum(psutil.Process(self._process.pid).cpu_times()[:2])

    def require_alive(self) -> None:
        if self._process.returncode is not None:
            raise SystemExit(f"{self._log.stem} has stopped:\n{self._log.read_text()[-4000:]}")

    async def tell(self, **order: Any) -> Any:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(json.dumps(order).encode() + b"\n")
        if not (line := await self._process.stdout.readline()):
            await self._process.wait()
            self.require_alive()
        return json.loads(line)


@contextlib.asynccontextmanager
async def _child(log: Path, command: list[str], variables: dict[str, str]) -> AsyncIterator[Child]:
    ours = ("COPYDESK_", "OPENAI_", "LANGSMITH_", "LANGCHAIN_")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)} | variables
    pipe = asyncio.subprocess.PIPE
    with log.open("w") as errors:
        process = await asyncio.create_subprocess_exec(
            *command, stdin=pipe, stdout=pipe, stderr=errors, env=env, cwd=ROOT, limit=1 << 24
        )
    try:
        yield Child(process, log)
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


@dataclass
class Peer:
    name: str
    child: Child
    model_url: str

    async def ask(
        self, workload: Workload, count: int, style: str, library: tuple[str, str] | None = None
    ) -> list[Result]:
        order = {"message": workload.message, "is_report": workload.is_report, "model_url": self.model_url}
        results = await self.child.tell(**order, style=style, count=count, library=library)
        return [Result(**result) for result in results]


@contextlib.asynccontextmanager
async def peer(name: str, module: str, python: str, folder: Path, model_url: str) -> AsyncIterator[Peer]:
    # Its own home, so that it neither reads the person's settings nor leaves files with them.
    variables = _NO_TELEMETRY | {"HOME": str(folder), "XDG_DATA_HOME": str(folder), "TMPDIR": str(folder)}
    command = [python, "-m", "benchmarks.peers.worker", module]
    async with _child(folder / f"{name}.log", command, variables | {"NO_PROXY": "127.0.0.1"}) as child:
        yield Peer(name, child, model_url)


@dataclass
class Copydesk:
    child: Child
    api: aiohttp.ClientSession
    library: tuple[str, str]  # the address and token of its search
    name: str = "Copydesk"

    async def use(self, judges: str = "real", real_search: bool = False, stall_seconds: float = 30) -> None:
        await self.child.tell(judges=judges, real_search=real_search, stall_seconds=stall_seconds)

    async def forget(self) -> None:
        await self.child.tell()

    async def fill_library(self) -> None:
        files = aiohttp.FormData()
        for name, text in LIBRARY.items():
            files.add_field("file", text.encode(), filename=name)
        await self._json("POST", "/api/documents?wait=true", data=files)

    async def ask(self, workload: Workload, count: int, route: str | None = None) -> list[Result]:
        return await crowd(count, lambda: self._follow(workload.message, route))

    async def account(self, result: Result) -> None:
        """Fetches the finished run, once the clock has stopped."""
        result.run = await self._json("GET", f"/api/runs/{result.run['id']}")
        result.answer = result.run["answer"]

    async def _follow(self, message: str, route: str | None) -> Result:
        began, ask = time.perf_counter(), {"message": message, "policy": "apply", "route": route}
        result = Result(run=await self._json("POST", "/api/runs", json=ask))
        with contextlib.suppress(TimeoutError):
            async with self.api.get(f"/api/runs/{result.run['id']}/events") as events:
                async for line in events.content:
                    if not result.first_word and line.startswith(b"data: ") and _has_a_word(line[6:]):
                        result.first_word = time.perf_counter() - began
        result.seconds = time.perf_counter() - began
        return result

    async def _json(self, method: str, path: str, **options: Any) -> Any:
        async with self.api.request(method, path, **options) as response:
            return await response.json()


def _has_a_word(event: bytes) -> bool:
    """Of the answer itself: headings, progress and sources do not count."""
    body = json.loads(event)["body"]
    return body["type"] == "sentence" or (body["type"] == "writing" and bool(re.search(r"\w", body["text"])))


@contextlib.asynccontextmanager
async def copydesk(folder: Path, model_url: str) -> AsyncIterator[Copydesk]:
    variables = {
        "COPYDESK_HOME": str(folder / "home"),
        "COPYDESK_API_TOKEN": _TOKEN,
        "COPYDESK_MODEL": "simulated",
        "COPYDESK_MODEL_SLOTS": str(SLOTS),
        "COPYDESK_ENDPOINTS": json.dumps({"simulated": {"model": "simulated", "base_url": model_url}}),
    }
    command, address = [sys.executable, "-m", "benchmarks.peers.launcher"], folder / "home" / "server.url"
    async with _child(folder / "Copydesk.log", command, variables) as child:
        while not address.exists():
            child.require_alive()
            await asyncio.sleep(0.1)
        async with aiohttp.ClientSession(
            address.read_text(),
            headers={"Authorization": f"Bearer {_TOKEN}"},
            raise_for_status=True,
            timeout=aiohttp.ClientTimeout(HANGING_SECONDS),
            read_bufsize=1 << 20,
        ) as api:
            desk = Copydesk(child, api, (address.read_text(), _TOKEN))
            while not (models := await desk._json("GET", "/api/models"))["ready"]:
                if failed := [state["error"] for state in models["local"] if state["stage"] == "failed"]:
                    raise SystemExit(failed[0])
                await asyncio.sleep(0.5)
            await desk.use()
            yield desk
