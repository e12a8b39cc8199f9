"""Where a library's original files and vectors are."""

from pathlib import Path

from knowledge.errors import Misconfigured
from knowledge.settings import LibrarySettings

APART = "shared"  # in a home, for what goes with a shared database


def own_folder(home: Path, settings: LibrarySettings, library: str) -> Path:
    """Setting a database leaves what the home held before as it was."""
    return home / APART / library if settings.database_url else home


def require_entries(home: Path, settings: LibrarySettings) -> None:
    """A new, empty library would clear away the original files of the one that was lost."""
    entries, originals = home / "library.db", home / "raw"
    lost = not (entries.exists() and entries.stat().st_size)
    if lost and not settings.database_url and any(originals.glob("*")):
        raise Misconfigured(
            f"{entries} is missing or empty, but {originals} holds its documents. Put it back, or restore "
            "a backup into a new home. To begin an empty library, move that folder away."
        )


def files_of(home: Path, settings: LibrarySettings, library: str) -> Path | str:
    if not settings.files_url:
        return own_folder(home, settings, library) / "raw"
    address, mark, query = settings.files_url.partition("?")
    if "://" not in address and not Path(address).expanduser().is_absolute():
        # It would be another folder for each place that Copydesk is started from.
        raise Misconfigured(
            "COPYDESK_FILES_URL must be a folder's whole path, or look like s3://bucket/folder."
        )
    return f"{address.rstrip('/')}/{library}{mark}{query}"
