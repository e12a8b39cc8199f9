"""Gives each scheduled run a chat. A worker has no chats, so they are made when their owner looks."""

from datetime import datetime
from zoneinfo import ZoneInfo

from engine.desk import Desk
from engine.record.messages import Ask
from ui.chat.store import Store, Thread, Turn
from ui.export.record import shorten


def unread_chats(desk: Desk, chats: Store, owner: str) -> list[Thread]:
    collect(desk, chats, owner)
    return chats.unread(owner)


def collect(desk: Desk, chats: Store, owner: str) -> None:
    schedules = desk.schedules.store
    for firing in schedules.firings(owner=owner, settled=True):
        ask, thread = firing.ask, str(firing.ask.thread)
        turn = Turn(
            id=firing.id,
            owner=owner,
            thread=thread,
            created=firing.created,
            text=_given(ask) or str(ask.workflow),
            # Asked again from the chat, it has no more right to this machine's files than any chat has.
            ask=ask.model_copy(update={"folder": None, "background": False}),
            run_id=None if firing.error else firing.id,
            error=firing.error,
        )
        time = datetime.fromtimestamp(firing.created, ZoneInfo(ask.timezone or "UTC"))
        chats.add_unread(turn, f"{time:%m-%d %H:%M} · {shorten(words_of(ask), 60)}")
        schedules.forget(firing)


def words_of(ask: Ask) -> str:
    return f"/{ask.workflow} {_given(ask)}".strip() if ask.workflow else ask.message


def _given(ask: Ask) -> str:
    return " ".join([ask.message, *(f"{name}={value}" for name, value in ask.inputs.items())]).strip()
