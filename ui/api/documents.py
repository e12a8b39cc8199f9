"""The library: adding, reading, relabelling and deleting documents."""

import datetime
from typing import Annotated, Any

from fastapi import File, Form, UploadFile
from pydantic import BaseModel
from pydantic_core import from_json

from knowledge.entries import Document, Labels, Passage, Rights, Scope
from knowledge.errors import BadInput
from knowledge.health import Health
from knowledge.reading import MAX_FILE_BYTES
from ui.api.base import Caller, TheDesk, router

routes = router("documents")


class Documents(BaseModel):
    documents: list[Document]


class Listed(Document):
    shared_by: str | None = None  # its owner's name, when that is someone else


class Listing(BaseModel):
    documents: list[Listed]


class WholeDocument(Listed):
    passages: list[Passage]


class Deleted(BaseModel):
    id: str
    note: str = "It is gone from search and from the disk. Passages already quoted in old chats stay there."


@routes.post("/documents")
async def add(
    desk: TheDesk,
    user: Caller,
    file: Annotated[list[UploadFile], File()],
    scope: Annotated[Scope | None, Form()] = None,
    path: Annotated[list[str] | None, Form(description="One for each file")] = None,
    date: Annotated[datetime.date | None, Form()] = None,
    expires: Annotated[datetime.date | None, Form()] = None,
    confidence: Annotated[float | None, Form(ge=0, le=1)] = None,
    roles: Annotated[list[str] | None, Form(description="Repeated, with commas, or a JSON list")] = None,
    archived: Annotated[bool | None, Form()] = None,
    shared: Annotated[bool | None, Form(description="With the whole team")] = None,
    wait: bool = False,
) -> Documents:
    """A refused file is a row with its reason; the other files still go in."""
    paths = [p for p in path or [] if p]
    if paths and len(paths) != len(file):
        raise BadInput(
            f"{len(file)} files came with {len(paths)} paths. Give one path for each file, or none."
        )
    stated = {
        "scope": scope,
        "date": date,
        "expires": expires,
        "confidence": confidence,
        "archived": archived,
    }
    role_ids = [desk.catalog.role(name).role_id for name in _names(roles)] if roles else None
    labels = Labels.model_validate({k: v for k, v in (stated | {"roles": role_ids}).items() if v is not None})
    await desk.limits.admit(user.id, "files", len(file))
    desk.warm()
    added: list[Document] = []
    for index, upload in enumerate(file):
        size = min(upload.size or MAX_FILE_BYTES, MAX_FILE_BYTES) + 1  # a read reserves all that it asks for
        data, name = await upload.read(size), upload.filename or "unnamed"
        where = paths[index] if paths else None
        # Two files of one name in one upload are two documents, not two versions.
        twin = not where and any(earlier.filename == upload.filename for earlier in file[:index])
        added.append(
            await desk.in_thread(
                desk.library.add, user.id, name, data, path=where, labels=labels, keep_both=twin
            )
        )
        if shared is not None and added[-1].status != "refused":
            added[-1] = await desk.sharing.relabel(user.id, added[-1].id, {"shared": shared})
    if wait:
        indexed = await desk.in_thread(
            desk.library.wait, user.id, [d.id for d in added if d.status != "refused"]
        )
        by_id = {document.id: document for document in indexed}
        added = [d if d.status == "refused" else by_id.get(d.id, d) for d in added]
    return Documents(documents=added)


@routes.get("/documents")
async def list_documents(desk: TheDesk, user: Caller, team: bool = False) -> Listing:
    """One's own. With `team`, also those that others have shared."""
    documents = await desk.in_thread(desk.library.readable if team else desk.library.documents, user.id)
    names = await desk.sharing.sharers(user.id, documents)
    return Listing(documents=[Listed(**dict(each), shared_by=names.get(each.owner)) for each in documents])


@routes.get("/documents/{document_id}")
async def get_document(document_id: str, desk: TheDesk, user: Caller) -> WholeDocument:
    document = await desk.in_thread(desk.library.readable_document, user.id, document_id)
    passages = await desk.in_thread(desk.library.passages, Rights(owner=user.id), document_id)
    names = await desk.sharing.sharers(user.id, [document])
    return WholeDocument(**dict(document), shared_by=names.get(document.owner), passages=passages)


@routes.patch("/documents/{document_id}")
async def relabel(document_id: str, labels: Labels, desk: TheDesk, user: Caller) -> Document:
    """Changes only the labels that are sent."""
    for name in labels.roles:
        desk.catalog.role(name)
    return await desk.sharing.relabel(user.id, document_id, labels.model_dump(exclude_unset=True))


@routes.delete("/documents/{document_id}")
async def delete(document_id: str, desk: TheDesk, user: Caller) -> Deleted:
    await desk.sharing.delete(user.id, document_id)
    return Deleted(id=document_id)


@routes.get("/library/health")
async def health(desk: TheDesk, user: Caller) -> Health:
    return await desk.in_thread(desk.library.health, user.id)


@routes.post("/library/reindex", status_code=202)
async def reindex(desk: TheDesk, user: Caller) -> dict[str, Any]:
    """Rebuilds the index from the entries. Documents show as `indexing` until their vectors are back."""
    user.require_admin()
    desk.warm()
    await desk.in_thread(desk.library.reindex)
    return {"status": "indexing"}


def _names(values: list[str]) -> list[str]:
    try:
        lists = [from_json(value) if value.startswith("[") else value.split(",") for value in values]
    except ValueError as error:
        raise BadInput("Give roles as names with commas between them, or as a JSON list.") from error
    return [str(name).strip() for names in lists for name in names if str(name).strip()]
