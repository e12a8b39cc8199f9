"""The MCP server at /mcp. The protocol's library is imported at the first call, to keep the start quick."""

from importlib import import_module

from starlette.routing import Route
from starlette.types import Receive, Scope, Send


class _Endpoint:
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        server = await scope["app"].state.desk.in_thread(import_module, "ui.api.tools.server")
        await server.handle(scope, receive, send)


# With no sessions, there is no stream to GET and none to DELETE.
route = Route("/mcp", _Endpoint(), methods=["POST"])
