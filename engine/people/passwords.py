"""Passwords, hashed with argon2id, and the throttle on guessing them."""

import asyncio
import contextlib
import ipaddress
import secrets
import time
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import exists, select

from engine.accounts import digest, set_login
from engine.people.audit import STRANGER, address
from engine.people.tables import logins, sessions, tallies
from engine.people.tallies import Throttled, count
from engine.people.wording import phrases
from knowledge.errors import BadInput

if TYPE_CHECKING:
    from engine.desk import Desk

SHORTEST, LONGEST = 10, 1024
WINDOW_SECONDS = 900
# Failures within that window. One address cannot use up an account's share.
FROM_ONE_PLACE, FOR_AN_ACCOUNT, FROM_AN_ADDRESS = 5, 20, 50

Counters = dict[str, int]  # the limit of each


class Passwords:
    def __init__(self, desk: "Desk") -> None:
        self._desk = desk
        self._hasher = PasswordHasher()
        self._thread = ThreadPoolExecutor(1, "passwords")  # a hash takes 64 MB, so a flood has to queue

    async def hashed(self, password: str, language: str = "en") -> str:
        if not SHORTEST <= len(password) <= LONGEST:
            raise BadInput(phrases("password.length", language, shortest=SHORTEST, longest=LONGEST))
        return await asyncio.wrap_future(self._thread.submit(self._hasher.hash, _bytes(password)))

    def store(self, user_id: str, hashed: str, keep_session: str = "") -> None:
        """Ends their other sessions, and forgets the failed guesses at the old password."""
        others = sessions.c.owner == user_id, sessions.c.digest != digest(keep_session)
        with self._desk.database.begin() as connection:
            set_login(connection, user_id, password=hashed)
            connection.execute(sessions.delete().where(*others))
            connection.execute(tallies.delete().where(tallies.c.kind.startswith(f"account {user_id}")))

    def in_use(self) -> bool:
        with self._desk.database.connect() as connection:
            return bool(connection.scalar(select(exists().where(logins.c.password.is_not(None)))))

    async def matches(self, user_id: str, password: str, known: bool, language: str) -> bool:
        """Browsers `known` to be this user's have a count of their own, which no stranger can use up."""
        account = f"account {user_id}"
        counters = (
            {f"{account} known": FROM_ONE_PLACE}
            if known
            else _by_address() | {f"{account} from {_network()}": FROM_ONE_PLACE, account: FOR_AN_ACCOUNT}
        )
        # Counted first and taken back if right, so that guesses sent all at once count too.
        await self._desk.in_thread(self._attempt, counters, language)
        right = await asyncio.wrap_future(self._thread.submit(self._verify, user_id, password))
        if right:
            await self._desk.in_thread(self._take_back, counters)
        return right

    async def wrong_token(self, language: str) -> None:
        await self._desk.in_thread(self._attempt, _by_address(), language)

    def _attempt(self, counters: Counters, language: str) -> None:
        """An attempt that is refused rolls back, so waiting out the window always works."""
        with self._desk.database.begin() as connection:
            for kind, limit in counters.items():
                used, seconds = count(connection, STRANGER, kind, 1, time.time() + WINDOW_SECONDS)
                if used > limit:
                    raise Throttled(phrases("signin.throttled", language, minutes=-(-seconds // 60)), seconds)

    def _take_back(self, counters: Counters) -> None:
        theirs = tallies.update().filter_by(owner=STRANGER).values(used=tallies.c.used - 1)
        with self._desk.database.begin() as connection:
            for kind in counters:
                connection.execute(theirs.filter_by(kind=kind))
        with self._desk.database.begin() as connection:
            stale = tallies.c.until < time.time() - WINDOW_SECONDS
            connection.execute(tallies.delete().filter_by(owner=STRANGER).where(stale))

    def _verify(self, user_id: str, password: str) -> bool:
        with self._desk.database.connect() as connection:
            stored = connection.scalar(select(logins.c.password).filter_by(owner=user_id, removed=None))
        with contextlib.suppress(VerificationError):
            return self._hasher.verify(stored or self._decoy, _bytes(password[: LONGEST + 1]))
        return False

    @cached_property
    def _decoy(self) -> str:
        """So that an unknown name takes as long as a wrong password."""
        return self._hasher.hash(secrets.token_bytes())


def _bytes(password: str) -> bytes:
    """Keyboards and input methods differ in how they encode the same characters."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


def _by_address() -> Counters:
    return {f"address {_network()}": FROM_AN_ADDRESS}


def _network() -> str:
    """With IPv6, one machine has a whole /64 to choose from."""
    with contextlib.suppress(ValueError):
        ip = ipaddress.IPv6Address(address.get())
        return str(ip.ipv4_mapped or ipaddress.ip_network((ip, 64), strict=False))
    return address.get()
