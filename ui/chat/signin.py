"""The sign-in page, and its three ways in: a token, a password, and Chainlit's OAuth providers."""

import hmac
import os
from typing import Annotated, Any

from chainlit import server
from chainlit.auth import clear_auth_cookie, create_jwt, set_auth_cookie
from chainlit.config import config
from chainlit.oauth_providers import get_configured_oauth_providers
from chainlit.user import User
from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse

from engine.desk import Desk
from engine.people.signin import Session
from engine.people.tallies import Throttled
from knowledge.errors import Denied
from ui.api.base import TheDesk
from ui.chat.access import language, session_of
from ui.chat.drawing import draw
from ui.chat.wording import say

PRIVATE = {"Cache-Control": "no-store"}
_KNOWN_SECONDS = 365 * 86_400

Field = Annotated[str, Form()]

router = APIRouter()


def register(desk: Desk) -> None:
    async def admit(provider: str, _token: str, claims: dict[str, Any], *_: Any) -> User | None:
        try:
            return _cookie_holder(await desk.sign_in.with_identity(provider, claims))
        except Denied:
            return None

    config.code.oauth_callback = admit  # type: ignore[assignment, unused-ignore]


async def page(
    request: Request, problem: str = "", status: int = 200, *, name: str = "", offered: str = ""
) -> Response:
    desk: Desk = request.app.state.desk
    values = {"providers": _providers(), "passwords": await desk.in_thread(desk.passwords.in_use)}
    html = draw("signin.page", language(request), problem=problem, name=name, offered=offered, **values)
    return HTMLResponse(html, status, PRIVATE)


@router.get("/login")
@router.get("/login/callback")
async def login(request: Request, error: str = "") -> Response:
    """Where Chainlit goes when a call is refused, and after a provider has answered."""
    if error:
        return await page(request, say("signin.not_admitted", language(request)))
    return RedirectResponse("/", 303) if await session_of(request) else await page(request)


@router.get("/signin")
async def by_link(request: Request, desk: TheDesk, token: str = "") -> Response:
    if not token:
        return await page(request)
    # Another site could otherwise slip a person into its own account, and collect what they upload.
    sent_here = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if sent_here and (user := await desk.in_thread(desk.accounts.by_token, token.strip())):
        return await page(request, say("signin.offered", language(request), name=user.name), offered=token)
    return await by_form(request, desk, token=token)


@router.post("/signin")
async def by_form(
    request: Request, desk: TheDesk, name: Field = "", password: Field = "", token: Field = ""
) -> Response:
    def known(user_id: str) -> bool:
        held = request.cookies.get(_known_cookie(), "")
        return hmac.compare_digest(held.encode(errors="replace"), _mark(user_id).encode())

    name = name.strip()[:100]
    try:
        session = await (
            desk.sign_in.with_token(token.strip(), language(request))
            if token
            else desk.sign_in.with_password(name, password, language(request), known)
        )
    except Denied as error:
        return await page(request, str(error), 401, name=name)
    except Throttled as error:
        refusal = await page(request, str(error), 429, name=name)
        refusal.headers["Retry-After"] = str(error.retry_after)
        return refusal
    response = RedirectResponse("/", 303, PRIVATE)
    set_auth_cookie(request, response, create_jwt(_cookie_holder(session)))
    mark = _mark(session.user.id)
    response.set_cookie(_known_cookie(), mark, _KNOWN_SECONDS, path="/signin", httponly=True)
    return response


@router.get("/auth/oauth/{provider}")
async def to_provider(request: Request, provider: str) -> Response:
    response: Response = await server.oauth_login(_configured(provider), request)
    return response


@router.get("/auth/oauth/{provider}/callback")
async def from_provider(request: Request, provider: str, code: str = "", state: str = "") -> Response:
    response: Response = await server.oauth_callback(_configured(provider), request, None, code, state)
    if "?error=" in response.headers["location"]:
        return RedirectResponse("/login?error=provider", 303)  # Chainlit's names the host behind the proxy
    return response


@router.post("/logout")
async def logout(request: Request, desk: TheDesk) -> Response:
    if session := await session_of(request):
        await desk.sign_in.leave(session)
    response = JSONResponse({"success": True, "go": "/login"})
    clear_auth_cookie(request, response)
    return response


def _providers() -> list[str]:
    """Azure's hybrid flow posts from its own origin, which is refused. Its plain flow works."""
    configured: list[str] = get_configured_oauth_providers()  # type: ignore[no-untyped-call]
    return [provider for provider in configured if provider != "azure-ad-hybrid"]


def _configured(provider: str) -> str:
    if provider not in _providers():
        raise HTTPException(404, "No such provider is set up here.")
    return provider


def _cookie_holder(session: Session) -> User:
    return User(identifier=session.user.id, metadata={"session": session.key})


def _known_cookie() -> str:
    return f"known_{os.environ['CHAINLIT_AUTH_COOKIE_NAME']}"


def _mark(user_id: str) -> str:
    """Shows that this user has signed in on a browser. It opens nothing by itself."""
    secret = os.environ["CHAINLIT_AUTH_SECRET"].encode()
    return hmac.new(secret, f"known {user_id}".encode(), "sha256").hexdigest()
