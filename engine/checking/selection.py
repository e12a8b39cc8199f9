"""The few source sentences that bear on a claim. The entailment model's time grows with every word."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from engine.checking.glossary import Glossary
from engine.checking.source import Sentence
from engine.checking.statement import Statement
from engine.checking.wording import as_prose
from knowledge.terms import terms

# In bytes of UTF-8, of which a token is about four in both languages.
NARROW, WIDE = 620, 900
_UNRELATED, _SAME = 0.25, 0.75  # cosines between two words
_WORTH_ADDING = 0.07  # of the claim


class Selection:
    def __init__(
        self, claim: Statement, sentences: Sequence[Sentence], glossary: Glossary | None = None
    ) -> None:
        self.sentences, self._claim = sentences, claim
        wanted = sorted(claim.terms)
        named = {term for name in claim.names for term in terms(name.text)}
        self._anchors = named | {term for term in wanted if term[0] == "#"}
        # How far each sentence holds each term of the claim and, with a glossary, the sense of each word.
        self.terms = np.array([[term in s.terms for term in wanted] for s in sentences], np.float32)
        self.senses = np.zeros((len(sentences), 0), np.float32)
        if glossary:
            words = glossary.vectors(claim.text)
            cosines = np.array([(words @ glossary.vectors(s.text).T).max(1) for s in sentences])
            self.senses = ((cosines - _UNRELATED) / (_SAME - _UNRELATED)).clip(0, 1)
        self._held = np.hstack([self.terms, self.senses])
        weights = np.log1p(len(sentences) / np.maximum(self._held.sum(0), 1))
        weights[: len(wanted)] *= [2 if term[0] == "#" else 1 for term in wanted]
        self._weights = weights / (weights @ self._held.max(0) or 1)
        self._scores = self._held @ self._weights
        self.ranked = [sentences[place] for place in np.argsort(-self._scores, kind="stable")]

    def cover(self, without: Sequence[Sentence] = ()) -> list[Sentence]:
        """The best sentence, then each that adds most of what the claim says and those before it lack."""
        chosen: list[Sentence] = []
        covered = np.zeros_like(self._weights)
        allowed = np.array([sentence not in without for sentence in self.sentences])
        while allowed.any():
            gains = (self._held - covered).clip(0) @ self._weights
            best = int(np.where(allowed, gains + 0.1 * self._scores, -1).argmax())
            if chosen and (gains[best] < _WORTH_ADDING or size([*chosen, self.sentences[best]]) > NARROW):
                break
            chosen.append(self.sentences[best])
            covered, allowed[best] = np.maximum(covered, self._held[best]), False
        return chosen

    def essential(self, chosen: list[Sentence]) -> list[Sentence]:
        """The first alone if the claim paraphrases it, and the others bring a stray word such as "year"."""
        first, *others = chosen
        unsaid = self._unsaid([first])
        added = [unsaid & sentence.terms for sentence in others]
        stray = all(len(words) < 2 and not words & self._anchors for words in added)
        return [first] if stray and len(unsaid) <= len(self._claim.terms) / 2 else chosen

    def needs_topics(self, chosen: list[Sentence]) -> bool:
        """A file's name and headings can be a third of a premise, and matter when they say who or what."""
        unsaid = self._unsaid(chosen)
        return bool(unsaid & self._anchors) or any(
            unsaid & s.topic.terms or s.needs or s.language != self._claim.language for s in chosen
        )

    def _unsaid(self, chosen: list[Sentence]) -> frozenset[str]:
        return self._claim.terms.difference(*(sentence.terms for sentence in in_context(chosen)))

    def widened(self, chosen: list[Sentence], room: int = WIDE) -> list[Sentence]:
        """With the next best sentences too, as many as fit."""
        wider = list(chosen)
        for sentence in self.ranked[:12]:
            if sentence not in wider and size([*wider, sentence]) <= room:
                wider.append(sentence)
        return wider


def in_context(chosen: Sequence[Sentence]) -> list[Sentence]:
    needed = {*chosen, *(earlier for sentence in chosen for earlier in sentence.needs)}
    return sorted(needed, key=lambda sentence: sentence.span)


def size(chosen: Sequence[Sentence]) -> int:
    return sum(len(sentence.text.encode()) for sentence in in_context(chosen))


def premise(chosen: Sequence[Sentence], *, topics: bool) -> str:
    """The sentences in their order, each passage's under its topic."""
    parts = []
    for topic, sentences in groupby(in_context(chosen), lambda sentence: sentence.topic.text):
        parts += [f"{topic}:"] if topic and topics else []
        parts += [as_prose(s) if s.closes else s.text for s in sentences]
    return " ".join(parts)
