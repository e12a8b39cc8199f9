"""The tools over streamable HTTP. Nothing outlives a request, so any process can answer any of them."""

from collections.abc import Awaitable, Callable
from importlib.metadata import distributions
from typing import Any, get_type_hints

import structlog
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from pydantic import BaseModel, ValidationError
from starlette.types import Message, Receive, Scope, Send

from knowledge.errors import BadInput, CopydeskError
from ui.api.base import StrictRequest, problems_in
from ui.api.tools import tools
from ui.replies.reply import Reply

log = structlog.get_logger()

_TOOLS: dict[str, Callable[[tools.Call, Any], Awaitable[BaseModel]]] = {
    "search": tools.search,
    "ask": tools.ask,
    "check": tools.check,
}
_TYPES = {name: get_type_hints(tool) for name, tool in _TOOLS.items()}
_LISTED = [
    types.Tool(
        name=name,
        description=" ".join(str(tool.__doc__).split()),
        inputSchema=_TYPES[name]["given"].model_json_schema(),
        outputSchema=_TYPES[name]["return"].model_json_schema(mode="serialization"),
        annotations=types.ToolAnnotations(readOnlyHint=name == "search", destructiveHint=False),
    )
    for name, tool in _TOOLS.items()
]

_server: Server = Server("copydesk", next((found.version for found in distributions(name="copydesk")), "0"))


async def handle(scope: Scope, receive: Receive, send: Send) -> None:
    """The guard has checked Host, Origin and the token."""
    request = StrictRequest(scope, receive)
    await request.json()  # the library answers some broken bodies with a 500
    unread = [{"type": "http.request", "body": await request.body()}]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    manager = StreamableHTTPSessionManager(_server, stateless=True)
    async with manager.run():
        await manager.handle_request(scope, again, send)


async def _list() -> list[types.Tool]:
    return _LISTED


async def _call(name: str, arguments: dict[str, Any]) -> types.CallToolResult:
    request = _server.request_context.request
    assert request is not None
    try:
        if name not in _TOOLS:
            raise BadInput(f"There is no tool '{name[:80]}'. Choose from {', '.join(_TOOLS)}.")
        call = tools.Call(request.app.state.desk, request.scope["user"], request)
        result = await _TOOLS[name](call, _TYPES[name]["given"].model_validate(arguments))
    except ValidationError as error:
        return _result(problems_in(error.errors()))
    except CopydeskError as error:
        return _result(str(error))
    except Exception as error:  # the library would send its text, which may quote a query or a path
        log.exception("tool_crashed")
        return _result(f"Copydesk failed unexpectedly ({type(error).__name__}). See the server's log.")
    return _result(result.answer if isinstance(result, Reply) else result.model_dump_json(), result)


def _result(text: str, data: BaseModel | None = None) -> types.CallToolResult:
    """With no `data`, it is an error."""
    return types.CallToolResult(
        content=[types.TextContent(type="text", text=text)],
        structuredContent=data.model_dump(mode="json") if data else None,
        isError=data is None,
    )


_server.list_tools()(_list)  # type: ignore[no-untyped-call]
_server.call_tool(validate_input=False)(_call)
