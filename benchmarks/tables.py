"""Scores questions over tables, and times them.

python benchmarks/tables.py score benchmarks/table_questions/held_out.yaml [--show]
python benchmarks/tables.py time 1000 500000
"""

import argparse
import csv
import datetime
import io
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from collections import Counter
from decimal import Decimal
from pathlib import Path
from typing import Any

import openpyxl
import yaml

sys.path.insert(0, str(Path(__file__).parents[1]))

from engine.analysis.conversation import follow
from engine.analysis.interpretation import Outcome, Table
from engine.analysis.running import calculated
from knowledge.sheets.cleaning import read_sheets
from tests.server import OFFLINE, Person, Server, ok

Spec = dict[str, Any]
TUNING = Path(__file__).with_name("table_questions") / "tuning.yaml"


def drawn(table: Spec) -> list[list[Any]]:
    chance = random.Random(table["file"])

    def cell(column: Any, row: int) -> Any:
        if isinstance(column, list):
            return str(chance.choice(column))
        if "serial" in column:
            return column["serial"].format(row + 1)
        if "days" in column:
            first, last = column["days"]
            return first + datetime.timedelta(chance.randint(0, (last - first).days))
        return Decimal(f"{chance.uniform(*column['between']):.{column.get('places', 0)}f}")

    return [[cell(column, row) for column in table["columns"].values()] for row in range(table["rows"])]


def written(table: Spec, rows: list[list[Any]]) -> bytes:
    """The file as its `written` says: a title, a totals row, its own spelling of numbers and dates."""
    style, names = table["written"], list(table["columns"])
    if "total" in style:
        sums = [sum(cells) if isinstance(cells[0], Decimal) else "" for cells in zip(*rows, strict=True)]
        rows = [*rows, [style["total"], *sums[1:]]]
    top = [[style["title"]], []] if "title" in style else []
    if table["file"].endswith(".xlsx"):
        book, file = openpyxl.Workbook(), io.BytesIO()
        for row in (*top, names, *rows):
            book.worksheets[0].append(row)
        book.save(file)
        return file.getvalue()
    marks = str.maketrans({",": style.get("thousands", ""), ".": style.get("decimal", ".")})

    def spelled(value: Any, column: Any) -> str:
        if isinstance(value, Decimal):
            return column.get("prefix", "") + f"{value:,}".translate(marks) + column.get("suffix", "")
        return value.strftime(style.get("dates", "%F")) if isinstance(value, datetime.date) else str(value)

    lines = [list(map(spelled, row, table["columns"].values())) for row in rows]
    for at in range(len(lines) - 20, 0, -45) if style.get("gaps") else ():
        lines.insert(at, [])
    text = io.StringIO()
    csv.writer(text, delimiter=style.get("delimiter", ",")).writerows([*top, names, *lines])
    return text.getvalue().encode(style.get("encoding", "utf-8"))


def reference(table: Spec, rows: list[list[Any]]) -> sqlite3.Connection:
    """The clean rows in another database, which shares no code with the product."""
    database = sqlite3.connect(":memory:")
    database.execute(f"CREATE TABLE t ({', '.join(f'[{name}]' for name in table['columns'])})")
    plain = ([float(cell) if isinstance(cell, Decimal) else str(cell) for cell in row] for row in rows)
    database.executemany(f"INSERT INTO t VALUES ({', '.join('?' * len(table['columns']))})", plain)
    return database


def agrees(expected: list[Any], got: list[list[str]]) -> bool:
    """As many rows, each holding the expected cells. Averages and shares are shown to two places."""

    def same(wanted: Any, cell: str) -> bool:
        if isinstance(wanted, str) or not cell.lstrip("-").replace(".", "", 1).isdigit():
            return str(wanted) == cell
        return wanted is not None and abs(wanted - float(cell)) < 0.00501

    def holds(wanted: Any, row: list[str]) -> bool:
        return all(any(same(value, cell) for cell in row) for value in wanted)

    return len(expected) == len(got) and all(any(holds(wanted, row) for row in got) for wanted in expected)


def judged(outcome: Outcome | None, expected: list[Any] | None) -> str:
    if outcome is None or outcome.verdict != "answer":
        return "asked back" if outcome else "passed on"
    option = outcome.options[0]
    _, result, used = calculated(option.table, option.query, "en")
    if expected is None:
        return "wrong" if used[""] else "no rows"
    return "right" if agrees(expected, result.rows) else "wrong"


def score(path: Path, show: bool) -> None:
    tallies: dict[str, Counter[str]] = {"The table can tell": Counter(), "It cannot": Counter()}
    for table in yaml.safe_load(path.read_text(encoding="utf-8")):
        rows, name = drawn(table), table["file"]
        tables = [Table(name, name, 0, read_sheets(name, written(table, rows))[0])]
        database = reference(table, rows)
        for words, sql in table["questions"]:
            outcome, _ = follow([words] if isinstance(words, str) else words, tables, datetime.date.today())
            verdict = judged(outcome, database.execute(sql).fetchall() if sql else None)
            tallies["The table can tell" if sql else "It cannot"][verdict] += 1
            if show and (verdict == "wrong" or (sql and verdict != "right")):
                about = outcome and (outcome.verdict, outcome.unknown, len(outcome.options))
                print(f"{verdict:10} {words} {about}")
    for label, tally in tallies.items():
        shares = (f"{name} {count} ({count / tally.total():.1%})" for name, count in tally.most_common())
        print(f"{label}: {tally.total()} questions; {', '.join(shares)}; wrong in all: {tally['wrong']}")


def timed(size: int) -> None:
    """Whole runs through the API of a real server, with no model loaded."""
    table = yaml.safe_load(TUNING.read_text(encoding="utf-8"))[0] | {"rows": size}
    data = written(table, drawn(table))
    questions = [words for words, sql in table["questions"][:8] if sql]
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "home", **OFFLINE) as server:
        began = time.perf_counter()
        ok(server.api.post("/api/documents", files={"file": (table["file"], data)}))
        upload, seconds = time.perf_counter() - began, []
        for question in questions:
            began = time.perf_counter()
            run = Person(server.api).ask(question)
            seconds.append(time.perf_counter() - began)
            assert "```sql" in run["answer"], run
    first, later = seconds[0], statistics.median(seconds[1:])
    print(f"{size:,} rows: upload {upload:.1f} s, first {first:.2f} s, later {later:.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=["score", "time"])
    parser.add_argument("subjects", nargs="+", help="files of questions, or numbers of rows")
    parser.add_argument(
        "--show", action="store_true", help="list the questions that were not answered rightly"
    )
    options = parser.parse_args()
    for subject in options.subjects:
        score(Path(subject), options.show) if options.job == "score" else timed(int(subject))
