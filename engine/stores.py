"""Tries each store as Copydesk would use it, and says what is wrong. It changes nothing that they hold."""

import uuid
from collections.abc import Callable, Iterator
from functools import partial

from sqlalchemy.exc import DBAPIError

from engine.settings import Settings
from knowledge.chroma import ServedIndex
from knowledge.database import unavailable, url_of
from knowledge.disks import damaged
from knowledge.errors import CopydeskError, StoreUnavailable
from knowledge.places import files_of, require_entries
from knowledge.raw import RawFiles
from knowledge.transfer import opened

_CHECK = "PRAGMA quick_check(1)"


def problems(settings: Settings) -> Iterator[str]:
    """Reads every page of the home's databases, so it takes a while in a large one."""
    yield from _failures(partial(require_entries, settings.home, settings))
    names = ["library"] if settings.database_url else [path.stem for path in settings.home.glob("*.db")]
    for name in sorted(names):
        yield from _failures(partial(_try_database, settings, name))
    yield from service_problems(settings)


def service_problems(settings: Settings) -> Iterator[str]:
    """Of the stores that Copydesk can start without."""
    if settings.chroma_url:
        yield from _failures(lambda: ServedIndex(settings.chroma_url, "").heartbeat())
    if settings.files_url:
        yield from _failures(partial(_try_files, settings))


def _failures(attempt: Callable[[], None]) -> Iterator[str]:
    try:
        attempt()
    except CopydeskError as error:
        yield str(error)


def _try_database(settings: Settings, name: str) -> None:
    with opened(url_of(settings.home, settings, name)) as database:
        try:
            with database.connect() as connection:
                if not settings.database_url and connection.exec_driver_sql(_CHECK).scalar() != "ok":
                    raise StoreUnavailable(damaged(database.url.database))
        except DBAPIError as error:
            raise unavailable(database, error) from None


def _try_files(settings: Settings) -> None:
    files, name = RawFiles(files_of(settings.home, settings, "")), f"trial-{uuid.uuid4().hex}"
    files.put(name, b"trial")
    files.remove([name])
