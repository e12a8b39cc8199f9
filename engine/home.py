"""The folder that holds all state. The command line imports this, so it stays light."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def default_home() -> Path:
    return Path(os.environ.get("COPYDESK_HOME") or user_data_path("copydesk", appauthor=False)).expanduser()


def write_private(path: Path, text: str) -> None:
    """Replaces the file in one move, readable by its owner alone."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        with open(
            draft, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)
        ) as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def secret_in(path: Path) -> str:
    """Made anew if the file is missing, empty or damaged: an empty secret would let anyone in."""
    with suppress(FileNotFoundError, UnicodeDecodeError):
        if (held := path.read_text(encoding="utf-8").strip()) and held.isprintable():
            return held
    write_private(path, secret := secrets.token_urlsafe(32))
    return secret


def owner_token(home: Path) -> str:
    return os.environ.get("COPYDESK_API_TOKEN") or secret_in(home / "token")
