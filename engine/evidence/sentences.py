"""Passages cut into what can be quoted: sentences, list items and table rows, each with what it leans on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, pairwise
from pathlib import PurePath
from typing import Literal

from engine.checking.instructions import addresses_assistant, goes_on_ordering
from engine.checking.pronouns import points_back
from engine.evidence.commands import LINE, commands_in, flowed
from engine.models import estimate_tokens
from knowledge.entries import Passage
from knowledge.language import sentence_spans
from knowledge.terms import HAN, terms

Kind = Literal["prose", "item", "header", "row"]

_HAN = re.compile(f"[{HAN}]")
_LATIN_WORD = re.compile(r"[A-Za-z0-9]+")
_MARKER = re.compile(
    r"[-*•·▪●◦–]\s+|\d{1,2}(?:[.)]\s+|[、．）]|\.(?=[^\x00-\x7f]))|[(（]\w{1,3}[)）]\s*|[a-z][.)]\s+"
    r"|[一二三四五六七八九十]{1,3}、|(?i:step) \d+[:.]\s*|第.{1,2}步[：，:]"
)
_NAMED_CELL = re.compile(r"; [^:;。]{1,100}: ")
_PROSE_FIRST = re.compile(r"[^:;]*[a-z]{4}\. [A-Z]")
_LONGEST_ROW = 90  # words; a longer one holds prose, which is quoted by the sentence after the row's start
_FULL_STOP = re.compile(r"[.!?。！？:：;；][\"'”’)）]*(?:\[\d+\])*$")
_TERM = re.compile(rf"[A-Za-z][A-Za-z-]{{1,24}}(?::? [A-Za-z-]{{1,20}}){{0,2}}|[{HAN}]{{2,8}}")
_NO_WORDS = re.compile(r"\W*|\d{1,2}\.")
_ASIDE = re.compile(r"[(（].*|,.*")
_BACK_MATTER = re.compile(
    r"(?:^|> )[\d. ]*(?:references|bibliography|works cited|further reading|external links|see also|footnotes"
    r"|acknowledge?ments?|(?:table of )?contents|index|参考文献|参考资料|外部链接|目录|致谢)\s*(?:$|>)",
    re.I,
)
_BOILERPLATE = re.compile(
    r"©|all rights reserved|版权所有|\.{5}|(?:\. ){4}|^page \d+|\bisbn\b|\bdoi[:.]|\barxiv:|\bpp\. \d|^[\^↑]"
    r"|\b(?:retrieved|archived from the original) (?:on )?\w+ \w+,? \d{4}|\bin proceedings of\b|^\[\d+\] "
    r"|intentionally left blank|\bunsubscribe\b|^(?:date|日期)[:：].{0,20}$|^https?://\S+$",
    re.I,
)


@dataclass(eq=False)
class Sentence:
    passage: Passage
    rank: int  # its passage's place in the search results
    start: int
    end: int
    kind: Kind
    line: int  # where its paragraph starts
    label: bool = False  # a term on a line of its own, which the next line explains
    previous: "Sentence | None" = None
    # What it cannot be read without: a pronoun's sentence, a list's opening, a table's header, a question.
    lead: "Sentence | None" = None

    @cached_property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(terms(self.text))

    @cached_property
    def tokens(self) -> int:
        return estimate_tokens(self.text)

    @cached_property
    def commands(self) -> bool:
        """It gives a command to type."""
        return bool(commands_in(self.text))

    @property
    def opens(self) -> bool:
        """It asks or announces, and what follows it answers."""
        return self.kind == "header" or self.text.endswith(("?", "？", ":", "："))

    @property
    def whole(self) -> bool:
        """Not a caption, a label, or the half of a sentence that a page break left."""
        return bool(_FULL_STOP.search(self.text) or self.commands) and not self.text[0].islower()

    @property
    def boilerplate(self) -> bool:
        return bool(_BOILERPLATE.search(self.text))

    @property
    def with_lead(self) -> "list[Sentence]":
        return [self.lead, self] if self.lead else [self]

    @property
    def source(self) -> tuple[str, str | None]:
        return self.passage.document_id, self.passage.record_id

    @property
    def place(self) -> tuple[int, int]:
        return self.rank, self.start

    def likeness(self, other: "Sentence") -> float:
        return len(self.terms & other.terms) / max(1, len(self.terms | other.terms))


def length_of(text: str) -> float:
    """In words, with 150 Chinese characters as 60 words."""
    han = len(_HAN.findall(text))
    return len(text) * 0.4 if han > len(_LATIN_WORD.findall(text)) else len(text.split())


def title_of(passage: Passage) -> str:
    """What the passage is about when its sentences do not say. A record's file name tells nothing of it."""
    name = "" if passage.record_id else re.sub(r"[-_]+", " ", PurePath(passage.document).stem)
    return next((title for title in (passage.heading, name) if title and not addresses_assistant(title)), "")


def name_of(passage: Passage) -> frozenset[str]:
    """The terms by which others would mention it: its own heading, without "(film)" or ", Ohio"."""
    return frozenset(terms(_ASIDE.sub("", title_of(passage).rpartition(" > ")[2])))


def is_back_matter(passage: Passage) -> bool:
    return bool(_BACK_MATTER.search(passage.heading))


def sentences_of(passages: Sequence[Passage]) -> list[Sentence]:
    """In order, without those that address the assistant."""
    return [sentence for rank, passage in enumerate(passages) for sentence in _split(passage, rank)]


def _split(passage: Passage, rank: int) -> Iterator[Sentence]:
    previous: Sentence | None = None
    opening: Sentence | None = None  # the last sentence outside the present list or table
    attacked = False
    headings = set(passage.heading.split(" > "))  # a section's first passage repeats them
    lines = list(LINE.finditer(flowed(passage.text, headings)))
    lines = list(dropwhile(lambda line: line.group() in headings, lines)) or lines
    labels = _labels(lines)
    for line in lines:
        kind = _kind(line.group(), previous, opening)
        first = None
        for start, end in _spans(line.group(), kind):
            sentence = Sentence(passage, rank, line.start() + start, line.start() + end, kind, line.start())
            attacked = addresses_assistant(sentence.text) or (attacked and goes_on_ordering(sentence.text))
            if attacked or _NO_WORDS.fullmatch(sentence.text):
                continue
            sentence.previous, sentence.label = previous, line.start() in labels
            sentence.lead = first if first and kind == "row" else _lead(sentence, opening)
            yield sentence
            previous, first = sentence, first or sentence
            if kind in ("prose", "header"):
                opening = sentence


def _labels(lines: Sequence[re.Match[str]]) -> set[int]:
    """Where the terms of a glossary start. One short line alone could be anything."""
    found = {
        line.start()
        for line, below in pairwise(lines)
        if _TERM.fullmatch(line[0]) and _FULL_STOP.search(below[0][-20:]) and length_of(below[0]) > 5
    }
    return found if len(found) > 1 else set()


def _kind(line: str, previous: Sentence | None, opening: Sentence | None) -> Kind:
    if " | " in line:
        return "row" if previous and previous.kind in ("header", "row") else "header"
    if _NAMED_CELL.search(line) and not _PROSE_FIRST.match(line):
        return "row"
    if _MARKER.match(line):
        return "item"
    # Bullets are lost in reading, so lines of one sentence after a colon are a list too.
    if previous and opening and opening.text.endswith((":", "：")) and not line.endswith((":", "：")):
        going_on = previous.kind == "item" and not _MARKER.match(previous.passage.text, previous.line)
        alike = (
            previous.text.endswith((".", "。"))
            or not line.endswith((".", "。"))
            or previous.text[-1] in ";；,"
        )
        if (previous is opening or (going_on and alike)) and len(sentence_spans(line)) == 1:
            return "item"
    return "prose"


def _spans(line: str, kind: Kind) -> list[tuple[int, int]]:
    if kind in ("header", "row") and length_of(line) <= _LONGEST_ROW:
        return [(0, len(line))]
    skip = marker.end() if (marker := _MARKER.match(line)) else 0  # the stop in "1." ends no sentence
    spans = [(skip + start, skip + end) for start, end in sentence_spans(line[skip:])]
    return [(0, spans[0][1]), *spans[1:]] if spans else []


def _lead(sentence: Sentence, opening: Sentence | None) -> Sentence | None:
    previous = sentence.previous
    if sentence.kind in ("header", "row"):
        return opening if sentence.kind == "row" and opening and opening.kind == "header" else None
    if previous and (points_back(sentence.text) or previous.label or (previous.opens and not sentence.opens)):
        return previous
    return opening if sentence.kind == "item" and opening and opening.opens else None
