"""One process owns a home's embedded stores. The others find it by the address that it leaves there."""

import contextlib
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from engine.home import write_private
from knowledge.errors import Conflict, Misconfigured


class HomeInUse(Conflict):
    def __init__(self, home: Path, address: str) -> None:
        super().__init__(
            f"Another Copydesk at {address} is using {home}. "
            "Use that one, stop it, or set another COPYDESK_HOME."
        )
        self.address = address


@contextlib.contextmanager
def owning(home: Path) -> Iterator[None]:
    """Raises HomeInUse if a server has the home. An owner with no address is soon done, and is waited for.

    The lock goes with the process, so a crash leaves nothing to clear up.
    """
    if home.is_file():
        raise Misconfigured(f"{home} is a file. Set COPYDESK_HOME to a folder.")
    home.mkdir(parents=True, exist_ok=True, mode=0o700)
    lock = FileLock(home / "server.lock")
    if not _take(home, lock):
        print(f"Another copydesk command is using {home}. Waiting for it.", file=sys.stderr, flush=True)
        while not _take(home, lock):
            time.sleep(0.1)
    try:
        yield
    finally:
        (home / "server.url").unlink(missing_ok=True)
        lock.release()


def announce(home: Path, url: str) -> None:
    write_private(home / "server.url", url)


def address_of(home: Path) -> str | None:
    """Trust it only while the home is locked: after a crash, the port may be someone else's."""
    try:
        return (home / "server.url").read_text(encoding="utf-8")
    except FileNotFoundError:
        return None


def _take(home: Path, lock: FileLock) -> bool:
    # One at a time, so that nobody sees a new owner's lock beside a dead one's address.
    with FileLock(home / "address.lock"):
        try:
            lock.acquire(timeout=0)
        except Timeout:
            if address := address_of(home):
                raise HomeInUse(home, address) from None
            return False
        (home / "server.url").unlink(missing_ok=True)
        return True
