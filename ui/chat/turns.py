"""A turn from message to run. It needs no socket, and goes on from where it was after a restart."""

import asyncio
import re
import uuid
from collections.abc import AsyncGenerator, Container
from dataclasses import dataclass, field, replace
from pathlib import Path

from engine.desk import Desk
from engine.record.messages import MAX_MESSAGE_CHARACTERS, Ask
from engine.record.view import Run
from engine.reviewing.own_draft import SHORTEST_DRAFT
from knowledge.database import url_of
from knowledge.entries import Document
from knowledge.errors import BadInput, NotFound, StoreUnavailable
from knowledge.language import Language, language_of
from ui.chat.scheduled import collect
from ui.chat.store import Store, Turn, Upload
from ui.chat.uploads import File, Uploads
from ui.chat.wording import explained, say
from ui.export.record import shorten

_LINKS = re.compile(r"(?:https?://\S+\s+){0,19}https?://\S+")
_COMMAND = re.compile(r"\s*/([\w-]+)(?:\s|$)")
_POLL_SECONDS = 0.2
_MAX_TURNS = 10_000


@dataclass
class Sent:
    text: str
    files: list[tuple[str, Path]]  # by name
    workflow: str | None = None
    route: str | None = None
    again: str | None = None  # the id of a turn to repeat
    timezone: str | None = None


@dataclass
class TurnView:
    turn: Turn
    files: list[File] = field(default_factory=list)
    run: Run | None = None
    chosen: list[str] = field(default_factory=list)  # names of the documents that it was limited to
    barred: list[Document] = field(default_factory=list)
    live: bool = False  # the run had not ended when this was taken; `run` itself goes on changing

    @property
    def undecided(self) -> bool:
        return any(file.upload.state == "taken" for file in self.files)

    @property
    def busy(self) -> bool:
        if self.run:
            return self.run.status == "running"
        due = any(file.upload.due for file in self.files)
        return due or bool(self.turn.ask and not self.turn.error and not self.undecided)

    @property
    def settled(self) -> bool:
        """Nothing about it will change by itself, or from another tab."""
        pending = self.busy or self.undecided or any(file.indexing for file in self.files)
        return not pending and not self.live


def split_command(text: str, chosen: str | None, workflows: Container[str]) -> tuple[str | None, str]:
    """The workflow, whether picked from the list or typed as "/check", and the message."""
    typed = _COMMAND.match(text)
    if typed and not chosen and typed[1] in workflows:
        return typed[1], text[typed.end() :]
    return chosen, text


class Turns:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.store = Store(url_of(desk.settings.home, desk.settings, "chats"))
        self.uploads = Uploads(desk, self.store)
        self._advancing: dict[str, asyncio.Task[None]] = {}

    async def begin(
        self, owner: str, thread: str, turn_id: str, sent: Sent, language: Language
    ) -> tuple[Turn, bool]:
        """Also says whether the turn began a new thread."""
        text = sent.text.encode(errors="replace").decode().strip()  # a paste can hold half a surrogate pair
        if len(text) > MAX_MESSAGE_CHARACTERS:
            raise BadInput(say("message.too_long", language, limit=f"{MAX_MESSAGE_CHARACTERS:,}"))
        if not text and not sent.files and sent.workflow in (None, "check"):
            raise BadInput(say("message.empty", language))
        links = text.split() if not sent.workflow and _LINKS.fullmatch(text) else []
        shown = text or ", ".join(name for name, _ in sent.files) or str(sent.workflow)
        turn = Turn(id=turn_id, owner=owner, thread=thread, text=shown, repeats=bool(sent.again))
        if sent.again:
            turn.ask = (await self.desk.in_thread(self.store.turn, owner, sent.again)).ask
            turn.ask = turn.ask and turn.ask.model_copy(update={"fresh": True})
        elif (text and not links) or sent.workflow:
            chosen = await self.desk.in_thread(self.uploads.chosen, owner)
            limit = [document.id for document in chosen] or None
            turn.ask = Ask(message=text, workflow=sent.workflow, thread=thread, documents=limit)
            turn.ask.language, turn.ask.timezone = language, sent.timezone
        if turn.ask and not turn.ask.workflow and sent.route in ("quick", "team"):
            turn.ask = Ask.model_validate(turn.ask.model_dump() | {"route": sent.route})
        uploads = [Upload(owner=owner, turn=turn.id, name=link, kind="link") for link in links]
        uploads += [await self.desk.in_thread(self.uploads.stage, owner, turn.id, *f) for f in sent.files]
        if sent.workflow == "check" and len(text) < SHORTEST_DRAFT:
            uploads = [upload.model_copy(update={"kind": "draft"}) for upload in uploads]
        name = f"/{sent.workflow} {shown}" if sent.workflow and shown != sent.workflow else shown
        began = await self.desk.in_thread(self.store.add_turn, turn, shorten(name, 80), uploads)
        self.advance(turn)
        return turn, began

    def advance(self, turn: Turn) -> None:
        if turn.id not in self._advancing:
            task = self._advancing[turn.id] = asyncio.create_task(self._advance(turn.owner, turn.id))
            task.add_done_callback(lambda _: self._advancing.pop(turn.id))

    async def watch(self, owner: str, turn_id: str) -> AsyncGenerator[TurnView]:
        """The turn after each change, until it has settled."""
        while True:
            view = await self.view(owner, turn_id)
            yield view
            if view.settled:
                return
            if view.run and view.live:
                async for run in self.desk.runs.watch(owner, view.run.id):
                    view = replace(view, run=run)
                    yield view if run.status == "running" else await self._described(view.turn, run)
                continue
            if view.busy:
                self.advance(view.turn)
            task = self._advancing.get(turn_id)
            await (asyncio.wait([task], timeout=_POLL_SECONDS) if task else asyncio.sleep(3 * _POLL_SECONDS))
            if task and task.done():
                task.result()  # not even its failure could be stored

    async def view(self, owner: str, turn_id: str) -> TurnView:
        turn = await self.desk.in_thread(self.store.turn, owner, turn_id)
        return await self._described(turn, await self._run(turn))

    async def thread(self, owner: str, thread_id: str) -> list[TurnView]:
        turns = await self.desk.in_thread(self.store.turns, owner, thread_id)
        listed = {run.id: run for run in await self.desk.runs.list(owner, thread=thread_id, limit=_MAX_TURNS)}
        runs = [listed.get(turn.run_id or "") or await self._run(turn) for turn in turns]
        return await self.desk.in_thread(lambda: list(map(self._describe, turns, runs)))

    async def adopt(self, owner: str, run_id: str) -> Turn:
        """The turn that shows a run. One started from the API or the command line gets a chat of its own."""
        run = await self.desk.runs.get(owner, run_id)
        await self.desk.in_thread(collect, self.desk, self.store, owner)
        if turn := await self.desk.in_thread(self.store.turn_of_run, owner, run.id):
            return turn
        thread, text = str(uuid.uuid4()), run.message or run.workflow
        plan = self.desk.catalog.workflows.get(run.workflow)
        ask = Ask(
            message=run.message, thread=thread, workflow=run.workflow if plan and plan.command else None
        )
        turn = Turn(id=str(uuid.uuid4()), owner=owner, thread=thread, text=text, ask=ask, run_id=run.id)
        await self.desk.in_thread(self.store.add_turn, turn, shorten(text, 80))
        return turn

    async def stop(self, owner: str, thread_id: str, language: Language) -> None:
        for turn in await self.desk.in_thread(self.store.turns, owner, thread_id):
            if task := self._advancing.get(turn.id):
                turn.error = say("turn.stopped", language)
                await self.desk.in_thread(self.store.update_turn, turn, "error")
                await asyncio.wait([task], timeout=1)  # it may be starting its run just now
        for run in await self.desk.runs.list(owner, status="running", thread=thread_id):
            await self.desk.runs.cancel(owner, run.id)

    async def forget(self, owner: str, thread_id: str) -> None:
        await self.stop(owner, thread_id, "en")
        await self.desk.runs.forget(owner, thread_id)
        for upload in await self.desk.in_thread(self.store.thread_uploads, owner, thread_id):
            await self.desk.in_thread(self.uploads.discard, upload)
        await self.desk.in_thread(self.store.delete_thread, owner, thread_id)

    async def _advance(self, owner: str, turn_id: str) -> None:
        """Adds the turn's files, waits until they can be searched, then asks. Its watchers call it again."""
        turn = None
        try:
            while (view := await self.view(owner, turn_id)).busy and not view.run:
                turn = view.turn
                if upload := next((file.upload for file in view.files if file.upload.due), None):
                    await (
                        self.uploads.leave_out(upload, turn.error) if turn.error else self.uploads.add(upload)
                    )
                elif any(file.indexing for file in view.files) and not self._downloading():
                    await asyncio.sleep(_POLL_SECONDS)
                else:
                    return await self._start(view)
        except Exception as error:
            reason = explained(error, language_of(turn.text) if turn else "en")
            if turn:
                turn.error = reason
                await self.desk.in_thread(self.store.update_turn, turn, "error")

    def _downloading(self) -> bool:
        """That may take hours, and keywords find the files meanwhile."""
        return any(state.stage == "downloading" for state in self.desk.library.encoders.states)

    async def _start(self, view: TurnView) -> None:
        turn, ask, runs = view.turn, view.turn.ask, self.desk.runs
        assert ask
        own = [file.document.id for file in view.files if file.document]
        if view.files and not own:
            raise BadInput(say("turn.no_file", language_of(ask.message)))
        if not turn.repeats:
            earlier = [] if own or ask.workflow else await self._last_attached(turn)
            ask.attached = own or earlier
            ask.documents = [*ask.documents, *own] if ask.documents else None
        history = await runs.history(turn.owner, turn.thread)
        if turn.repeats:
            asked = [
                at for at, said in enumerate(history) if (said.role, said.content) == ("user", ask.message)
            ]
            history = history[: asked[0]] if asked else history
        # The same each time, so that a crash or a full disk just here starts no second run.
        run_id = uuid.uuid5(uuid.NAMESPACE_URL, f"{turn.owner}/{turn.id}/run").hex
        await runs.start(turn.owner, ask.model_copy(update={"history": history}), run_id=run_id)
        turn.run_id = run_id
        await self.desk.in_thread(self.store.update_turn, turn, "run_id", "ask")

    async def _last_attached(self, turn: Turn) -> list[str]:
        uploads = await self.desk.in_thread(self.store.thread_uploads, turn.owner, turn.thread)
        last = [upload for upload in uploads if upload.turn == uploads[-1].turn]
        files = await self.desk.in_thread(self.uploads.files, last)
        return [file.document.id for file in files if file.document]

    async def _run(self, turn: Turn) -> Run | None:
        try:
            return await self.desk.runs.get(turn.owner, turn.run_id) if turn.run_id else None
        except StoreUnavailable:  # it cannot be saved, which the line under the composer says
            return (await self.desk.runs.store.owned(turn.owner, turn.run_id or "")).run
        except NotFound as error:
            turn.error = str(error)  # the rest of its chat still opens
            return None

    async def _described(self, turn: Turn, run: Run | None) -> TurnView:
        return await self.desk.in_thread(self._describe, turn, run)

    def _describe(self, turn: Turn, run: Run | None) -> TurnView:
        live = bool(run and not run.ended)
        files = self.uploads.files(self.store.uploads(turn.owner, turn.id))
        chosen = self.uploads.documents(turn.owner, turn.ask.documents or [] if turn.ask else [])
        barred = dict.fromkeys(key for section in run.sections for key in section.barred) if run else {}
        names = [document.name for document in chosen]
        return TurnView(turn, files, run, names, self.uploads.documents(turn.owner, list(barred)), live)
