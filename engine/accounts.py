"""Who is asking. Only a digest of each API token is stored. Every call blocks."""

import datetime
import hashlib
import re
import secrets
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Connection, Engine, func, select
from sqlalchemy.exc import IntegrityError

from engine.home import owner_token
from engine.people.tables import logins, sessions, token_names, upsert
from engine.tables import tokens, users
from knowledge.errors import BadInput, Conflict, Denied, LimitReached, NotFound

MAX_TOKENS = 100  # for one person
NAME = re.compile(r"\w[\w.@ -]{0,63}")
_ID_LENGTH = 12  # a token's id is the start of its digest


class User(BaseModel, frozen=True):
    id: str
    name: str
    admin: bool = False

    def require_admin(self) -> None:
        if not self.admin:
            raise Denied("Only an admin can do this.")


class Account(User, frozen=True):
    has_password: bool = False
    identity: str | None = None  # at an OIDC provider
    removed: datetime.datetime | None = None


class Token(BaseModel):
    id: str
    name: str
    created: datetime.datetime


OWNER = User(id="owner", name="owner", admin=True)  # who gets a row only with a name or a password

_HAS_PASSWORD = logins.c.password.is_not(None).label("has_password")
_ACCOUNTS = select(users, _HAS_PASSWORD, logins.c.identity, logins.c.removed).outerjoin(
    logins, logins.c.owner == users.c.id
)


class Accounts:
    def __init__(self, database: Engine, home: Path) -> None:
        self._database = database
        self.owner_token = owner_token(home)

    def as_owner(self, token: str) -> User | None:
        return OWNER if secrets.compare_digest(digest(token), digest(self.owner_token)) else None

    def by_token(self, token: str) -> User | None:
        holder = select(tokens.c.owner).filter_by(digest=digest(token)).scalar_subquery()
        return self.as_owner(token) or self._active(users.c.id == holder)

    def by_id(self, user_id: str) -> Account | None:
        """None once they are removed."""
        return self._active(users.c.id == user_id) or (_unnamed_owner() if user_id == OWNER.id else None)

    def by_identity(self, identity: str) -> Account | None:
        return next(iter(self._find(logins.c.identity == identity)), None)

    def named(self, name: str) -> Account | None:
        """In any case of letters. The owner answers to "owner" whatever name they take."""
        if name.lower() == OWNER.id and not self._find(users.c.name == name):
            return self.by_id(OWNER.id)
        found = self._find(func.lower(users.c.name) == func.lower(name)) if NAME.fullmatch(name) else []
        return min(found, key=lambda account: account.name != name, default=None)

    def everyone(self) -> list[Account]:
        found = {OWNER.id: _unnamed_owner()} | {account.id: account for account in self._find()}
        return list(found.values())

    def add(
        self, name: str, *, admin: bool = False, password_hash: str | None = None, identity: str | None = None
    ) -> User:
        user = User(id=uuid.uuid4().hex, name=name, admin=admin)
        with self._changing(user.id, name) as connection:
            connection.execute(users.insert(), user.model_dump())
            set_login(connection, user.id, password=password_hash, identity=identity)
        return user

    def change(self, account: Account, name: str, admin: bool, identity: str | None) -> None:
        with self._changing(account.id, name if name != account.name else None) as connection:
            set_login(connection, account.id, identity=identity)
            connection.execute(users.update().filter_by(id=account.id).values(name=name, admin=admin))
            if account.identity and identity != account.identity:
                connection.execute(sessions.delete().filter_by(owner=account.id))

    def set_removed(self, user_id: str, removed: bool) -> None:
        with self._database.begin() as connection:
            set_login(connection, user_id, removed=time.time() if removed else None, password=None)
            for table in (tokens, token_names, sessions):
                connection.execute(table.delete().filter_by(owner=user_id))

    def make_token(self, user_id: str, name: str = "") -> tuple[Token, str]:
        """Also returns the token itself, which is never shown again."""
        if len(self.tokens(user_id)) >= MAX_TOKENS:
            raise LimitReached(f"One person can have {MAX_TOKENS} tokens. Revoke one first.")
        secret = secrets.token_urlsafe(32)
        row, now = {"digest": digest(secret), "owner": user_id}, time.time()
        with self._database.begin() as connection:
            set_login(connection, user_id, owner=user_id)
            connection.execute(tokens.insert(), row | {"created": now})
            connection.execute(token_names.insert(), row | {"name": name})
        return _token(row["digest"], name, now), secret

    def tokens(self, user_id: str) -> list[Token]:
        query = select(tokens.c.digest, token_names.c.name, tokens.c.created).where(tokens.c.owner == user_id)
        query = query.outerjoin(token_names, token_names.c.digest == tokens.c.digest)
        with self._database.connect() as connection:
            return [_token(*row) for row in connection.execute(query.order_by(tokens.c.created))]

    def revoke(self, user_id: str, token_id: str) -> None:
        with self._database.begin() as connection:
            for table in (token_names, tokens):
                chosen = table.delete().where(func.substr(table.c.digest, 1, _ID_LENGTH) == token_id)
                gone = connection.execute(chosen.filter_by(owner=user_id)).rowcount
        if not gone:
            raise NotFound("There is no such token. It may have been revoked already.")

    def _find(self, *conditions: ColumnElement[bool]) -> list[Account]:
        with self._database.connect() as connection:
            rows = connection.execute(_ACCOUNTS.where(*conditions).order_by(users.c.name))
            return [Account(**row) for row in rows.mappings()]

    def _active(self, condition: ColumnElement[bool]) -> Account | None:
        return next(iter(self._find(condition, logins.c.removed.is_(None))), None)

    @contextmanager
    def _changing(self, user_id: str, new_name: str | None) -> Iterator[Connection]:
        """A removed user gives up their name to a new one, and keeps the rest."""
        if new_name is not None and not (NAME.fullmatch(new_name) and new_name == new_name.strip()):
            raise BadInput("A user's name is 1 to 64 letters, digits, spaces or . @ _ - characters.")
        holder = self.named(new_name) if new_name else None
        if holder and holder.id != user_id and not holder.removed:
            raise Conflict(f"There is already a user '{new_name}'. Choose another name.")
        try:
            with self._database.begin() as connection:
                if holder and holder.id != user_id:
                    former = f"{holder.name[:48]}.removed-{holder.id[:6]}"
                    connection.execute(users.update().filter_by(id=holder.id).values(name=former))
                yield connection
        except IntegrityError:
            raise Conflict("Another user, perhaps a removed one, has that name or identity.") from None


def set_login(connection: Connection, user_id: str, /, **values: Any) -> None:
    if user_id == OWNER.id:
        connection.execute(upsert(connection, users, **OWNER.model_dump()).on_conflict_do_nothing())
    insert = upsert(connection, logins, **values | {"owner": user_id})
    connection.execute(insert.on_conflict_do_update(index_elements=["owner"], set_=values))


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _unnamed_owner() -> Account:
    return Account(**OWNER.model_dump())


def _token(whole: str, name: str | None, created: float) -> Token:
    when = datetime.datetime.fromtimestamp(created, datetime.UTC)
    return Token(id=whole[:_ID_LENGTH], name=name or "", created=when)
