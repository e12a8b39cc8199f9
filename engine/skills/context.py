"""The context that a skill gets in a run: every door in it passes through the calling role's permissions."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from engine.catalog.skill import Skill
from engine.fetching import PrivateAddress, as_page, fetch
from engine.skills.calling import require_dependency, run_skill
from engine.skills.files import StepFiles
from engine.skills.sources import StepSources
from engine.skills.tables import StepTables
from engine.skills.words import StepWords
from knowledge.entries import Labels, Passage, Turn
from knowledge.errors import Misconfigured, NotFound, Refused
from skills.context import Fetched, Json

if TYPE_CHECKING:
    from engine.step import Step

MAX_RESULTS = 50


class StepContext:
    def __init__(self, step: "Step", callers: tuple[Skill, ...] = ()) -> None:
        self._step, self._desk = step, step.desk
        self._callers = callers
        self.files = StepFiles(step)
        self.sources, self.words = StepSources(step, self), StepWords(step)
        self.tables = StepTables(step)
        self.sandbox = step.desk.sandbox

    async def search(self, query: str, k: int = 8, history: Sequence[Any] = ()) -> list[Json]:
        self._step.permissions.require_some_scope()
        turns = [Turn.model_validate(turn) for turn in history]
        found = await self._desk.search(query, self._step.rights, k=min(k, MAX_RESULTS), history=turns)
        return [passage.model_dump(mode="json") for passage in found]

    async def read(self, document_id: str) -> list[Json]:
        step, desk = self._step, self._desk
        try:
            found = await desk.in_thread(desk.library.passages, step.rights, document_id)
        except NotFound:
            # Where the person has the document, a missing scope is a denial, and is logged as one.
            document = await desk.in_thread(desk.library.readable_document, step.owner, document_id)
            step.permissions.require_reading([document.scope])
            raise
        return [passage.model_dump(mode="json") for passage in found]

    async def write(self, name: str, text: str, scope: str) -> Json:
        step, desk = self._step, self._desk
        step.permissions.require_writing(scope)
        name = re.sub(r"[^\w .-]", " ", name.removesuffix(".md"))[:100].strip(" .") or "untitled"
        if step.job.rehearsal:
            return {"id": "", "name": f"{name}.md"}
        # A path of the step's own: it replaces none of the person's files, and a retry makes no second copy.
        path = f"written/{step.job.record.run.id}/{step.id}/{name}.md"
        labels = Labels.model_validate({"scope": scope})
        document = await desk.in_thread(
            desk.library.add, step.owner, f"{name}.md", text.encode(), path=path, labels=labels
        )
        if document.status == "refused":
            raise Refused(document.reason)
        return {"id": document.id, "name": document.name}

    async def fetch(self, url: str) -> Fetched:
        permissions = self._step.permissions
        permissions.require_skill(self._desk.catalog.skill("web_fetch"))
        permissions.require_address(url, self._step.job.typed_addresses, self._desk.settings.fetch_addresses)
        return await self._fetched(url)

    async def look_outside(self, query: str) -> Fetched:
        self._step.permissions.require_skill(self._desk.catalog.skill("outside_search"))
        if not (source := self._desk.settings.outside_source):
            raise Misconfigured("There is no outside source. Set COPYDESK_OUTSIDE_SOURCE to its address.")
        return await self._fetched(source.replace("{query}", quote(query[:300].strip("."), safe="")))

    async def parse(self, name: str, data: bytes) -> Json:
        return as_page(name, await self._desk.in_thread(self._desk.reader.read, name, data))

    async def select(self, question: str, passages: Sequence[Json]) -> Json:
        given = [Passage.model_validate(passage) for passage in passages]
        evidence = await self._desk.infer(self._desk.selector.answer, question, given)
        return evidence.model_dump(mode="json")

    async def ask(self, prompt: str, max_tokens: int = 500) -> str:
        await self._step.model_loaded()
        return (await self._step.ask([{"role": "user", "content": prompt}], max_tokens=max_tokens)).text

    async def call(self, skill_id: str, /, **inputs: Any) -> Any:
        step = self._step
        skill = self._desk.catalog.skill(skill_id)
        if self._callers:
            require_dependency(self._callers, skill_id, skill)
        step.permissions.require_skill(skill)
        await self._desk.proofs.require(skill)
        with step.span("execute_tool", skill_id) as span:
            if skill.kind == "mcp":
                output = await self._desk.tool_servers.call(skill_id, inputs, read_only=step.job.rehearsal)
            else:
                output = await run_skill(skill, StepContext(step, (*self._callers, skill)), inputs)
            span.content(arguments=inputs, result=output)
        return output

    async def _fetched(self, url: str) -> Fetched:
        try:
            return await fetch(url, self._desk.settings)
        except PrivateAddress:
            self._step.permissions.note_private(url)
            raise
