import json

import pytest

from tests.strong import QUESTION


@pytest.mark.parametrize(
    ("quote", "verdict"),
    [("has 120 desks", "supported"), ("a canteen that serves lunch", "unsupported")],
)
def test_the_reviewer_clears_a_sentence_only_with_words_that_bear_on_it(person, model, quote, verdict):
    model.replies["answer"] = "Space is plentiful and morale is high, thanks to 120 desks <harbour>."
    model.replies["sentences"] = json.dumps({"sentences": [{"n": 1, "ok": True, "quote": quote}]})
    run = person.ask(QUESTION, fresh=True)
    assert "reviewer" in [step["role"] for step in run["steps"]]
    assert run["sentences"][0]["verdict"] == verdict
