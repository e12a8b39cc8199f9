"""Inputs and dates as people type them."""

import random
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from engine.catalog.catalog import Catalog
from engine.catalog.plan import Plan
from engine.inputs import inputs_for, language_for
from engine.periods import period
from engine.record.messages import Ask
from knowledge.errors import BadInput

A, B = "https://a.example/feed", "https://b.example/rss?ids=1,2&top=9"
NOW = datetime(2027, 1, 6, 10, 30, tzinfo=ZoneInfo("Asia/Shanghai"))  # a Wednesday


@pytest.fixture(scope="module")
def plans(tmp_path_factory):
    fields = {"requirement": {"type": "string", "x-zh": {}}, "rounds": {"type": "integer"}}
    schema = {"type": "object", "required": ["requirement"], "properties": fields}
    build = Plan(workflow_id="build", input_schema=schema, nodes=[{"id": "a", "role": "writer"}])
    return Catalog(tmp_path_factory.mktemp("home")).workflows | {"build": build}


def typed(plans, text, **options):
    name, _, message = text.removeprefix("/").partition(" ")
    return plans[name], Ask(workflow=name, message=message, **{"thread": "chat"} | options)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"/briefing {A} {B} topic: chips top=5", {"feeds": [A, B], "topic": "chips", "top": 5}),
        (f"/briefing topic=AI chips {A},{B}", {"feeds": [A, B], "topic": "AI chips", "top": 3}),
        (f"/briefing feeds: {A}, {B}\nexport rules", {"feeds": [A, B], "topic": "export rules"}),
        (f"/briefing feeds={A} {B} since = 3 days", {"feeds": [A, B], "since": "3 days"}),
        (f"/briefing {A}，主题：芯片，条数：2", {"feeds": [A], "topic": "芯片", "top": 2}),
        (f'/briefing {A} topic="top=1 hits" AGAIN=Yes', {"topic": "top=1 hits", "again": True}),
        ("/weekly-report repo=/srv/x since=2026-12-28", {"repo": "/srv/x", "since": "2026-12-28"}),
        ("/weekly-report /srv/x last week", {"repo": "/srv/x", "period": "last week"}),
        ('/weekly-report notes="/srv/my notes" notes=b.md', {"notes": ["/srv/my notes", "b.md"]}),
        ("/build rounds=2 A timer.\nIt beeps.", {"requirement": "A timer.\nIt beeps.", "rounds": 2}),
        ("/build A timer rounds=2", {"requirement": "A timer", "rounds": 2}),
        ("/build Use rounds=2 and x=1 in it", {"requirement": "Use rounds=2 and x=1 in it"}),
        ("/build requirement: a timer", {"requirement": "a timer"}),
    ],
)
def test_a_message_gives_the_inputs(plans, text, expected):
    assert inputs_for(*typed(plans, text)).items() >= expected.items()


def test_what_is_given_by_name_wins(plans):
    assert inputs_for(*typed(plans, f"/briefing {A} top=5", inputs={"top": "7"}))["top"] == 7


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        ("/briefing", {}, r"needs feeds \(the addresses.*/briefing feeds=https://example.org"),
        ("/briefing topic: chips", {"thread": None}, "copydesk run briefing --input feeds="),
        ("/briefing 主题：芯片", {}, "还需要 feeds（RSS.*例如：/briefing .*topic=芯片"),
        ("/weekly-report", {"language": "zh"}, "还需要 repo（.*）或 notes"),
        (f"/briefing {A} topc=chips", {}, "no input 'topc'. Did you mean 'topic'?"),
        (f"/briefing {A} top=many", {}, "top: 'many' is not of type 'integer'"),
        (f"/briefing {A} since=soonish", {}, "'soonish' is not a date"),
        ("/weekly-report /srv/x since=01/02/2026", {}, "day or with the month"),
        ("/weekly-report /srv/x timezone=Mars/Base", {}, "no time zone"),
        ("/build", {}, "needs requirement"),
    ],
)
def test_a_refusal_says_what_is_wrong_and_shows_an_example(plans, text, options, said):
    with pytest.raises(BadInput, match=said):
        inputs_for(*typed(plans, text, **options))


@pytest.mark.parametrize(
    ("text", "browser", "language"),
    [
        (f"/briefing {A} {B} topic: 芯片 top=5 since=any", None, "zh"),
        (f"/briefing {A} AI", "zh", "zh"),
        (f"/briefing {A} AI language=en", "zh", "en"),
        (f"/briefing {A} AI", None, "en"),
        ("/weekly-report repo=/srv/项目", "en", "en"),
        ("/build Write a timer that beeps", "zh", "en"),
    ],
)
def test_only_words_tell_the_language(plans, text, browser, language):
    assert language_for(*typed(plans, text, language=browser), "en") == language


def test_any_message_is_taken_or_refused_in_words(plans):
    chance = random.Random(8)
    bits = [
        A,
        "top",
        "since",
        "repo",
        "notes",
        "主题",
        "=",
        ":",
        "：",
        " ",
        " ",
        '"',
        ",",
        "\n",
        "5",
        "/",
        ".",
        "月",
    ]
    taken = 0
    for _ in range(1500):
        text = f"/{chance.choice(['briefing', 'weekly-report', 'build'])} " + "".join(
            chance.choices(bits, k=9)
        )
        try:
            taken += bool(inputs_for(*typed(plans, text)))
        except BadInput as refusal:
            assert len(str(refusal)) > 20
    assert taken > 300


@pytest.mark.parametrize(
    ("words", "start", "end"),
    [
        ({"during": "last week"}, "2026-12-28 00:00", "2027-01-04 00:00"),
        ({"during": "上周"}, "2026-12-28 00:00", "2027-01-04 00:00"),
        ({"during": "2026-W53"}, "2026-12-28 00:00", "2027-01-04 00:00"),
        ({"during": "from 28 Dec to Jan 3"}, "2026-12-28 00:00", "2027-01-04 00:00"),
        ({"during": "12月28日至1月3日"}, "2026-12-28 00:00", "2027-01-04 00:00"),
        ({"since": "2026-12-28..2027-01-03"}, "2026-12-28 00:00", "2027-01-04 00:00"),
        ({"since": "28/12/2026", "until": "sunday"}, "2026-12-28 00:00", "2027-01-04 00:00"),
        ({"until": "2027/01/03", "otherwise": "7 days"}, "2026-12-28 00:00", "2027-01-04 00:00"),
        ({"during": "December 2026"}, "2026-12-01 00:00", "2027-01-01 00:00"),
        ({"during": "上个月"}, "2026-12-01 00:00", "2027-01-01 00:00"),
        ({"during": "since Monday"}, "2027-01-04 00:00", None),
        ({"during": "上周五至今"}, "2027-01-01 00:00", None),
        ({"since": "last week"}, "2026-12-28 00:00", None),
        ({"since": "yesterday"}, "2027-01-05 00:00", None),
        ({"since": "the last day"}, "2027-01-05 10:30", None),
        ({"since": "36h"}, "2027-01-04 22:30", None),
        ({"since": "two weeks ago"}, "2026-12-23 10:30", None),
        ({"since": "最近三天"}, "2027-01-03 10:30", None),
        ({"since": "2027-01-05T01:00:00Z"}, "2027-01-05 09:00", None),
        ({"since": "any"}, None, None),
    ],
)
def test_periods(words, start, end):
    found = period(NOW, "en", **words)
    assert [moment and f"{moment:%Y-%m-%d %H:%M}" for moment in (found.start, found.end)] == [start, end]


@pytest.mark.parametrize("words", ["7", "2026-13-45", "99999 weeks", "2027-02-01", "3 Jan to 1 Jan"])
def test_what_is_no_period_is_refused(words):
    with pytest.raises(BadInput):
        period(NOW, "en", since=words)
