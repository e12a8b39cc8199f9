"""The models that turn text into vectors and score a text against a question."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from knowledge.batching import Encoder
from knowledge.errors import ModelUnavailable
from knowledge.inference import ModelState, Pretrained, device, fit
from knowledge.language import language_of
from knowledge.settings import LibrarySettings
from knowledge.turns import Turns
from knowledge.vocabulary import lean

MAX_TOKENS = 512
_FOREIGN_LETTER = re.compile(r"[^\W\d_A-Za-z]")


def is_english(text: str) -> bool:
    """Whether the English models can read it."""
    foreign = 0 if text.isascii() else len(_FOREIGN_LETTER.findall(text))
    return not foreign or (foreign <= 0.1 * len(text) and language_of(text) == "en")


class Encoders:
    """`english=True` picks the quicker English model. Its vectors and logits are on a scale of their own."""

    def __init__(self, settings: LibrarySettings) -> None:
        self._turns = Turns()
        self._embedders = self._pair(settings.embedding_model, settings.english_embedding_model, "embedding")
        self._rerankers = self._pair(settings.reranker_model, settings.english_reranker_model, "reranking")
        # The small ones first, so that they are soon of use.
        models = (
            self._rerankers[True],
            self._embedders[True],
            self._rerankers[False],
            self._embedders[False],
        )
        self._models = list(dict.fromkeys(models))

    @property
    def ready(self) -> bool:
        return all(model.ready for model in self._models)

    @property
    def states(self) -> list[ModelState]:
        return [model.state for model in self._models]

    def can_embed(self, *, english: bool = False) -> bool:
        return self._embedders[english].ready

    def can_rerank(self, *, english: bool = False) -> bool:
        return self._rerankers[english].ready

    def warm(self) -> None:
        """Loads every model that can be loaded, then raises ModelUnavailable if one could not."""
        failure = None
        for model in self._models:
            try:
                model.get()
            except ModelUnavailable as error:
                failure = error
        if failure:
            raise failure

    def embed(self, texts: Sequence[str], *, english: bool = False, background: bool = False) -> np.ndarray:
        """One unit vector a text. A `background` call gives way to the others between batches."""
        if not texts:
            return np.zeros((0, 0), np.float32)
        encoder = self._embedders[english].get()
        if background:
            return encoder.vectors(texts, self._turns.give_way)
        with self._turns.urgent():
            return encoder.vectors(texts)

    def rerank(self, query: str, texts: Sequence[str], *, english: bool = False) -> list[float]:
        """How well each text answers the query, as logits."""
        if not texts:
            return []
        encoder = self._rerankers[english].get()
        with self._turns.urgent():
            return [float(logit) for logit in encoder.logits(query, texts)]

    def _pair(self, name: str, english_name: str, purpose: str) -> dict[bool, Pretrained[Encoder]]:
        load = partial(self._load, purpose)
        general = Pretrained(name, purpose, load)
        separate = english_name not in ("", name)
        return {False: general, True: Pretrained(english_name, purpose, load) if separate else general}

    def _load(self, purpose: str, folder: Path) -> Encoder:
        from sentence_transformers import CrossEncoder, SentenceTransformer

        kind, output = (
            (SentenceTransformer, "sentence_embedding")
            if purpose == "embedding"
            else (CrossEncoder, "scores")
        )
        model = fit(kind(str(folder), device=device()))
        tokenizer = model.tokenizer.backend_tokenizer
        tokenizer.no_padding()
        tokenizer.no_truncation()
        positions = getattr(model[0].config, "max_position_embeddings", MAX_TOKENS)
        encoder = Encoder(model, lean(tokenizer), min(MAX_TOKENS, positions - 2), output)
        encoder.vectors(["The first call is slow."])
        return encoder
