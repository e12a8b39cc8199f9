"""What people may do to accounts. Each call names who acts, checks their right, and goes in the audit log."""

import re
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel
from sqlalchemy import func, select

from engine.accounts import OWNER, Account, Token, User
from engine.people.tables import audit, logins
from engine.people.wording import phrases
from engine.tables import metadata, runs
from knowledge.errors import BadInput, Conflict, Denied, NotFound

if TYPE_CHECKING:
    from engine.desk import Desk

Data = Literal["keep", "unshare", "delete"]  # what becomes of a removed user's data
_ALL = 1 << 30


class Holdings(BaseModel):
    documents: int
    shared: int
    runs: int


class Team:
    def __init__(self, desk: "Desk") -> None:
        self._desk, self._accounts = desk, desk.accounts

    async def find(self, actor: User, name: str | None, *, changing: bool = False) -> Account:
        """With no name, the actor. Only an admin learns whether another name exists."""
        if name is None:
            account = await self._desk.in_thread(self._accounts.by_id, actor.id)
        else:
            account = await self._desk.in_thread(self._accounts.named, name)
        if not account or account.id != actor.id:
            actor.require_admin()
        if not account:
            raise NotFound("There is no such user. `copydesk user list --removed` lists them all.")
        if changing and account.id == OWNER.id != actor.id:
            raise Denied("Only the home's owner can change the owner's account.")
        return account

    async def add(self, actor: User, name: str, admin: bool, password: str | None, oidc: str | None) -> User:
        actor.require_admin()
        hashed = None if password is None else await self._desk.passwords.hashed(password)
        user = await self._desk.in_thread(
            self._accounts.add, name, admin=admin, password_hash=hashed, identity=_identity(oidc)
        )
        await self._desk.audit.record(actor.id, "user_added", f"user {name}", "admin" if admin else "")
        return user

    async def change(
        self, actor: User, name: str, new_name: str | None, admin: bool | None, oidc: str | None
    ) -> Account:
        """None leaves a thing as it is."""
        actor.require_admin()
        old = await self.find(actor, name, changing=True)
        if admin is False and old.id == OWNER.id:
            raise BadInput("The home's owner is always an admin.")
        given = {"name": new_name, "admin": admin} | (
            {} if oidc is None else {"identity": _identity(oidc) or ""}
        )
        changes = {field: value for field, value in given.items() if value is not None}
        new = old.model_copy(update=changes)
        await self._desk.in_thread(self._accounts.change, old, new.name, new.admin, new.identity or None)
        detail = ", ".join(f"{field}: {value}" for field, value in changes.items())
        await self._desk.audit.record(actor.id, "user_changed", f"user {old.name}", detail)
        return await self.find(actor, new.name)

    async def set_password(
        self,
        actor: User,
        name: str | None,
        password: str,
        current: str = "",
        *,
        holds_home: bool = False,
        session: str = "",
        language: str = "en",
    ) -> None:
        """One's own takes the current one, except with the home's token. Only `session` stays signed in."""
        desk, account = self._desk, await self._active(actor, name)
        own = account.id == actor.id and not holds_home
        if own and account.identity and not account.has_password and not actor.admin:
            raise Denied(phrases("password.provider", language))
        hashed = await desk.passwords.hashed(password, language)
        asked = own and account.has_password
        if asked and not await desk.passwords.matches(account.id, current, True, language):
            raise Denied(phrases("password.current", language))
        await desk.in_thread(desk.passwords.store, account.id, hashed, session)
        await desk.audit.record(actor.id, "password_set", f"user {account.name}")

    async def make_token(self, actor: User, name: str | None, label: str) -> tuple[Token, str]:
        account = await self._active(actor, name)
        token, secret = await self._desk.in_thread(self._accounts.make_token, account.id, label.strip())
        await self._desk.audit.record(actor.id, "token_made", f"user {account.name}", f"token {token.id}")
        return token, secret

    async def revoke(self, actor: User, name: str | None, token_id: str) -> None:
        account = await self.find(actor, name, changing=True)
        await self._desk.in_thread(self._accounts.revoke, account.id, token_id)
        await self._desk.audit.record(actor.id, "token_revoked", f"user {account.name}", f"token {token_id}")

    def holdings(self, user_id: str) -> Holdings:
        documents = self._desk.library.documents(user_id)
        with self._desk.database.connect() as connection:
            ran = connection.scalar(select(func.count()).where(runs.c.owner == user_id))
        return Holdings(documents=len(documents), shared=sum(d.shared for d in documents), runs=ran or 0)

    async def remove(
        self, actor: User, name: str, data: Data, forget_chats: Callable[[str], Awaitable[None]]
    ) -> Holdings:
        """Returns what they held. Asked again, it deletes what was kept, or finishes after a crash."""
        actor.require_admin()
        desk, account = self._desk, await self.find(actor, name)
        if account.id in (OWNER.id, actor.id):
            raise BadInput("Nobody can remove the home's owner, or themselves. Ask another admin.")
        await desk.in_thread(self._accounts.set_removed, account.id, True)
        await desk.audit.record(actor.id, "user_removed", f"user {account.name}", f"data: {data}")
        for run in await desk.runs.list(account.id, status="running", limit=_ALL):
            await desk.runs.cancel(account.id, run.id)
        held = await desk.in_thread(self.holdings, account.id)
        if data == "unshare":
            for document in await desk.in_thread(desk.library.documents, account.id):
                if document.shared:
                    await desk.in_thread(desk.library.relabel, account.id, document.id, {"shared": False})
        elif data == "delete":
            await desk.runs.forget(account.id, None)
            await forget_chats(account.id)
            await desk.in_thread(self._erase, account.id)
        return held

    async def restore(self, actor: User, name: str) -> Account:
        actor.require_admin()
        account = await self.find(actor, name)
        if not account.removed:
            raise Conflict(f"{account.name} has not been removed, so there is nothing to restore.")
        await self._desk.in_thread(self._accounts.set_removed, account.id, False)
        await self._desk.audit.record(actor.id, "user_restored", f"user {account.name}")
        return account.model_copy(update={"removed": None})

    async def _active(self, actor: User, name: str | None) -> Account:
        account = await self.find(actor, name, changing=True)
        if account.removed:
            raise Conflict(f"{account.name} has been removed. `copydesk user restore` brings them back.")
        return account

    def _erase(self, user_id: str) -> None:
        """The account stays, shut, so that the log keeps its names and the identity cannot join again."""
        self._desk.library.delete_owner(user_id)
        with self._desk.database.begin() as connection:
            for table in reversed(metadata.sorted_tables):
                if "owner" in table.c and table not in (audit, logins):
                    connection.execute(table.delete().filter_by(owner=user_id))


def _identity(oidc: str | None) -> str | None:
    if not oidc or re.fullmatch(r"[\w-]+:\S{1,300}", oidc):
        return oidc or None
    if not re.fullmatch(r"[^@\s]{1,100}@[^@\s]{1,200}", oidc):
        raise BadInput("An OIDC identity is an email address, or PROVIDER:SUBJECT as the audit log shows it.")
    return f"email:{oidc.lower()}"
