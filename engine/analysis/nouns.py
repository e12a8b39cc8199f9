"""What to call a table's rows in an answer: tickets, where the question counted tickets."""

from collections.abc import Sequence

from engine.analysis.concepts import things
from engine.analysis.lexicon import GUESS, Lexicon
from engine.analysis.scanning import Piece
from engine.analysis.spelling import is_han, stem, words_in

_PLURALS = ("people", "staff")
_COUNTERS = ("人", "笔", "次")


def noun_for(pieces: Sequence[Piece], lexicon: Lexicon, earlier: str) -> str:
    """The question's own word, or else the last question's, or else that of a column such as Ticket ID."""
    naming = [column.name for column in lexicon.sheet.columns if column.kind == "text" and column.unique]
    listed = set().union(*things().values())
    for piece in pieces:
        firm = [meaning for meaning in piece.meanings if meaning.cost < GUESS]
        if piece.means("thing") or any(m.kind == "column" and m.column in naming for m in firm):
            word = piece.text.lower().removesuffix("数")
            if word in _COUNTERS or (stem(word) in listed if is_han(word) else _is_plural(word)):
                return word
    heads = ("".join(words_in(name)[:1]).lower() for name in naming[:1])
    known = [head for head in heads if head.isascii() and stem(head) in listed]
    return earlier or "".join(head if _is_plural(head) else f"{head}s" for head in known)


def _is_plural(word: str) -> bool:
    return word in _PLURALS or (word.endswith("s") and not word.endswith(("ss", "us")) and word != "ones")
