"""What to tell a person when a file cannot be used. The command line imports this, so it stays light."""

import errno
import sqlite3

_FULL = "the disk is full. Free some space, and try again."
_FAILING = "the disk is full or failing. Free some space, or check the disk, and try again."
_CLOSED = "it is read-only, or another user's. Check its permissions, and how its disk is mounted."
_DAMAGED = (
    "the file is damaged. Keep a copy of the home, and restore a backup into a new one "
    "with `copydesk restore`."
)
_BY_ERRNO = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EFBIG: _FULL,
    errno.EIO: _FAILING,
    errno.EROFS: _CLOSED,
    errno.EACCES: _CLOSED,
}
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: _FAILING,  # also what it says when it has no room for its shared memory
    sqlite3.SQLITE_READONLY: _CLOSED,
    sqlite3.SQLITE_CANTOPEN: _CLOSED,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


def disk_trouble(error: BaseException, place: object = None) -> str | None:
    """The cause and the next step, or None unless a disk, a damaged store or want of memory is at fault."""
    if isinstance(error, MemoryError):
        return "Copydesk ran out of memory. Send it in smaller parts, or give Copydesk more memory."
    error = getattr(error, "orig", error)  # SQLAlchemy wraps the driver's
    if isinstance(error, OSError):
        advice = _BY_ERRNO.get(error.errno or 0)
    else:
        advice = _BY_SQLITE_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    place = place or getattr(error, "filename", None)
    return advice and f"Cannot {f'use {place}' if place else 'store that'}: {advice}"


def damaged(place: object) -> str:
    return f"Cannot use {place}: {_DAMAGED}"
