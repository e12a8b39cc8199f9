"""A skill's own cases, run alone. It cannot be called until they have passed for its present content."""

import asyncio
import contextlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from pydantic import model_validator

from engine.catalog.files import Strict, load, place
from engine.catalog.skill import Skill
from engine.fetching import as_page
from engine.home import write_private
from engine.sandbox.running import CaseSandbox
from engine.skills.calling import SkillFailed, require_dependency, run_skill
from engine.skills.files import CaseFiles
from engine.skills.sources import CaseSources, GivenSources
from engine.skills.tables import CaseTables
from engine.skills.words import CaseWords
from knowledge.errors import CopydeskError, Misconfigured
from knowledge.reading import read
from skills.context import Fetched, Json
from skills.sandbox import Ran

CASE_SECONDS = 30
_PAGE_KINDS = {
    ("<?xml", "<rss", "<feed"): ("xml", "application/xml"),
    ("<",): ("html", "text/html"),
    ("{", "["): ("json", "application/json"),
}


class Given(GivenSources):
    """What the context answers in a case."""

    passages: list[dict[str, Any]] = []
    reply: str | None = None
    skills: dict[str, Any] = {}
    pages: dict[str, str] = {}  # by address, or by query for the outside source
    evidence: dict[str, Any] = {}
    tables: dict[str, Any] = {}  # by door: find, query, report
    sandbox: list[Ran] = []  # one for each program that is run


class Case(Strict):
    name: str = ""
    input: dict[str, Any] = {}
    given: Given = Given()
    expect: Any = None  # the output holds at least this
    prompt_has: str | None = None  # and the model was asked something with these words
    fails: str | None = None  # or: it fails, with these words in its message

    @model_validator(mode="after")
    def _expects_something(self) -> Self:
        if (self.expect is None) == (self.fails is None):
            raise ValueError("give either 'expect' or 'fails'")
        return self


class Cases(Strict):
    cases: list[Case]

    @model_validator(mode="after")
    def _enough(self) -> Self:
        failing = sum(case.fails is not None for case in self.cases)
        if failing < 2 or len(self.cases) - failing < 3:
            raise ValueError("a skill needs three cases with 'expect' and two with 'fails'")
        return self


class CaseContext:
    def __init__(self, skill: Skill, given: Given) -> None:
        self.prompts: list[str] = []
        self._skill = skill
        self._given = given
        self.files = CaseFiles()
        self.sources, self.words = CaseSources(given), CaseWords()
        self.tables = CaseTables(given.tables)
        self.sandbox = CaseSandbox(given.sandbox)

    async def search(self, query: str, k: int = 8, history: Sequence[Any] = ()) -> list[dict[str, Any]]:
        return self._given.passages[:k]

    async def read(self, document_id: str) -> list[dict[str, Any]]:
        return [p for p in self._given.passages if p.get("document_id") == document_id]

    async def write(self, name: str, text: str, scope: str) -> Json:
        return {"id": "written", "name": f"{name.removesuffix('.md')}.md"}

    async def fetch(self, url: str) -> Fetched:
        if url not in self._given.pages:
            raise SkillFailed(f"{url} cannot be fetched: the case gives no such page.")
        text = self._given.pages[url].lstrip()
        kinds = (kind for start, kind in _PAGE_KINDS.items() if text.startswith(start))
        suffix, content_type = next(kinds, ("txt", "text/plain"))
        return Fetched(url, f"page.{suffix}", content_type, text.encode())

    async def look_outside(self, query: str) -> Fetched:
        return await self.fetch(query)

    async def parse(self, name: str, data: bytes) -> Json:
        return as_page(name, await asyncio.to_thread(read, name, data))

    async def select(self, question: str, passages: Sequence[Json]) -> Json:
        return {"found": False, "plausible": False} | self._given.evidence

    async def ask(self, prompt: str, max_tokens: int = 500) -> str:
        self.prompts.append(prompt)
        if self._given.reply is None:
            raise SkillFailed("The model gave no reply.")
        return self._given.reply

    async def call(self, skill_id: str, /, **inputs: Any) -> Any:
        require_dependency((self._skill,), skill_id)
        if skill_id not in self._given.skills:
            raise SkillFailed(f"The case gives no output for {skill_id}.")
        return self._given.skills[skill_id]


class Proofs:
    """Remembers, by content, the skills whose cases passed."""

    def __init__(self, home: Path) -> None:
        self._path = home / "proven-skills.json"
        self._proven: set[str] = set()
        with contextlib.suppress(OSError, ValueError):  # then the cases are run again
            self._proven = set(json.loads(self._path.read_bytes()))

    def passed(self, skill: Skill) -> bool:
        """Instructions and MCP tools have no cases."""
        return skill.kind in ("instructions", "mcp") or skill.fingerprint in self._proven

    async def require(self, skill: Skill) -> None:
        if not self.passed(skill) and (failures := await self.test(skill)):
            raise Misconfigured(
                f"Skill {skill.manifest.skill_id} cannot be called until its cases pass. {failures[0]}"
            )

    async def test(self, skill: Skill) -> list[str]:
        """Returns what went wrong, a line a case."""
        path = skill.folder / "cases.yaml"
        if not path.exists():
            return [f"{path}: missing. Write three cases with 'expect' and two with 'fails'."]
        try:
            cases = load(Cases, path).cases
            _ = skill.function if skill.kind == "code" else skill.template
        except Misconfigured as error:
            return [str(error)]
        failures = [
            f"{place(path, ['cases', index])}: case '{case.name or index + 1}': "
            f"{why.rstrip('.')}. Mend the skill or the case."
            for index, case in enumerate(cases)
            if (why := await _failure(skill, case))
        ]
        (self._proven.discard if failures else self._proven.add)(skill.fingerprint)
        write_private(self._path, json.dumps(sorted(self._proven)))
        return failures


async def _failure(skill: Skill, case: Case) -> str | None:
    context = CaseContext(skill, case.given)
    try:
        async with asyncio.timeout(CASE_SECONDS):
            output = await run_skill(skill, context, case.input)
    except TimeoutError:
        return f"it took over {CASE_SECONDS} s"
    except CopydeskError as error:
        return None if case.fails is not None and case.fails in str(error) else str(error)
    if case.fails is not None:
        return f"expected a failure, got {output!r:.300}"
    if case.prompt_has and not any(case.prompt_has in prompt for prompt in context.prompts):
        return f"no prompt held {case.prompt_has!r}"
    return None if _holds(output, case.expect) else f"expected {case.expect!r:.300}, got {output!r:.300}"


def _holds(output: Any, expected: Any) -> bool:
    if isinstance(expected, dict) and isinstance(output, dict):
        return all(key in output and _holds(output[key], value) for key, value in expected.items())
    if isinstance(expected, list) and isinstance(output, list):
        return len(output) == len(expected) and all(map(_holds, output, expected))
    return bool(output == expected)
