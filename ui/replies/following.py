"""What of a run's answer can be sent before its end, to a client that cannot take words back."""

from collections.abc import AsyncIterator
from contextlib import suppress
from itertools import takewhile

from engine.desk import Desk
from engine.draft import Section, Sentence
from engine.record.messages import StepStarted
from engine.record.view import Run
from knowledge.errors import NotFound
from ui.replies.body import Body

# These deliver what their writers write. In any other workflow, a draft may be only a step on the way.
_STRAIGHT = ("quick", "team", "outside", "check")


async def openings(desk: Desk, run: Run) -> AsyncIterator[tuple[Run, str]]:
    """The run and the settled start of its text, as that grows, and once more when it ends or needs a person.

    That start stays within the first section: the reviewer may send a section back, which then grows.
    """
    disputed, last = None, None
    async for now in desk.runs.watch(run.owner, run.id):
        if now.status != "running":
            yield now, ""
            return
        first = _settled(now.sections[0]) if now.sections and now.workflow in _STRAIGHT else None
        if first and disputed is None:
            disputed = await _sources_disagree(desk, now)
        if first and first != last and not disputed:
            body, last = Body(now.language, link=""), first
            body.add([first])
            yield now, body.text


async def abandon(desk: Desk, run: Run) -> None:
    """Stops the work for a client that has left. A draft that is written stays, for its person to decide."""
    with suppress(NotFound):  # it was deleted meanwhile
        if (await desk.runs.get(run.owner, run.id)).status == "running":
            await desk.runs.cancel(run.owner, run.id)


def _settled(section: Section) -> Section | None:
    """Its sentences up to the first that a check or the reviewer may still change."""
    said: set[str] = set()

    def stands(sentence: Sentence) -> bool:
        repeated = sentence.text in said  # which the formatter takes out
        said.add(sentence.text)
        unsure = sentence.checking or sentence.doubtful or repeated
        return sentence.verdict in ("supported", "opinion") and not unsure

    sentences = list(takewhile(stands, section.sentences))
    return Section(id=section.id, heading=section.heading, sentences=sentences) if sentences else None


async def _sources_disagree(desk: Desk, run: Run) -> bool:
    """A sentence that a superseded source supports fails only once its whole section is written."""
    bodies = (message.body for message in await desk.runs.messages(run.owner, run.id))
    given = (body.input.get("evidence") for body in bodies if isinstance(body, StepStarted))
    excerpts = (e for evidence in given if isinstance(evidence, dict) for e in evidence.get("excerpts", []))
    return any(excerpt.get("superseded") for excerpt in excerpts)
