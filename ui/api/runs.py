"""Starting runs, following them and deciding their findings."""

from collections.abc import AsyncIterator
from typing import Annotated, Literal

from fastapi import Header, Query, Request, Response
from pydantic import BaseModel, Field

from engine.draft import Action
from engine.record.messages import MAX_MESSAGE_CHARACTERS, Ask, Message, Route, Sent
from engine.record.view import Run, Status
from engine.requests import understand
from knowledge.entries import Document, Turn
from knowledge.errors import BadInput
from ui.api.base import Caller, TheDesk, caller_of, desk_of, router
from ui.api.streams import EventStream, Pace

routes = router("runs")
_pace = Pace()


class Routing(Sent):
    message: str = Field(max_length=MAX_MESSAGE_CHARACTERS)
    history: list[Turn] = Field(default=[], max_length=1000)


class Routed(Sent):
    route: Route
    reason: str


class Decision(Sent):
    finding_id: str
    action: Action
    text: str | None = None


class Rating(Sent):
    value: Literal[-1, 0, 1]
    passage_id: str | None = None


class Runs(BaseModel):
    runs: list[Run]


def _sent(run: Run) -> Response:
    """Serialised at once, since the run goes on changing."""
    return Response(run.model_dump_json(), media_type="application/json")


@routes.post("/runs", response_model=Run)
async def start(ask: Ask, request: Request, wait: bool = False) -> Response:
    """With `wait`, returns when the run has ended or needs a person."""
    desk, user = await desk_of(request), await caller_of(request)  # as dependencies, they cost every run more
    run = await desk.runs.start(user.id, ask)
    return _sent(await desk.runs.get(user.id, run.id, wait=True) if wait else run)


@routes.get("/runs/{run_id}/events", response_class=EventStream, responses={200: {"model": Message}})
async def events(run_id: str, request: Request, last_event_id: Annotated[int, Header(ge=0)] = 0) -> Response:
    """The run's messages as server-sent events, until it ends. Resume with the Last-Event-ID header."""
    desk, user = await desk_of(request), await caller_of(request)
    return EventStream(_events(await desk.runs.follow(user.id, run_id, last_event_id)))


@routes.get("/runs")
async def list_runs(
    desk: TheDesk,
    user: Caller,
    status: Status | None = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
) -> Runs:
    return Runs(runs=await desk.runs.list(user.id, status=status, limit=limit))


@routes.get("/runs/{run_id}", response_model=Run)
async def get_run(run_id: str, desk: TheDesk, user: Caller, wait: bool = False) -> Response:
    return _sent(await desk.runs.get(user.id, run_id, wait=wait))


@routes.post("/runs/{run_id}/cancel", response_model=Run)
async def cancel(run_id: str, desk: TheDesk, user: Caller) -> Response:
    return _sent(await desk.runs.cancel(user.id, run_id))


@routes.post("/runs/{run_id}/decisions", response_model=Run)
async def decide(run_id: str, body: Decision, desk: TheDesk, user: Caller) -> Response:
    return _sent(await desk.runs.decide(user.id, run_id, body.finding_id, body.action, body.text))


@routes.post("/runs/{run_id}/rating", status_code=204)
async def rate(run_id: str, body: Rating, desk: TheDesk, user: Caller) -> None:
    await desk.runs.rate(user.id, run_id, body.value, body.passage_id)


@routes.post("/runs/{run_id}/approve")
async def approve(run_id: str, desk: TheDesk, user: Caller) -> Document:
    """Saves the finished answer to the library, in the scope `approved`."""
    return await desk.runs.approve(user.id, run_id)


@routes.post("/route")
async def route(body: Routing, desk: TheDesk, user: Caller) -> Routed:
    await desk.limits.admit(user.id, "searches")
    if not body.message.strip():
        raise BadInput("The message is empty. Send the question to route.")
    request = await desk.in_thread(understand, body.message, body.history)
    return Routed(route=request.route, reason=request.reason)


async def _events(batches: AsyncIterator[list[Message]]) -> AsyncIterator[bytes]:
    async for batch in batches:
        yield "".join(
            (f"id: {m.seq}\n" if m.seq else "") + f"event: {m.body.type}\ndata: {m.as_json}\n\n"
            for m in batch
        ).encode()
        if batch[-1].body.type != "finished":
            await _pace.turn()
