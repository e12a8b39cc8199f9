"""Runs one SELECT in a DuckDB that holds the given columns and can reach nothing else."""

import json
import pickle
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

from knowledge.errors import BadInput, LimitReached, Refused
from knowledge.sheets.sheet import Column

MAX_SECONDS = 15
MAX_MEGABYTES = 600
MAX_ROWS = 1000
MAX_RESULT_COLUMNS = 40
MAX_CELL_CHARACTERS = 300

Tables = Mapping[str, Sequence[Column]]

_CONFIGURATION: dict[str, Any] = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "allow_community_extensions": False,
    "allow_persistent_secrets": False,
    "python_enable_replacements": False,
    "temp_directory": "",  # nothing spills to the disk
    "memory_limit": f"{MAX_MEGABYTES}MB",
    "threads": 2,
}


@dataclass
class Result:
    columns: list[str]
    rows: list[list[str]]  # numbers as plain digits, and NULL as ""
    numeric: list[bool]
    more: bool  # there were over MAX_ROWS


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def places(column: Column) -> int:
    return max((len(value) - value.index(".") - 1 for value in column.values if "." in value), default=0)


def sql_type(column: Column) -> str:
    if column.kind == "number":
        scale = places(column)
        digits = max(len(value.partition(".")[0]) for value in column.values) + scale
        return f"DECIMAL({18 if digits <= 18 else 38}, {scale})"
    if column.kind == "date":
        return "TIMESTAMP" if any(len(value) > 10 for value in column.values) else "DATE"
    return "VARCHAR"


def select(tables: Tables, *statements: str) -> list[Result]:
    import duckdb

    with duckdb.connect(config=_CONFIGURATION) as database:
        alarm = threading.Timer(MAX_SECONDS, database.interrupt)
        try:
            for sql in statements:
                if [each.type for each in database.extract_statements(sql)] != [duckdb.StatementType.SELECT]:
                    raise BadInput("Only a single SELECT can be run on a table.")
            for name, columns in tables.items():
                _load(database, name, columns)
            database.execute("SET lock_configuration = true; BEGIN TRANSACTION READ ONLY")
            alarm.start()
            return [_fetched(database.execute(sql)) for sql in statements]
        except duckdb.InterruptException:
            raise LimitReached(f"The query took over {MAX_SECONDS} seconds. Ask for less at once.") from None
        except duckdb.OutOfMemoryException:
            raise LimitReached(f"The query needs over {MAX_MEGABYTES} MB. Ask for less at once.") from None
        except duckdb.Error as error:
            raise BadInput(f"The query cannot be run: {' '.join(str(error).split())[:300]}") from None
        finally:
            alarm.cancel()


def tables_read(sql: str) -> set[str]:
    """In lower case. The statement is only parsed."""
    import duckdb

    def named(node: Any) -> set[str]:
        own = {node["table_name"].lower()} if isinstance(node, dict) and "table_name" in node else set()
        inner = node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
        return own.union(*map(named, inner))

    with duckdb.connect(config=_CONFIGURATION) as database:
        return named(json.loads(database.execute("SELECT json_serialize_sql(?)", [sql]).fetchall()[0][0]))


def _fetched(cursor: Any) -> Result:
    rows = cursor.fetchmany(MAX_ROWS + 1)
    names = [_text(about[0]) for about in cursor.description[:MAX_RESULT_COLUMNS]]
    numeric = [any(type(row[at]) in (int, float, Decimal) for row in rows) for at in range(len(names))]
    cells = [[_text(value) for value in row[: len(names)]] for row in rows[:MAX_ROWS]]
    for at in range(len(names)):
        # 2.5 beside 2.25 reads better as 2.50.
        floats = [cell for cell, row in zip(cells, rows, strict=False) if type(row[at]) is float and cell[at]]
        scale = min(6, max((len(cell[at].partition(".")[2]) for cell in floats), default=0))
        for cell in floats if scale else ():
            whole, _, fraction = cell[at].partition(".")
            cell[at] = f"{whole}.{fraction:0<{scale}}"
    return Result(names, cells, numeric, len(rows) > MAX_ROWS)


def select_packed(_: str, packed: bytes) -> list[Result]:
    """For a Reader's process, which can be ended where DuckDB's own limits do not reach."""
    try:
        return select(*pickle.loads(packed))
    except (BadInput, LimitReached) as error:
        raise Refused(str(error)) from None


def _load(database: Any, name: str, columns: Sequence[Column]) -> None:
    """Cells go in as data, never as part of a statement."""
    arrays, casts = {}, []
    for place, column in enumerate(columns):
        values = column.values
        if column.kind == "date":
            values = [f"{value}-01" if len(value) == 7 else value for value in values]
        arrays[f"c{place}"] = np.array(values, dtype=object)[column.codes]
        casts.append(f"NULLIF(c{place}::VARCHAR, '')::{sql_type(column)} AS {quoted(column.name)}")
    database.register("incoming cells", arrays)
    database.execute(f'CREATE TABLE {quoted(name)} AS SELECT {", ".join(casts)} FROM "incoming cells"')
    database.unregister("incoming cells")


def _text(value: object) -> str:
    if isinstance(value, float):
        value = Decimal(f"{value:.15g}")  # without the noise of binary fractions
    if isinstance(value, Decimal):
        return format(value, "f") if value.is_finite() else ""
    text = "" if value is None else " ".join(str(value)[: 2 * MAX_CELL_CHARACTERS].split())
    return text if len(text) <= MAX_CELL_CHARACTERS else text[: MAX_CELL_CHARACTERS - 1] + "…"
