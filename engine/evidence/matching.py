"""How well each sentence matches a question by its words alone. It takes a few milliseconds."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from operator import and_

from engine.evidence.question import Question
from engine.evidence.sentences import Sentence, name_of, sentences_of, title_of
from knowledge.entries import Passage
from knowledge.language import language_of
from knowledge.terms import terms

# A word of the question that a sentence lacks still counts in part when it stands close by.
_IN_TITLE_OR_LEAD = 0.7
_IN_PREVIOUS = 0.4
_IN_PASSAGE = 0.25
_PER_DOUBLED_RANK = 0.06
_NAMED = 0.15
_ECHO = 0.4
_HAS_FIGURE = 0.08
_HAS_COMMAND = 0.12
_SAME_QUESTION = 0.6
_FIGURE = re.compile(
    r"\d|[一二两三四五六七八九十百千万半]+[个年月日天周次名位种条座岁小分米元]"
    r"|\b(?i:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|half|twice|hundred|thousand)"
)
_POINTER = re.compile(r"\b(?:Section|Chapter|Table|Figure) [A-Z\d.]+|第 ?[\d.]+ ?[章节]")


class Match:
    """One question against the passages that its search found."""

    def __init__(self, question: Question, passages: Sequence[Passage]) -> None:
        self.question = question
        self.passages = passages
        self.sentences = sentences_of(passages)
        self.titles = [frozenset(terms(title_of(passage))) for passage in passages]
        self.names = [name_of(passage) for passage in passages]
        # A question about "Gale 500" is about that section, however well the Breeze 200's matches the rest.
        asked = set(terms(question.text))
        mentioned = [name for name in self.names if name and name <= asked]
        self.named = [
            name in mentioned and not any(name < other for other in mentioned) for name in self.names
        ]
        self.foreign = [language_of(passage.text) != question.language for passage in passages]
        self.members: list[list[Sentence]] = [[] for _ in passages]
        for sentence in self.sentences:
            self.members[sentence.rank].append(sentence)
        self.wholes = [
            title.union(*(sentence.terms for sentence in members))
            for title, members in zip(self.titles, self.members, strict=True)
        ]
        self.known = frozenset(question.terms).intersection(frozenset().union(*self.wholes))
        counts = Counter(term for sentence in self.sentences for term in sentence.terms)
        # Rarity among these sentences: the words that found the passages do not choose within them.
        rarity = {
            term: math.log(1 + (len(self.sentences) + 1) / (max(counts[term], 1) + 1))
            for term in question.terms
        }
        self.weights = {term: weight / sum(rarity.values()) for term, weight in rarity.items()}
        self.overlap = {sentence: self._overlap(sentence) for sentence in self.sentences}
        self.promise = {sentence: self._promise(sentence) for sentence in self.sentences}
        self.ranked = sorted(self.sentences, key=self.promise.__getitem__, reverse=True)

    def seen_with(self, sentence: Sentence) -> frozenset[str]:
        return self.titles[sentence.rank].union(*(part.terms for part in sentence.with_lead))

    def weight(self, found: Iterable[str]) -> float:
        return sum(self.weights[term] for term in self.weights.keys() & found)

    def coverage(self, found: frozenset[str]) -> float:
        """The share of the question in `found`. Chinese counts by character: many pairs straddle words."""
        asked = {unit for term in self.question.terms for unit in _units(term)}
        held = {unit for term in self.question.terms if term in found for unit in _units(term)}
        return len(held) / len(asked) if asked else 0.0

    def echoes(self, sentence: Sentence) -> bool:
        """A caption or a stray heading matches well and tells nothing."""
        label = sentence.kind == "prose" and not sentence.whole and not sentence.opens
        return label and sentence.terms <= self.weights.keys() | self.titles[sentence.rank]

    def is_asked_above(self, rank: int) -> bool:
        """The passage stands under much the same question, as in a FAQ."""
        asks = self.passages[rank].heading.endswith(("?", "？"))
        return asks and self.coverage(self.names[rank]) >= _SAME_QUESTION

    def lacks_amount(self, sentence: Sentence) -> bool:
        """The question is "how much", and this sentence gives no figure and announces none."""
        if self.question.shape != "amount" or sentence.opens:
            return False
        return not _FIGURE.search(_POINTER.sub("", sentence.text))

    def on_subject(self) -> list[int]:
        """The ranks of the passages that the question names, or that have much of it and one of its names."""
        held = [self.coverage(whole) for whole in self.wholes]
        # A request that names one section wants little else; one that names a document wants all of it.
        sections = (" > " in passage.heading for passage in self.passages)
        narrow = any(map(and_, self.named, sections))
        least = max(held, default=0) * (0.5 if narrow else 0.3)
        return [
            rank
            for rank, share in enumerate(held)
            if self.members[rank]
            and not self.lacks_names(rank)
            and (self.foreign[0] if self.foreign[rank] else share > least or self.named[rank])
        ]

    def lacks_names(self, rank: int) -> bool:
        """Other passages have a name that the question gives, and this one has none."""
        known = self.question.names & self.known
        return bool(known) and known.isdisjoint(self.wholes[rank]) and not self.foreign[rank]

    def _overlap(self, sentence: Sentence) -> float:
        rings = (
            (sentence.terms, 1.0),
            (self.seen_with(sentence), _IN_TITLE_OR_LEAD),
            (sentence.previous.terms if sentence.previous else frozenset(), _IN_PREVIOUS),
            (self.wholes[sentence.rank], _IN_PASSAGE),
        )
        return sum(
            weight * next((credit for ring, credit in rings if term in ring), 0.0)
            for term, weight in self.weights.items()
        )

    def _promise(self, sentence: Sentence) -> float:
        """Words say nothing of a passage in another language, so there the search's order is all we know."""
        overlap = self.overlap[sentence]
        if self.foreign[sentence.rank]:
            overlap = overlap / 2 + 0.5 / (1 + sentence.rank)
        fits = self.question.shape in ("amount", "time") and bool(_FIGURE.search(sentence.text))
        typed = self.question.wants_command and sentence.commands
        place = _NAMED * self.named[sentence.rank] - _PER_DOUBLED_RANK * math.log2(1 + sentence.rank)
        return overlap + _HAS_FIGURE * fits + _HAS_COMMAND * typed + place - _ECHO * self.echoes(sentence)


def _units(term: str) -> Iterable[str]:
    return term if "\u3400" <= term[0] <= "\u9fff" else (term,)
