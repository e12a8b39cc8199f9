"""`context.tables`: in a run, and in a skill's own cases."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.skills.calling import SkillFailed
from skills.context import Json

if TYPE_CHECKING:
    from engine.step import Step


class StepTables:
    """Its modules are imported on use, since they lead back to the step."""

    def __init__(self, step: "Step") -> None:
        self._step = step

    async def find(self, turns: Sequence[str], files: Sequence[str], insist: bool) -> Json:
        from engine.analysis.finding import find

        return await find(self._step, turns, files, insist=insist)

    async def query(self, plan: Json) -> Json:
        from engine.analysis.running import run

        return await run(self._step, plan)

    async def report(self, result: Json) -> Json:
        from engine.analysis.reporting import report

        return await report(self._step, result)


class CaseTables:
    """Answers with what the case gives under each door's name."""

    def __init__(self, given: Json) -> None:
        self._given = given

    async def find(self, turns: Sequence[str], files: Sequence[str], insist: bool) -> Json:
        return self._answer("find")

    async def query(self, plan: Json) -> Json:
        return self._answer("query")

    async def report(self, result: Json) -> Json:
        return self._answer("report")

    def _answer(self, door: str) -> Json:
        if door not in self._given:
            raise SkillFailed(f"The case gives nothing under tables.{door}.")
        return dict(self._given[door])
