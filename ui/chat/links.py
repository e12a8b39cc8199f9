"""The link in a reply to another client. It opens the run in the chat, where findings are decided."""

import re
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse

from knowledge.errors import NotFound
from ui.chat.access import language, signed_in
from ui.replies.wording import say

# A cookie outlasts every way of signing in, and holds only a run's id, so it can lead nowhere else.
_RETURN = "copydesk_run"
_RETURN_SECONDS = 600
_RUN_ID = re.compile(r"[\w-]{1,100}", re.ASCII)

router = APIRouter(include_in_schema=False)


@router.get("/runs/{run_id}")
async def open_run(request: Request, run_id: str) -> Response:
    missing = PlainTextResponse(say("no_such_run", language(request)), 404)
    if not _RUN_ID.fullmatch(run_id):
        return missing
    if (user := await signed_in(request)) is None:
        response = RedirectResponse("/login", 303)
        response.set_cookie(_RETURN, run_id, _RETURN_SECONDS, httponly=True)
        return response
    try:
        turn = await request.app.state.chat.adopt(user.id, run_id)
    except NotFound:
        return missing
    return RedirectResponse(f"/thread/{quote(turn.thread)}#{turn.id}", 303)


def resumed(request: Request) -> Response | None:
    """Leads someone who has just signed in back to the link that they had followed."""
    if not _RUN_ID.fullmatch(run_id := request.cookies.get(_RETURN, "")):
        return None
    response = RedirectResponse(f"/runs/{run_id}", 303)
    response.delete_cookie(_RETURN)
    return response
