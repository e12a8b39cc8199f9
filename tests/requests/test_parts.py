import pytest

from engine.requests import understand


def questions(message):
    return [part.question for part in understand(message).parts]


@pytest.mark.parametrize(
    ("message", "things"),
    [
        ("How does Postgres stack up against MySQL?", ["Postgres", "MySQL"]),
        ("Should we go with Stripe or Adyen?", ["Stripe", "Adyen"]),
        ("Why pick Redis over Memcached?", ["Redis", "Memcached"]),
        ("How do annual and sick leave differ?", ["annual leave", "sick leave"]),
        ("Is the new handbook different from the old one?", ["the new handbook", "the old handbook"]),
        ("Make a table comparing Slack, Teams and Zoom on price", ["Slack", "Teams", "Zoom"]),
        ("What do E. B. White and Dan Masterson have in common?", ["E. B. White", "Dan Masterson"]),
        ("Compare research and development with sales", ["research and development", "sales"]),
        ("A和B哪个更适合我们", ["A", "B"]),
        ("我们应该选钉钉还是飞书？", ["钉钉", "飞书"]),
        ("专业版比标准版贵多少？", ["专业版", "标准版"]),
    ],
)
def test_a_part_for_each_thing_compared(message, things):
    request = understand(message)
    assert (request.route, request.comparison) == ("team", True)
    assert [part.heading for part in request.parts] == things


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (
            "Compare the leave and travel rules of A and B",
            ["What are the leave and travel rules of A?", "What are the leave and travel rules of B?"],
        ),
        ("Which is cheaper, Acme or Globex?", ["What is the price of Acme?", "What is the price of Globex?"]),
        ("阿里云与腾讯云在价格方面有何不同？", ["阿里云的价格是什么？", "腾讯云的价格是什么？"]),
        (
            "What are the rules on leave, travel and expenses?",
            [f"What are the rules on {topic}?" for topic in ("leave", "travel", "expenses")],
        ),
        (
            "写一份关于苏州工厂的简短报告，包括产量、质量和安全。",
            ["苏州工厂的产量如何？", "苏州工厂的质量如何？", "苏州工厂的安全如何？"],
        ),
        (
            "1. What is the budget?\n2. Who owns it?\n3. When is it due?",
            ["What is the budget?", "Who owns the budget?", "When is the budget due?"],
        ),
        ("Write a report on supplier risk", ["What is known about supplier risk?"]),
        (
            "Who approves research and development spending?",
            ["Who approves research and development spending?"],
        ),
        ("I lost my badge. What should I do?", ["I lost my badge. What should I do?"]),
    ],
)
def test_parts_stand_alone(message, expected):
    assert questions(message) == expected


@pytest.mark.parametrize(
    ("message", "second"),
    [
        ("When did the Lisbon office open and who runs it?", "Who runs the Lisbon office?"),
        ("When and where was Acme founded?", "Where was Acme founded?"),
        ("苏州工厂是什么时候投产的？有多少员工？", "苏州工厂有多少员工？"),
    ],
)
def test_two_clauses_on_one_subject_go_quick_with_two_parts(message, second):
    assert understand(message).route == "quick"
    assert questions(message)[1:] == [second]


def test_a_recommendation_draws_on_the_parts_before_it():
    parts = understand("Compare Acme and Globex, then recommend one").parts
    assert [part.after for part in parts] == [[], [], [1, 2]]


def test_topics_past_the_eighth_share_the_last_part():
    topics = ["pay", "leave", "travel", "gifts", "dress", "parking", "pets", "meals", "phones", "visas"]
    found = questions(f"Write a report on the handbook, covering {', '.join(topics)}")
    assert len(found) == 8
    assert all(topic in " ".join(found) for topic in topics)


def test_a_capital_a_is_a_label_and_no_article():
    assert [part.heading for part in understand("Is Plan A cheaper than Plan B?").parts] == [
        "Plan A",
        "Plan B",
    ]


def test_an_aspect_that_is_a_question_is_kept_as_worded(chat):
    request = chat("Compare Acme and Globex: what each costs")
    assert [part.question for part in request.parts] == ["Acme: what each costs?", "Globex: what each costs?"]


def test_a_limit_in_figures_is_no_comparison(chat):
    assert chat("兼容级别可以低于 9 吗？").route == "quick"
    assert chat("2025年的收入高于2024年吗？").route == "team"
