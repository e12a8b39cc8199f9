"""Who a request comes from, for the chat's own routes."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Annotated, Any

from chainlit.auth import get_token_from_cookies
from chainlit.auth.jwt import decode_jwt
from fastapi import Depends, HTTPException, Request, Response
from fastapi.routing import APIRoute
from jwt import InvalidTokenError
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from engine.accounts import User
from engine.desk import Desk
from engine.people.signin import Session
from knowledge.language import Language
from ui.api.base import StrictRequest
from ui.chat.drawing import draw
from ui.chat.store import Store
from ui.chat.turns import Turns
from ui.chat.wording import language_from, say


@dataclass
class Visitor:
    user: User
    language: Language
    turns: Turns
    session: str

    @property
    def owner(self) -> str:
        return self.user.id

    @property
    def desk(self) -> Desk:
        return self.turns.desk

    @property
    def store(self) -> Store:
        return self.turns.store

    def say(self, key: str, /, **values: object) -> str:
        return say(key, self.language, **values)

    def draw(self, macro: str, /, **values: Any) -> str:
        return draw(macro, self.language, **values)


def language(request: HTTPConnection) -> Language:
    return language_from(request.headers.get("accept-language", ""))


async def standing(desk: Desk, cookies: dict[str, str]) -> Session | None:
    """The session that the cookie names, unless it has ended."""
    try:
        holder = decode_jwt(get_token_from_cookies(cookies) or "")
    except InvalidTokenError:
        return None
    key = str(holder.metadata.get("session"))
    user = (await desk.in_thread(desk.sessions.users, [key])).get(key)
    return Session(user, key) if user and user.id == holder.identifier else None


async def session_of(request: HTTPConnection) -> Session | None:
    if session := await standing(request.app.state.desk, request.cookies):
        request.scope["user"] = session.user  # for the guard, which records denials
    return session


async def signed_in(request: Request) -> User | None:
    session = await session_of(request)
    return session.user if session else None


class SignedInOnly:
    """Stands before Chainlit's own routes, which would honour a cookie after its session has ended."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        if await session_of(connection):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            raise HTTPException(401, say("signin.ended", language(connection)))


class SignedInRoute(APIRoute):
    """Turns a stranger away before any of the body is read, which a dependency cannot."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            if (session := await session_of(request)) is None:
                raise HTTPException(401, say("signin.ended", language(request)))
            request.state.visitor = Visitor(
                session.user, language(request), request.app.state.chat, session.key
            )
            return await handle(StrictRequest(request.scope, request.receive))

        return guarded


async def _visitor(request: Request) -> Visitor:
    visitor: Visitor = request.state.visitor
    return visitor


You = Annotated[Visitor, Depends(_visitor)]
