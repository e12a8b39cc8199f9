import io
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis.asking import question_back
from knowledge.errors import BadInput, LimitReached
from knowledge.sheets import database
from tests.tables.samples import SALES, outcome_of, rows_for, tables_of


def total(cells, delimiter=","):
    rows = [f'i{n}{delimiter}"{cell}"' for n, cell in enumerate(cells)]
    return "\n".join([f"Item{delimiter}Amount", *rows])


@pytest.mark.parametrize(
    "cells",
    [
        ["1200.5", "-34.25"],
        ["1,200.50", "(34.25)"],
        ["1.200,50", "-34,25"],
        ["1 200,50 €", "−34,25 €"],
        ["$1,200.50", "-$34.25", "n/a", ""],
        ["1'200.50", "34.25-"],
        ["0.12005万", "-34.25"],
        ["1.2005E3", "-34.25"],
    ],
)
def test_numbers_however_spelled(cells):
    assert Decimal(rows_for("total amount", total(cells))[0][0]) == Decimal("1166.25")


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.decimals(-(10**15), 10**15, places=2), min_size=2, max_size=20),
    st.sampled_from([",.", ".,", " ,"]),
)
def test_sums_are_exact(amounts, marks):
    cells = [f"{amount:,}".translate(str.maketrans(",.", marks)) for amount in amounts]
    assert Decimal(rows_for("total amount", total(cells, ";"))[0][0]) == sum(amounts)


@pytest.mark.parametrize(
    "days",
    [
        ("15/03/2024", "02/04/2024"),
        ("3/15/24", "4/2/24"),
        ("15.03.2024", "02.04.2024"),
        ("15-Mar-24", "2-Apr-24"),
        ("March 15th, 2024", "Tue, 2 Apr 2024"),
        ("2024年3月15日", "2024年4月2日"),
        ("2024-03-31T23:59:00Z", "2024/4/1 12:05 AM"),
        ("20240315", "20240402"),
        ("45366", "45384"),
        ("2024-03", "2024-04"),
    ],
)
def test_dates_however_spelled(days):
    assert rows_for("revenue in March", 'Date,Revenue\n"{}",5\n"{}",7\n'.format(*days)) == [["5"]]


@pytest.mark.parametrize(
    ("data", "question", "named", "answers"),
    [
        (total(["1.200", "3.400"], ";"), "total amount", "1.200", ["4.600", "4600"]),
        ("Date,Revenue\n01/02/2024,5\n02/01/2024,7\n", "revenue in February", "01/02/2024", ["5", "7"]),
        (total(["5", "7", "about 9"]), "total amount", "about 9", ["12"]),
        ("Region,Units\nNorth,1\n,2\nSouth,4\n,8\n", "total units for North", "as above", ["3", "1"]),
        (total(["$5", "€7"]), "total amount", "€7", []),
    ],
)
def test_cells_in_doubt_are_named_and_the_person_chooses(data, question, named, answers):
    outcome = outcome_of(question, data)
    assert outcome.verdict != "answer" and named in question_back(outcome, "en")[0]
    assert [rows_for(f"{question} >> {n + 1}", data)[0][0] for n in range(len(outcome.options))] == answers


@pytest.mark.parametrize(
    "data",
    [
        "Sales 2024\n\nRegion,Revenue\nNorth,10\n\nNorth,20\nSouth,5\nTotal,35\nSource: the ledger\n",
        "Region,Revenue\nNorth,10\nNorth,20\nNorth Total,30\nSouth,5\nSouth Total,5\nGrand Total,35\n",
        "Region,Revenue\nAll regions,35\nNorth,10\nnorth,20\nSouth,5\n",
        "Region,Revenue\nNorth,10\nNorth,20\nSouth,5\n,35\n",
        "Region,Revenue\nNorth,10\nNorth,20\n小计,30\nSouth,5\n合计,35\n",
        "Region,Revenue\nNorth,10\nTotal Wine,20\nSouth,5\n",
    ],
)
def test_totals_rows_are_not_counted_twice(data):
    assert rows_for("total revenue", data) == [["35"]]
    assert rows_for("how many rows", data) == [["3"]]


@pytest.mark.parametrize(
    "data",
    [
        "Grade,Revenue\nGood,10\nPoor,20\nAverage,5\n",
        "Date,Brand,Revenue\n2024-01-13,Total,10\n2024-01-14,Shell,20\n2024-01-15,Total,5\n",
    ],
)
def test_a_value_that_is_only_called_total_or_average_stays(data):
    assert rows_for("how many rows", data) == [["3"]]


def test_a_total_for_each_group_goes_though_its_row_is_full():
    data = "Town,Sex,Population\nAlby,F,3\nAlby,M,4\nAlby,Total,7\nBo,F,1\nBo,M,1\nBo,Total,2\n"
    assert rows_for("total population", data) == [["9"]]


def test_blocks_for_two_years_in_a_workbook_are_never_added_up():
    book, file = openpyxl.Workbook(), io.BytesIO()
    block = [["Water", 5, 1, 1, 1], ["Milk", 7, 2, 2, 2], ["Total", 12, 3, 3, 3]]
    header = ["Product", "Sales", "Profit", "Tax", "Fee"]
    for row in (
        ["In 2023"],
        header,
        *block,
        ["In CHF", None, None, None, "Year 2022"],
        ["Water", 50, 1, 1, 1],
    ):
        book.active.append(row)
    book.save(file)
    assert [row[1] for row in rows_for("sales of Water", file.getvalue(), "half.xlsx")] == ["50", "5"]
    assert rows_for("total sales in 2023", file.getvalue(), "half.xlsx") == [["12"]]


def test_names_and_cells_stay_text_in_sql():
    data = 'Name,"Cost ""net""); --"\nO\'Brien; --,5\nO\'Brien; --,6\nLee,1\n'
    assert rows_for("total cost net for O'Brien", data) == [["11"]]


@pytest.fixture
def loaded():
    return {"sales": tables_of({"sales.csv": SALES})[0].sheet.columns}


def test_sql_reaches_nothing_but_the_table(loaded, tmp_path):
    (own := tmp_path / "own.csv").write_text("a\n1\n")
    for sql in (
        f"SELECT * FROM read_csv('{own}')",
        f"SELECT * FROM '{own}'",
        f"SELECT * FROM glob('{tmp_path}/*')",
        f"COPY sales TO '{tmp_path}/out.csv'",
        "SELECT 1; DROP TABLE sales",
        "DELETE FROM sales",
        "LOAD json",
        "SET enable_external_access = true",
    ):
        with pytest.raises(BadInput):
            database.select(loaded, sql)
    assert list(tmp_path.iterdir()) == [own]


def test_time_and_rows_are_limited(loaded, monkeypatch):
    result = database.select(loaded, "SELECT * FROM range(100000000)")[0]
    assert result.more and len(result.rows) == database.MAX_ROWS
    monkeypatch.setattr(database, "MAX_SECONDS", 0.2)
    with pytest.raises(LimitReached, match="seconds"):
        database.select(loaded, "SELECT sum(hash(range)) FROM range(100000000000)")
