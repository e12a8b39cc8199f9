"""A small natural-language-inference model: does a premise entail a claim?"""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from knowledge.batching import one_core_workers
from knowledge.errors import Misconfigured
from knowledge.vocabulary import lean

MOST_TOKENS = 500
# Shows the layers which of their inputs run large. The wording does not matter.
_SAMPLE = (
    "The harbour opened in March 1998 and handled 1.2 million tonnes, but it does not take tankers. "
    "该港口位于城市北部，去年的货运量增长了12%。",
    "Ships carrying oil cannot use the port. 港口的货运量没有下降。",
)


class Odds(NamedTuple):
    """Log-odds of each label against the other two."""

    entailed: float
    contradicted: float


class Entailment:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer
        from transformers import AutoModelForSequenceClassification

        from engine.checking.compaction import compact

        self._tokenizer = lean(Tokenizer.from_file(str(folder / "tokenizer.json")))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS, strategy="only_first")
        self._model: Any = AutoModelForSequenceClassification.from_pretrained(folder, dtype="auto").eval()
        labels = {name.lower(): place for place, name in self._model.config.id2label.items()}
        if "entailment" not in labels:
            raise Misconfigured("It has no label called entailment, so it is no inference model.")
        self._labels = labels["entailment"], labels.get("contradiction")
        self._workers, _ = one_core_workers("entailment")
        compact(self._model, lambda: self._ask(*_SAMPLE))
        # A fix is checked when it is made, when it is offered and when it is accepted.
        self.judge = lru_cache(256)(self._ask)

    def _ask(self, premise: str, claim: str) -> Odds:
        return self._workers.submit(self._judge, premise, claim).result()

    def _judge(self, premise: str, claim: str) -> Odds:
        import torch

        pair = self._tokenizer.encode(premise, claim)
        inputs = {"input_ids": pair.ids}
        if getattr(self._model.config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = pair.type_ids
        tensors = {name: torch.tensor([ids], device=self._model.device) for name, ids in inputs.items()}
        with torch.inference_mode():
            logits = self._model(**tensors).logits[0].float().cpu().numpy()
        entailed, contradicted = (
            -np.inf if label is None else float(logits[label] - np.logaddexp.reduce(np.delete(logits, label)))
            for label in self._labels
        )
        return Odds(entailed, contradicted)
