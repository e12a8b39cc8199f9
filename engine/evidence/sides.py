"""Where one section of a document tells the sides of a comparison apart.

Searched alone, a side such as "remove" or "all" is an everyday word, and finds anything.
"""

import re
from collections.abc import Sequence

from engine.evidence.quotes import alone
from engine.evidence.sentences import Sentence, length_of, sentences_of
from knowledge.entries import Passage
from knowledge.terms import HAN

_WORD = re.compile(rf"[{HAN}]+|[^\W{HAN}]+(?:-[^\W{HAN}]+)*")
_OPENING = 3  # words; a sentence is about what it names this early
_MOST_SENTENCES = 2


def telling_apart(sides: Sequence[str], hits: Sequence[Passage]) -> list[Passage]:
    """The first section among the hits that has a sentence of its own on each side."""
    sections: dict[tuple[str, str | None, str], list[Passage]] = {}
    for hit in hits:
        if not hit.outdated:
            sections.setdefault((hit.document_id, hit.record_id, hit.heading), []).append(hit)
    for passages in sections.values():
        if all(about(side, [other for other in sides if other != side], passages) for side in sides):
            return passages
    return []


def about(side: str, rivals: Sequence[str], passages: Sequence[Passage]) -> list[Sentence]:
    """The sentences that open with this side, ahead of any rival, each with what it leans on."""
    sides = [side, *rivals]
    own, *others = [_name(one, sides) for one in sides]
    found = []
    for sentence in sentences_of(passages):
        text = sentence.lead.text if sentence.lead and sentence.lead.label else sentence.text
        named = own.search(text)
        if named and not sentence.label and not sentence.opens:
            before = text[: named.start()]
            if length_of(before) <= _OPENING and not any(other.search(before) for other in others):
                found.append(sentence)
    return list(dict.fromkeys(part for one in found[:_MOST_SENTENCES] for part in alone(one)))


def _name(side: str, sides: Sequence[str]) -> re.Pattern[str]:
    """The last word that is this side's alone: "standard" in "the standard plan"."""
    shared = {word for other in sides if other != side for word in _WORD.findall(other.casefold())}
    words = [word for word in _WORD.findall(side.casefold()) if word not in shared] or [side]
    return re.compile(rf"(?<![a-z\d-]){re.escape(words[-1])}s?(?![a-z\d-])", re.IGNORECASE)
