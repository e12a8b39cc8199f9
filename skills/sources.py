"""`context.sources`: what a person names for a run to read, and what their earlier runs have covered."""

from collections.abc import Sequence
from typing import Any, Protocol

Json = dict[str, Any]


class Sources(Protocol):
    """A path must be in a folder that the operator allows, or typed by the owner at the command line."""

    def period(self, *, since: str = "", until: str = "", during: str = "", otherwise: str = "any") -> Json:
        """`start`, `end` (either may be null) and `now`, as ISO times in the person's `zone`."""

    async def feed(self, source: str) -> Json:
        """The `title` and `items` at an address or path, or else its `problem`. It takes `feed_read`."""

    async def commits(self, repo: str, period: Json, branch: str = "") -> Json:
        """A git repository's `name` and `commits`, and whether the list is `whole`. It takes `git_log`."""

    async def notes(self, source: str) -> Json:
        """A folder's, file's or document's `passages`, and what was `skipped`. It takes `notes_read`."""

    async def own_text(self, name: str) -> str | None:
        """The person's own text document of this name, as they wrote it. The suffix may be left out."""

    async def covered(self, keys: Sequence[str]) -> list[str]:
        """Those that an earlier run of this person's has delivered."""

    async def cover(self, keys: Sequence[str]) -> None:
        """Records them as delivered, once this run is done. It takes `items_remember`."""
