"""Answers made of the sources' own sentences, here with no local model at all."""

import pytest

from engine.samples import sample_files
from tests.server import OFFLINE, Person, Server


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("quoting") / "home", **OFFLINE) as server:
        person = Person(server.api)
        person.add({path.name: path.read_bytes() for path in sample_files()})
        yield person


def test_a_comparison_pairs_what_each_side_says(reader):
    run = reader.ask("Compare the 2024 and 2026 leave policies")
    row = next(line for line in run["answer"].splitlines() if line.startswith("| Full-time"))
    assert row.index("20 days") < row.index("25 days")
    assert run["model"] == "extractive"
    assert {sentence["verdict"] for sentence in run["sentences"]} == {"supported"}


def test_a_side_keeps_only_its_own_sentences(reader):
    standard = reader.ask("比较标准版和专业版的价格和响应时间。")["sections"][0]
    assert standard["sentences"]
    assert not any(sentence["text"].startswith("专业版") for sentence in standard["sentences"])


def test_a_short_report_still_has_more_than_a_sentence_a_section(reader):
    run = reader.ask("Write a short report on the 2025 results, covering revenue and customer support.")
    assert [len(section["sentences"]) > 1 for section in run["sections"]] == [True, True]


def test_a_difference_is_taken_from_the_section_that_defines_both(reader):
    states = "- void - the order is struck out, but stays in the books.\n- erase - the order is gone."
    other = "Void cheques are kept for a year.\n\n## Boards\n\nErase the whiteboard after a meeting."
    reader.add({"orders.md": f"# Orders\n\n## States\n\n{states}\n\n## Cheques\n\n{other}"})
    run = reader.ask("What's the difference between void and erase?")
    assert [[sentence["text"] for sentence in section["sentences"]] for section in run["sections"]] == [
        ["void - the order is struck out, but stays in the books."],
        ["erase - the order is gone."],
    ]
