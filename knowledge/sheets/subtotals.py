"""Finds by arithmetic the subtotals that have names of their own, such as Revenue or Operating profit."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from knowledge.sheets.sheet import Column, Subtotals

MOST_ROWS = 1000  # that are looked at. A label that adds up among them is a subtotal in later rows too.
_MOST_COLUMNS = 12
_MOST_PARTS, _MOST_IN_A_DIFFERENCE, _MOST_WITH_ANY_SIGNS = 100, 24, 7
# How often a plain table would add up as well, by chance.
_SURE, _WORTH_ASKING = 0.001, 0.05
_RESULT_ODDS = 50  # how much likelier a row is a subtotal if it is named like one

_RESULT = re.compile(
    r"\b(?:profit|loss|income|revenues?|earnings|margin|net|gross|ebitd?a?|result|surplus|balance|total"
    r"|costs|expenses|assets|liabilities|equity)\b|利润|毛利|收入|净|总额|余额|结余|[合总小]计",
    re.IGNORECASE,
)
_PROFIT = re.compile(r"profit|loss|earnings|ebit|surplus|result|\bnet\b|利润|毛利|结余", re.IGNORECASE)
_DETAIL = re.compile(r"\W*(?:of which\b|thereof\b|其中)", re.IGNORECASE)
_NOT_ADDED = re.compile(
    r"%|\b(?:notes?|line|account|margin|rate|ratio|growth|share|price|average|avg|per|rank|year)$"
    r"|率|占比|同比|环比|单价|行次|附注|年份",
    re.IGNORECASE,
)


@dataclass
class _Match:
    row: int
    covers: set[int]
    signed: bool  # some of its parts are subtracted
    chance: float


def subtotals_in(columns: Sequence[Column], wholes: Sequence[str] = ()) -> Subtotals | None:
    """`wholes` are labels already known to sum up all the other rows."""
    label = _label_column(columns, wholes)
    figures = [column for column in columns if column.kind == "number"]
    figures = [c for c in figures if c.unit != "%" and not _NOT_ADDED.search(c.name)] or figures
    if not label or not figures:
        return None
    names = [label.values[code] for code in label.codes[:MOST_ROWS]]
    amounts = np.array([_in_last_places(column) for column in figures[:_MOST_COLUMNS]]).T
    details = {
        name: {above} for above, name in itertools.pairwise(names) if _DETAIL.match(name) and name != above
    }
    own = [row for row, name in enumerate(names) if name not in details and amounts[row].any()]
    names, amounts = [names[row] for row in own], amounts[own]
    chance, matches, names = _likeliest(names, amounts)
    covers: dict[str, set[str]] = {name: set(label.values) - {name} for name in wholes}
    matches = matches if chance < _WORTH_ASKING else []
    for match in matches:
        covers.setdefault(names[match.row], set()).update(names[row] for row in match.covers)
    if not covers and not details:
        return None
    sure = chance < _SURE or covers.keys() == set(wholes)
    return Subtotals(label.name, covers | details, sure, any(m.signed for m in matches), set(details))


def _likeliest(names: list[str], amounts: np.ndarray) -> tuple[float, list[_Match], list[str]]:
    """The chance of the best way to read the rows, its subtotals, and the names in its order."""
    ways = [(names, _matches(names, amounts, signs=True))]
    if any(_repeats(names, amounts, row) for row in range(1, len(names))):
        ways.append((names, _matches(names, amounts, signs=True, lone=True)))
    # A heading may sum up the rows below it, but Revenue is not Costs plus Profit.
    if not any(_PROFIT.search(names[match.row]) for match in ways[0][1]):
        ways.append((names[::-1], _matches(names[::-1], amounts[::-1], signs=False)))
    weighed = [(*_weighed(matches, order), order) for order, matches in ways]
    # Among ways that are all sure, the one that explains the most rows with the fewest differences.
    return min(
        weighed, key=lambda way: (max(way[0], _SURE / 2), -len(way[1]), sum(match.signed for match in way[1]))
    )


def _repeats(names: list[str], amounts: np.ndarray, row: int) -> bool:
    """As Revenue repeats Sales, where there is no other."""
    return bool(_RESULT.search(names[row]) and (amounts[row] == amounts[row - 1]).all())


def _label_column(columns: Sequence[Column], wholes: Sequence[str]) -> Column | None:
    """The one that tells the rows apart best, in words rather than by a serial number."""
    texts = [c for c in columns if c.kind == "text" and all(name in c.values for name in wholes)]
    return max(texts, key=lambda c: len({*map(_shape, c.values[:MOST_ROWS])} - {""}), default=None)


def _shape(label: str) -> str:
    return re.sub(r"\d+", "0", label)


def _in_last_places(column: Column) -> np.ndarray:
    """As whole numbers: cents, where the column has two decimals."""
    cells = [column.values[code] for code in column.codes[:MOST_ROWS]]
    scale = 10 ** min(6, max(len(cell.partition(".")[2]) for cell in cells))
    return np.array([round(float(cell or 0) * scale) for cell in cells], float)


@cache
def _ways(signs: bool) -> tuple[np.ndarray, np.ndarray]:
    """The signs with which the nearest rows may be added, plainest first, and how many rows each takes."""
    ways: list[tuple[int, ...]] = [(1,) * size for size in range(2, _MOST_PARTS + 1)]
    if signs:
        sizes = range(2, _MOST_IN_A_DIFFERENCE + 1)
        ways += [(1,) * added + (-1,) * (size - added) for size in sizes for added in range(1, size)]
        for size in range(2, _MOST_WITH_ANY_SIGNS):
            ways += [(1, *rest) for rest in itertools.product((1, -1), repeat=size)]
    ways = list(dict.fromkeys(ways))
    padded = np.array([(0,) * (_MOST_PARTS - len(way)) + way for way in ways], float)
    return padded, np.array(list(map(len, ways)))


def _matches(names: list[str], amounts: np.ndarray, *, signs: bool, lone: bool = False) -> list[_Match]:
    """A subtotal takes the place of its parts, so that a later one can build on it.

    With `lone` it may have a single part, if a later subtotal shows that the two count as one.
    """
    if len(names) < 3:
        return []
    ways, sizes = _ways(signs)
    steps = np.array([math.gcd(*map(int, column)) or 1 for column in amounts.T], float)
    scaled = amounts / np.maximum(np.linalg.norm(amounts, axis=0), 1)
    independent = int(np.linalg.matrix_rank(scaled, tol=1e-3))  # net, VAT and gross agree as one
    matches: dict[int, _Match] = {}
    ordinary: set[str] = set()
    stack: list[int] = []
    for row, (name, own) in enumerate(zip(names, amounts, strict=True)):
        near = stack[-_MOST_PARTS:]
        stack.append(row)
        if lone and near and _repeats(names, amounts, row) and near[-1] not in matches:
            matches[row], stack[-2:] = _Match(row, {near[-1]}, False, 1), [row]
            continue
        if not name or name in ordinary or not near[1:] or _shape(name) == _shape(names[row - 1]):
            ordinary.add(name)
            continue
        tried = np.flatnonzero(sizes <= len(near))
        misses = np.abs(ways[tried, -len(near) :] @ amounts[near] - own)
        # Figures that were rounded one by one may be off in the last place.
        fitting = np.flatnonzero((misses <= np.where(np.abs(own) >= 200, 1.0, 0.0)).all(axis=1))
        if not len(fitting):
            ordinary.add(name)
            continue
        # Where several ways fit, a profit is what is left of the most rows.
        reach = sizes[tried] * bool(_PROFIT.search(name))
        best = int(min(fitting, key=lambda way: (misses[way].sum(), -reach[way])))
        parts = near[-int(sizes[tried[best]]) :]
        # Round figures, and those that the column has many of, agree by chance far more often.
        odds = steps * (3 if misses[best].any() else 1) / np.abs(amounts[[*parts, row]]).max(axis=0).clip(1)
        odds = np.maximum(odds, ((amounts == own).sum(axis=0) - 1) / len(amounts)).clip(max=1)
        chance = (best + 1) * float(np.sort(odds)[:independent].prod())
        covers = set(parts).union(*(matches[part].covers for part in parts if part in matches))
        signed = bool((ways[tried[best]] < 0).any())
        matches[row] = _Match(row, covers, signed, chance / (_RESULT_ODDS if _RESULT.search(name) else 1))
        stack[-len(parts) - 1 :] = [row]
    for row, match in matches.items():
        if len(match.covers) == 1 and any(row in later.covers for later in matches.values()):
            match.chance = 1 / len(names)
    return list(matches.values())


def _weighed(matches: list[_Match], names: list[str]) -> tuple[float, list[_Match]]:
    """The chance of them all together, without those that are to be expected among so many rows."""
    held, found = Counter(names), Counter(names[match.row] for match in matches)
    matches = [match for match in matches if found[names[match.row]] == held[names[match.row]]]
    while matches:
        rows_each = max(1, (len(names) - 2) / len(matches))
        if max(match.chance for match in matches) * rows_each < 1:
            # Of all the ways to choose that many rows, this one was seen only afterwards.
            logs = sum(math.log(match.chance) for match in matches)
            return math.exp(logs + math.log(math.comb(len(names) - 2, len(matches)))), matches
        matches.remove(max(matches, key=lambda match: match.chance))
    return 1, []
