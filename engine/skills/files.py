"""`context.files`: in a run, and in a skill's own cases."""

from typing import TYPE_CHECKING

from engine import run_files
from skills.context import Json

if TYPE_CHECKING:
    from engine.step import Step


class StepFiles:
    def __init__(self, step: "Step") -> None:
        self._step = step

    async def attach(self, name: str, data: bytes, media_type: str) -> Json:
        step, desk, run_id = self._step, self._step.desk, self._step.job.record.run.id
        file = await desk.in_thread(run_files.describe, run_id, name, data, media_type)
        step.stumbled = True  # keeps it out of the step cache: a repeat would name another run's file
        if not step.job.rehearsal:
            await desk.runs.get(step.owner, run_id)  # stores the run's row, which the file's refers to
            await desk.in_thread(run_files.keep, desk.database, step.owner, run_id, file, data)
        return file.model_dump()


class CaseFiles:
    async def attach(self, name: str, data: bytes, media_type: str) -> Json:
        return run_files.describe("", name, data, media_type).model_dump()
