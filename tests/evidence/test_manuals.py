"""Manuals: commands on lines of their own, glossaries and small tables."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.evidence.commands import flowed
from engine.evidence.sides import telling_apart
from engine.writing.quotes import words_of
from knowledge.entries import Passage

PAUSING = """An order can wait for a customer's reply.
You can pause an order using
orders pause order_id
and resume it with
orders resume order_id
Invoices go out on Fridays."""
GLOSSARY = """Each order has one of these modes.
Express
The parcel leaves the depot on the day of the order.
Economy
The parcel waits until a van is full, for up to a week."""
SIZES = """Setup | Memory (minimum) | Memory (recommended)
No reports | 256 megabytes | 512 megabytes
With reports | 1 gigabyte | 2 gigabytes"""


def passages(*texts):
    return [
        Passage(id=str(n), document_id="manual", document="manual.pdf", heading=f"Part {n}", text=text)
        for n, text in enumerate(texts)
    ]


def quote(evidence):
    return [words_of(excerpt.text) for excerpt in evidence.excerpts if excerpt.best]


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        (
            PAUSING,
            "How do I pause an order?",
            [
                "You can pause an order using `orders pause order_id`"
                " and resume it with `orders resume order_id`"
            ],
        ),
        (
            "Old invoices can be exported. To do so, run:\nledger export --old\nThe file is large.",
            "Which command exports old invoices?",
            ["Old invoices can be exported.", "To do so, run: `ledger export --old`"],
        ),
        (
            "账本可以用下面的命令备份：\n$ ledger backup\n备份需要几分钟。",
            "怎么备份账本？",
            ["账本可以用下面的命令备份： `$ ledger backup`"],
        ),
        (
            "drafts/: This folder holds unsent invoices.\nsent/: This folder holds the posted letters.",
            "Which folder holds the posted letters?",
            ["sent/: This folder holds the posted letters."],
        ),
        (SIZES, "What is the recommended memory for a setup with reports?", SIZES.splitlines()),
    ],
)
def test_the_quote_is_whole_and_no_more(cold, text, question, expected):
    assert quote(cold.answer(question, passages(text))) == expected


def test_a_name_with_a_small_first_letter_must_be_in_the_source(cold):
    found = passages("To install the ledger app on a phone, open the store.")
    assert cold.answer("How do I install the ledger app on a phone?", found).found
    assert not cold.answer("How do I install the ledger app on an iPad phone?", found).found


def test_a_glossary_tells_two_sides_apart(cold):
    hits = passages("Express your wishes early, as the economy is slow.", GLOSSARY)
    assert telling_apart(["Express", "Economy"], hits) == hits[1:]
    assert quote(cold.side("Economy", ["Express"], hits[1:])) == GLOSSARY.splitlines()[3:]
    assert telling_apart(["Express", "Freight"], hits) == []


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*PAUSING.splitlines(), "", "  $ ls -l ", "# note", "运行："])).map("\n".join)
)
def test_flowing_moves_no_character(text):
    assert len(flowed(text, [])) == len(text)


def test_an_amount_is_answered_by_the_sentence_that_gives_one(warm):
    text = (
        "Reports are optional, since installing them needs a large amount of disk space (see Section 4.2).\n"
        "A standard installation takes up 900MB of disk space."
    )
    found = warm.answer("How much disk space do I need to install the ledger?", passages(text))
    assert quote(found) == ["A standard installation takes up 900MB of disk space."]


def test_the_answer_under_a_question_need_not_repeat_it(warm):
    (passage,) = passages("Such links were moved to a separate package, which is named ledger-dev.")
    passage = passage.model_copy(update={"heading": "Why does the build say it cannot find libledger?"})
    assert quote(warm.answer("Why does my build say it cannot find libledger?", [passage])) == [passage.text]


def test_an_answer_in_the_askers_language_beats_a_sentence_on_the_subject(warm):
    found = passages(
        "这里第一件事是找到并下载旧的发票。",
        "You can download the old invoices with the command ledger fetch.",
    )
    assert quote(warm.answer("Which command downloads the old invoices?", found)) == [found[1].text]


def test_a_brand_must_be_in_a_source_of_the_other_language_too(warm):
    found = passages("把文件名写入安装清单，这些文件就会被安装。")
    assert not warm.answer("How do I install the files on an iPad?", found).found
