"""Reads a question in the light of those before it. Nothing is stored: the earlier ones are read again."""

import datetime
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.analysis.interpretation import MOST_OPTIONS, Option, Outcome, Table, Verdict, interpret
from engine.analysis.scanning import normal, scan
from engine.analysis.spelling import key, keys_of, listed, stem, words, words_in
from engine.analysis.wording import option_text
from engine.checking.numerals import value_of

TURNS_READ = 12
_CHOICE = re.compile(
    r"(?:the |option |number |no\.? ?|#|选|第)*(\w+?)(?:st|nd|rd|th)?"
    r"(?: one| option|个|项|种)?(?:,? please|吧)?"
)

Revise = Callable[[Outcome], Outcome]


def follow(
    turns: Sequence[str],
    tables: Sequence[Table],
    today: datetime.date,
    *,
    insist: bool = False,
    revise: Revise | None = None,
    asked_back: bool = True,
) -> tuple[Outcome | None, int]:
    """What the last of a person's messages asks, and how many of them it takes to tell.

    Without `asked_back`, the last is no reply: something else answered the question before it.
    """
    outcome: Outcome | None = None
    length = 0
    for at, text in enumerate(turns):
        previous = outcome
        may_reply = asked_back or at < len(turns) - 1
        outcome = _reply(previous, text, today) if previous and may_reply else None
        replied = outcome is not None
        if previous and not replied and at < len(turns) - 1 and _is_chat(text, today):
            outcome, length = previous, length + 1
            continue
        if not outcome:
            last = previous.options[0] if previous and previous.verdict == "answer" else None
            outcome = interpret(text, tables, today, last, insist=insist and at == len(turns) - 1)
            if previous and not last and _leans(text, previous, today):
                outcome, replied = _joined(previous, text, today), True
        if outcome and revise and outcome.verdict == "unknown" and not replied:
            outcome = revise(outcome)
        same_table = bool(previous and outcome and previous.table is outcome.table and tables[1:])
        length = length + 1 if replied or same_table or (outcome and outcome.base) else 1
    return outcome, length


def _is_chat(text: str, today: datetime.date) -> bool:
    """ "Thanks" between two questions does not part them."""
    return len(text) < 40 and all(piece.means("link") for piece in scan(text, None, today))


def _reply(asked: Outcome, text: str, today: datetime.date) -> Outcome | None:
    """The question that was left open, settled by this reply to the question back."""
    if asked.verdict == "answer" or len(text) > 200:
        return None
    options = asked.options[:MOST_OPTIONS]
    chosen = _numbered(text, options) or (_named(text, options, today) if options[1:] else [])
    if chosen:
        verdict: Verdict = "choose" if chosen[1:] else "answer"
        left_out = [*asked.left_out, *(piece.text for piece in asked.pieces if not piece.meanings)]
        pieces = [piece for piece in asked.pieces if piece.meanings]
        return replace(
            asked,
            verdict=verdict,
            options=chosen,
            table=chosen[0].table,
            unknown=[],
            pieces=pieces,
            left_out=left_out,
        )
    if key(text) in keys_of("agreeing") or re.fullmatch(r"\d", key(text)):
        return asked  # it chose nothing, so the question stands
    pieces = scan(text, asked.table.lexicon, today)
    said = [piece for piece in pieces if not piece.means("link")]
    if (
        len(said) == 1
        and said[0].means("column", "value")
        and not any(p.text in ("and", "about", "呢") for p in pieces)
    ):
        if len(asked.unknown) == 1:
            mended = asked.question.replace(asked.unknown[0], f" {said[0].text} ")
        elif asked.verdict == "choose":
            mended = f"{asked.question} {said[0].text}"
        else:
            return None
        outcome = interpret(mended, [asked.table], today, asked.base)
        return outcome if outcome and outcome.verdict in ("answer", "choose") else None
    return None


def _numbered(text: str, options: list[Option]) -> list[Option]:
    if key(text) in keys_of("agreeing"):
        return options
    if not (match := _CHOICE.fullmatch(normal(text).lower().strip(" .!。"))):
        return []
    ordinals = listed(words()["ordinals"])
    said = match[1]
    place = next(
        (n for n, word in enumerate(ordinals, 1) if word[:-2] in (said, said[:-2]) or word == said), 0
    )
    if re.fullmatch(r"[1-9一二三四五六七八]|one|two|three|four|five", said):
        place = int(value_of(said))
    return options[place - 1 : place] if place else []


def _named(text: str, options: list[Option], today: datetime.date) -> list[Option]:
    """The options whose own words hold all of the reply's, if that tells them apart."""
    pieces = scan(text, options[0].table.lexicon, today)
    said = [piece for piece in pieces if not piece.means("link") or piece.meanings[0].value == "all"]
    found = []
    for option in options:
        texts = " ".join(option_text(option, language, named=True) for language in ("en", "zh"))
        own = " ".join(["", *map(stem, words_in(texts)), ""])
        columns = set(option.query.columns)
        if said and all(
            piece.meanings[0].column in columns
            if piece.meanings and piece.meanings[0].kind == "column" and piece.meanings[0].cost < 2.5
            else " ".join(["", *map(stem, words_in(piece.text.removesuffix("年"))), ""]) in own
            for piece in said
        ):
            found.append(option)
    return found if len(found) < len(options) else []


def _leans(text: str, previous: Outcome, today: datetime.date) -> bool:
    pieces = scan(text[:300], previous.table.lexicon, today)
    marked = any(m.kind == "link" and m.value == "following" for piece in pieces for m in piece.meanings)
    opened = bool(pieces) and pieces[0].text.lower() == "and"
    return (marked or opened) and (
        len(text) < 25 or any(p.means("value", "period", "column") for p in pieces)
    )


def _joined(previous: Outcome, text: str, today: datetime.date) -> Outcome:
    """A follow-up to a question that code could not read is no easier, though a capable model may manage."""
    pieces = scan(text[:300], previous.table.lexicon, today)
    verdict: Verdict = "unknown" if previous.unknown else "beyond"
    question = f"{previous.question} / {normal(text)}"[-2000:]
    return replace(previous, verdict=verdict, question=question, options=[], pieces=pieces)
