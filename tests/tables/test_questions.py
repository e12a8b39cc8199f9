import datetime
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis.asking import question_back
from engine.analysis.conversation import follow
from engine.analysis.likeness import with_suggestions
from engine.analysis.running import calculated
from knowledge.encoders import Encoders
from knowledge.settings import LibrarySettings
from tests.tables.samples import SALES, outcome_of, rows_for, tables_of


@pytest.mark.parametrize(
    ("question", "rows"),
    [
        ("total revenue for North?", [["2100.60"]]),
        ("how many orders in March?", [["3"]]),
        ("What were our sales in the south?", [["940.19"]]),
        ("average units by product", [["Widget", "10.5"], ["Gadget", "2.0"]]),
        ("Which region had the highest revenue?", [["East", "2400.00"]]),
        ("which region has the most orders", [["North", "3"]]),
        ("How many widgets did we sell?", [["42"]]),
        ("how many regions", [["3"]]),
        ("revenue in Q1 excluding returned orders", [["2140.69"]]),
        ("total revenue last month", [["1240.29"]]),
        ("revenue from 2 March to 20 March", [["1140.30"]]),
        ("revenue after March", [["3000.00"]]),
        ("revenue since March", [["4240.29"]]),
        ("how many orders with revenue over 100 and under 1,000", [["3"]]),
        ("how many orders with units = 7", [["1"]]),
        ("how many orders with units ≠ 7", [["5"]]),
        ("how many orders with 7+ units", [["3"]]),
        ("how many orders have revenue > 600", [["3"]]),
        ("total revenue where units<=5", [["1000.09"]]),
        ("how many orders had 7 units or more", [["3"]]),
        ("revenue in North and South", [["North", "2100.60"], ["South", "940.19"]]),
        ("difference in units between North and South", [["18", "8", "10"]]),
        ("what percentage of orders were returned", [["33.33", "2", "6"]]),
        ("which regions have total revenue over 2,200", [["East", "2400.00"]]),
        ("average monthly units", [["11.5"]]),
        ("median units", [["6"]]),
        ("What is the product on order A4?", [["A4", "Gadget"]]),
        ("北区的总收入是多少？", [["2100.60"]]),
        ("3月有多少订单", [["3"]]),
        ("销量最高的两个地区", [["East", "20"], ["North", "18"]]),
        ("total revenue for North >> and for South?", [["940.19"]]),
        ("total revenue for North >> thanks >> in March? >> and South?", [["940.19"]]),
        ("total revenue for North >> how many orders in March?", [["3"]]),
        ("total revenue for North >> what about all regions?", [["5440.79"]]),
        ("which region had the highest revenue >> and the lowest?", [["South", "940.19"]]),
        ("what is the total for North >> units", [["18"]]),
        ("what is the total for North >> the second one >> and South?", [["940.19"]]),
        ("total revenue for Nrth >> yes", [["2100.60"]]),
        ("total takings for North >> I mean revenue", [["2100.60"]]),
    ],
)
def test_a_question_gives_its_figures(question, rows):
    assert rows_for(question) == rows


@pytest.mark.parametrize(
    "question",
    [
        "total revenue for West",
        "total revenue from new customers",
        "net revenue in March",
        "total profit for North",
        "total revenue for North or Widget",
        "revenue for North widgets and South gadgets",
        "total revenue excluding returned widgets",
        "how many orders in the north east",
        "did revenue go up in March",
        "how many orders last week",
        "how many orders are ✅",
        "how many orders have revenue over 1.000",
        "top 10% of orders by revenue",
        "total revenue in euros",
        "how many orders on 03/04/2024",
        "how much is the total for North, in thousands",
        "what is the total for North",
        "西区的总收入是多少",
    ],
)
def test_no_word_is_passed_over(question):
    assert outcome_of(question).verdict != "answer"


@pytest.mark.parametrize(
    "question",
    [
        "Where is the North office?",
        "How many days of leave do employees get?",
        "Who designed the Widget?",
        "年假有几天",
    ],
)
def test_a_question_for_prose_is_left_alone(question):
    assert outcome_of(question) is None


def test_a_month_in_several_years_is_asked_about():
    data = "Date,Revenue\n2023-03-15,10\n2024-03-15,20\n"
    assert "2023-03" in "".join(question_back(outcome_of("revenue in March", data), "en"))
    assert rows_for("revenue in March >> 2023", data) == [["10"]]
    assert rows_for("revenue in March >> all years", data) == [["30"]]


def test_the_table_is_chosen_by_its_words_or_else_asked_for():
    files = {"sales.csv": SALES, "old.csv": "Region,Revenue\nNorth,5\nNorth,6\nWest,7\n"}
    assert rows_for("revenue for West", files) == [["7"]]
    assert rows_for("revenue for North in old.csv", files) == [["11"]]
    assert outcome_of("revenue for North", files).verdict == "choose"
    assert rows_for("revenue for North >> old.csv", files) == [["11"]]


def test_a_value_that_is_also_a_small_word_still_filters():
    data = "Name,Department,Grade\nAl,IT,A\nBo,IT,B\nCy,HR,A\nDi,Sales,A\n"
    assert rows_for("how many people in it", data, "staff.csv") == [["2"]]
    assert rows_for("how many people have grade a", data, "staff.csv") == [["3"]]
    assert rows_for("give me a count of people", data, "staff.csv") == [["4"]]


def test_an_order_of_several_rows_is_counted_once():
    assert rows_for("how many orders", "Order ID,Revenue\n7,1\n7,2\n8,3\n") == [["2"]]


def test_an_order_of_several_rows_is_averaged_whole():
    data = "Order ID,Revenue\n7,1\n7,2\n8,3\n"
    assert rows_for("average order value", data, "orders.csv") == [["3"]]
    assert outcome_of("how many orders have revenue over 2", data, "orders.csv").verdict != "answer"


def test_a_threshold_heeds_the_columns_scale():
    data = "Country,Population (millions)\nFrance,68\nJapan,125\n"
    assert rows_for("how many countries have a population over 100 million", data) == [["1"]]


def test_unit_costs_are_not_added_up_unasked():
    assert outcome_of("total cost", "Item,Unit cost\nPen,1\nDesk,90\n").verdict == "choose"


def test_a_ledger_keeps_revenue_and_expenses_apart():
    data = "Type,Dept,Amount\nRevenue,Shop,50\nExpense,Shop,20\nRevenue,Web,30\n"
    assert rows_for("revenue by dept", data, "ledger.csv") == [["Shop", "50"], ["Web", "30"]]
    assert rows_for("total amount", data, "ledger.csv") == [["Revenue", "80"], ["Expense", "20"]]


def test_a_tie_names_every_winner():
    assert len(rows_for("which region has the highest revenue", "Region,Revenue\nA1,5\nB1,5\nC1,1\n")) == 2


def test_no_sum_runs_across_currencies():
    data = "Item,Amount,Currency\na1,5,USD\nb1,7,EUR\nc1,1,USD\n"
    assert rows_for("total amount", data) == [["EUR", "7"], ["USD", "6"]]


def test_an_empty_cell_is_not_north():
    assert rows_for("revenue outside North", "Region,Revenue\nNorth,1\n,2\nSouth,4\nNorth,8\n") == [["6"]]


WORDS = """total average how many which top by per each not and or between over under to from in since
    with no all the highest most share difference of compare
    revenue units region product date orders returned month
    North South Widget March 2024 Q1 weekends 3 100 $ % , >> >> yes 2
    contains blank who when list 的 最多 多少 以上 各 呢"""


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=7))
def test_any_words_give_a_query_that_runs_and_keeps_their_values(words):
    if outcome := outcome_of(" ".join(words)):
        for option in outcome.options[:1]:
            sql = calculated(option.table, option.query, "zh")[0]
            assert ">>" in words or all(f"'{v}'" in sql for v in ("North", "South", "Widget") if v in words)
        assert outcome.verdict == "answer" or question_back(outcome, "zh")


def test_the_encoder_suggests_and_the_person_confirms():
    encoders, today = Encoders(LibrarySettings()), datetime.date.today()
    encoders.embed(["This loads it."])
    tables = tables_of({"rain.csv": "Station,Rainfall\nAirport,5\nAirport,6\nHarbour,1\n"})
    revise = partial(with_suggestions, encoders, today)
    asked, _ = follow(["机场的总降雨量是多少"], tables, today, revise=revise)
    assert asked.verdict == "unknown" and "Airport" in "".join(question_back(asked, "zh"))
    agreed, _ = follow(["机场的总降雨量是多少", "是"], tables, today, revise=revise)
    assert calculated(agreed.table, agreed.options[0].query, "zh")[1].rows == [["11"]]
