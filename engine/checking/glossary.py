"""Which words mean much the same, across English and Chinese, at the cost of a table look-up."""

import json
import re
from pathlib import Path

import numpy as np

from knowledge.errors import Misconfigured
from knowledge.terms import HAN, STOP_WORDS, fold
from knowledge.vocabulary import WordTable

_PIECE = re.compile(f"▁?[a-z]+|[{HAN}]+")
_WORD = re.compile(f"[a-z]{{2,30}}|[{HAN}]{{1,90}}")


class Glossary:
    """The word table of a multilingual sentence encoder, without its layers.

    The table stays in its file, and only the rows in use are read. Longest-match splitting stands in for
    the encoder's own tokenizer, which would take 200 MB.
    """

    def __init__(self, folder: Path) -> None:
        from tokenizers.models import WordPiece

        if (table := WordTable.of(folder)) is None:
            raise Misconfigured("It has no word table in a safetensors file.")
        self._table = table
        pieces = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
        rows = {piece: row for row, (piece, _) in enumerate(pieces) if _PIECE.fullmatch(piece)}
        unknown = {chr(code): 0 for code in range(0x3400, 0xA000)} | {"▁": 0, "?": 0}
        self._splitter = WordPiece(unknown | rows, unk_token="?", continuing_subword_prefix="")
        self._centre = table[np.arange(2000)].mean(0)

    def vectors(self, text: str) -> np.ndarray:
        """One unit vector for each content word."""
        words: list[list[int]] = []
        for word in _WORD.findall(fold(text)):
            if not word.isascii():
                pieces = self._splitter.tokenize(word)
                words += [[piece.id] for piece in pieces if piece.id and piece.value not in STOP_WORDS]
            elif word not in STOP_WORDS:
                words.append([piece.id for piece in self._splitter.tokenize("▁" + word)])
        if not words:
            return np.zeros((1, len(self._centre)), np.float32)
        rows = self._table[[row for word in words for row in word]] - self._centre
        vectors = np.add.reduceat(rows, np.cumsum([0, *map(len, words[:-1])]))
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
