"""People, their passwords and tokens, and the audit log."""

import datetime
from typing import Annotated

from fastapi import Query, Request
from pydantic import BaseModel, Field, SecretStr

from engine.accounts import OWNER, Account, Token, User
from engine.desk import Desk
from engine.people.audit import Entry, Event
from engine.people.limits import Allowance
from engine.people.team import Data, Holdings
from engine.record.messages import Sent
from ui.api.base import Caller, TheDesk, router

routes = router("users")

Whose = Annotated[str | None, Query(alias="user", description="Another user's name, for an admin")]

_RESTORE = "`copydesk user restore` lets them back in, and `user remove --delete-data` deletes their data."
_NOTES: dict[Data, str] = {
    "keep": f"Nothing was deleted, and what they shared stays shared. {_RESTORE}",
    "unshare": f"Nothing was deleted, and their documents are no longer shared. {_RESTORE}",
    "delete": "All of it is deleted, with their chats and schedules. Quotes in other people's chats stay.",
}


class NewUser(Sent):
    name: str
    admin: bool = False
    password: SecretStr | None = None
    oidc: str | None = Field(default=None, description="A verified email address, or PROVIDER:SUBJECT")


class Changes(Sent):
    name: str | None = None
    admin: bool | None = None
    oidc: str | None = Field(default=None, description="Empty takes the identity away")


class NewPassword(Sent):
    password: SecretStr
    current: SecretStr = SecretStr("")


class NewToken(Sent):
    name: str = Field(default="", max_length=100)


class UserWithToken(User, frozen=True):
    token: str


class Described(Account, frozen=True):
    holdings: Holdings
    allowance: Allowance


class Removed(BaseModel):
    holdings: Holdings
    note: str


class MadeToken(Token):
    token: str


@routes.get("/me")
async def me(desk: TheDesk, user: Caller) -> Described:
    return await _described(desk, await desk.team.find(user, None))


@routes.get("/users")
async def list_users(desk: TheDesk, user: Caller, removed: bool = False) -> dict[str, list[Account]]:
    user.require_admin()
    everyone = await desk.in_thread(desk.accounts.everyone)
    return {"users": [account for account in everyone if removed or not account.removed]}


@routes.post("/users")
async def add(body: NewUser, desk: TheDesk, user: Caller) -> UserWithToken:
    password = None if body.password is None else body.password.get_secret_value()
    return await _with_token(desk, await desk.team.add(user, body.name, body.admin, password, body.oidc))


@routes.get("/users/{name}")
async def get_user(name: str, desk: TheDesk, user: Caller) -> Described:
    return await _described(desk, await desk.team.find(user, name))


@routes.patch("/users/{name}")
async def change(name: str, body: Changes, desk: TheDesk, user: Caller) -> Account:
    return await desk.team.change(user, name, body.name, body.admin, body.oidc)


@routes.put("/users/{name}/password", status_code=204)
async def set_password(name: str, body: NewPassword, desk: TheDesk, user: Caller) -> None:
    """Ends that user's sessions. One's own password takes the `current` one, if there is one."""
    new, current = body.password.get_secret_value(), body.current.get_secret_value()
    await desk.team.set_password(user, name, new, current, holds_home=user is OWNER)


@routes.delete("/users/{name}")
async def remove(name: str, request: Request, desk: TheDesk, user: Caller, data: Data = "keep") -> Removed:
    """Ends their password, tokens, sessions and running work. Only `data=delete` deletes anything."""

    async def forget_chats(owner: str) -> None:
        from ui.chat.erasing import forget_chats

        await forget_chats(desk, getattr(request.app.state, "chat", None), owner)

    return Removed(holdings=await desk.team.remove(user, name, data, forget_chats), note=_NOTES[data])


@routes.post("/users/{name}/restore")
async def restore(name: str, desk: TheDesk, user: Caller) -> UserWithToken:
    return await _with_token(desk, await desk.team.restore(user, name))


@routes.get("/tokens")
async def list_tokens(desk: TheDesk, user: Caller, whose: Whose = None) -> dict[str, list[Token]]:
    account = await desk.team.find(user, whose)
    return {"tokens": await desk.in_thread(desk.accounts.tokens, account.id)}


@routes.post("/tokens")
async def make_token(body: NewToken, desk: TheDesk, user: Caller, whose: Whose = None) -> MadeToken:
    token, secret = await desk.team.make_token(user, whose, body.name)
    return MadeToken(**dict(token), token=secret)


@routes.delete("/tokens/{token_id}", status_code=204)
async def revoke(token_id: str, desk: TheDesk, user: Caller, whose: Whose = None) -> None:
    await desk.team.revoke(user, whose, token_id)


@routes.get("/audit")
async def read_audit(
    desk: TheDesk,
    user: Caller,
    whose: Whose = None,
    event: Event | None = None,
    since: datetime.date | None = None,
    before: Annotated[str | None, Query(description="The id of the last entry already read")] = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
) -> dict[str, list[Entry]]:
    """Newest first."""
    owner = (await desk.team.find(user, whose)).id if whose else None
    found = await desk.audit.read(user, owner=owner, event=event, since=since, before=before, limit=limit)
    return {"entries": found}


async def _described(desk: Desk, account: Account) -> Described:
    holdings = await desk.in_thread(desk.team.holdings, account.id)
    allowance = await desk.in_thread(desk.limits.allowance, account.id)
    return Described(**dict(account), holdings=holdings, allowance=allowance)


async def _with_token(desk: Desk, user: User) -> UserWithToken:
    _, secret = await desk.in_thread(desk.accounts.make_token, user.id)
    return UserWithToken(id=user.id, name=user.name, admin=user.admin, token=secret)
