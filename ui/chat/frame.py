"""What surrounds the chat: the header's buttons, the line that names the model, and the welcome."""

from typing import Any, get_args

from fastapi import APIRouter

from engine.models import Tier
from engine.samples import sample_files, sample_questions
from knowledge.entries import Document
from ui.chat.access import SignedInRoute, Visitor, You
from ui.chat.scheduled import unread_chats
from ui.export.record import shorten

_MAX_WAITING = 100
_WORDS = ("offline", "failed", "copied", "busy", "send", "stop", "attach", "new", "search", "sidebar")

router = APIRouter(route_class=SignedInRoute)


@router.get("/frame")
async def frame(you: You, welcome: bool = False) -> dict[str, Any]:
    desk = you.desk
    waiting = await desk.runs.list(you.owner, status="awaiting_approval", limit=_MAX_WAITING)
    unread = await desk.in_thread(unread_chats, desk, you.store, you.owner)
    chosen = await desk.in_thread(you.turns.uploads.chosen, you.owner)
    profiles = list({(p.name, p.host): p for p in map(desk.models.profile, get_args(Tier))}.values())
    states = [state for state in desk.model_states() if state.stage != "ready"]
    slots = {
        "header": you.draw("frame.header", waiting=len(waiting), unread=len(unread)),
        "note": you.draw(
            "frame.note", profiles=profiles, states=states, coming=desk.models.states, chosen=chosen
        ),
    }
    if trouble := desk.runs.store.trouble:
        slots["note"] += you.draw("frame.trouble", reason=trouble)
    busy = bool(trouble) or any(state.stage != "failed" for state in states)
    documents = await desk.in_thread(desk.library.readable, you.owner)
    if not welcome and not documents:
        slots["note"] += you.draw("frame.samples")
    if welcome:
        indexing = [document for document in documents if document.status == "indexing"]
        starters = _starters(you, chosen or documents)
        slots["welcome"] = you.draw("frame.welcome", count=len(documents))
        slots["starters"] = you.draw("frame.starters", starters=starters, indexing=indexing)
        busy = busy or bool(indexing)
    return {"slots": slots, "busy": busy, "words": {key: you.say(f"script.{key}") for key in _WORDS}}


@router.get("/waiting")
async def waiting_panel(you: You) -> dict[str, str]:
    runs = await you.desk.runs.list(you.owner, status="awaiting_approval", limit=_MAX_WAITING)
    return {"html": you.draw("frame.waiting", runs=runs)}


def _starters(you: Visitor, documents: list[Document]) -> list[tuple[str, str]]:
    """Each as its label and its message."""
    samples = {path.name for path in sample_files()}
    own = [document.name for document in documents if document.name not in samples]
    if not own and samples <= {document.name for document in documents}:
        return [(question, question) for question in sample_questions(you.language)]
    names = (own or [document.name for document in documents])[-2:]
    forms = [("starter.summarise", {"name": name}) for name in reversed(names)]
    forms += [("starter.compare", {"first": names[0], "second": names[1]})] if len(names) == 2 else []
    forms += [("starter.library", {})] if names else []
    return [
        (you.say(key, **{field: shorten(name, 40) for field, name in values.items()}), you.say(key, **values))
        for key, values in forms
    ]
