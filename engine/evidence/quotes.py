"""From the one best sentence to a quote that reads well alone."""

import re
from collections.abc import Iterable
from itertools import accumulate, takewhile

from engine.evidence.matching import Match
from engine.evidence.sentences import Sentence, length_of

SHORT = 60  # words
_LONGEST_LIST = 200
_TO_COMMAND = 2  # sentences
_SEQUENCE = re.compile(
    r"(?:First(?:ly)?|Then|Next|After that|Afterwards|Finally|Lastly)\b|首先|然后|接着|其次|最后，|再"
)


def length(sentences: Iterable[Sentence]) -> float:
    return sum(length_of(sentence.text) for sentence in set(sentences))


def quote(match: Match, top: Sentence) -> tuple[list[Sentence], bool]:
    """`top` with what it leans on, or with the rest of its list; and whether that list had to be cut."""
    whole = _list(match, top) or _procedure(match, top) or _to_command(match, top) or _rows(match, top)
    if not whole:
        return alone(top), False
    totals = accumulate(length_of(sentence.text) for sentence in whole)
    kept = [s for s, total in zip(whole, totals, strict=True) if total <= _LONGEST_LIST or s in top.with_lead]
    return kept, len(kept) < len(whole)


def alone(sentence: Sentence) -> list[Sentence]:
    """A pronoun's sentence gives way when the two are too long. A table's header never does."""
    if sentence.kind == "prose" and length(sentence.with_lead) > SHORT:
        return [sentence]
    return sentence.with_lead


def _list(match: Match, top: Sentence) -> list[Sentence]:
    members = match.members[top.rank]
    at = members.index(top)
    following = members[at + 1 :]
    wanted = match.question.shape in ("steps", "list", "topic")
    items = list(takewhile(lambda sentence: sentence.kind == "item", following))
    if top.kind == "item" and (wanted or match.weight(top.terms - _opening_terms(top)) == 0):
        before = list(takewhile(lambda sentence: sentence.kind == "item", reversed(members[:at])))[::-1]
        first = (before or [top])[0]
        return [*([first.previous] if first.previous and first.previous.opens else []), *before, top, *items]
    if top.kind == "prose" and items and (top.opens or wanted):
        return [top, *items]
    if top.kind == "header" and following:
        return [top, *(following if wanted else _likeliest_rows(match, following))]
    if top.opens and following:
        return [top, following[0]]
    return []


def _likeliest_rows(match: Match, rows: list[Sentence]) -> list[Sentence]:
    """The header matched best, and its first row is no likelier to answer than the others."""
    most = max(match.weight(row.terms) for row in rows)
    return [row for row in rows if match.weight(row.terms) == most]


def _opening_terms(item: Sentence) -> frozenset[str]:
    return item.lead.terms if item.lead else frozenset()


def _procedure(match: Match, top: Sentence) -> list[Sentence]:
    """Steps written as a paragraph, or one to a line under a heading that is the question."""
    if match.question.shape not in ("steps", "list") or top.kind != "prose":
        return []
    members = match.members[top.rank]
    paragraph = [sentence for sentence in members if sentence.line == top.line]
    if match.question.shape == "steps" and any(_SEQUENCE.match(sentence.text) for sentence in paragraph[1:]):
        return paragraph
    one_a_line = len({sentence.line for sentence in members}) == len(members) > 2
    return list(members) if one_a_line and match.coverage(match.titles[top.rank]) >= 0.5 else []


def _to_command(match: Match, top: Sentence) -> list[Sentence]:
    """A manual says what can be done, and a sentence or two later what to type."""
    if not match.question.wants_command or top.commands:
        return []
    members = match.members[top.rank]
    following = members[members.index(top) + 1 :][:_TO_COMMAND]
    at = next((at for at, sentence in enumerate(following) if sentence.commands), None)
    return [] if at is None else [*top.with_lead, *following[: at + 1]]


def _rows(match: Match, top: Sentence) -> list[Sentence]:
    """Every row of the table that has as much of the question, since no one of them is the answer."""
    if top.kind != "row":
        return []
    held = top.terms & match.weights.keys()
    rows = [
        sentence
        for sentence in match.sentences
        if sentence.kind == "row"
        and sentence.passage.document_id == top.passage.document_id
        and sentence.passage.heading == top.passage.heading
        and held <= sentence.terms
    ]
    if len(rows) < 2 or (match.question.shape != "list" and length(rows) > SHORT):
        return []
    return [*top.with_lead[:-1], *rows]
