"""All the queries that a question may mean. One is an answer, several are a question back."""

import datetime
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from engine.analysis.drafting import Draft, Fork, Unfit, Unreadable
from engine.analysis.lexicon import GUESS, Lexicon, Meaning
from engine.analysis.nouns import noun_for
from engine.analysis.overlaps import alternatives, overlapping
from engine.analysis.query import Query
from engine.analysis.scanning import CALCULATING, MOST_TOKENS, Hints, Piece, normal, scan
from engine.analysis.shaping import query_from
from engine.analysis.spelling import TOKEN, is_han
from knowledge.sheets.sheet import Sheet

MOST_OPTIONS = 8
_MOST_READINGS = 200
_MOST_FORKS = 40

Verdict = Literal["answer", "choose", "unreadable", "unknown", "beyond"]


@dataclass(frozen=True, eq=False)
class Table:
    file_id: str
    file: str
    place: int  # among the file's sheets
    sheet: Sheet
    alone: bool = True  # the file has no other sheet

    @property
    def lexicon(self) -> Lexicon:
        return Lexicon.of(self.sheet, self.file)

    @property
    def name(self) -> str:
        return self.file if self.alone else f"{self.file} › {self.sheet.name or self.place + 1}"


@dataclass
class Option:
    table: Table
    query: Query

    @property
    def subtotals(self) -> list[str]:
        """Those that it leaves out."""
        found = self.table.sheet.subtotals
        return [name for name in overlapping(self.table.sheet, self.query) if found and name in found.covers]


@dataclass
class Outcome:
    """`choose` and `unreadable` surely concern the table. `unknown` and `beyond` may not."""

    verdict: Verdict
    table: Table
    question: str
    options: list[Option] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)  # words that match nothing, or only by a guess
    left_out: list[str] = field(default_factory=list)  # those that the person agreed to do without
    column: str = ""  # the one that cannot be read
    base: Option | None = None
    cost: float = 0
    cautions: dict[str, dict[str, str]] = field(default_factory=dict)  # why it asks: phrases, with values

    @property
    def calculates(self) -> bool:
        return any(piece.means(*CALCULATING) for piece in self.pieces)


def calculates(question: str) -> bool:
    return _is_short(question) and any(p.means(*CALCULATING) for p in scan(question, None, datetime.date.min))


def _is_short(question: str) -> bool:
    return len(question) < 10 * MOST_TOKENS and len(TOKEN.findall(question)) <= MOST_TOKENS


def interpret(
    question: str,
    tables: Sequence[Table],
    today: datetime.date,
    last: Option | None = None,
    hints: Hints | None = None,
    *,
    insist: bool = False,
) -> Outcome | None:
    """None if it is not about these tables, unless the person has said that it is."""
    if not _is_short(question):
        return Outcome("beyond", tables[0], question[:2000]) if insist and tables else None
    if last and (pieces := scan(question, last.table.lexicon, today, hints)) and _continues(question, pieces):
        outcome = _outcome(question, pieces, last.table, last)
        if outcome.verdict not in ("unknown", "beyond") or _follows(question, pieces):
            fresh = interpret(question, tables, today, None, hints) if outcome.unknown else None
            if fresh and not fresh.unknown and fresh.verdict != "beyond" and fresh.calculates:
                return fresh
            return outcome if _unknown_size(outcome.pieces) <= 2 or _concerns(outcome) else fresh
    outcomes = [_outcome(question, scan(question, t.lexicon, today, hints), t, None) for t in tables]
    if not (outcomes := [outcome for outcome in outcomes if insist or _concerns(outcome)]):
        return None
    ranks = {"answer": 0, "choose": 0, "unreadable": 0, "beyond": 1, "unknown": 2}
    best = min(outcomes, key=lambda o: (ranks[o.verdict], _unknown_size(o.pieces), o.cost))
    if best.verdict in ("answer", "choose"):
        # A synonym in one table is as likely meant as the very word in another.
        equals = [o for o in outcomes if o.verdict in ("answer", "choose") and o.cost <= best.cost + 2.5]
        if same := [o for o in equals if last and o.table is last.table]:
            return same[0]
        if equals[1:]:
            best.verdict, best.options = "choose", [option for o in equals for option in o.options]
    return best


def _follows(question: str, pieces: list[Piece]) -> bool:
    marked = any(m.kind == "link" and m.value == "following" for piece in pieces for m in piece.meanings)
    return marked or pieces[0].text.lower() in ("and", "now", "only", "just", "also", "then", "只", "还有")


def _continues(question: str, pieces: list[Piece]) -> bool:
    """It says so, or it is too little to stand alone: "by month", "South?"."""
    asks = (*CALCULATING - {"periodic", "test"}, "which", "who", "when", "list", "thing")
    if all(piece.means("top", "number", "link") for piece in pieces):
        return True
    named = any(piece.means("column") for piece in pieces) and any(p.means("value", "period") for p in pieces)
    grouped = [at for at, piece in enumerate(pieces) if piece.means("by", "per", "periodic")]
    whole = named or bool(grouped and any(piece.means("column") for piece in pieces[: grouped[0]]))
    whole = whole or bool(grouped and sum(p.means("column", "grain", "periodic") for p in pieces) > 1)
    return _follows(question, pieces) or not (whole or any(piece.means(*asks) for piece in pieces))


def _unknown_size(pieces: list[Piece]) -> float:
    """In words. Two Chinese characters make one."""
    texts = [piece.text for piece in pieces if not piece.meanings]
    return sum(0.5 if is_han(token) else 1 for text in texts for token in TOKEN.findall(text))


def _concerns(outcome: Outcome) -> bool:
    """Whether it is a question for this table, rather than one that shares a word with it."""
    lexicon, pieces = outcome.table.lexicon, outcome.pieces
    meant = [meaning for piece in pieces for meaning in piece.meanings if meaning.cost < GUESS]
    touches = sum(piece.means("column", "value", "thing", "topic") for piece in pieces)
    if outcome.verdict not in ("unknown", "beyond"):
        return (
            bool(touches)
            or any(meaning.kind == "op" or (meaning.kind == "rank" and meaning.column) for meaning in meant)
            or {"common", "grain"} <= {meaning.kind for meaning in meant}
        )
    figure = any(meaning.kind == "column" and meaning.column in lexicon.figures for meaning in meant)
    one_row = any(m.kind == "value" and outcome.table.sheet.column(m.column).unique for m in meant)
    if one_row and not any(piece.means(*CALCULATING - {"many", "much"}) for piece in pieces):
        return False  # quoting that row answers it
    unknown = _unknown_size(pieces)
    touches = touches or any(m.kind == "value" for piece in pieces for m in piece.meanings)  # by a guess
    fits = bool(outcome.options)  # once the unknown words are left out
    if any(piece.means(*CALCULATING - {"periodic", "test", "difference"}) for piece in pieces):
        return bool(touches) and unknown <= touches + 2 * figure + fits - (not (figure or fits))
    if figure or (touches > 1 and (outcome.calculates or any(piece.means("by", "per") for piece in pieces))):
        return unknown <= min(2, touches - (not fits))
    return False


def _outcome(question: str, pieces: list[Piece], table: Table, base: Option | None) -> Outcome:
    outcome = Outcome("answer", table, normal(question), pieces=pieces, base=base)
    outcome.unknown = [p.text for p in pieces if not p.meanings or p.meanings[0].cost >= GUESS]
    known = [piece for piece in pieces if piece.meanings]
    # The product is cut short by dropping the dearest meanings, so that the cheapest are always tried.
    choices = [piece.meanings for piece in known]
    while math.prod(map(len, choices)) > _MOST_READINGS:
        at = max((at for at, each in enumerate(choices) if each[1:]), key=lambda at: choices[at][-1].cost)
        if choices[at][-1].cost == choices[at][0].cost:
            outcome.verdict = "beyond"
            return outcome
        choices[at] = choices[at][:-1]
    queries: list[Query] = []
    odd = False
    earlier = base.query.model_copy(update={"noun": ""}) if base else None
    for meanings in sorted(itertools.product(*choices), key=_cost):
        if queries and _cost(meanings) > outcome.cost + 0.05:
            break
        try:
            found = list(_queries(table.lexicon, known, meanings, earlier))
        except Unreadable as unreadable:
            outcome.verdict, outcome.column = "unknown" if outcome.unknown else "unreadable", str(unreadable)
            return outcome
        outcome.cost = outcome.cost if queries else _cost(meanings)
        for query, draft in found:
            odd |= draft.odd
            queries += [query] * (query not in queries)
            if draft.undated:
                outcome.cautions["undated"] = {"word": draft.undated, "column": draft.date}
    if len(queries) == 1 and not outcome.unknown:
        queries = _with_alternatives(outcome, queries[0])
    noun = noun_for(known, table.lexicon, base.query.noun if base else "")
    outcome.options = [Option(table, query.model_copy(update={"noun": noun})) for query in queries]
    agreed = base.query.readings if base else {}
    named = {meaning.column for piece in known for meaning in piece.meanings}
    if any(m.column and m.column not in named for o in outcome.options for m in o.query.measures):
        outcome.cost += 6  # against a table in which the question does name the figure
    if queries and not any(_in_its_years(query, table.sheet) for query in queries):
        outcome.cost += 12
    if outcome.unknown:
        outcome.verdict = "unknown"
    elif not queries:
        outcome.verdict = "beyond"
    elif queries[1:] or odd or outcome.cautions or outcome.options[0].query.readings != agreed:
        outcome.verdict = "choose"
    return outcome


def _with_alternatives(outcome: Outcome, query: Query) -> list[Query]:
    """What the person has said of the subtotals holds for the follow-ups."""
    sheet, base = outcome.table.sheet, outcome.base
    if base and (base.query.with_subtotals or base.subtotals):
        return [query.model_copy(update={"with_subtotals": base.query.with_subtotals})]
    if not sheet.subtotals or not (others := alternatives(sheet, query)):
        return [query]
    outcome.cautions["differences" if sheet.subtotals.sure else "perhaps_subtotals"] = {}
    return [*others, query] if sheet.subtotals.sure else [query, *others]


def _in_its_years(query: Query, sheet: Sheet) -> bool:
    dated = (f for f in query.filters if f.grain in ("year", "quarter", "month", "day") and f.test == "in")
    return all(any(day[:4] == f.values[0][:4] for day in sheet.column(f.column).values) for f in dated)


def _cost(meanings: Sequence[Meaning]) -> float:
    return sum(meaning.cost for meaning in meanings)


def _queries(
    lexicon: Lexicon, pieces: list[Piece], meanings: Sequence[Meaning], base: Query | None
) -> Iterator[tuple[Query, Draft]]:
    paths: list[list[int]] = [[]]
    for path in itertools.islice(paths, _MOST_FORKS):
        draft = Draft(lexicon, base, list(path))
        draft.take(pieces, meanings)
        try:
            if draft.words:
                yield query_from(draft), draft
        except Fork as fork:
            paths += [[*path, option] for option in range(min(fork.args[0], MOST_OPTIONS + 1))]
        except Unfit:
            continue
