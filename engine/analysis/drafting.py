"""One reading of a question, while its words are being used up to make a query."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from engine.analysis.lexicon import Lexicon, Meaning
from engine.analysis.query import Filter, Measure, Query
from engine.analysis.scanning import Piece
from knowledge.sheets.sheet import Column

T = TypeVar("T")


class Unfit(Exception):
    """This reading leaves a word unused, or uses it in a way that no typed query can."""


class Fork(Exception):
    """The reading is made again for each of this many options."""


class Unreadable(Exception):
    """The query needs this column, whose cells cannot be read in any way."""


@dataclass(eq=False)
class Word:
    kind: str
    value: Any
    column: str
    text: str
    exact: bool
    links: set[str]  # the kinds of small word that stand just before it
    used: bool = False
    spare: bool = False  # used by a condition, but it may name the measure too


@dataclass
class Draft:
    lexicon: Lexicon
    base: Query | None  # the question that this one continues
    choices: list[int]
    words: list[Word] = field(default_factory=list)
    links: set[str] = field(default_factory=set)
    filters: list[Filter] = field(default_factory=list)
    thresholds: list[tuple[Filter, str]] = field(
        default_factory=list
    )  # each with the operation named, if any
    readings: dict[str, str] = field(default_factory=dict)
    date: str = ""
    odd: bool = False  # it can be calculated, but is hardly what was meant
    undated: str = ""  # a word for an event that is given a time, though the table has no date for it
    said: set[str] = field(default_factory=set)  # the small words, in lower case

    @property
    def earlier(self) -> tuple[Measure, ...]:
        return self.base.measures if self.base else ()

    def take(self, pieces: Sequence[Piece], meanings: Sequence[Meaning]) -> None:
        links: set[str] = set()
        for piece, meaning in zip(pieces, meanings, strict=True):
            if meaning.kind == "link":
                links.add(meaning.value)
                self.links.add(meaning.value)
                self.said.update(piece.text.lower().split())
                continue
            last = self.words[-1] if self.words else None
            again = last and last.kind == meaning.kind == "column" and last.column == meaning.column
            if not (again and links <= {"plain", "is", "in", "to"}):
                word = Word(meaning.kind, meaning.value, meaning.column, piece.text, meaning.cost < 1, links)
                self.words.append(word)
            links = set()

    def pick(self, options: Sequence[T]) -> T:
        """Where a question leaves several, each makes a query of its own, and the person chooses."""
        if not options:
            raise Unfit
        if len(options) > 1 and not self.choices:
            raise Fork(len(options))
        return options[self.choices.pop(0) if options[1:] else 0]

    def left(self, *kinds: str) -> list[Word]:
        return [word for word in self.words if not word.used and (word.kind in kinds or not kinds)]

    def use(self, *kinds: str) -> list[Word]:
        found = self.left(*kinds)
        for word in found:
            word.used = True
        return found

    def beside(self, word: Word | None, step: int, *kinds: str) -> Word | None:
        """The next word that way, if it is of one of these kinds."""
        at = self.words.index(word) + step if word else -1
        return self.words[at] if 0 <= at < len(self.words) and self.words[at].kind in kinds else None

    def each(self, kind: str) -> Iterator[Word]:
        return (word for word in self.words if word.kind == kind and not word.used)

    def column(self, name: str) -> Column:
        """With its cells read one way, if there are several."""
        column = self.lexicon.sheet.column(name)
        if not column.doubt:
            return column
        if not column.doubt.readings:
            raise Unreadable(name)
        if name not in self.readings:
            earlier = self.base.readings.get(name) if self.base else None
            self.readings[name] = earlier or self.pick(list(column.doubt.readings))
        return column.doubt.readings[self.readings[name]]

    def is_figure(self, word: Word | None) -> bool:
        return bool(word and word.kind == "column" and word.column in self.lexicon.figures)

    def of_concept(self, concept: str) -> list[str]:
        lexicon = self.lexicon
        if concept == "date":
            return [self.date_column()]
        found = [name for name in lexicon.figures if lexicon.concept[name] == concept]
        found = list(dict.fromkeys(found + lexicon.durations)) if concept == "duration" else found
        return found or [
            name for name in lexicon.figures if concept == "price" and lexicon.has(name, "money")
        ]

    def date_column(self) -> str:
        if not self.date:
            dates = self.lexicon.dates
            named = [word.column for word in self.words if word.kind == "column" and word.column in dates]
            if len(set(named)) > 1:
                raise Unfit
            earlier = [name for name in self.base.columns if name in dates] if self.base else []
            self.date = self.pick(named[:1] or earlier[:1] or dates)
        return self.date
