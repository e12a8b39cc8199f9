"""`context.sources`: in a run, and in a skill's own cases."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, tzinfo
from functools import cached_property
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from engine import periods
from engine.accounts import OWNER
from engine.addresses import parsed, shown
from engine.catalog.files import Strict
from engine.fetching import FetchFailed, PrivateAddress, as_page
from engine.gathering import covered, phrases
from engine.gathering.commits import commits_in
from engine.gathering.folders import ClosedFolder, Folders
from engine.gathering.notes import notes_at
from engine.inputs import inputs_for
from engine.record.messages import Denial
from knowledge.entries import Document
from knowledge.errors import BadInput, CopydeskError, NotFound, Refused
from knowledge.reading import read
from skills.context import Context, Json

if TYPE_CHECKING:
    from engine.step import Step

MAX_OWN_TEXT = 100_000
_FEED_PROBLEMS = {PrivateAddress: "feed_private", FetchFailed: "feed_unreachable", Refused: "feed_unreadable"}


class StepSources:
    def __init__(self, step: "Step", context: Context) -> None:
        self._step, self._desk, self._context = step, step.desk, context

    def period(self, **words: str) -> Json:
        """Counted from the run's start, so that a step that is done again finds the same."""
        return _period(
            datetime.fromtimestamp(self._step.job.record.run.created, self._zone), self._step.language, words
        )

    async def feed(self, source: str) -> Json:
        self._require("feed_read")
        name, folders = source, self._folders
        try:
            if re.match(r"\w+://", source):
                name = shown(parsed(source))
                data = (await self._context.fetch(source)).data
            else:
                limit = self._desk.settings.fetch_bytes
                with self._noting_denials():
                    data = await self._desk.in_thread(
                        lambda: folders.read(folders.find(source), source, limit)
                    )
            return await self._desk.in_thread(_feed, name, data, self._zone)
        except CopydeskError as error:
            key = _FEED_PROBLEMS.get(type(error))
            said = phrases(key, self._step.language, source=name, cause=error) if key else str(error)
            return {"name": name, "problem": said}

    async def commits(self, repo: str, period: Json, branch: str = "") -> Json:
        self._require("git_log")
        start, end = (period[key] and datetime.fromisoformat(period[key]) for key in ("start", "end"))
        within = periods.Period(start, end)
        with self._noting_denials():
            return await self._desk.in_thread(commits_in, self._folders, repo, branch, within, self._zone)

    async def notes(self, source: str) -> Json:
        self._require("notes_read")
        with self._noting_denials():
            try:
                return await self._desk.in_thread(notes_at, self._folders, source, self._desk.reader.read)
            except (ClosedFolder, NotFound):
                documents = [d for d in await self._documents() if source in (d.id, d.name, d.path)]
                if not documents:
                    raise
        passages = [passage for document in documents for passage in await self._context.read(document.id)]
        return {"passages": passages, "skipped": [note for d in documents for note in d.notes]}

    async def own_text(self, name: str) -> str | None:
        from knowledge.reading.characters import decode

        step, desk = self._step, self._desk
        for document in await self._documents():
            named = PurePath(document.name)
            plain = named.suffix.lower() in (".txt", ".md")
            if plain and document.owner == step.owner and name in (document.id, named.name, named.stem):
                step.permissions.require_reading([document.scope])
                data = await desk.in_thread(desk.library.raw, step.owner, document.id)
                return (await desk.in_thread(decode, data))[:MAX_OWN_TEXT]
        return None

    async def covered(self, keys: Sequence[str]) -> list[str]:
        run, desk = self._step.job.record.run, self._desk
        return await desk.in_thread(covered.among, desk.database, run.owner, keys, run.created)

    async def cover(self, keys: Sequence[str]) -> None:
        self._require("items_remember")
        run, desk = self._step.job.record.run, self._desk
        if not self._step.job.rehearsal:
            await desk.runs.get(run.owner, run.id)  # stores the run's row, whose status they wait on
            await desk.in_thread(covered.record, desk.database, run.owner, run.id, keys)

    @cached_property
    def _inputs(self) -> dict[str, Any]:
        requested = self._step.job.requested
        return inputs_for(self._desk.catalog.workflow(requested.workflow), requested.ask)

    @property
    def _zone(self) -> tzinfo:
        name = self._inputs.get("timezone") or self._step.job.requested.ask.timezone
        return periods.zone_named(name, self._step.language)

    @property
    def _folders(self) -> Folders:
        """Only the command line sends its folder, and the owner's token is only to be had on this machine."""
        step, settings, start = self._step, self._desk.settings, self._step.job.requested.ask.folder
        given = self._inputs.values() if start and step.owner == OWNER.id else ()
        own = [path for value in given for path in (value if isinstance(value, list) else [value])]
        return Folders(settings.readable_folders, settings.home, start, own, step.language)

    async def _documents(self) -> list[Document]:
        documents = await self._desk.in_thread(self._desk.library.readable, self._step.owner)
        return [document for document in documents if document.status != "refused"]

    def _require(self, skill_id: str) -> None:
        self._step.permissions.require_skill(self._desk.catalog.skill(skill_id))

    @contextlib.contextmanager
    def _noting_denials(self) -> Iterator[None]:
        try:
            yield
        except ClosedFolder:
            held = [str(folder) for folder in self._desk.settings.readable_folders]
            role = self._step.role.role_id
            self._step.emit(
                Denial(role=role, level="skill", needed="a folder in readable_folders", held=held)
            )
            raise


class GivenSources(Strict):
    """What `context.sources` answers in a case. It is 12:00 UTC on Monday 4 January 2027."""

    files: dict[str, str] = {}  # feeds, notes and the person's own texts, by path, address or name
    commits: dict[str, list[dict[str, Any]]] = {}  # by repository
    covered: list[str] = []


class CaseSources:
    def __init__(self, given: GivenSources) -> None:
        self._given = given

    def period(self, **words: str) -> Json:
        return _period(datetime(2027, 1, 4, 12, tzinfo=UTC), "en", words)

    async def feed(self, source: str) -> Json:
        try:
            return _feed(source, self._file(source), UTC)
        except CopydeskError as error:
            return {"name": source, "problem": str(error)}

    async def commits(self, repo: str, period: Json, branch: str = "") -> Json:
        if repo not in self._given.commits:
            raise BadInput(phrases("no_repository", "en", path=repo))
        return {"name": repo, "commits": self._given.commits[repo], "whole": True}

    async def notes(self, source: str) -> Json:
        return {"passages": as_page(source, read(source, self._file(source)))["passages"], "skipped": []}

    async def own_text(self, name: str) -> str | None:
        return self._given.files.get(name)

    async def covered(self, keys: Sequence[str]) -> list[str]:
        return [key for key in keys if key in self._given.covered]

    async def cover(self, keys: Sequence[str]) -> None:
        pass

    def _file(self, name: str) -> bytes:
        if name not in self._given.files:
            raise NotFound(phrases("no_path", "en", path=name))
        return self._given.files[name].encode()


def _period(now: datetime, language: str, words: dict[str, str]) -> Json:
    found = periods.period(now, language, **words)
    times = {"start": found.start, "end": found.end, "now": now}
    return {key: time and time.isoformat() for key, time in times.items()} | {"zone": str(now.tzinfo)}


def _feed(name: str, data: bytes, zone: tzinfo) -> Json:
    from knowledge.reading.feeds import read_feed

    feed = read_feed(name, data)
    items = [
        {
            "title": i.title,
            "link": i.link,
            "text": i.text,
            "time": i.time and i.time.astimezone(zone).isoformat(),
        }
        for i in feed.items
    ]
    return {"name": name, "title": feed.title, "items": items, "whole": feed.whole}
