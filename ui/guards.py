"""What every request and websocket passes first: Host, Origin, token and size. Adds safe headers."""

import time

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from engine.accounts import OWNER
from engine.desk import Desk
from engine.people import audit
from ui.api.base import refused
from ui.origins import Origins

MAX_UPLOAD_BYTES = 1 << 30  # one request, which may hold many files; they are spooled to disk
MAX_BODY_BYTES = 16 << 20
RECHECK_SECONDS = 1.0  # how long a stream or a socket can outlast what signed it in
# Any other path reads its body into memory.
_UPLOADS = ("/api/documents", "/chat/documents", "/project/file")
_BY_TOKEN = ("api", "v1", "mcp", "metrics")  # the chat has its own sign-in

_NO_TOKEN = 401, "Send 'Authorization: Bearer TOKEN'. The owner's token is the file 'token' in the home."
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
        self._app, self._desk, self._origins = app, desk, Origins(desk.settings)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        audit.address.set(scope["client"][0][:64] if scope.get("client") else "")
        uploading = scope["path"] in _UPLOADS and headers.get("content-type", "").startswith("multipart/")
        limit = MAX_UPLOAD_BYTES if uploading else MAX_BODY_BYTES
        too_large = 413, f"The request is larger than {limit >> 20:,} MB. Send it in parts."
        refusal = self._origins.refusal(scope, headers) or await self._unauthorised(scope, headers)
        length = headers.get("content-length", "")
        if not refusal and length.isdecimal() and int(length) > limit:
            refusal = too_large

        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(*too_large)
            return message

        async def finished(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = message.get("headers", [])
                if self._origins.secure(scope, headers):
                    own = [(name, value + b"; Secure" * (name == b"set-cookie")) for name, value in own]
                message["headers"] = [*own, *_HEADERS, *_caching(scope, own)]
                if message["status"] in (401, 403):
                    await self._note_denial(scope, message["status"])
            await send(message)

        if refusal and scope["type"] == "websocket":
            await self._note_denial(scope, refusal[0])
            return await send({"type": "websocket.close", "code": 1008})
        if refusal:
            return await _refuse(scope, *refusal)(scope, receive, finished)
        if scope.get("user", OWNER) is OWNER:
            return await self._app(scope, counted, finished)
        return await self._while_valid(_token(headers), scope, counted, finished)

    async def _unauthorised(self, scope: Scope, headers: Headers) -> tuple[int, str] | None:
        area = scope["path"].removeprefix("/").partition("/")[0]
        if area not in _BY_TOKEN:
            return None
        accounts, token = self._desk.accounts, _token(headers)
        user = token and (accounts.as_owner(token) or await self._desk.in_thread(accounts.by_token, token))
        if not user:
            return _NO_TOKEN
        scope["user"] = user
        return (403, "Only an admin can do this.") if area == "metrics" and not user.admin else None

    async def _while_valid(self, token: str, scope: Scope, receive: Receive, send: Send) -> None:
        """A stream or a long wait ends, in place of its next words, once its token is revoked."""
        checked, revoked = time.monotonic(), False

        async def checking(message: Message) -> None:
            nonlocal checked, revoked
            if not revoked and time.monotonic() - checked > RECHECK_SECONDS:
                revoked = not await self._desk.in_thread(self._desk.accounts.by_token, token)
                checked = time.monotonic()
                if revoked and message["type"] == "http.response.start":
                    await _refuse(scope, *_NO_TOKEN)(scope, receive, send)
                elif revoked:
                    await send({"type": "http.response.body"})
            if revoked:
                raise ClientDisconnect
            await send(message)

        try:
            await self._app(scope, receive, checking)
        except Exception:
            if not revoked:
                raise

    async def _note_denial(self, scope: Scope, status: int) -> None:
        """Names the route, never the address asked for, which is anyone's text and may hold a token."""
        if user := scope.get("user"):
            route = getattr(scope.get("route"), "path", None) or scope["path"].split("/")[1]
            await self._desk.audit.record(user.id, "denied", f"{scope.get('method')} {route}", str(status))
        elif scope["path"] != "/signin":  # which has entries of its own
            await self._desk.audit.record(audit.STRANGER, "denied", detail=str(status))


def _token(headers: Headers) -> str:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return token if scheme.lower() == "bearer" else ""


def _refuse(scope: Scope, status: int, message: str) -> ASGIApp:
    return refused(scope["path"], status, message, {"WWW-Authenticate": "Bearer"} if status == 401 else None)


def _caching(scope: Scope, headers: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    """What is one person's must stay in neither a proxy nor a browser that someone else uses next."""
    stated = any(name == b"cache-control" for name, _ in headers)
    return [(b"cache-control", b"no-store")] if "user" in scope and not stated else []
