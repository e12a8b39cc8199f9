"""A typed query as the SQL that is both run and shown."""

from engine.analysis.query import Filter, Key, Measure, Query
from engine.analysis.wording import Wording
from knowledge.errors import BadInput
from knowledge.sheets.cells import PLAIN
from knowledge.sheets.database import literal, places, quoted
from knowledge.sheets.sheet import Sheet

_GRAINS = {
    "year": "strftime({0}, '%Y')",
    "quarter": "strftime({0}, '%Y-Q') || quarter({0})",
    "month": "strftime({0}, '%Y-%m')",
    "week": "strftime({0}, '%G-W%V')",
    "day": "strftime({0}, '%Y-%m-%d')",
    "month_of_year": "strftime({0}, '%m')",
    "weekday": "strftime({0}, '%u')",
}


class Statement:
    def __init__(self, query: Query, sheet: Sheet, table: str, wording: Wording) -> None:
        self._query, self._sheet, self._table, self._wording = query, sheet, quoted(table), wording

    @property
    def text(self) -> str:
        query = self._query
        keys = [self._key(key) for key in query.groups]
        selected = [quoted(name) for name in query.show]
        selected += [
            text if not key.grain else f"{text} AS {quoted(self._wording.key(key))}"
            for key, text in zip(query.groups, keys, strict=True)
        ]
        figures = self._figures()
        names = self._wording.figures(query)
        selected += [f"{text} AS {quoted(name)}" for text, name in zip(figures, names, strict=True)]
        lines = [
            "SELECT " + (",\n       " if figures or len(", ".join(selected)) > 60 else ", ").join(selected),
            f"FROM {self._table}",
        ]
        lines += self._where()
        if keys:
            lines.append("GROUP BY " + ", ".join(keys))
        # Unrounded, so that two averages that only look alike are not a tie.
        first = (
            self._measure(query.measures[0], rounded=False)
            if query.measures
            else quoted(query.order_by or "")
        )
        if query.having:
            lines.append("HAVING " + self._test(first, query.having, numeric=True))
        if query.order and query.limit:
            lines.append(f"QUALIFY rank() OVER (ORDER BY {first} {query.order.upper()}) <= {query.limit}")
        in_time = any(key.grain or self._sheet.column(key.column).kind != "text" for key in query.groups)
        if query.order or (len(keys) == 1 and not in_time):
            lines.append("ORDER BY " + ", ".join([f"{first} {(query.order or 'desc').upper()}", *keys]))
        elif keys:
            lines.append("ORDER BY " + ", ".join(keys))
        return "\n".join(lines)

    @property
    def counting(self) -> str:
        """How many rows the figures come from, and how many of them have each measured cell filled."""
        counts = ["count(*)", *(f"count({quoted(name)})" for name in self.measured)]
        return "\n".join([f"SELECT {', '.join(counts)} FROM {self._table}", *self._where()])

    @property
    def measured(self) -> list[str]:
        return list(dict.fromkeys(measure.column for measure in self._query.measures if measure.column))

    def _where(self) -> list[str]:
        conditions = [self._condition(found) for found in self._query.filters]
        if (name := self._query.order_by) and "" in self._query.read(self._sheet, name).values:
            conditions.append(f"{quoted(name)} IS NOT NULL")
        return ["WHERE " + "\n  AND ".join(conditions)] if conditions else []

    def _figures(self) -> list[str]:
        query = self._query
        figures = [self._measure(measure) for measure in query.measures]
        if query.sides:
            sides = (query.sides.model_copy(update={"values": (value,)}) for value in query.sides.values)
            one, other = (self._measure(query.measures[0], only=self._condition(side)) for side in sides)
            return [one, other, f"{one} - {other}"]
        if query.part:
            part = self._measure(query.measures[0], only=" AND ".join(map(self._condition, query.part)))
            return [f"round(100 * coalesce({part}, 0) / nullif({figures[0]}, 0), 2)", part, figures[0]]
        if query.share:
            figures.append(f"round(100 * {figures[0]} / nullif(sum({figures[0]}) OVER (), 0), 2)")
        return figures

    def _measure(self, measure: Measure, *, only: str = "", rounded: bool = True) -> str:
        name = quoted(measure.column) if measure.column else "*"
        inner = {"distinct": f"count(DISTINCT {name})", "median": f"median({name}::DOUBLE)"}
        within = f" FILTER ({only})" if only else ""
        text = inner.get(measure.op, f"{measure.op}({name})") + within
        if measure.per:
            text = f"{text} / nullif(count(DISTINCT {self._key(measure.per)}){within}, 0)"
        if not rounded or not (measure.per or measure.op in ("avg", "median")):
            return text
        own = places(self._query.read(self._sheet, measure.column)) if measure.column else 0
        digits = 2 if own in (0, 2) and measure.op != "median" else min(own + 1, 12)
        return f"round({text}, {digits})"

    def _key(self, key: Key) -> str:
        return _GRAINS[key.grain].format(quoted(key.column)) if key.grain else quoted(key.column)

    def _condition(self, found: Filter) -> str:
        column = self._query.read(self._sheet, found.column)
        subject = self._key(found)
        if found.test == "blank":
            return f"{subject} IS {'NOT ' * found.negated}NULL"
        text = self._test(subject, found, numeric=column.kind == "number")
        if not found.negated:
            return text
        # In SQL, an empty cell is neither North nor not North.
        return f"({text}) IS NOT TRUE" if "" in column.values else f"NOT ({text})"

    def _test(self, subject: str, found: Filter, *, numeric: bool) -> str:
        if numeric and not all(map(PLAIN.fullmatch, found.values)):
            raise BadInput(f"{found.column} holds numbers of up to 20 digits, so compare it with one.")
        values = [value if numeric else literal(value) for value in found.values]
        if found.test == "contains":
            return f"contains(lower({subject}), lower({values[0]}))"
        if found.test == "between":
            return f"{subject} BETWEEN {values[0]} AND {values[1]}"
        if found.test == "in":
            return f"{subject} IN ({', '.join(values)})" if values[1:] else f"{subject} = {values[0]}"
        return f"{subject} {found.test} {values[0]}"
