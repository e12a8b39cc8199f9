"""What every request and websocket passes first: Host, Origin, token and size. Adds safe headers."""

import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from engine.desk import Desk

MAX_UPLOAD_BYTES = 1 << 30  # one request, which may hold many files; they are spooled to disk
MAX_BODY_BYTES = 16 << 20
# Any other path reads its body into memory.
_UPLOADS = ("/api/documents", "/chat/documents", "/project/file")

_POLICY = (
    "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; "
    "frame-ancestors 'self'; base-uri 'self'; form-action 'self'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class Guards:
    def __init__(self, app: ASGIApp, desk: Desk) -> None:
        self._app, self._desk = app, desk

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        uploading = scope["path"] in _UPLOADS and headers.get("content-type", "").startswith("multipart/")
        limit = MAX_UPLOAD_BYTES if uploading else MAX_BODY_BYTES
        too_large = 413, f"The request is larger than {limit >> 20:,} MB. Send it in parts."
        refusal = self._misdirected(headers) or await self._unauthorised(scope, headers)
        length = headers.get("content-length", "")
        if not refusal and length.isdecimal() and int(length) > limit:
            refusal = too_large
        if refusal and scope["type"] == "websocket":
            return await send({"type": "websocket.close", "code": 1008})
        if refusal:
            challenge = {"WWW-Authenticate": "Bearer"} if refusal[0] == 401 else None
            return await JSONResponse({"detail": refusal[1]}, refusal[0], challenge)(scope, receive, send)

        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(*too_large)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", []), *_HEADERS]
            await send(message)

        return await self._app(scope, counted, with_headers)

    def _misdirected(self, headers: Headers) -> tuple[int, str] | None:
        """Another site's page can reach this port under its own name (DNS rebinding) or its own origin."""
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if origin is not None and urlsplit(origin).netloc.lower() != host:
                return 403, "Requests from other sites are refused."
            if name not in ("localhost", *(allowed.lower() for allowed in self._desk.settings.allowed_hosts)):
                ipaddress.ip_address(
                    name
                )  # an address, unlike a name, cannot be pointed here by someone else
        except ValueError:
            return 400, "This server does not answer to that host name. List it in COPYDESK_ALLOWED_HOSTS."
        return None

    async def _unauthorised(self, scope: Scope, headers: Headers) -> tuple[int, str] | None:
        if scope["path"].split("/")[1:2] not in (["api"], ["v1"], ["mcp"], ["metrics"]):
            return None  # the chat has its own sign-in
        scheme, _, token = headers.get("authorization", "").partition(" ")
        accounts = self._desk.accounts
        if scheme.lower() == "bearer" and token:
            scope["user"] = accounts.as_owner(token) or await self._desk.in_thread(accounts.by_token, token)
        if user := scope.get("user"):
            return (
                (403, "Only an admin can do this.")
                if scope["path"] == "/metrics" and not user.admin
                else None
            )
        return 401, "Send 'Authorization: Bearer TOKEN'. The owner's token is the file 'token' in the home."
