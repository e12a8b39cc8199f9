"""Browsers that are signed in. A session is a row, so that any process can end it. Every call blocks."""

import secrets
import time
from collections.abc import Collection

from sqlalchemy import Engine, exists, select

from engine.accounts import OWNER, Accounts, User, digest
from engine.people.tables import cookie_keys, logins, sessions, upsert
from engine.tables import tokens, users

SESSION_SECONDS = 30 * 86_400  # as long as its cookie, in .chainlit/config.toml


class Sessions:
    def __init__(self, database: Engine, accounts: Accounts) -> None:
        self._database = database
        held = exists().where(tokens.c.digest == sessions.c.token)
        # One that a token opened lasts no longer than that token.
        token_stands = sessions.c.token.is_(None) | held | (sessions.c.token == digest(accounts.owner_token))
        self._standing = (
            select(sessions.c.digest, sessions.c.owner, users.c.name, users.c.admin)
            .outerjoin(users, users.c.id == sessions.c.owner)
            .outerjoin(logins, logins.c.owner == sessions.c.owner)
            .where(token_stands, logins.c.removed.is_(None))
        )

    def open(self, user_id: str, token: str | None = None) -> str:
        key, now = secrets.token_urlsafe(32), time.time()
        row = {"digest": digest(key), "owner": user_id, "token": token and digest(token)}
        with self._database.begin() as connection:
            connection.execute(sessions.delete().where(sessions.c.expires < now))
            connection.execute(sessions.insert(), row | {"expires": now + SESSION_SECONDS})
        return key

    def users(self, keys: Collection[str]) -> dict[str, User]:
        """Whose each session is. Those that have ended are left out."""
        by_digest = {digest(key): key for key in keys}
        query = self._standing.where(sessions.c.digest.in_(by_digest), sessions.c.expires > time.time())
        with self._database.connect() as connection:
            rows = connection.execute(query).all()
        found = {row.digest: User(id=row.owner, name=row.name, admin=row.admin) for row in rows if row.name}
        found |= {row.digest: OWNER for row in rows if not row.name and row.owner == OWNER.id}
        return {by_digest[stored]: user for stored, user in found.items()}

    def end(self, key: str) -> None:
        with self._database.begin() as connection:
            connection.execute(sessions.delete().filter_by(digest=digest(key)))

    def shared_secret(self) -> str:
        """What every process on this database signs cookies with. The first to ask makes it."""
        with self._database.begin() as connection:
            insert = upsert(connection, cookie_keys, owner=OWNER.id, secret=secrets.token_urlsafe(48))
            connection.execute(insert.on_conflict_do_nothing())
            return str(connection.scalar(select(cookie_keys.c.secret)))
