"""Checks a claim against evidence, by the cheapest means that settles it."""

import time
from collections.abc import Sequence
from dataclasses import replace

from engine.checking.entailment import Entailment
from engine.checking.glossary import Glossary
from engine.checking.judgement import Judgement
from engine.checking.result import Check
from engine.checking.settings import CheckSettings
from engine.checking.source import Source
from engine.checking.support import Models
from knowledge.errors import LimitReached, ModelUnavailable
from knowledge.inference import ModelState, Pretrained
from knowledge.language import sentence_spans

MOST_CLAIM_CHARACTERS = 10_000
MOST_EVIDENCE_CHARACTERS = 500_000
_RETRY_SECONDS = 60
_WORST_FIRST = ["contradicted", "unsupported", "unverified", "supported", "opinion"]


class Checker:
    """Blocking and thread-safe. `topics[i]` is the title, heading or date of `evidence[i]`."""

    def __init__(self, settings: CheckSettings) -> None:
        self._thresholds = {"en": settings.support_threshold_en, "zh": settings.support_threshold_zh}
        self._enabled = bool(settings.entailment_model)
        self._entailment = Pretrained(settings.entailment_model, "checking", Entailment)
        self._glossary = Pretrained(settings.glossary_model, "glossary", Glossary)
        self._retry_at = 0.0

    @property
    def ready(self) -> bool:
        return not self._enabled or (self._entailment.ready and self._glossary.ready)

    @property
    def states(self) -> list[ModelState]:
        return [self._entailment.state, self._glossary.state] if self._enabled else []

    def warm(self) -> None:
        """Loads the models, or raises ModelUnavailable."""
        if self._enabled:
            try:
                self._entailment.get()
            finally:  # or it would stay "waiting", and whoever waits for the models would never go on
                self._glossary.get()

    def exact(self, claim: str, evidence: Sequence[str], *, topics: Sequence[str] = ()) -> Check | None:
        """What code alone can tell. None when it takes a model."""
        check = self._check(claim, Judgement(_source(claim, evidence, topics), lambda: None))
        return None if check.verdict == "unverified" else check

    def check(
        self, claim: str, evidence: Sequence[str], *, topics: Sequence[str] = (), wait: bool = True
    ) -> Check:
        """Unless `wait` is set, a claim that needs a model which is still loading is unverified."""
        return self._check(claim, Judgement(_source(claim, evidence, topics), lambda: self._models(wait)))

    def _check(self, claim: str, judgement: Judgement) -> Check:
        if quoted := judgement.quotation(claim):
            return quoted
        claim = _storable(claim)
        spans = sentence_spans(claim)
        if len(spans) < 2:
            return judgement.of(claim)
        # A claim of several sentences is as good as its worst.
        checks = [judgement.of(claim[start:end]) for start, end in spans]
        worst = min(checks, key=lambda check: _WORST_FIRST.index(check.verdict))
        if worst.verdict == "supported":
            support = sorted({span for check in checks for span in check.spans})
            return replace(worst, spans=support, certain=all(check.certain for check in checks))
        if not all(check.correction or check.verdict in ("supported", "opinion") for check in checks):
            return replace(worst, correction=None)
        for (start, end), check in reversed(list(zip(spans, checks, strict=True))):
            claim = claim[:start] + (check.correction or claim[start:end]) + claim[end:]
        return replace(worst, correction=claim if worst.correction else None)

    def _models(self, wait: bool) -> Models | None:
        if not self.ready and wait and time.monotonic() >= self._retry_at:
            try:
                self.warm()
            except (
                ModelUnavailable
            ):  # the cause is in `states`; without a pause each sentence would wait on it
                self._retry_at = time.monotonic() + _RETRY_SECONDS
        if not (self._enabled and self.ready):
            return None
        return Models(self._entailment.get(), self._glossary.get(), self._thresholds)


def _source(claim: str, evidence: Sequence[str], topics: Sequence[str]) -> Source:
    if len(claim) > MOST_CLAIM_CHARACTERS:
        raise LimitReached(
            f"A claim may have {MOST_CLAIM_CHARACTERS:,} characters, and this has {len(claim):,}. "
            "Send its sentences as separate claims."
        )
    if (size := sum(map(len, evidence))) > MOST_EVIDENCE_CHARACTERS:
        raise LimitReached(
            f"A claim's evidence may have {MOST_EVIDENCE_CHARACTERS:,} characters, and this has {size:,}. "
            "Send the passages that matter, or add the text to the library and check against that."
        )
    return Source([_storable(text) for text in evidence], [_storable(topic) for topic in topics])


def _storable(text: str) -> str:
    """JSON can carry half of a surrogate pair, which no tokenizer takes."""
    return text if text.isascii() else text.encode(errors="replace").decode()
