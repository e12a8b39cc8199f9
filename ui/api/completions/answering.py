"""A run as a completion, whole or in chunks."""

from collections.abc import AsyncIterator
from typing import Any

from pydantic_core import to_json

from engine.desk import Desk
from engine.record.view import Run
from knowledge.errors import CopydeskError
from ui.api.base import RUN_FAILED, openai_error
from ui.api.completions.protocol import (
    Annotation,
    Answer,
    ChatRequest,
    Choice,
    Completion,
    TokenUsage,
    UrlCitation,
)
from ui.export.record import place
from ui.replies.following import openings
from ui.replies.reply import failure_of, remark, reply_of


def completion_of(run: Run, link: str, model: str) -> Completion:
    reply, body = reply_of(run, link)
    titles = {source.n: place(source, run.language) for source in reply.sources}
    citations = [
        UrlCitation(start_index=at, end_index=at + len(f"[{n}]"), title=titles[n], url=f"{link}?source={n}")
        for n, at in body.markers
        if n in titles
    ]
    answer = Answer(content=reply.answer, annotations=[Annotation(url_citation=c) for c in citations])
    read, written = sum(s.input_tokens for s in run.steps), sum(s.output_tokens for s in run.steps)
    return Completion(
        id=f"chatcmpl-{run.id}",
        created=int(run.created),
        model=model,
        choices=[Choice(message=answer, finish_reason="length" if reply.cut_off else "stop")],
        usage=TokenUsage(prompt_tokens=read, completion_tokens=written, total_tokens=read + written),
        copydesk=reply,
    )


def error_of(run: Run) -> dict[str, Any] | None:
    failure = failure_of(run)
    return openai_error(RUN_FAILED, failure, f"run_{run.status}") if failure else None


class Chunks:
    """One completion's events."""

    def __init__(self, request: ChatRequest, completion_id: str, created: int) -> None:
        self._usage = bool(request.stream_options and request.stream_options.include_usage)
        self._head = {
            "id": completion_id,
            "object": "chat.completion.chunk",
            "created": created,
            "model": request.model,
        }

    async def following(self, desk: Desk, run: Run, link: str) -> AsyncIterator[bytes]:
        """They end with the whole completion's text, and hold more only where that revises what was sent."""
        yield self._delta(role="assistant", content="")
        sent = ""
        try:
            async for now, text in openings(desk, run):
                run = now
                if len(text) > len(sent) and text.startswith(sent):
                    yield self._delta(content=text[len(sent) :])
                    sent = text
            error = error_of(await desk.runs.get(run.owner, run.id))  # which first stores the run's end
        except CopydeskError as failure:
            error = openai_error(503, str(failure))
        if error:
            # Some clients hide an error that follows text, so the text says it too.
            yield (self._delta(content=remark("broken", run.language)) if sent else b"") + _event(error)
            return
        whole = completion_of(run, link, str(self._head["model"]))
        text = whole.choices[0].message.content
        rest = text[len(sent) :] if text.startswith(sent) else remark("revised", run.language) + text
        for annotation in whole.choices[0].message.annotations:
            annotation.url_citation.start_index += len(sent) + len(rest) - len(text)
            annotation.url_citation.end_index += len(sent) + len(rest) - len(text)
        yield self._ending(whole, rest)

    async def at_once(self, whole: Completion) -> AsyncIterator[bytes]:
        yield self._delta(role="assistant", content="") + self._ending(
            whole, whole.choices[0].message.content
        )

    def _ending(self, whole: Completion, rest: str) -> bytes:
        choice = whole.choices[0]
        last = {"index": 0, "delta": {}, "finish_reason": choice.finish_reason}
        events = [
            self._delta(content=rest, annotations=choice.message.annotations),
            _event(self._head | {"choices": [last], "copydesk": whole.copydesk}),
            _event(self._head | {"choices": [], "usage": whole.usage}) if self._usage else b"",
        ]
        return b"".join(events) + b"data: [DONE]\n\n"

    def _delta(self, **delta: object) -> bytes:
        return _event(self._head | {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]})


def _event(data: object) -> bytes:
    return b"data: %b\n\n" % to_json(data)
