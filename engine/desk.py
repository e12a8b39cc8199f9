"""One Copydesk: the library, the models and the runs of one home. Chat, API and CLI all work through this."""

import asyncio
import contextlib
import threading
import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar

import structlog

from engine.accounts import Accounts, User
from engine.blackbox.spans import Spans
from engine.catalog.catalog import Catalog
from engine.checking import Check, Checker
from engine.cluster.cluster import Cluster, Works
from engine.evidence import Selector
from engine.fetching import fetch
from engine.metrics import Metrics
from engine.models import Models, Prompt
from engine.models.loading import settled
from engine.people.audit import Audit
from engine.people.limits import Limits
from engine.people.passwords import Passwords
from engine.people.sessions import Sessions
from engine.people.sharing import Sharing
from engine.people.signin import SignIn
from engine.people.team import Team
from engine.permissions import Permissions
from engine.record.store import RecordStore
from engine.repeats import Repeats
from engine.runs import Runs
from engine.sandbox.running import Sandbox
from engine.schedules.schedules import Schedules
from engine.scheduling import imports, scheduler
from engine.settings import Settings, save_settings
from engine.skills.cases import Proofs
from engine.skills.servers import ToolServers
from engine.tables import open_database
from knowledge.database import url_of
from knowledge.entries import Document, Passage, Rights
from knowledge.errors import Conflict, ModelUnavailable
from knowledge.indexer import RETRY_SECONDS
from knowledge.inference import ModelState
from knowledge.library import Library
from knowledge.reading import Reader

P = ParamSpec("P")
T = TypeVar("T")

log = structlog.get_logger()

# A search just after start-up waits this long for models that are on disk, rather than answer worse.
LOADING_SECONDS = 60


class Desk:
    def __init__(self, settings: Settings, works: Works = "yes") -> None:
        settings.home.mkdir(parents=True, exist_ok=True, mode=0o700)
        self.settings = settings
        self.database = open_database(url_of(settings.home, settings, "runs"))
        self.cluster = Cluster(self.database, settings, works) if settings.database_url else None
        self.metrics = Metrics()
        self.accounts = Accounts(self.database, settings.home)
        self.sessions = Sessions(self.database, self.accounts)
        self.passwords = Passwords(self)
        self.sign_in = SignIn(self)
        self.team = Team(self)
        self.limits = Limits(self)
        self.sharing = Sharing(self)
        self.audit = Audit(self)
        self.schedules = Schedules(self)
        self._stays = works != "if_alone"
        self.sandbox = Sandbox(settings)
        self.catalog = Catalog(settings.home, settings.mcp_servers, bool(settings.outside_source))
        self.tool_servers = ToolServers(settings.mcp_servers)
        self.spans = Spans(settings)
        self.proofs = Proofs(settings.home)
        self.library = Library(settings.home, settings)
        self.reader = Reader(seconds=60)  # for fetched pages; it starts no process until one comes
        self.selector = Selector(self.library.encoders, settings)
        self.checker = Checker(settings)
        self.models = (
            Models(settings, self.cluster.tickets.take, on_demand=not self.cluster.works)
            if self.cluster
            else Models(settings)
        )
        self.repeats = Repeats()
        self.runs = Runs(self, RecordStore(self.database, self.cluster.bus if self.cluster else None))
        self._threads = ThreadPoolExecutor(32, "blocking")
        # Each model call already uses every core; more at once would only slow them all.
        self._inference = ThreadPoolExecutor(2, "inference")
        self._priming: asyncio.Task[None] | None = None
        self._closed = threading.Event()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        url = url_of(self.settings.home, self.settings, "dbos")
        imports.prepare(self.library)
        scheduling = self.cluster and self.cluster.running(url, self.runs.open_job, self._load_models)
        try:
            async with scheduling or self._alone(url):
                if self.cluster:
                    await imports.open_queue(self.library)
                # A passing command starts no scheduled run, which it would have to abandon.
                async with self.schedules.keeper.running() if self._stays else contextlib.nullcontext():
                    yield
        finally:
            self._closed.set()
            # DBOS made its threads the default ones, and has just ended them.
            asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(2, "closing"))
            if self._priming:
                self._priming.cancel()
            await self.runs.store.close()
            await self.audit.flush()
            if self.cluster:
                await self.in_thread(self.cluster.members.leave)
            await self.models.close()
            await self.tool_servers.close()
            self.spans.close()
            self.reader.close()
            self.library.close()

    @contextlib.asynccontextmanager
    async def _alone(self, url: str) -> AsyncIterator[None]:
        async def only_this() -> set[str]:
            return {scheduler.ALONE}

        scheduler.launch(url, self.runs.open_job)
        try:
            await scheduler.take_over(only_this)  # the home may have been restored from a team's backup
            yield
        finally:
            scheduler.shut_down()

    def warm(self) -> None:
        """Loads the local models in the background, those that a first answer needs first."""
        if not self._priming:
            self.library.start()
            threading.Thread(target=self._warm, name="warming", daemon=True).start()
            self.models.start()
            self._priming = asyncio.create_task(self._prime())

    @property
    def ready(self) -> bool:
        parts = (self.library, self.selector, self.checker, self.models)
        return all(part.ready for part in parts) and bool(self._priming and self._priming.done())

    def model_states(self) -> list[ModelState]:
        return [
            *self.library.encoders.states,
            *self.selector.states,
            *self.checker.states,
            *self.models.states,
        ]

    async def in_thread(self, function: Callable[P, T], /, *args: P.args, **options: P.kwargs) -> T:
        return await asyncio.get_running_loop().run_in_executor(
            self._threads, partial(function, *args, **options)
        )

    async def infer(self, function: Callable[P, T], /, *args: P.args, **options: P.kwargs) -> T:
        return await asyncio.get_running_loop().run_in_executor(
            self._inference, partial(function, *args, **options)
        )

    async def search(self, query: str, rights: Rights, **options: Any) -> list[Passage]:
        self.warm()
        deadline = time.monotonic() + LOADING_SECONDS
        while self._search_models_loading() and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        return await self.in_thread(self.library.search, query, rights, **options)

    async def add_link(self, owner: str, url: str) -> Document:
        """Adds a page that the person named. Adding it again makes a new version if it has changed."""
        await self.limits.admit(owner, "files")
        page = await fetch(url, self.settings)
        self.warm()
        return await self.in_thread(self.library.add, owner, page.name, page.data, path=page.url[:900])

    def rights_of(self, owner: str, role_id: str) -> Rights:
        self.catalog.refresh()
        return Permissions(self.catalog.role(role_id)).rights(owner)

    async def check(self, claim: str, evidence: Sequence[str], topics: Sequence[str] = ()) -> Check:
        run = self.infer if self.checker.ready else self.in_thread  # a download must not hold up searches
        wait = all(state.stage != "failed" for state in self.checker.states)
        return await run(self.checker.check, claim, evidence, topics=topics, wait=wait)

    async def connect_model(self, user: User, model: str, base_url: str, api_key: str | None = None) -> None:
        user.require_admin()
        if self.cluster:
            raise Conflict("Each process of a team reads its own settings. Set COPYDESK_MODEL for them all.")
        changes: dict[str, Any] = {"model": model.strip(), "base_url": base_url.strip() or None}
        # A saved key belongs to its server, and is never sent to another.
        if api_key is not None or changes["base_url"] != self.settings.base_url:
            changes["api_key"] = api_key or None
        settings = Settings.model_validate(dict(self.settings) | changes)
        self.models.reconfigure(settings)
        await self.in_thread(save_settings, settings.home, changes)
        self.settings = settings
        await self.audit.record(user.id, "model_changed", detail=settings.model)

    def _search_models_loading(self) -> bool:
        stages = {state.stage for state in (*self.library.encoders.states, *self.selector.states)}
        return bool(stages & {"waiting", "loading"}) and not stages & {"downloading", "failed"}

    async def _load_models(self) -> None:
        self.warm()
        await settled(self.model_states)

    async def _prime(self) -> None:
        """Has the built-in model read the unchanging start of its prompts before anyone is waiting."""
        await settled(lambda: self.models.states)
        for role in self.catalog.roles.values() if self.models.states else ():
            if role.small_examples and self.models.profile(role.tier).kind == "builtin":
                prompt = Prompt([*role.small_preamble, {"role": "user", "content": ""}], max_tokens=1)
                with contextlib.suppress(ModelUnavailable):
                    await self.models.complete(prompt, role.tier, background=True)

    def _warm(self) -> None:
        for part in (self.library.encoders, self.selector, self.checker):
            try:
                part.warm()
            except ModelUnavailable as error:
                log.warning("model_unavailable", error=str(error))
        # The library tries its own again.
        while not (self.selector.ready and self.checker.ready) and not self._closed.wait(RETRY_SECONDS):
            for part in (self.selector, self.checker):
                with contextlib.suppress(ModelUnavailable):
                    part.warm()
