"""Durations, events and wording, on a help desk's export."""

import pytest

from engine.analysis.asking import question_back
from engine.analysis.wording import option_text
from tests.tables.conftest import upload
from tests.tables.samples import outcome_of, rows_for

TICKETS = """\
Ticket,Opened,Team,Status,Hours to resolve,Goodwill (EUR)
T-1,2024-02-13,Red,Closed,50,10
T-2,2024-05-14,Red,Closed,4,25
T-3,2024-05-20,Blue,Pending,60,40
T-4,2024-08-21,Blue,Closed,10,7
T-5,2024-05-22,Red,Pending,1,100
T-6,2024-08-23,Red,Closed,1,9
"""


@pytest.mark.parametrize(
    ("question", "rows"),
    [
        ("How much goodwill did we give in the second half of the year?", [["16"]]),
        ("How much goodwill was there?", [["191"]]),
        ("longest time to resolve", [["60"]]),
        ("fastest resolution time for Blue", [["10"]]),
        ("how many tickets took more than 48 hours?", [["2"]]),
        ("how many tickets took longer than 5 hours to resolve", [["3"]]),
        ("how many hours does it take to resolve a ticket", [["21"]]),
        ("which team is slowest on average", [["Blue", "35"]]),
        ("average tickets per month", [["2"]]),
        ("total hours for Blue", [["70"]]),
        ("Which month was the busiest?", [["2024-05", "3"]]),
        ("最闲的月份", [["2024-02", "1"]]),
        ("how many closed tickets were opened in May", [["1"]]),
        ("how many tickets from May are closed", [["1"]]),
        ("how many tickets were closed", [["4"]]),
        ("How many tickets were closed in May? >> yes", [["1"]]),
    ],
)
def test_a_question_gives_its_figures(question, rows):
    assert rows_for(question, TICKETS) == rows


@pytest.mark.parametrize("question", ["What are the opening hours?", "How long is the warranty?"])
def test_a_word_for_time_does_not_draw_a_question_to_the_table(question):
    assert outcome_of(question, TICKETS) is None


def test_days_are_not_taken_for_hours():
    assert outcome_of("how many tickets took more than 2 days", TICKETS).verdict != "answer"


@pytest.mark.parametrize(
    ("question", "data"),
    [
        ("How many tickets were closed in May?", TICKETS),
        ("how many tickets did we close in May", TICKETS),
        ("tickets closed per month", TICKETS),
        ("how many invoices were paid in May", "Invoice,Date,Paid\nA1,2024-05-13,yes\nA2,2024-05-14,no\n"),
        ("五月关闭了多少工单", "工单,创建日期,状态\nA1,2024-05-13,关闭\nA2,2024-05-14,处理中\n"),
    ],
)
def test_an_event_is_not_given_anothers_date(question, data):
    outcome = outcome_of(question, data)
    assert outcome.verdict != "answer" and "has no date for" in "".join(question_back(outcome, "en"))


def test_an_event_takes_its_own_date():
    data = "Ticket,Opened,Closed on,Status\nA1,2024-04-13,2024-05-14,Closed\nA2,2024-05-14,,Pending\n"
    assert rows_for("how many tickets were closed in May", data) == [["1"]]
    moves = "Date,Type,Units\n2024-05-13,Received,4\n2024-05-14,Shipped,1\n2024-06-14,Received,2\n"
    assert rows_for("total units received in May", moves) == [["4"]]


@pytest.mark.parametrize(
    ("question", "language", "words"),
    [
        ("how many tickets are pending", "en", "Number of tickets where Status is Pending"),
        ("how many cases are pending >> and closed?", "en", "Number of cases where Status is Closed"),
        ("which team has the most tickets", "en", "The Team with the most tickets"),
        ("What is the status of T-4?", "en", "Status of T-4"),
        (
            "which tickets have goodwill over 50",
            "en",
            "Ticket and Goodwill (EUR) where Goodwill (EUR) is over 50",
        ),
        ("show pending tickets", "en", "The tickets where Status is Pending"),
        ("有多少工单", "zh", "工单数"),
    ],
)
def test_a_query_is_restated_in_the_questions_words(question, language, words):
    assert option_text(outcome_of(question, TICKETS).options[0], language, named=False) == words


def test_retrieved_rows_never_pass_for_a_calculation(newcomer):
    person = newcomer()
    faq = "Question,Answer\nHow many days of leave do I get?,You get 25 days of leave in each full year.\n"
    upload(
        person, {"help.csv": TICKETS, "faq.csv": faq + "Who signs it?,Your manager signs every request.\n"}
    )
    for question in ("total goodwill for Red", "how many tickets are Pending", "highest goodwill for Blue"):
        run = person.ask(question, workflow="quick")
        assert run["abstained"] and not run["sentences"], run["answer"]
    assert "all the rows of help.csv" in person.ask("total goodwill for Red", workflow="quick")["answer"]
    assert "T-3" in person.ask("How much goodwill for ticket T-3?", workflow="quick")["answer"]
    assert "25 days" in person.ask("How many days of leave do I get?")["answer"]
