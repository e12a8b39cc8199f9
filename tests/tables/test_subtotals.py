import random

import pytest

from engine.analysis.asking import question_back
from engine.analysis.running import isolated, model_columns
from tests.tables.conftest import upload
from tests.tables.samples import outcome_of, rows_for, tables_of

INCOME = """\
Item,2025,2026
Product sales,800,900
Services,200,300
Revenue,1000,1200
Wages,-400,-450
Rent,-100,-110
Operating profit,500,640
"""
PROFIT = """\
项目,行次,本期金额,同比
营业收入,1,9830,5%
营业成本,2,6120,4%
毛利,3,3710,7%
管理费用,4,845,1%
其中：研发,5,310,2%
投资收益,6,132,9%
利润总额,7,2997,8%
所得税,8,749,8%
净利润,9,2248,8%
"""


@pytest.mark.parametrize(
    ("question", "rows"),
    [
        ("sum of 2026", [["640"]]),
        ("total 2026 excluding Rent", [["750"]]),
        ("total 2026 for Revenue and Wages", [["750"]]),
        ("total 2026 for Revenue and Services and Product sales", [["1200"]]),
        ("which item has the highest 2026", [["Product sales", "900"]]),
        ("What was revenue in 2026?", [["Revenue", "1200"]]),
        ("total revenue in 2026", [["1200"]]),
        ("operating profit in 2025", [["Operating profit", "500"]]),
        ("sum of 2026 >> and 2025?", [["500"]]),
    ],
)
def test_no_figure_counts_twice_and_a_subtotal_can_be_looked_up(question, rows):
    assert rows_for(question, INCOME, "statement.csv") == rows


@pytest.mark.parametrize(
    "rows",
    [
        "Pears,812,7\nPlums,203,31\nFruit,1015,38\nKale,311,12\nLeeks,174,9\nGreens,485,21",
        "Fruit,1015,38\nPears,812,7\nPlums,203,31\nGreens,485,21\nKale,311,12\nLeeks,174,9",
        "Pears,812,7\nPlums,203,31\nKale,311,12\nLeeks,174,9\nProduce,1500,59",
        "Pears,812,407\nPlums,203,331\nFruit,1016,738\nKale,311,512\nLeeks,174,209\nGreens,485,720",
        "Pears,1015,7\nof which red,203,3\nKale,485,12",
        "Pears,400,7\nPlums,203,31\nFruit,603,38\nPears,512,11\nPlums,385,6\nFruit,897,17",
    ],
)
def test_subtotals_below_above_rounded_or_repeated(rows):
    assert rows_for("total amount", f"Item,Amount,Units\n{rows}") == [["1500"]]


def test_a_subtotals_share_is_of_the_whole():
    data = "Item,Amount,Units\nPears,811,7\nPlums,189,31\nFruit,1000,38\nKale,3000,12\n"
    assert rows_for("what share of the amount is Fruit", data) == [["25", "1000", "4000"]]


def test_rows_that_are_subtracted_make_no_total_unasked():
    assert "不能直接相加" in question_back(outcome_of("本期金额合计", PROFIT), "zh")[0]
    assert rows_for("本期金额合计 >> 1", PROFIT) == [["2248"]]
    assert rows_for("毛利的本期金额是多少", PROFIT)[0][-1] == "3710"


def test_a_difference_of_two_totals_is_found_without_them():
    data = "Item,Amount\nFees,812\nGrants,203\nTotal in,1015\nPay,411\nRent,174\nTotal out,585\nSurplus,430\n"
    assert list(tables_of({"a.csv": data})[0].sheet.subtotals.covers) == ["Surplus"]


@pytest.mark.parametrize(
    ("rows", "labels", "signed"),
    [
        ("Fees,800\nGoods,200\nRevenue,1000\nPay,400\nRent,100\nProfit,500", ["Revenue", "Profit"], True),
        ("营业收入,1000\n营业成本,600\n毛利,400\n费用,100\n净利润,300", ["毛利", "净利润"], True),
        ("Sales,800\nRevenue,800\nPay,-310\nRent,-70\nProfit,420", ["Revenue", "Profit"], False),
        ("Pay costs,-310\nRent costs,-310\nFees,800\nProfit,180", ["Profit"], False),
    ],
)
def test_a_statement_with_one_column_of_round_figures(rows, labels, signed):
    found = tables_of({"a.csv": f"Item,Amount\n{rows}"})[0].sheet.subtotals
    assert (list(found.covers), found.signed) == (labels, signed)


def test_what_may_be_chance_is_asked_about():
    data = "Shop,Amount\nAlby,812\nBo,203\nCole,1015\nDun,77\n"
    assert "“Cole”" in question_back(outcome_of("total amount", data), "en")[0]
    assert rows_for("total amount >> 1", data) == [["1092"]]
    assert rows_for("total amount >> 2", data) == [["2107"]]
    assert rows_for("total amount >> 2 >> and the average?", data) == [["526.75"]]


@pytest.mark.parametrize("size", [30, 300])
@pytest.mark.parametrize("most", [5, 100, 5000])
def test_a_long_plain_table_has_no_subtotals(size, most):
    chance = random.Random(size + most)
    for _ in range(5):
        units = [chance.randint(1, most) for _ in range(size)]
        rows = [f"{''.join(chance.choices('bcdfgh', k=9))},{n},{n * 19.99:.2f}" for n in units]
        (table,) = tables_of({"a.csv": "\n".join(["Name,Units,Amount", *rows])})
        assert not table.sheet.subtotals


def test_a_models_sql_sees_only_the_subtotals_that_it_names():
    (table,) = tables_of({"t.csv": INCOME})
    for where, figure in (("", "640"), ("WHERE Item = 'Revenue'", "1200")):
        sql = f'SELECT sum("2026") FROM t {where}'
        assert isolated({"t": model_columns(table, sql)}, sql, "en").rows == [[figure]]


def test_the_answer_names_what_it_left_out(newcomer):
    person = newcomer()
    upload(person, {"statement.csv": INCOME})
    answer = person.ask("sum of 2026")["answer"]
    assert answer.startswith("Total for 2026: **640**") and "twice: “Revenue”, “Operating profit”" in answer
    assert person.ask("What was revenue in 2026?")["answer"].startswith("Revenue in 2026: **1,200**")
