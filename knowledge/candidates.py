"""The passages worth a closer look for one question, and what keywords, vectors and names say of each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sqlalchemy import bindparam, select

from knowledge import links
from knowledge.catalogue import View
from knowledge.encoders import Encoders
from knowledge.keywords import Keywords
from knowledge.postings import NAME, TITLE
from knowledge.question import Question, weighted_terms
from knowledge.spaces import Space, partition, whole_vector, window_vectors
from knowledge.store import Store, chunks
from knowledge.tables import passages, vectors
from knowledge.vectors import VectorIndex

MAX_NAMESAKES = 12  # a title that more places have points at none of them

_SERIALS = bindparam("serials", type_=passages.c.serial.type, expanding=True)
_VECTORS = select(vectors).where(vectors.c.serial.in_(_SERIALS))
_TEXTS = select(*passages.c["serial", "id", "record_id", "page", "date", "heading", "text", "digest"]).where(
    passages.c.serial.in_(_SERIALS)
)


@dataclass
class Candidate:
    row: int
    keywords: float = 0.0
    space: Space | None = None  # None until it has vectors
    foreign: bool = False  # in another language than the question
    likeness: float = 0.0
    window: int = 0  # the one most like the question
    named: float = 0.0  # the question names its title
    identified: float = 0.0  # the share of the question's identifiers that it holds
    earlier_keywords: float = 0.0
    earlier_likeness: float = 0.0


def runs(rows: np.ndarray, gap: int = 1) -> int:
    """In how many places these rows stand. All the passages under one title are one place."""
    return int(np.count_nonzero(np.diff(rows) > gap)) + bool(len(rows))


def titled(view: View, text: str) -> dict[str, np.ndarray]:
    """The passages whose titles the text names. `Bank of England` does not name `England`."""
    spans = list(links.phrases(text))
    found = view.find(TITLE, {phrase for _, _, phrase in spans})
    named, reach = {}, 0
    for _, end, phrase in sorted((span for span in spans if span[2] in found), key=lambda s: (s[0], -s[1])):
        if end > reach:
            named[phrase], reach = found[phrase][0], end
    return named


class Candidates:
    """`encoders` is None while there are no vectors to search."""

    def __init__(self, store: Store, view: View, question: Question, encoders: Encoders | None) -> None:
        self.view, self.question = view, question
        self.keywords = Keywords(view, weighted_terms(question.text))
        self.found: dict[int, Candidate] = {}
        self._store = store
        self._earlier = Keywords(view, weighted_terms(question.earlier)) if question.leaning else None
        self._texts: dict[int, Any] = {}
        self._queries: dict[Space, np.ndarray] = {}
        asked = [question.text, question.earlier] if question.leaning else [question.text]
        if encoders and question.english and True in view.languages:
            self._queries["english"] = encoders.embed(asked, english=True)
        if encoders and (False in view.languages or not question.english):
            self._queries["general"] = encoders.embed(asked)
            if not question.english:
                self._queries["translated"] = self._queries["general"]

    def gather(self, index: VectorIndex, count: int) -> None:
        rows = self.keywords.best(count)
        if self._earlier:
            both = self.keywords.scores + self.question.leaning * self._earlier.scores
            rows += [int(row) for row in np.argsort(-both)[:count] if both[row]]
        for space, query in self._queries.items():
            vector = query[0] + self.question.leaning * query[-1]
            rows += self.view.rows_of(self._nearest(index, space, vector, count))
        titles = titled(self.view, self.question.text)
        named = {title: held for title, held in titles.items() if runs(held) <= MAX_NAMESAKES}
        codes = [held for held, _ in self.view.find(NAME, links.identifiers(self.question.text)).values()]
        for held in (*named.values(), *codes):
            rows += self.likeliest(held).tolist()
        self.include(rows)
        gathered = np.array(list(self.found), np.int64)
        for title, held in named.items():
            share = sum(self.keywords.shares.get(term, 0.0) for term in weighted_terms(title))
            for row in gathered[np.isin(gathered, held)].tolist():
                self.found[row].named = max(self.found[row].named, share)
        for held in codes:
            for row in gathered[np.isin(gathered, held)].tolist():
                self.found[row].identified += 1 / len(codes)

    def likeliest(self, rows: np.ndarray) -> np.ndarray:
        return rows[np.argsort(-self.keywords.scores[rows], kind="stable")[:MAX_NAMESAKES]]

    def include(self, rows: Iterable[int]) -> None:
        """Each side scores what the other found too, so that no score is a guess."""
        new = [row for row in dict.fromkeys(rows) if row not in self.found]
        stored = self._fetch(_VECTORS, new) if self._queries else {}
        for row in new:
            english = bool(self.view.rows["english"][row])
            found = Candidate(row, float(self.keywords.scores[row]), foreign=english != self.question.english)
            if self._earlier:
                found.earlier_keywords = float(self._earlier.scores[row])
            if row in stored:
                found.space = "general" if not english else "translated" if found.foreign else "english"
                parts, query = window_vectors(stored[row], found.space), self._queries[found.space]
                closeness, whole = parts @ query[0], whole_vector(parts)
                found.window = int(closeness.argmax())
                found.likeness = float(closeness.max() + whole @ query[0]) / 2
                found.earlier_likeness = float(whole @ query[-1]) if self._earlier else 0.0
            self.found[row] = found

    def texts(self, rows: Sequence[int]) -> dict[int, Any]:
        """Leaves out a passage that was deleted a moment ago."""
        self._texts |= self._fetch(_TEXTS, [row for row in rows if row not in self._texts])
        return {row: self._texts[row] for row in rows if row in self._texts}

    def _fetch(self, query: Any, rows: Sequence[int]) -> dict[int, Any]:
        places = {int(self.view.rows["serial"][row]): row for row in rows}
        batches = (self._store.read(query, serials=chunk) for chunk in chunks(list(places)))
        return {places[stored.serial]: stored for batch in batches for stored in batch}

    def _nearest(self, index: VectorIndex, space: Space, vector: np.ndarray, count: int) -> list[int]:
        if self.view.rights.documents is None:
            return index.nearest({partition(kind, space) for kind in self.view.kinds}, vector, count)
        # Chosen documents are a small part of their collections, so their vectors are compared one by one.
        rows = np.flatnonzero(self.view.visible & (self.view.rows["english"] == (space != "general")))
        stored = self._fetch(_VECTORS, rows.tolist()).values()
        ranked = sorted(stored, key=lambda row: -float(whole_vector(window_vectors(row, space)) @ vector))
        return [row.serial for row in ranked[:count]]
