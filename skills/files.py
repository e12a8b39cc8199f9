"""The door `context.files`."""

from typing import Any, Protocol


class Files(Protocol):
    async def attach(self, name: str, data: bytes, media_type: str) -> dict[str, Any]:
        """Keeps a file with the run. The answer shows it once the result is put in a section's `files`."""
