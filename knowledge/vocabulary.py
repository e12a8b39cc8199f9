"""A vocabulary of 250,000 words costs more memory than the model that reads it. Here it costs little."""

import json
import threading
import weakref
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

_KINDS = {"F32": np.float32, "F16": np.float16}


class WordTable:
    """A model's word vectors, read from its file as they are needed.

    Mapping the file would not do: the system maps far more than the rows that are touched.
    """

    def __init__(self, path: Path, start: int, kind: str, shape: Sequence[int]) -> None:
        self.shape = tuple(shape)
        self._start, self._kind = start, np.dtype(_KINDS[kind])
        self._file = path.open("rb", buffering=0)
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)

    @classmethod
    def of(cls, folder: Path) -> "WordTable | None":
        for path in folder.glob("model*.safetensors"):
            with path.open("rb") as file:
                header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
                for name, tensor in header.items():
                    if name.endswith("word_embeddings.weight") and tensor["dtype"] in _KINDS:
                        start = file.tell() + tensor["data_offsets"][0]
                        return cls(path, start, tensor["dtype"], tensor["shape"])
        return None

    def __getitem__(self, ids: Any) -> np.ndarray:
        """In float32, with one more dimension than `ids`."""
        distinct, places = np.unique(ids, return_inverse=True)
        rows = np.empty((len(distinct), self.shape[1]), self._kind)
        with self._lock:
            for id, row in zip(distinct.tolist(), rows, strict=True):
                self._file.seek(self._start + id * row.nbytes)
                if self._file.readinto(row) != row.nbytes:
                    raise IndexError(f"{self._file.name} has no word {id}.")
        return np.asarray(rows[places], np.float32)


def leave_words_on_disk(model: Any) -> None:
    """Has a transformers encoder on the CPU look its words up in the file that it was loaded from."""
    import torch

    words, table = model.get_input_embeddings(), WordTable.of(Path(model.name_or_path))
    if type(words) is torch.nn.Embedding and table and table.shape == words.weight.shape:
        # What is left of the weights follows the model's precision.
        words.weight = torch.nn.Parameter(words.weight.data[:0].clone(), requires_grad=False)
        words.forward = lambda ids: torch.from_numpy(table[ids.numpy()]).to(words.weight.dtype)


def lean(tokenizer: Any) -> Any:
    """Takes over a `tokenizers.Tokenizer`, and returns one that gives the same ids in less memory."""
    from tokenizers.models import Unigram

    if isinstance(tokenizer.model, Unigram):
        model = json.loads(tokenizer.model.__getstate__())
        if model["unk_id"] is not None and not model["byte_fallback"]:
            return _Pieces(tokenizer, model["vocab"], model["unk_id"])
    return tokenizer


def _hashed(pieces: list[str]) -> np.ndarray:
    """As bytes: as a string, "Di" has the hash of the Chinese character that is stored the same."""
    return np.fromiter(map(hash, map(str.encode, pieces)), np.int64, len(pieces))


class _Pieces:
    """A Unigram model keeps a 200 MB tree of all its pieces. This makes a tree of those in one word."""

    def __init__(self, tokenizer: Any, pieces: list[tuple[str, float]], unknown: int) -> None:
        from tokenizers.models import WordLevel

        # Hashes of 64 bits stand for the pieces, which as strings would take 60 MB.
        hashes = _hashed([piece for piece, _ in pieces])
        self._ids = hashes.argsort()
        self._hashes, self._scores = hashes[self._ids], np.array([score for _, score in pieces])
        self._longest = max(len(piece) for piece, _ in pieces)
        # An unknown character is scored from the rarest piece, so that one is always there.
        self._always = {pieces[id][0]: id for id in (unknown, int(self._scores.argmin()))}
        self._unknown = pieces[unknown][0]
        self._recall = lru_cache(10_000)(self._cut)
        tokenizer.model = WordLevel({self._unknown: unknown}, self._unknown)
        self._emptied = tokenizer

    def __getattr__(self, name: str) -> Any:
        return getattr(self._emptied, name)

    def encode(self, *texts: str, add_special_tokens: bool = True) -> Any:
        """One text or a pair. The offsets do not point into the text."""
        from tokenizers import Tokenizer
        from tokenizers.models import WordLevel

        split = [self._split(text) for text in texts]
        framer: Any = Tokenizer(WordLevel(dict(chain(*split)) | self._always, self._unknown))
        framer.post_processor = self.post_processor
        if self.truncation:
            framer.enable_truncation(**self.truncation)
        pieces = ([piece for piece, _ in found] for found in split)
        return framer.encode(*pieces, is_pretokenized=True, add_special_tokens=add_special_tokens)

    def _split(self, text: str) -> list[tuple[str, int]]:
        normalizer, splitter = self.normalizer, self.pre_tokenizer
        text = normalizer.normalize_str(text) if normalizer else text
        words = [word for word, _ in splitter.pre_tokenize_str(text)] if splitter else [text]
        return [piece for word in words for piece in (self._recall if len(word) < 20 else self._cut)(word)]

    def _cut(self, word: str) -> list[tuple[str, int]]:
        from tokenizers.models import Unigram

        sizes = range(1, min(self._longest, len(word)) + 1)
        runs = list({word[at : at + size] for size in sizes for at in range(len(word) - size + 1)})
        hashes = _hashed(runs)
        places = self._hashes.searchsorted(hashes) % len(self._hashes)
        known = np.flatnonzero(self._hashes[places] == hashes).tolist()
        held = self._always | {runs[run]: int(self._ids[places[run]]) for run in known}
        model = Unigram([(piece, self._scores[id]) for piece, id in held.items()], 0, False)
        pieces = list(held.items())
        return [pieces[token.id] for token in model.tokenize(word)]
