"""The typed query: all that a question may ask of one table, short of writing SQL."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from knowledge.sheets.sheet import Column, Sheet

# Each has one spelling, which sorts: 2024, 2024-Q1, 2024-03, 2024-W09, 2024-03-15, 03, and 1 for Monday.
Grain = Literal["year", "quarter", "month", "week", "day", "month_of_year", "weekday"]
Operation = Literal["sum", "avg", "median", "min", "max", "count", "distinct"]
Test = Literal["in", ">", ">=", "<", "<=", "between", "blank", "contains"]


class _Typed(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Key(_Typed):
    column: str
    grain: Grain | None = None  # of a date


class Filter(Key):
    test: Test = "in"
    values: tuple[str, ...] = ()
    negated: bool = False

    @property
    def key(self) -> Key:
        return Key(column=self.column, grain=self.grain)


class Measure(_Typed):
    op: Operation
    column: str | None = None  # none for a count of rows
    per: Key | None = None  # divided by how many different ones there are: "average monthly revenue"


class Query(_Typed):
    """With no measures, it lists rows."""

    measures: tuple[Measure, ...] = ()
    filters: tuple[Filter, ...] = ()
    groups: tuple[Key, ...] = ()
    having: Filter | None = None  # on the first measure, whatever its `column`
    share: bool = False  # each group's part of the whole
    part: tuple[Filter, ...] = ()  # or: the part of the whole that these rows make
    sides: Filter | None = None  # the first value's figure minus the second's
    show: tuple[str, ...] = ()
    order: Literal["desc", "asc"] | None = None  # by the first measure, or for rows by `order_by`
    order_by: str | None = None
    limit: int | None = Field(default=None, gt=0)  # ties are kept
    readings: dict[str, str] = {}  # the person's choice for each column whose cells are in doubt
    with_subtotals: bool = False  # the person has said that they are ordinary rows
    noun: str = ""  # what the question calls the rows, in the plural

    @property
    def conditions(self) -> list[Filter]:
        return [*self.filters, *self.part, *([self.sides] if self.sides else [])]

    @property
    def columns(self) -> list[str]:
        keys = [*self.groups, *self.conditions, *(m.per for m in self.measures if m.per)]
        names = [*self.show, self.order_by, *(m.column for m in self.measures), *(k.column for k in keys)]
        return list(dict.fromkeys(filter(None, names)))

    def read(self, sheet: Sheet, name: str) -> Column:
        column = sheet.column(name)
        return column.doubt.readings.get(self.readings.get(name, ""), column) if column.doubt else column
