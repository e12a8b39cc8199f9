"""The library panel: add, browse, search, label and delete documents, and see the library's health."""

import asyncio
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Query, Response, UploadFile
from pydantic import BaseModel

from engine.samples import sample_files
from knowledge.entries import Rights
from knowledge.errors import Conflict
from ui.api.files import download_headers
from ui.chat.access import SignedInRoute, You
from ui.chat.store import Upload

_PAGE = 50

Page = Annotated[int, Query(ge=0)]

router = APIRouter(route_class=SignedInRoute)


class LabelForm(BaseModel):
    """As a browser sends it: a box that is not ticked is left out."""

    scope: str
    date: str = ""
    expires: str = ""
    confidence: float  # in percent
    archived: bool = False
    shared: bool = False


@router.get("/library")
async def browse(you: You, q: Annotated[str, Query(max_length=1000)] = "", page: Page = 0) -> dict[str, Any]:
    desk, uploads, q = you.desk, you.turns.uploads, q.strip()
    if q:
        await desk.limits.admit(you.owner, "searches", language=you.language)
    documents = await desk.in_thread(desk.library.readable, you.owner)
    named = [document for document in documents if q.casefold() in document.path.casefold()]
    shown = named[page * _PAGE : (page + 1) * _PAGE]
    html = you.draw(
        "library.browse",
        query=q,
        total=len(documents),
        documents=shown,
        sharers=await desk.sharing.sharers(you.owner, shown),
        page=page,
        more=len(named) > (page + 1) * _PAGE,
        passages=await desk.in_thread(desk.library.search, q, Rights(owner=you.owner)) if q else [],
        files=uploads.files(await desk.in_thread(you.store.uploads, you.owner, None)),
        chosen=await desk.in_thread(you.store.chosen, you.owner),
    )
    return {"html": html, "busy": not q and any(d.status == "indexing" and not d.reason for d in shown)}


@router.get("/health")
async def health(you: You) -> dict[str, str]:
    report = await you.desk.in_thread(you.desk.library.health, you.owner)
    return {"html": you.draw("library.health", report=report)}


@router.post("/documents")
async def add_file(you: You, file: UploadFile) -> None:
    await you.desk.limits.admit(you.owner, "files", language=you.language)
    uploads = you.turns.uploads
    await uploads.add(
        await you.desk.in_thread(uploads.stage, you.owner, None, file.filename or "", file.file)
    )


@router.post("/links")
async def add_link(you: You, url: Annotated[str, Body(embed=True, max_length=4000)]) -> dict[str, bool]:
    await you.turns.uploads.add(Upload(owner=you.owner, name=url.strip(), kind="link"))
    return {"reset": True}


@router.post("/samples")
async def add_samples(you: You) -> dict[str, str]:
    await you.desk.limits.admit(you.owner, "files", len(sample_files()), you.language)
    for path in sample_files():
        data = await you.desk.in_thread(path.read_bytes)
        await you.desk.in_thread(you.desk.library.add, you.owner, path.name, data, keep_both=True)
    return {"message": you.say("samples.added")}


_settling = asyncio.Lock()  # two tabs may answer the same question


@router.post("/uploads/{upload_id}")
async def settle(
    you: You, upload_id: str, choice: Annotated[Literal["replace", "keep", "drop"], Body(embed=True)]
) -> None:
    """The answer to "replace or keep both"."""
    desk, uploads = you.desk, you.turns.uploads
    async with _settling:
        upload = await desk.in_thread(you.store.upload, you.owner, upload_id)
        if choice == "drop" and not upload.turn:
            await desk.in_thread(uploads.discard, upload)
            return
        if upload.state != "taken":
            raise Conflict(you.say("upload.settled"))
        if choice == "drop":
            await uploads.leave_out(upload, you.say("upload.dropped"))
            return
        upload.state = choice
        await desk.in_thread(you.store.update_upload if upload.turn else you.store.delete_upload, upload)
    if upload.turn:
        you.turns.advance(await desk.in_thread(you.store.turn, you.owner, upload.turn))
    else:
        await uploads.add(upload)


@router.get("/documents/{document_id}")
async def show(you: You, document_id: str, page: Page = 0) -> dict[str, Any]:
    desk = you.desk
    document = await desk.in_thread(desk.library.readable_document, you.owner, document_id)
    passages = await desk.in_thread(desk.library.passages, Rights(owner=you.owner), document.id)
    html = you.draw(
        "library.document",
        document=document,
        sharer=(await desk.sharing.sharers(you.owner, [document])).get(document.owner),
        passages=passages[page * _PAGE : (page + 1) * _PAGE],
        page=page,
        more=len(passages) > (page + 1) * _PAGE,
    )
    return {"html": html}


@router.get("/documents/{document_id}/file")
async def original(you: You, document_id: str) -> Response:
    """Only a PDF is shown in place. Anything else might hold a script, so it is a download."""
    desk = you.desk
    passages = await desk.in_thread(desk.library.passages, Rights(owner=you.owner), document_id)
    data, name = await desk.in_thread(desk.library.raw, you.owner, document_id), passages[0].document
    if name.lower().endswith(".pdf"):
        return Response(data, 200, download_headers(name, "inline"), "application/pdf")
    return Response(data, 200, download_headers(name), "application/octet-stream")


@router.post("/documents/{document_id}/labels")
async def relabel(you: You, document_id: str, form: LabelForm) -> dict[str, str]:
    desk = you.desk
    old = (await desk.sharing.own(you.owner, document_id, you.language)).model_dump(mode="json")
    dates = {"date": form.date or None, "expires": form.expires or None}
    labels = form.model_dump() | dates | {"confidence": form.confidence / 100}
    # A label that is left alone goes on following the document's next versions.
    changes = {name: value for name, value in labels.items() if value != old[name]}
    await desk.sharing.relabel(you.owner, document_id, changes)
    return {"message": you.say("saved")}


@router.post("/documents/{document_id}/open")
async def open_to_roles(you: You, document_id: str) -> None:
    changes = {"scope": "public_knowledge", "roles": []}
    await you.desk.sharing.relabel(you.owner, document_id, changes, you.language)


@router.post("/documents/{document_id}/delete")
async def delete(you: You, document_id: str) -> dict[str, str]:
    await you.desk.sharing.delete(you.owner, document_id)
    await you.desk.in_thread(you.store.unchoose, you.owner, document_id)
    return {"panel": "/chat/library", "message": you.say("delete.done")}


@router.post("/choices")
async def choose(
    you: You, document_id: Annotated[str | None, Body()] = None, on: Annotated[bool, Body()] = False
) -> None:
    """Limits questions to a document, or lifts that limit. With no document, lifts them all."""
    if not (on and document_id):
        await you.desk.in_thread(you.store.unchoose, you.owner, document_id)
        return
    await you.desk.in_thread(you.desk.library.readable_document, you.owner, document_id)
    await you.desk.in_thread(you.store.choose, you.owner, document_id)
