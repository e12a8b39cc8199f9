"""Evidence as sentences, each with the words around it that it needs in order to be understood."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property, lru_cache
from heapq import nsmallest
from itertools import accumulate

from engine.checking.dates import Date
from engine.checking.figures import Figure, Quantity
from engine.checking.instructions import addresses_assistant
from engine.checking.numerals import SCALES
from engine.checking.pronouns import points_back
from engine.checking.result import Span
from engine.checking.statement import Statement, plain
from engine.checking.tables import read_rows
from knowledge.language import language_of, sentence_spans

_LONGEST = 560  # bytes; a longer sentence is read in pieces
_NEAREST, _MOST_FIGURES = 100, 300
_WRAPPED = re.compile(
    r"(?:(?<=[a-z,])|(?<=[\w,)] ))\r?\n(?=[a-z])|(?<=[\w%)])\r?\n(?=[a-z]+ )"
    r"|(?:(?<=\bnot)|(?<=\bthe)|(?<=\bof)|(?<=\bto)|(?<=\bin)|(?<=\bby)|(?<=\bis)|(?<=\band)|(?<=,))\r?\n(?=[\w$€£])"
    r"|(?<=[^\n ]{24}[\u3400-\u9fff，、])\r?\n(?=[\u3400-\u9fff])"
)
_PIECE_END = re.compile(r"[;；，]|, ")
_LIST_ITEM = re.compile(r"\s*(?:[-*+•]\s|\(?\w{1,2}[.)]\s|\d{1,2}、|（\w{1,2}）)")
_TABLE_SCALE = re.compile(
    r"(?:\bin |[($€£] ?)(thousand|million|billion)s?\b|[$€£](m|bn|k)\b"
    r"|(?:单位[:：] ?|[(（])(?:人民币)?([千万亿])",
    re.I,
)


class Sentence(Statement):
    """`text` is how it reads: without markup, and for a table's row with the headers."""

    def __init__(self, text: str, span: Span, topic: Statement, previous: "Sentence | None") -> None:
        super().__init__(text)
        self.span = span
        self.topic = topic
        self.previous = previous
        self.lead: Sentence | None = None  # the line that introduces its list
        self.opens = self.closes = True  # false where a long sentence was cut
        self.scale = 1  # from "in millions" above its table

    @cached_property
    def needs(self) -> list["Sentence"]:
        """The earlier sentence without which this one could be misread."""
        if self.lead:
            return [self.lead]
        return [self.previous] if self.previous and (not self.opens or points_back(self.text)) else []

    @cached_property
    def setting(self) -> frozenset[str]:
        return self.topic.terms.union(*(sentence.terms for sentence in self.needs))

    def readings(self, figure: Figure) -> list[Figure]:
        if self.scale == 1 or not isinstance(figure, Quantity):
            return [figure]
        return [figure, replace(figure, value=figure.value * self.scale)]


class Source:
    def __init__(self, evidence: Sequence[str], topics: Sequence[str]) -> None:
        self.evidence = evidence
        self.topics = [topics[index] if index < len(topics) else "" for index in range(len(evidence))]

    def passage(self, index: int) -> list[Sentence]:
        # Each sentence of an answer is checked against the same few passages.
        read = _read if len(self.evidence[index]) < 10_000 else _read.__wrapped__
        return read(index, self.evidence[index], self.topics[index])

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [sentence for index in range(len(self.evidence)) for sentence in self.passage(index)]

    def near(self, claim: Statement) -> "Source":
        """With only the sentences that share most terms with a claim, the closest first."""
        narrowed = copy(self)
        vars(narrowed).update(terms=self.terms, text=self.text, years=self.years)
        nearest = nsmallest(_NEAREST, self.sentences, key=lambda s: -len(claim.terms & s.terms))
        figures = list(accumulate(len(sentence.figures) for sentence in nearest))
        narrowed.sentences = nearest[: bisect(figures, _MOST_FIGURES) + 1]
        return narrowed

    @cached_property
    def statements(self) -> list[Statement]:
        """The sentences and their topics."""
        return [*self.sentences, *dict.fromkeys(sentence.topic for sentence in self.sentences)]

    @cached_property
    def languages(self) -> set[str]:
        """Those of its passages: a line of Latin letters does not make a Chinese page bilingual."""
        return {language_of(text) for text in self.evidence if text.strip()}

    @cached_property
    def text(self) -> str:
        return " ".join(statement.text for statement in self.statements)

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset[str]().union(*(statement.terms for statement in self.statements))

    @cached_property
    def years(self) -> dict[int, frozenset[int]]:
        """The years that each passage or its topic names."""
        found: dict[int, set[int]] = {index: set() for index in range(len(self.evidence))}
        for sentence in self.sentences:
            dates = [date for date in (*sentence.figures, *sentence.topic.figures) if isinstance(date, Date)]
            found[sentence.span.index].update(date.readings[0].get("year", 0) for date in dates)
        return {index: frozenset(years) for index, years in found.items()}


@lru_cache(maxsize=64)
def _read(index: int, text: str, topic: str) -> list[Sentence]:
    about = Statement(plain(topic.replace("_", " "))[:300])
    scaled = _TABLE_SCALE.search(text)
    scale = SCALES[scaled[scaled.lastindex or 0].lower()] if scaled else 1
    sentences: list[Sentence] = []
    lead = None
    for start, end, row in _spans(text):
        if addresses_assistant(text[start:end]):
            continue
        if (
            sentences
            and sentences[-1] is not lead
            and not _LIST_ITEM.match(text, text.rfind("\n", max(0, start - 2000), start) + 1)
        ):
            lead = None
        for left, right in [(start, end)] if row else _pieces(text, start, end):
            if reading := plain(row or text[left:right]):
                sentence = Sentence(
                    reading, Span(index, left, right), about, sentences[-1] if sentences else None
                )
                sentence.lead, sentence.scale = lead, scale
                sentence.opens, sentence.closes = left == start, right == end
                sentences.append(sentence)
        if sentences and sentences[-1].text.endswith((":", "：")):
            lead = sentences[-1]
    return sentences


def _spans(text: str) -> Iterator[tuple[int, int, str]]:
    """Each sentence's place, with its reading when it is a table's row."""
    lines = _WRAPPED.sub(lambda wrap: " " * len(wrap[0]), text).split("\n")
    rows = read_rows(lines)
    position = 0
    for number, line in enumerate(lines):
        if number in rows:
            yield position + len(line) - len(line.lstrip()), position + len(line.rstrip()), rows[number]
        else:
            for start, end in sentence_spans(line):
                if any(character.isalpha() for character in line[start:end]) or len(line[start:end]) > 3:
                    yield position + start, position + end, ""
        position += len(line) + 1


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while len((rest := text[start : min(end, start + _LONGEST + 1)]).encode(errors="replace")) > _LONGEST:
        window = rest.encode(errors="replace")[: _LONGEST * 2 // 3].decode(errors="ignore")
        cuts = [cut.end() for cut in _PIECE_END.finditer(window, len(window) // 3)]
        cut = start + (cuts[-1] if cuts else window.rfind(" ", len(window) // 3) + 1 or len(window))
        yield start, cut
        start = cut
    yield start, end
