"""Cuts a question into pieces, each with all that it can mean in one table. No word is passed over."""

import datetime
import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache

from engine.analysis.lexicon import FEW_VALUES, GUESS, Lexicon, Meaning
from engine.analysis.periods import periods_at
from engine.analysis.spelling import TOKEN, is_han, key, listed, stem, words
from engine.checking.numerals import NUMBER, value_of

MOST_TOKENS = 80
_LONGEST_PIECE = 16  # tokens
_NUMBER = re.compile(
    rf"(?P<minus>(?<![\w%])[-−])?(?P<number>\d+(?:\.\d+)?(?:k|m|bn)\b|{NUMBER})(?: ?%| percent)?", re.I
)
_QUOTED = re.compile(r"[\"“「‘]([^\"“”「」‘’]{1,80})[\"”」’]|(?<!\w)'([^']{1,80})'(?!\w)")
_MARKS = {",": "and", "、": "and", "&": "and", "-": "to", "–": "to", "—": "to", "~": "to"}
CALCULATING = {
    "op",
    "many",
    "much",
    "rank",
    "top",
    "most",
    "common",
    "share",
    "periodic",
    "difference",
    "test",
}

Hints = Mapping[str, list[Meaning]]  # by key: meanings from elsewhere, for words that would have none


@dataclass
class Piece:
    text: str
    meanings: list[Meaning]  # cheapest first; none for a word that is not understood
    start: int = 0

    def means(self, *kinds: str) -> bool:
        return any(meaning.kind in kinds and meaning.cost < GUESS for meaning in self.meanings)


@cache
def _listed() -> dict[str, list[Meaning]]:
    found = defaultdict(list)
    for name, text in words()["cues"].items():
        kind, value, concept = [*name.split(), "", ""][:3]
        for word in listed(text):
            found[key(word)].append(Meaning(kind, value, concept, 0.4))
    for name, text in (*words()["links"].items(), ("following", words()["following"])):
        for word in listed(text):
            found[key(word)].append(Meaning("link", name, cost=3.8))
    return dict(found)


def normal(question: str) -> str:
    return re.sub(
        r"(?<=\w)’(?=\w)", "'", " ".join(unicodedata.normalize("NFKC", question).replace("≠", "!=").split())
    )


def scan(
    question: str, lexicon: Lexicon | None, today: datetime.date, hints: Hints | None = None
) -> list[Piece]:
    """The cut that leaves the fewest words unknown, and then has the fewest guesses and pieces."""
    text = normal(question)
    tokens = list(TOKEN.finditer(text))
    ends = {token.end(): place + 1 for place, token in enumerate(tokens)}
    best: dict[int, tuple[tuple[int, int, int], list[Piece]]] = {len(tokens): ((0, 0, 0), [])}
    for first in reversed(range(len(tokens))):
        start = tokens[first].start()
        spans: dict[int, list[Meaning]] = defaultdict(list)
        for token in tokens[first : first + _LONGEST_PIECE]:
            said = text[start : token.end()]
            if key(token[0]) and key(tokens[first][0]):
                spans[token.end()] += _meanings(said, lexicon, opens=not first) or (hints or {}).get(
                    key(said), []
                )
        for end, meaning in _figures(text, start, lexicon, today):
            spans[end].append(meaning)
        if not key(tokens[first][0]) and unicodedata.category(tokens[first][0][0]) != "So":  # ✅ is a word
            spans[tokens[first].end()] = [Meaning("link", _MARKS.get(tokens[first][0], "mark"))]
        spans.setdefault(tokens[first].end(), [])
        ways = []
        for end, meanings in spans.items():
            if re.match(r" ?[$€£¥]?\d", text[end : end + 3]):  # "and under 20" is not "20 and under"
                meanings = [meaning for meaning in meanings if meaning.kind != "tail"]
            if end in ends and (meanings or end == tokens[first].end()):
                (unknown, guesses, count), rest = best[ends[end]]
                piece = Piece(text[start:end], _kept(meanings), start)
                guessed = (ends[end] - first) * bool(meanings and piece.meanings[0].cost >= GUESS)
                ways.append(((unknown + (not meanings), guesses + guessed, count + 1), [piece, *rest]))
        best[first] = min(ways, key=lambda way: (way[0], -len(way[1][0].text)))
    pieces = _with_texts(text, _joined(text, best[0][1]))
    return _in_context(pieces, lexicon) if lexicon else pieces


def _meanings(said: str, lexicon: Lexicon | None, *, opens: bool) -> list[Meaning]:
    common = [] if opens and key(said) == "where" else _listed().get(key(said), [])
    own = lexicon.meanings(said) if lexicon else []
    found = list(common)
    for meaning in own:
        named = said[0].isupper() and not opens
        if meaning.kind == "part" and not common:  # "Alice" is Alice Wong, but "new" is not New York
            found.append(replace(meaning, kind="value", cost=meaning.cost if named else GUESS))
        elif meaning.kind == "value" and lexicon and meaning.column in lexicon.flags:
            found.append(replace(meaning, kind="flag"))
        elif meaning.kind == "value" and (common or len(said) == 1) and said.isascii() and len(said) <= 3:
            # The grade A, the state OR: only as the table spells it, or beside its column's name.
            found.append(meaning if said in meaning.value and not opens else replace(meaning, kind="faint"))
        elif meaning.kind == "value" and len(said) == 1 and common:
            found.append(replace(meaning, kind="faint"))
        elif meaning.kind != "part" and not (common and (meaning.cost >= GUESS or _is_glue(meaning, common))):
            found.append(meaning)
    return found


def _is_glue(meaning: Meaning, common: list[Meaning]) -> bool:
    """A title's "of" or "total" is not the table's subject."""
    return meaning.kind in ("thing", "topic") and any(other.value != "sell" for other in common)


def _figures(
    text: str, start: int, lexicon: Lexicon | None, today: datetime.date
) -> list[tuple[int, Meaning]]:
    found = []
    for end, period in periods_at(text, start, today):
        found.append((end, Meaning("period", period, cost=0.1)))
        if lexicon and period in lexicon.period_columns:
            found.append((end, Meaning("column", None, lexicon.period_columns[period])))
    if any(meaning.kind == "column" for _, meaning in found):
        return found
    if number := _NUMBER.match(text, start):
        value = value_of(number["number"]) * (-1 if number["minus"] else 1)
        found.append((number.end(), Meaning("number", value, "%" * (number.end() > number.end("number")), 1)))
        if re.fullmatch(r"[1-9]\d{0,2}\.\d00", number[0]):  # 1.500 may be fifteen hundred
            found.append((number.end(), Meaning("number", Decimal(number[0].replace(".", "")), cost=1)))
    return found


def _kept(meanings: list[Meaning]) -> list[Meaning]:
    """A word that names a value is never let pass as a mere link, for that would drop a filter."""
    firm = [meaning for meaning in meanings if meaning.cost < GUESS]
    if any(meaning.kind == "value" and not meaning.value[0].isdigit() for meaning in firm):
        firm = [meaning for meaning in firm if meaning.kind not in ("link", "topic", "thing")]
    cheapest: dict[tuple[str, object, str], Meaning] = {}
    for meaning in sorted(firm or meanings, key=lambda meaning: meaning.cost):
        cheapest.setdefault((meaning.kind, meaning.value, meaning.column), meaning)
    return list(cheapest.values())[:8]


def _joined(text: str, pieces: list[Piece]) -> list[Piece]:
    """Unknown words that stand together are one piece."""
    joined: list[Piece] = []
    for piece in pieces:
        if joined and not piece.meanings and not joined[-1].meanings:
            joined[-1].text = text[joined[-1].start : piece.start + len(piece.text)]
        else:
            joined.append(piece)
    return joined


def _with_texts(text: str, pieces: list[Piece]) -> list[Piece]:
    """What follows "contains" is text to look for: all that is in quotes, or else one piece."""
    for at, piece in enumerate(pieces[:-1]):
        if piece.means("contains"):
            following = pieces[at + 1]
            quote = _QUOTED.search(text, piece.start + len(piece.text))
            if quote and quote.start() < following.start:
                sought, end = quote[1] or quote[2], quote.end()
            else:
                sought, end = following.text, following.start + 1
            rest = [other for other in pieces[at + 1 :] if other.start >= end]
            if quote or not following.means("link"):
                return [*pieces[:at], Piece(sought, [Meaning("contains", sought)], piece.start), *rest]
    return pieces


def _in_context(pieces: list[Piece], lexicon: Lexicon) -> list[Piece]:
    # "Time" and "hours" alone, as in "opening hours", need not mean Hours to resolve.
    specific = any(
        piece.means(*CALCULATING, "value", "thing", "by") or "take" in piece.text for piece in pieces
    )
    for at, piece in enumerate(pieces):
        near = [other for other in pieces[max(0, at - 2) : at + 2] if other is not piece]
        beside = {m.column for other in near for m in other.meanings if m.kind == "column" and m.cost < GUESS}
        meanings = []
        for meaning in piece.meanings:
            if meaning.kind == "flag":  # a yes or a no says nothing but after its column's name
                named = any(
                    m.column == meaning.column for p in pieces[max(0, at - 2) : at] for m in p.meanings
                )
                meaning = replace(meaning, kind="value" if named and not _asks_next(pieces, at) else "faint")
            elif (
                meaning.kind in ("who", "which")
                and at
                and piece.text.isascii()
                and pieces[at - 1].means("thing")
            ):
                meaning = Meaning("link", "plain")  # "people who earn"
            elif meaning.kind == "faint" and (
                not piece.means("link") or _labelled(pieces, at, meaning.column)
            ):
                meaning = replace(meaning, kind="value")
            elif meaning.cost >= GUESS and meaning.kind == "column" and meaning.column in beside:
                meaning = replace(meaning, cost=3)  # "gross sales" for Gross revenue
            elif meaning.column in lexicon.durations and meaning.cost >= 2 and not specific:
                meaning = replace(meaning, cost=GUESS)
            bare = meaning.kind == "value" and piece.text.isdigit() and len(piece.text) < 4
            if meaning.kind != "faint" and not (bare and meaning.column not in beside):
                meanings.append(meaning)
        if at and pieces[at - 1].means("thing") and piece.means("many"):
            # 订单数量 counts orders, unless a column has just that name, and then it may mean either.
            meanings = [replace(m, cost=0.4) for m in meanings if m.kind != "column" or m.cost < 1]
        piece.meanings = _kept(meanings) or ([] if meanings else _near_misses(piece.text, lexicon))
    return pieces


def _asks_next(pieces: list[Piece], at: int) -> bool:
    """In 是多少 or 是北京的, 是 is the verb."""
    return pieces[at].text == "是" and any(not piece.means("link") for piece in pieces[at + 1 : at + 2])


def _labelled(pieces: list[Piece], at: int, column: str) -> bool:
    """As in "grade a" at the end of a question, where it cannot be the article."""
    last = at == len(pieces) - 1 or (pieces[at + 1].means("link") and not is_han(pieces[at].text))
    return (
        bool(at) and last and any(m.column == column for p in pieces[max(0, at - 2) : at] for m in p.meanings)
    )


def _near_misses(said: str, lexicon: Lexicon) -> list[Meaning]:
    """A slip of the keys, to be confirmed."""
    if len(said) < 4 or not said.isascii() or any(map(str.isdigit, said)):
        return []
    found = [
        Meaning("column", None, name, GUESS)
        for close in difflib.get_close_matches(stem(said), lexicon.names, 1, 0.82)
        for kind, name in lexicon.names[close]
        if kind == "column"
    ]
    for name, index in lexicon.values.items():
        for close in difflib.get_close_matches(key(said), index, 2, 0.8) if len(index) <= FEW_VALUES else ():
            if isinstance(index[close], str):
                found.append(Meaning("value", (index[close],), name, GUESS))
    return found[:4]
