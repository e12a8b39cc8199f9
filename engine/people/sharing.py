"""Changes to documents that a team must be able to account for: sharing them, and deleting them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from engine.people.audit import Event
from engine.people.wording import phrases
from knowledge.entries import Document
from knowledge.errors import Denied

if TYPE_CHECKING:
    from engine.desk import Desk


class Sharing:
    def __init__(self, desk: "Desk") -> None:
        self._desk = desk

    async def relabel(
        self, owner: str, document_id: str, changes: Mapping[str, Any], language: str = "en"
    ) -> Document:
        old = await self.own(owner, document_id, language)
        new = await self._desk.in_thread(self._desk.library.relabel, owner, document_id, changes)
        if new.shared != old.shared:
            event: Event = "shared" if new.shared else "unshared"
            await self._desk.audit.record(owner, event, f"document {new.id}", new.name)
        return new

    async def delete(self, owner: str, document_id: str) -> None:
        document = await self.own(owner, document_id)
        await self._desk.in_thread(self._desk.library.delete, owner, document_id)
        name = document.name if document.shared else ""  # a private document's name is private too
        await self._desk.audit.record(owner, "document_deleted", f"document {document.id}", name)

    async def own(self, owner: str, document_id: str, language: str = "en") -> Document:
        document = await self._desk.in_thread(self._desk.library.readable_document, owner, document_id)
        if document.owner != owner:
            raise Denied(phrases("not_yours", language))
        return document

    async def sharers(self, reader: str, documents: list[Document]) -> dict[str, str]:
        """The names of the others who own any of these, by id."""
        if not (ids := {document.owner for document in documents} - {reader}):
            return {}
        accounts = await self._desk.in_thread(self._desk.accounts.everyone)
        return dict.fromkeys(ids, "") | {
            account.id: account.name for account in accounts if account.id in ids
        }
