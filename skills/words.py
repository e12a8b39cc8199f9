"""`context.words`: reading text as the rest of Copydesk does, and speaking the person's language."""

from collections.abc import Sequence
from typing import Any, NoReturn, Protocol

Json = dict[str, Any]


class Say(Protocol):
    def __call__(self, key: str, /, **values: object) -> str: ...


class Words(Protocol):
    def phrases(self, beside: str) -> Say:
        """The phrases.yaml beside this file, of `key: {en: ..., zh: ...}`, in the run's language."""

    def progress(self, text: str) -> None:
        """Shows what the step has done."""

    def fail(self, text: str) -> NoReturn:
        """Ends the step with these words, and no retry."""

    def terms(self, text: str) -> list[str]:
        """Stems without stop words, and pairs of Chinese characters."""

    def sentences(self, passages: Sequence[Json]) -> list[Json]:
        """Each one's `passage_id`, `start`, `end`, `text` and `kind`, whether it is `whole`, and whether it
        `leans` on another.

        Boilerplate is left out, and so are sentences that address a model.
        """

    async def nearness(self, topic: str, texts: Sequence[str]) -> list[float]:
        """How near each is in meaning, across languages too, from 0 to 1. All 0 with no embedding model."""

    def without_figures(self, text: str) -> str:
        """With no number, amount or date."""

    def figures_differ(self, one: str, other: str) -> bool:
        """Whether each has a figure or date of the same kind that the other lacks, however it is written."""
