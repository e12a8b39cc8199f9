"""The black box: a run's trace, one of its steps replayed, and each role's scorecard."""

from pathlib import Path
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from engine.blackbox.replay import Replayed, replay
from engine.blackbox.scorecard import Score, scorecard
from engine.blackbox.trace import Trace, trace_of
from engine.catalog.files import MAX_FILE_BYTES, parse_yaml, validate
from engine.catalog.role import Role
from engine.record.messages import Sent
from ui.api.base import Caller, TheDesk, router

routes = router("black box")


class Replay(Sent):
    step: str
    role: str | None = Field(default=None, max_length=MAX_FILE_BYTES, description="A role file's YAML")
    model: str | None = Field(default=None, max_length=200)


class Scores(BaseModel):
    scores: list[Score]


@routes.get("/runs/{run_id}/trace")
async def get_trace(run_id: str, desk: TheDesk, user: Caller) -> Trace:
    """Each step's input, output and denials, and each sentence's way back to its source."""
    run = await desk.runs.get(user.id, run_id)
    return trace_of(run, await desk.runs.messages(user.id, run_id))


@routes.post("/runs/{run_id}/replay")
async def replay_step(run_id: str, body: Replay, desk: TheDesk, user: Caller) -> Replayed:
    """Runs one step alone on its recorded input, and changes nothing."""
    if body.role or body.model:
        user.require_admin()  # a role grants rights, and a model spends the operator's key
    sent = Path("(the role sent)")
    role = validate(Role, parse_yaml(body.role.encode(), sent), sent) if body.role else None
    return await replay(desk, user.id, run_id, body.step, role=role, model=body.model)


@routes.get("/stats")
async def stats(
    desk: TheDesk, user: Caller, weeks: Annotated[int, Query(ge=1, le=520)] = 4, everyone: bool = False
) -> Scores:
    if everyone:
        user.require_admin()
    await desk.runs.list(user.id, limit=1)  # which first stores what is still on its way
    return Scores(scores=await desk.in_thread(scorecard, desk.database, None if everyone else user.id, weeks))
