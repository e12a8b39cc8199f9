"""`context.tables`: calculating on the CSV files and workbooks that the calling role may read."""

from collections.abc import Sequence
from typing import Any, Protocol


class Tables(Protocol):
    async def find(self, turns: Sequence[str], files: Sequence[str], insist: bool) -> dict[str, Any]:
        """A `plan` for the last of the person's `turns`, or a `section` that asks back.

        `files` are ids or names; none means every table. Unless `insist` is set, it gives `pass` for a
        question that other documents should answer.
        """

    async def query(self, plan: dict[str, Any]) -> dict[str, Any]:
        """Runs the plan: its `result`, and the figures for a `chart` if there is one to draw."""

    async def report(self, result: dict[str, Any]) -> dict[str, Any]:
        """The result as a checked `section` that cites it, and the `doubts` of that check."""
