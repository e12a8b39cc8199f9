"""What the buttons on a turn do."""

from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Body, Depends, Response
from markupsafe import Markup
from pydantic import BaseModel

from engine import run_files
from engine.draft import Action
from engine.record.view import Run
from knowledge.errors import NotFound
from ui.api.files import download_headers, send_file
from ui.chat.access import SignedInRoute, You
from ui.chat.marking import highlighted
from ui.chat.store import Turn
from ui.export import MEDIA_TYPES, Kind, export, markdown, record

router = APIRouter(route_class=SignedInRoute)


class Decision(BaseModel):
    finding_id: str
    action: Action
    text: str | None = None


class Rating(BaseModel):
    value: Literal[-1, 0, 1]
    passage_id: str = ""


async def _turn(you: You, turn_id: str) -> Turn:
    return await you.desk.in_thread(you.store.turn, you.owner, turn_id)


ThisTurn = Annotated[Turn, Depends(_turn)]


async def _run(you: You, turn: ThisTurn) -> Run:
    return await you.desk.runs.get(you.owner, turn.run_id or "")


ThisRun = Annotated[Run, Depends(_run)]


@router.post("/turns/{turn_id}/decide")
async def decide(you: You, run: ThisRun, decision: Decision) -> None:
    await you.desk.runs.decide(you.owner, run.id, decision.finding_id, decision.action, decision.text)


@router.post("/turns/{turn_id}/accept")
async def accept_all(you: You, run: ThisRun, finding_ids: Annotated[list[str], Body(embed=True)]) -> None:
    """Only those that the person was shown."""
    for finding_id in [finding.id for finding in run.open_findings if finding.id in finding_ids]:
        await you.desk.runs.decide(you.owner, run.id, finding_id, "accept")


@router.post("/turns/{turn_id}/cancel")
async def cancel(you: You, run: ThisRun) -> None:
    await you.desk.runs.cancel(you.owner, run.id)


@router.post("/turns/{turn_id}/rate")
async def rate(you: You, turn: ThisTurn, run: ThisRun, rating: Rating) -> None:
    await you.desk.runs.rate(you.owner, run.id, rating.value, rating.passage_id or None)
    turn.ratings[rating.passage_id] = rating.value
    await you.desk.in_thread(you.store.update_turn, turn, "ratings")


@router.post("/turns/{turn_id}/save")
async def save(you: You, turn: ThisTurn, run: ThisRun) -> dict[str, str]:
    document = await you.desk.runs.approve(you.owner, run.id)
    turn.saved = True
    await you.desk.in_thread(you.store.update_turn, turn, "saved")
    return {"message": you.say("save.done", name=document.name)}


@router.get("/turns/{turn_id}/text")
async def text(run: ThisRun) -> dict[str, str]:
    return {"text": markdown.answer(run)}


@router.get("/turns/{turn_id}/answer.{kind}")
async def download(you: You, run: ThisRun, kind: Kind) -> Response:
    name = "".join(letter if letter.isalnum() else " " for letter in record.title(run)[:60])
    headers = download_headers(f"{'-'.join(name.split()) or 'answer'}.{kind}")
    data = await you.desk.in_thread(
        export, run, kind, lambda file_id: run_files.load(you.desk.database, you.owner, run.id, file_id)[1]
    )
    return Response(data, 200, headers, MEDIA_TYPES[kind])


@router.get("/runs/{run_id}/files/{file_id}")
async def run_file(you: You, run_id: str, file_id: str) -> Response:
    return await send_file(you.desk, you.owner, run_id, file_id)


@router.get("/turns/{turn_id}/source")
async def source(
    you: You, turn: ThisTurn, run: ThisRun, passage: str, sentence: str = "", alone: bool = False
) -> dict[str, Any]:
    """The passage as the run read it, even if its document has since changed or gone.

    `sentence` is the id of the sentence, or of the finding, whose evidence is highlighted.
    """
    found = [*run.sources, *(each for step in run.steps for each in step.sources)]
    found += [finding.source for finding in run.findings if finding.source]
    cited = next((each for each in found if each.id == passage), None)
    if cited is None:
        raise NotFound(you.say("source.unknown"))
    sentences = [s for s in run.sentences if s.id == sentence or not sentence]
    spans = [(c.start, c.end) for s in sentences for c in s.citations if c.passage_id == passage]
    quotes = [finding.evidence for finding in run.findings if finding.id == sentence]
    spans += [(at, at + len(words)) for words in quotes if (at := cited.text.find(words)) >= 0]
    current = await you.desk.in_thread(you.turns.uploads.holds, you.owner, cited)
    file = f"/chat/documents/{quote(cited.document_id)}/file" if current else None
    html = you.draw(
        "turn.source",
        passage=cited,
        text=highlighted(cited.text, spans),
        sentence=sentences[0] if sentence and sentences else None,
        rating=turn.ratings.get(passage, 0) if passage in run.numbers() else None,
        file=file,
    )
    if alone:
        return {"html": you.draw("turn.source_panel", turn=turn, source=Markup(html))}
    pdf = file if cited.document.lower().endswith(".pdf") else None
    return {"title": you.say("source"), "html": html, "pdf": pdf, "page": cited.page or 1}


@router.post("/runs/{run_id}/open")
async def open_run(you: You, run_id: str) -> dict[str, str]:
    turn = await you.turns.adopt(you.owner, run_id)
    return {"go": f"/thread/{quote(turn.thread)}#{turn.id}"}
