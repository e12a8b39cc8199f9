"""Finds the rows that sum up others. A name alone is not enough: Total sells fuel, and Average is a grade."""

import re
from collections import Counter

import numpy as np

from knowledge.reading.grids import Row
from knowledge.sheets.cells import NOTHING, day_in, number_in

_SUM = r"(?:grand |sub[- ]?)?totals?|sum|summe|gesamt|[合总總小共][计計]|汇总"
_MEAN = r"average|avg|mean|平均值?"
_SURELY = re.compile(rf"(?:{_SUM})(?: ?[(（].*[)）])?[:：]?", re.IGNORECASE)
_AVERAGE = re.compile(rf"(?:{_MEAN})[:：]?", re.IGNORECASE)
_PERHAPS = re.compile(
    rf"(?:^|\W)(?:{_SUM}|{_MEAN}|overall|^all)(?:$|\W)|[合总總小][计計]|汇总|^全[部国]", re.I
)
_YEAR = re.compile(r"year|annual|ytd|\bfy|年", re.IGNORECASE)


def totals_in(rows: list[Row], figures: list[int], words: list[int]) -> tuple[dict[int, str], list[str]]:
    """Their labels by row, and the labels of those that look like totals but do not add up."""
    places = sorted({0, *words[:3]})
    hints = {
        cell
        for at in places
        for cell in {row[at] for row in rows}
        if len(cell) < 60 and _PERHAPS.search(cell)
    }
    labels = {
        index: label
        for index, row in enumerate(rows if hints else [])
        if (label := next((row[at] for at in places if row[at] in hints), ""))
    }
    totals = {
        index: label for index, label in labels.items() if _is_plainly_one(rows, index, label, words, labels)
    }
    for end in (0, len(rows) - 1) if len(rows) > 3 else ():
        if not any(map(day_in, rows[end])) and _stands_alone(rows, end, (words or [0])[0]):
            labels.setdefault(end, "")  # it may have no name, or one such as "World"
    if not (doubtful := sorted(labels.keys() - totals.keys())):
        return totals, []
    named = sorted(index for index, label in labels.items() if label)
    amounts = np.array([[_amount(row[at]) for at in figures] for row in rows])
    own = {index: amounts[index].copy() for index in doubtful}
    amounts[named] = 0
    running = np.vstack([np.zeros(len(figures)), amounts.cumsum(axis=0)])
    edges, suspects = np.array([-1, *named, len(rows)]), []
    for index in doubtful:
        label, at = labels[index], int(np.searchsorted(edges, index))
        if _AVERAGE.fullmatch(label):
            last = index >= len(rows) - 3 and len(rows) - len(named) > 2
            sums = [running[-1] / (len(rows) - len(named))] if last else []
        elif label:  # of all the rows, or of those above it, or of those below
            sums = [
                running[-1],
                running[index] - running[edges[at - 1] + 1],
                running[edges[at + 1]] - running[index],
            ]
        else:
            sums = [running[-1] - own[index]]
        agreeing = max((_agreeing(own[index], each, rounded=bool(label)) for each in sums), default=0)
        name = label or "".join(rows[index][at] for at in words[:1])
        if agreeing and (label or not name or agreeing > 1):
            totals[index] = name
        elif agreeing or re.search(_SUM, label, re.IGNORECASE):
            suspects.append(name)
    # A name that is mostly on ordinary rows adds up on the others by chance.
    ordinary = Counter(suspects) - Counter(totals.values())
    totals = {index: name for index, name in totals.items() if name not in ordinary or index not in own}
    return dict(sorted(totals.items())), list(dict.fromkeys(suspects))


def has_own_name(label: str) -> bool:
    """Such as Profit or World, which a person may ask for. Year, below the months, is just their total."""
    return bool(re.search(r"[^\W\d]", label)) and not (_PERHAPS.search(label) or _YEAR.search(label))


def _is_plainly_one(
    rows: list[Row], index: int, label: str, words: list[int], labels: dict[int, str]
) -> bool:
    """It has the name of one, and nothing else that a row of data has; or it alone closes the table."""
    others = [rows[index][at] for at in words if rows[index][at] != label]
    bare = all(cell.lower() in NOTHING for cell in others)
    if _SURELY.fullmatch(label):
        return bare or (index >= len(rows) - 3 and list(labels.values()).count(label) == 1)
    return bool(others[1:] and bare and (_AVERAGE.fullmatch(label) or re.search(_SUM, label, re.IGNORECASE)))


def _stands_alone(rows: list[Row], index: int, at: int) -> bool:
    label = rows[index][at]
    return not label or sum(row[at] == label for row in rows) == 1


def _agreeing(own: np.ndarray, sums: np.ndarray, *, rounded: bool) -> int:
    """In how many columns the row is the sum, if that is at least half of those that it fills."""
    same = np.isclose(own, sums, rtol=0.002 if rounded else 1e-9, atol=0) & (own != 0)
    return int(same.sum()) if 2 * same.sum() >= np.count_nonzero(own) else 0


def _amount(cell: str) -> float:
    number = number_in(cell)
    return float(number.point or number.comma or 0) if number else 0.0
