"""Carries MCP messages between standard input and output and a server's /mcp."""

import json
import sys
from typing import Any

import anyio
import httpx

from knowledge.errors import CopydeskError

_INTERNAL_ERROR = -32603
_SILENCE_SECONDS = 120  # the server sends comments while it works


async def pass_messages(url: str, token: str) -> None:
    """Each message is a request of its own, so one that fails or is cancelled leaves the others alone."""
    headers = {
        "Authorization": f"Bearer {token}",
        "Accept": "application/json, text/event-stream",
        "Content-Type": "application/json",
    }
    calls: dict[str, anyio.CancelScope] = {}

    async def carry(line: bytes, message: dict[str, Any], scope: anyio.CancelScope) -> None:
        with scope:
            try:
                await _post(http, f"{url}/mcp", line)
            except CopydeskError as error:
                if "id" in message and "method" in message:
                    problem = {"code": _INTERNAL_ERROR, "message": str(error)}
                    _write(json.dumps({"jsonrpc": "2.0", "id": message["id"], "error": problem}))
        calls.pop(repr(message.get("id")), None)

    async with (
        httpx.AsyncClient(headers=headers, timeout=_SILENCE_SECONDS, trust_env=False) as http,
        anyio.create_task_group() as tasks,
    ):
        while line := await anyio.to_thread.run_sync(sys.stdin.buffer.readline, abandon_on_cancel=True):
            match _parsed(line):
                # Closing its connection is what stops the run.
                case {"method": "notifications/cancelled", "params": {"requestId": key}}:
                    calls.get(repr(key), anyio.CancelScope()).cancel()
                case dict(message):
                    scope = calls[repr(message.get("id"))] = anyio.CancelScope()
                    tasks.start_soon(carry, line, message, scope)
        tasks.cancel_scope.deadline = anyio.current_time() + 2  # the host has gone


async def _post(http: httpx.AsyncClient, url: str, body: bytes) -> None:
    try:
        async with http.stream("POST", url, content=body) as response:
            if not response.is_success:
                await response.aread()
                raise CopydeskError(f"{url} answered {response.status_code}: {response.text[:300]}")
            pending = b""
            # Not by lines of text: a document's words may hold what Python takes for a line's end.
            async for chunk in response.aiter_bytes():
                *lines, pending = (pending + chunk).split(b"\n")
                for line in lines:
                    if line.startswith(b"data: "):
                        _write(line[6:].decode().strip())
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise CopydeskError(f"Cannot reach Copydesk at {url} ({error}). Start it, and call again.") from error


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line)
    except ValueError:
        return None


def _write(line: str) -> None:
    print(line, flush=True)
