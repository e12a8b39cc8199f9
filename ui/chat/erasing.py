"""Deletes all that the chat keeps of one person."""

from engine.desk import Desk
from ui.chat.turns import Turns

_AT_A_TIME = 200


async def forget_chats(desk: Desk, turns: Turns | None, owner: str) -> None:
    """`turns` is None in a command, which serves no chat."""
    turns = turns or await desk.in_thread(Turns, desk)
    store = turns.store
    while threads := await desk.in_thread(store.threads, owner, "", None, _AT_A_TIME):
        for thread in threads:
            await turns.forget(owner, thread.id)
    for upload in await desk.in_thread(store.uploads, owner, None):
        await desk.in_thread(turns.uploads.discard, upload)
    await desk.in_thread(store.unchoose, owner)
