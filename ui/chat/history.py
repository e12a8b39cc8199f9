"""Chainlit's data layer: the list of chats. Their turns are drawn from the runs, so no step is stored."""

import datetime
from contextlib import suppress
from typing import Any

from chainlit.data.base import BaseDataLayer
from chainlit.types import PageInfo, PaginatedResponse, Pagination, ThreadDict, ThreadFilter
from chainlit.user import PersistedUser, User

from engine.record import markdown
from knowledge.errors import NotFound
from ui.chat.scheduled import collect
from ui.chat.store import Thread
from ui.chat.turns import Turns
from ui.export.record import shorten


def timestamp(seconds: float) -> str:
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC).isoformat()


class History(BaseDataLayer):
    """Chainlit compares `get_thread_author` with the signed-in person before it reads, renames or deletes."""

    def __init__(self, turns: Turns) -> None:
        self._turns, self._desk, self._store = turns, turns.desk, turns.store

    async def get_user(self, identifier: str) -> PersistedUser | None:
        user = await self._desk.in_thread(self._desk.accounts.by_id, identifier)
        if user is None:
            return None
        return PersistedUser(id=user.id, createdAt=timestamp(0), identifier=user.id, display_name=user.name)

    async def create_user(self, user: User) -> PersistedUser | None:
        return await self.get_user(user.identifier)

    async def list_threads(
        self, pagination: Pagination, filters: ThreadFilter
    ) -> PaginatedResponse[ThreadDict]:
        last = await self._find(pagination.cursor) if pagination.cursor else None
        size, owner = max(1, min(pagination.first, 200)), filters.userId or ""
        before = last.updated if last and last.owner == owner else None
        await self._desk.in_thread(collect, self._desk, self._store, owner)
        if filters.search:
            await self._note_answers(owner)
        found = await self._desk.in_thread(self._store.threads, owner, filters.search or "", before, size + 1)
        page = found[:size]
        info = PageInfo(len(found) > size, page[0].id if page else None, page[-1].id if page else None)
        return PaginatedResponse(info, [_described(thread) for thread in page])

    async def get_thread(self, thread_id: str) -> ThreadDict | None:
        thread = await self._find(thread_id)
        return _described(thread) if thread else None

    async def get_thread_author(self, thread_id: str) -> str:
        thread = await self._find(thread_id)
        return thread.owner if thread else ""

    async def update_thread(self, thread_id: str, name: str | None = None, *_: Any, **__: Any) -> None:
        if name and name.strip() and (thread := await self._find(thread_id)):
            await self._desk.in_thread(self._store.rename, thread.owner, thread.id, shorten(name, 200))

    async def delete_thread(self, thread_id: str) -> None:
        if thread := await self._find(thread_id):
            await self._turns.forget(thread.owner, thread.id)

    async def _note_answers(self, owner: str) -> None:
        """An answer is a fold of its run's record, so it is written out when a search first needs it."""
        for turn_id, run_id in await self._desk.in_thread(self._store.unsearchable, owner):
            with suppress(NotFound):
                run = await self._desk.runs.get(owner, run_id)
                answer = markdown.render(run.sections, {})
                await self._desk.in_thread(self._store.note_answer, owner, turn_id, answer, run.ended)

    async def _find(self, thread_id: str) -> Thread | None:
        return await self._desk.in_thread(self._store.find_thread, thread_id)

    async def _unused(self, *_: Any, **__: Any) -> Any:
        return None

    create_step = update_step = delete_step = get_favorite_steps = _unused
    create_element = get_element = delete_element = _unused
    upsert_feedback = delete_feedback = build_debug_url = close = _unused


def _described(thread: Thread) -> ThreadDict:
    return ThreadDict(
        id=thread.id,
        createdAt=timestamp(thread.updated),
        name=thread.name,
        userId=thread.owner,
        userIdentifier=thread.owner,
        tags=None,
        metadata={},
        steps=[],
        elements=[],
    )
