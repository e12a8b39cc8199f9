"""Where a library's original files and vectors are."""

from pathlib import Path

from knowledge.settings import LibrarySettings

APART = "shared"  # in a home, for what goes with a shared database


def own_folder(home: Path, settings: LibrarySettings, library: str) -> Path:
    """Setting a database leaves what the home held before as it was."""
    return home / APART / library if settings.database_url else home


def files_of(home: Path, settings: LibrarySettings, library: str) -> Path | str:
    if not settings.files_url:
        return own_folder(home, settings, library) / "raw"
    address, mark, query = settings.files_url.partition("?")
    return f"{address.rstrip('/')}/{library}{mark}{query}"
