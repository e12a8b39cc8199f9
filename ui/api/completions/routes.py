"""The routes under /v1."""

import asyncio
import time
import uuid
from functools import partial

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from ui.api.base import RUN_FAILED, Caller, TheDesk, link_to, router
from ui.api.completions.answering import Chunks, completion_of, error_of
from ui.api.completions.asking import ask_for, model_named, models_in
from ui.api.completions.housekeeping import housekeeping
from ui.api.completions.protocol import Answer, ChatModel, ChatModels, ChatRequest, Choice, Completion
from ui.api.streams import EventStream, departure
from ui.replies.following import abandon

routes = router("OpenAI-compatible", prefix="/v1")


@routes.get("/models")
async def list_models(desk: TheDesk) -> ChatModels:
    """Automatic routing, the two paths, and each workflow."""
    return ChatModels(data=list(models_in(desk.catalog).values()))


@routes.get("/models/{model}")
async def get_model(model: str, desk: TheDesk) -> ChatModel:
    return model_named(desk.catalog, model)


@routes.post(
    "/chat/completions",
    response_model=Completion,
    responses={200: {"content": {"text/event-stream": {"schema": {}}}}},
)
async def complete(body: ChatRequest, request: Request, desk: TheDesk, user: Caller) -> Response | Completion:
    """Answers the last message from the caller's library. Leaving before the end stops the run."""
    ask = await desk.in_thread(ask_for, body, model_named(desk.catalog, body.model))
    if (text := housekeeping(ask.message)) is not None:
        key, choice = f"chatcmpl-{uuid.uuid4().hex}", Choice(message=Answer(content=text))
        whole = Completion(id=key, created=int(time.time()), model=body.model, choices=[choice])
        return EventStream(Chunks(body, key, whole.created).at_once(whole)) if body.stream else whole

    run = await desk.runs.start(user.id, ask)
    link = link_to(request, run.id)
    if body.stream:
        chunks = Chunks(body, f"chatcmpl-{run.id}", int(run.created)).following(desk, run, link)
        return EventStream(chunks, left=partial(abandon, desk, run))

    waiting = asyncio.create_task(desk.runs.get(user.id, run.id, wait=True))
    leaving = asyncio.create_task(departure(request.receive))
    try:
        await asyncio.wait([waiting, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        waiting.cancel()
        leaving.cancel()
    if not waiting.done():
        await abandon(desk, run)
        return Response(status_code=204)  # nobody is there to read it
    run = waiting.result()
    if error := error_of(run):
        return JSONResponse(error, RUN_FAILED)
    return completion_of(run, link, body.model)
