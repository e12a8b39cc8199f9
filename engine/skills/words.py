"""`context.words`: in a run, and in a skill's own cases."""

import asyncio
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from engine.checking.figures import Figure, figures_in, follows, resembles
from engine.evidence.sentences import sentences_of
from knowledge.entries import Passage
from knowledge.errors import BadInput
from knowledge.phrases import Phrases
from knowledge.terms import terms
from skills.words import Json, Say

if TYPE_CHECKING:
    from engine.step import Step


@lru_cache(maxsize=64)
def _phrases(path: Path, _changed: int) -> Phrases:
    return Phrases(path)


def _unmatched(figures: list[Figure], others: list[Figure]) -> list[Figure]:
    return [a for a in figures if not any(follows(a, b) or follows(b, a) for b in others)]


class CaseWords:
    """All that needs no model and no run."""

    def __init__(self, language: str = "en") -> None:
        self._language = language

    def phrases(self, beside: str) -> Say:
        path = Path(beside).with_name("phrases.yaml")
        phrases = _phrases(path, path.stat().st_mtime_ns)

        def say(key: str, /, **values: object) -> str:
            return phrases(key, self._language, **values)

        return say

    def progress(self, text: str) -> None:
        pass

    def fail(self, text: str) -> NoReturn:
        raise BadInput(text)

    def terms(self, text: str) -> list[str]:
        return terms(text)

    def sentences(self, passages: Sequence[Json]) -> list[Json]:
        return [
            {"passage_id": s.passage.id, "start": s.start, "end": s.end, "text": s.text}
            | {"kind": s.kind, "whole": s.whole, "leans": bool(s.lead)}
            for s in sentences_of([Passage.model_validate(passage) for passage in passages])
            if not s.boilerplate
        ]

    async def nearness(self, topic: str, texts: Sequence[str]) -> list[float]:
        return [0.0] * len(texts)

    def without_figures(self, text: str) -> str:
        for figure in sorted(figures_in(text), key=lambda figure: -figure.start):
            text = f"{text[: figure.start]} {text[figure.end :]}"
        return text

    def figures_differ(self, one: str, other: str) -> bool:
        ours, theirs = figures_in(one), figures_in(other)
        return any(resembles(a, b) for a in _unmatched(ours, theirs) for b in _unmatched(theirs, ours))


class StepWords(CaseWords):
    def __init__(self, step: "Step") -> None:
        super().__init__(step.language)
        self._step, self._desk = step, step.desk

    def progress(self, text: str) -> None:
        self._step.progress(text)

    async def nearness(self, topic: str, texts: Sequence[str]) -> list[float]:
        encoders = self._desk.library.encoders
        self._desk.warm()
        # Just after start-up, going by words alone would choose other items than a minute later.
        while texts and not encoders.can_embed():
            if not {state.stage for state in encoders.states} & {"waiting", "loading"} or any(
                state.stage in ("failed", "downloading") for state in encoders.states
            ):
                return await super().nearness(topic, texts)
            await asyncio.sleep(0.1)
        if not texts:
            return []
        vectors = await self._desk.in_thread(encoders.embed, [topic, *texts], background=True)
        return [max(0.0, float(cosine)) for cosine in vectors[1:] @ vectors[0]]
