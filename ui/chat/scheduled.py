"""Gives each scheduled run a chat. A worker has no chats, so they are made when their owner looks."""

from datetime import datetime
from zoneinfo import ZoneInfo

from engine.record.messages import Ask
from engine.schedules.store import Store
from ui.chat.store import Thread, Turn
from ui.chat.turns import Turns
from ui.export.record import shorten


def unread_chats(turns: Turns, owner: str) -> list[Thread]:
    collect(turns, owner)
    return turns.store.unread(owner)


def collect(turns: Turns, owner: str) -> None:
    schedules = Store(turns.desk.database)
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
        turns.store.add_unread(turn, f"{time:%m-%d %H:%M} · {shorten(words_of(ask), 60)}")
        schedules.forget(firing)


def words_of(ask: Ask) -> str:
    return f"/{ask.workflow} {_given(ask)}".strip() if ask.workflow else ask.message


def _given(ask: Ask) -> str:
    return " ".join([ask.message, *(f"{name}={value}" for name, value in ask.inputs.items())]).strip()
