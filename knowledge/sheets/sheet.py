"""A table whose columns each hold one type."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

Kind = Literal["text", "number", "date"]


@dataclass(eq=False)
class Doubt:
    """Cells that can be read in several ways, or in none. A query needs the person to choose first."""

    cause: Literal["separator", "day_order", "not_numbers", "not_dates", "units", "gaps"]
    example: str
    row: int  # among the rows of data, from 1
    readings: dict[str, "Column"] = field(default_factory=dict)


@dataclass(eq=False)
class Column:
    """Each value is held once: a number as plain digits, a date as ISO 8601, and an empty cell as ""."""

    name: str
    kind: Kind
    values: list[str]
    codes: np.ndarray  # for each row, the place of its value
    unit: str = ""  # the currency or percent sign in its cells
    assumed: str = ""  # a cell such as 1,200, if nothing but custom says how it is read
    doubt: Doubt | None = None

    @property
    def unique(self) -> bool:
        return len(self.values) == len(self.codes)

    @property
    def size(self) -> int:
        others = self.doubt.readings.values() if self.doubt else ()
        # The index of values that questions are matched against takes about as much again.
        own = self.codes.nbytes + 2 * (sum(map(len, self.values)) + 80 * len(self.values))
        return own + sum(other.size for other in others)


@dataclass(eq=False)
class Subtotals:
    """Rows that sum up others under names of their own. They stay in the sheet, to be looked up."""

    column: str  # of their labels
    covers: dict[str, set[str]]  # for each label, those of the rows that go into it
    sure: bool  # it can hardly be chance
    signed: bool  # some rows are subtracted, though they have no minus
    details: set[str]  # the labels, such as "of which rent", that are a part of the row that they cover


@dataclass(eq=False)
class Sheet:
    name: str  # empty for CSV
    title: str
    columns: list[Column]
    rows: int
    totals: list[str] = field(default_factory=list)  # the labels of rows left out because they sum up others
    suspects: list[str] = field(default_factory=list)  # of rows that were kept, but may do so too
    apart: list[str] = field(default_factory=list)  # columns, such as Currency, that no sum may cut across
    subtotals: Subtotals | None = None
    derived: dict[str, Any] = field(
        default_factory=dict
    )  # what its users work out once, and is freed with it

    def column(self, name: str) -> Column:
        return next(column for column in self.columns if column.name == name)
