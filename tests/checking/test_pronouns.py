"""One rule says whether a sentence points back, for the writer's evidence and for the checker."""

import pytest

from engine.checking.pronouns import points_back


@pytest.mark.parametrize(
    "sentence",
    [
        "It employs 400 people.",
        "However, they were never built.",
        "In March 2019 its owner sold the site.",
        "Most of these are leased.",
        "The board approved it in March.",
        "The company was founded in 1998.",
        "That was the last attempt.",
        "该公司成立于1998年。",
        "2019年，其收入翻了一番。",
        "董事会任命他为总经理。",
    ],
)
def test_a_sentence_that_needs_the_one_before(sentence):
    assert points_back(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "There were 14 injuries.",
        "It is forbidden to smoke on deck.",
        "This policy applies to contractors.",
        "Vehicles that carry fuel must be declared.",
        "Staff leave when they finish.",
        "Norvik sold its oldest ship.",
        "The IT desk opens at nine.",
        "员工应该提前申请。",
        "其他费用不予报销。",
        "此外，员工可以远程办公。",
    ],
)
def test_a_sentence_that_stands_alone(sentence):
    assert not points_back(sentence)
