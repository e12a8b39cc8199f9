"""The page itself, and the few of Chainlit's routes that are let through."""

import json
import re
import uuid
from pathlib import Path
from typing import Any

from chainlit import server
from chainlit.config import TRANSLATIONS_DIR, config
from chainlit.session import WebsocketSession
from fastapi import APIRouter, FastAPI, HTTPException, Request, Response, UploadFile
from fastapi.responses import FileResponse, HTMLResponse
from starlette.routing import Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from knowledge.reading import MAX_FILE_BYTES
from ui.chat import links, signin
from ui.chat.access import SignedInOnly, SignedInRoute, You, language, signed_in
from ui.chat.environment import SHIPPED
from ui.chat.uploads import keep
from ui.chat.wording import language_from

_PUBLIC = Path(__file__).with_name("public")
_OUTSIDE = re.compile(r'<(?:link|meta)\b[^>]*"https://[^>]*>')  # fonts, KaTeX and Chainlit's banner
# Sharing, MCP, other ways to sign in, and elements written by the browser all stay shut.
_CHAINLIT_ROUTES = {
    "/user": ["GET"],
    "/set-session-cookie": ["POST"],
    "/project/settings": ["GET"],
    "/project/threads": ["POST"],
    "/project/thread": ["PUT", "DELETE"],
}

router = APIRouter()


def mount(app: FastAPI) -> None:
    if uploads := config.features.spontaneous_file_upload:
        uploads.max_size_mb = MAX_FILE_BYTES // 1_000_000
    config.ui.default_theme = "system"  # type: ignore[assignment, unused-ignore]  # config.toml refuses it
    app.router.add_api_route(
        "/project/file", attach, methods=["POST"], route_class_override=SignedInRoute, include_in_schema=False
    )
    app.include_router(router, include_in_schema=False)
    chainlit = SignedInOnly(server.app)
    app.router.routes += [Route(path, chainlit, methods=verbs) for path, verbs in _CHAINLIT_ROUTES.items()]
    app.router.routes.append(Route("/auth/config", server.app, methods=["GET"]))
    app.router.routes.append(WebSocketRoute("/ws/socket.io/", chainlit))
    # Chainlit would compress its 5 MB script on the event loop, for every visit.
    app.mount("/assets", _Files(Path(server.build_dir) / "assets", "max-age=31536000, immutable"))
    # Each turn asks for its element again.
    app.mount("/public/elements", _Files(_PUBLIC / "elements", "max-age=600"))
    app.mount("/public", _Files(_PUBLIC, "no-cache"))


class _Files(StaticFiles):
    def __init__(self, folder: Path, caching: str) -> None:
        super().__init__(directory=folder)
        self._caching = caching

    def file_response(self, *args: Any, **options: Any) -> Response:
        response = super().file_response(*args, **options)
        response.headers["Cache-Control"] = self._caching
        return response


@router.get("/")
@router.get("/thread/{thread_id}")
async def page(request: Request) -> Response:
    if not await signed_in(request):
        return await signin.page(request)
    if back := links.resumed(request):
        return back
    html = _OUTSIDE.sub("", server.get_html_template(""))  # type: ignore[no-untyped-call]
    return HTMLResponse(
        html.replace('lang="en"', f'lang="{_locale(language(request))}"'), headers=signin.PRIVATE
    )


@router.get("/favicon")
@router.get("/favicon.ico")
@router.get("/logo")
@router.get("/avatars/{name}")
async def mark() -> Response:
    return FileResponse(_PUBLIC / "mark.svg")


@router.get("/project/translations")
def translations(language: str = "en") -> dict[str, Any]:
    """Only the two languages that the rest of the page comes in, with our wording over Chainlit's."""
    name = f"{_locale(language)}.json"
    folders = (Path(TRANSLATIONS_DIR), SHIPPED / "translations")
    return {"translation": _merged(*(json.loads((folder / name).read_bytes()) for folder in folders))}


async def attach(you: You, session_id: str, file: UploadFile) -> dict[str, str]:
    """Behind Chainlit's attach button. Its own route holds each file in memory, and fails on an empty one."""
    session = WebsocketSession.get_by_id(session_id)
    if not session or not session.user or session.user.identifier != you.owner:
        raise HTTPException(409, you.say("upload.disconnected"))
    await you.desk.limits.admit(you.owner, "files", language=you.language)
    file_id = str(uuid.uuid4())
    path = session.files_dir / file_id
    await you.desk.in_thread(keep, file.file, path)
    name, size = file.filename or "file", file.size or 0
    session.files[file_id] = {"id": file_id, "name": name, "path": path, "size": size, "type": ""}
    return {"id": file_id}


def _locale(preference: str) -> str:
    return "zh-CN" if language_from(preference) == "zh" else "en-US"


def _merged(stock: Any, ours: Any) -> Any:
    if not isinstance(stock, dict):
        return ours
    return stock | {key: _merged(stock.get(key), value) for key, value in ours.items()}
