"""The three ways to open a session: a token, a password, and an identity that a provider vouches for."""

import secrets
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.accounts import NAME, User, digest, set_login
from engine.people.audit import STRANGER
from engine.people.tallies import Throttled
from engine.people.wording import phrases
from knowledge.errors import Denied

if TYPE_CHECKING:
    from engine.desk import Desk


@dataclass
class Session:
    user: User
    key: str


class SignIn:
    def __init__(self, desk: "Desk") -> None:
        self._desk = desk

    async def with_token(self, token: str, language: str) -> Session:
        """A token is too long to guess, so a right one is never held up."""
        desk = self._desk
        if user := await desk.in_thread(desk.accounts.by_token, token):
            return await self._open(user, "token", token)
        await self._throttled(desk.passwords.wrong_token(language))
        raise await self._refusal("", "token", phrases("signin.token", language))

    async def with_password(
        self, name: str, password: str, language: str, known: Callable[[str], bool]
    ) -> Session:
        """`known` says whether the user of that id has signed in on this browser before."""
        desk = self._desk
        account = await desk.in_thread(desk.accounts.named, name)
        # An unknown name is throttled like any other, but not kept: it may be a password in the wrong box.
        user_id = account.id if account else f"unknown {digest(name.lower())[:6]}"
        right = await self._throttled(desk.passwords.matches(user_id, password, known(user_id), language))
        if account and right:
            return await self._open(account, "password")
        subject = f"user {account.name}" if account else "an unknown name"
        raise await self._refusal(subject, "password", phrases("signin.wrong", language))

    async def with_identity(self, provider: str, claims: Mapping[str, Any]) -> Session:
        """A name at the provider never leads to an account: only its subject does, or an invitation."""
        desk = self._desk
        subject = claims.get("sub") or claims.get("id")
        identity = f"{provider}:{subject}"
        verified = claims.get("email_verified", claims.get("verified_email")) in (True, "true")
        email = str(claims["email"]) if verified and "@" in str(claims.get("email")) else ""
        email = email.lower() if email.isascii() else email  # lower() would turn a Kelvin sign into a k
        user = await desk.in_thread(self._known, identity, email) if subject else None
        if subject and user is None and self._may_join(email):
            user = await desk.in_thread(self._join, identity, email)
            await desk.audit.record(user.id, "user_added", f"user {user.name}", f"joined as {identity}")
        if user is None or not await desk.in_thread(desk.accounts.by_id, user.id):
            raise await self._refusal(
                identity, f"{provider} {email}".strip(), "No account has that identity."
            )
        return await self._open(user, provider)

    async def leave(self, session: Session) -> None:
        await self._desk.in_thread(self._desk.sessions.end, session.key)
        await self._desk.audit.record(session.user.id, "sign_out")

    def _known(self, identity: str, email: str) -> User | None:
        accounts = self._desk.accounts
        if account := accounts.by_identity(identity):
            return account
        if invited := accounts.by_identity(f"email:{email}"):
            # An address can pass to someone else, so from now on only the subject counts.
            with self._desk.database.begin() as connection:
                set_login(connection, invited.id, identity=identity)
        return invited

    def _may_join(self, email: str) -> bool:
        names = {"*", email, f"@{email.rpartition('@')[2]}"}
        return not names.isdisjoint(self._desk.settings.oidc_join)

    def _join(self, identity: str, email: str) -> User:
        name = email if NAME.fullmatch(email) else "user"
        if name != email or self._desk.accounts.named(name):
            name = f"{name[:57]}-{secrets.token_hex(3)}"
        return self._desk.accounts.add(name, identity=identity)

    async def _open(self, user: User, how: str, token: str | None = None) -> Session:
        key = await self._desk.in_thread(self._desk.sessions.open, user.id, token)
        await self._desk.audit.record(user.id, "sign_in", detail=how)
        return Session(user, key)

    async def _throttled(self, attempt: Awaitable[bool | None]) -> bool | None:
        try:
            return await attempt
        except Throttled:
            await self._desk.audit.record(STRANGER, "sign_in_failed", detail="throttled")
            raise

    async def _refusal(self, subject: str, how: str, message: str) -> Denied:
        await self._desk.audit.record(STRANGER, "sign_in_failed", subject, how)
        return Denied(message)
