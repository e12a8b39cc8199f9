"""Chainlit's callbacks: a chat starts, is reopened, or gets a message."""

import asyncio
import uuid
from contextlib import aclosing, suppress
from functools import partial
from typing import Any

import chainlit as cl
from chainlit.config import config
from chainlit.element import ElementDict
from chainlit.step import StepDict
from chainlit.types import CommandDict, ThreadDict
from chainlit.utils import wrap_user_function

from knowledge.language import Language
from ui.chat.drawing import turn_parts
from ui.chat.history import History, timestamp
from ui.chat.store import Turn
from ui.chat.turns import Sent, Turns, TurnView, split_command
from ui.chat.wording import explained, language_from, say
from ui.chat.zones import browser_zone

# Chainlit fetches and compiles each element anew, so the turns before these share one.
_RECENT_TURNS = 4
_ROUTES = {"auto": "sparkles", "quick": "zap", "team": "users"}  # with their icons


def register(turns: Turns) -> None:
    cl.data_layer(lambda: History(turns))
    # Chainlit's decorators would wrap each call in a step of its own, and flash the stop button.
    config.code.on_chat_start = wrap_user_function(partial(_offer_choices, turns))
    config.code.on_chat_resume = partial(_reopen, turns)
    config.code.on_message = partial(_answer, turns)


def person() -> tuple[str, Language]:
    """The owner and language of the current socket."""
    session = cl.context.session
    assert session.user, "sockets are refused without a sign-in"
    return session.user.identifier, language_from(session.environ.get("HTTP_ACCEPT_LANGUAGE", ""))


async def _offer_choices(turns: Turns) -> None:
    _, language = person()
    options = [
        cl.ModeOption(key, say(f"route.{key}", language), say(f"route.{key}.about", language), icon)
        for key, icon in _ROUTES.items()
    ]
    commands = [
        CommandDict(
            id=name,
            description=say("command.check", language) if name == "check" else plan.description,
            icon="spell-check" if name == "check" else "workflow",
            button=False,
            persistent=False,
            selected=False,
        )
        for name, plan in turns.desk.catalog.workflows.items()
        if plan.command
    ]
    await cl.context.emitter.set_modes([cl.Mode("route", say("route", language), options)])
    await cl.context.emitter.set_commands(commands)


async def _reopen(turns: Turns, thread: ThreadDict) -> None:
    """Fills in the thread that Chainlit is about to send. It also runs when a dropped socket comes back."""
    owner, language = person()
    await _offer_choices(turns)
    await turns.desk.in_thread(turns.store.mark_read, owner, thread["id"])
    views = await turns.thread(owner, thread["id"])
    drawn = []
    for view in views:
        drawn.append(_drawn(turns, view, language))
        await asyncio.sleep(0)  # a live run changes on this loop, so drawing stays on it, a turn at a time
    earlier = max(0, len(views) - _RECENT_TURNS)
    steps = thread["steps"] = [_reply(views[0].turn)] if earlier else []
    elements = thread["elements"] = [_element(views[0].turn, {"earlier": drawn[:earlier]})] if earlier else []
    for view, props in zip(views[earlier:], drawn[earlier:], strict=True):
        steps += [_question(view.turn), _reply(view.turn)]
        elements.append(_element(view.turn, props))


async def _answer(turns: Turns, message: cl.Message) -> None:
    owner, language = person()
    session, emitter = cl.context.session, cl.context.emitter
    extras = message.metadata or {}
    files = [session.files.pop(key) for key in extras["files"] if key in session.files]
    if len(files) < len(extras["files"]):
        await _refuse(say("upload.lost", language))
        return
    workflow, text = split_command(message.content, message.command, turns.desk.catalog.workflows)
    sent = Sent(
        text=text,
        files=[(file["name"], file["path"]) for file in files],
        workflow=workflow,
        route=extras.get("route") or (message.modes or {}).get("route"),
        again=extras.get("again"),
        timezone=browser_zone(session.environ.get("HTTP_COOKIE", "")),
    )
    try:
        turn, began = await turns.begin(owner, session.thread_id, message.id, sent, language)
    except Exception as error:  # Chainlit would show it raw
        await _refuse(explained(error, language))
        return
    session.thread_id_to_resume = session.thread_id
    if began:
        await emitter.emit("first_interaction", {"interaction": turn.id, "thread_id": turn.thread})
    await emitter.send_step(_question(turn))
    await emitter.send_step(_reply(turn))
    await emitter.send_element(_element(turn, _drawn(turns, await turns.view(owner, turn.id), language)))
    # Chainlit shows its stop button until this returns. The element follows the turn by itself.
    with suppress(Exception):  # such as a deleted chat or a full disk: the element meets it too, and says so
        async with aclosing(turns.watch(owner, turn.id)) as views:
            async for view in views:
                if not view.busy:
                    break


async def _refuse(reason: str) -> None:
    await cl.Message(reason).send()  # type: ignore[no-untyped-call]


def _question(turn: Turn) -> StepDict:
    step = _step(turn, turn.id, turn.text)
    step["type"], step["command"] = "user_message", turn.ask.workflow if turn.ask else None
    return step


def _reply(turn: Turn) -> StepDict:
    return _step(turn, _derived(turn, "reply"), "")


def _step(turn: Turn, step_id: str, text: str) -> StepDict:
    return StepDict(
        id=step_id,
        threadId=turn.thread,
        name=config.ui.name,
        type="assistant_message",
        output=text,
        createdAt=timestamp(turn.created),
    )


def _drawn(turns: Turns, view: TurnView, language: Language) -> dict[str, Any]:
    turn = view.turn
    return {
        "turn": turn.id,
        "thread": turn.thread,
        "question": turn.text,
        "command": turn.ask.workflow if turn.ask else None,
        "live": not view.settled,
        "parts": list(turn_parts(view, turns.desk.catalog, language).items()),
    }


def _element(turn: Turn, props: dict[str, Any]) -> ElementDict:
    return ElementDict(
        id=_derived(turn, "element"),
        forId=_derived(turn, "reply"),
        type="custom",
        name="Copydesk",
        display="inline",
        props=props,
    )


def _derived(turn: Turn, name: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"{turn.id}/{name}"))
