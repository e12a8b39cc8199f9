"""The panel of schedules."""

from typing import Any, Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel

from engine.record.messages import Ask
from engine.schedules.zones import machine_zone
from knowledge.errors import BadInput
from ui.chat.access import SignedInRoute, You
from ui.chat.scheduled import unread_chats, words_of
from ui.chat.turns import split_command
from ui.chat.zones import browser_zone

router = APIRouter(route_class=SignedInRoute)


class Form(BaseModel):
    when: str
    message: str = ""
    workflow: str = ""
    turn: str = ""  # the one that it repeats, whose files and choice of documents it keeps


@router.get("/schedules")
async def panel(you: You, request: Request, turn: str = "") -> dict[str, str]:
    ask = await _asked(you, turn)
    html = you.draw(
        "schedules.panel",
        schedules=[(each, words_of(each.ask)) for each in await you.desk.schedules.list(you.owner)],
        unread=await you.desk.in_thread(unread_chats, you.desk, you.store, you.owner),
        workflows=[name for name, plan in you.desk.catalog.workflows.items() if plan.command],
        zone=_zone(request),
        turn=turn,
        ask=ask,
    )
    return {"html": html}


@router.post("/schedules")
async def add(you: You, request: Request, form: Form) -> dict[str, Any]:
    workflow, message = split_command(form.message, form.workflow or None, you.desk.catalog.workflows)
    if not workflow and not message.strip():
        raise BadInput(you.say("message.empty"))
    earlier = await _asked(you, form.turn)
    kept = earlier.model_dump(include={"documents", "attached", "route"})
    ask = Ask(**kept, workflow=workflow, timezone=_zone(request), language=you.language)
    ask.message, ask.inputs = message.strip(), earlier.inputs if earlier.workflow == workflow else {}
    await you.desk.schedules.add(you.owner, form.when, ask)
    return {"panel": "/chat/schedules", "reset": True, "message": you.say("schedules.made")}


@router.post("/schedules/{schedule_id}/{action}")
async def change(you: You, schedule_id: str, action: Literal["pause", "resume", "remove"]) -> None:
    if action == "remove":
        await you.desk.schedules.remove(you.owner, schedule_id)
    else:
        await you.desk.schedules.set_paused(you.owner, schedule_id, action == "pause")


async def _asked(you: You, turn_id: str) -> Ask:
    turn = await you.desk.in_thread(you.store.turn, you.owner, turn_id) if turn_id else None
    return turn.ask if turn and turn.ask else Ask()


def _zone(request: Request) -> str:
    return browser_zone(request.headers.get("cookie", "")) or machine_zone()
