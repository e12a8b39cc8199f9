import json
from xml.etree import ElementTree

import pytest

from tests.server import OFFLINE, Server
from tests.tables.conftest import upload
from tests.tables.samples import SALES
from ui.cli.answer import footer

NORTH = "total revenue for North?"


def chart(person, run):
    (file,) = run["sections"][0]["files"]
    return person.api.get(f"/api/runs/{run['id']}/files/{file['id']}").content


def conversation(person, *messages):
    history = []
    for message in messages:
        run = person.ask(message, history=history)
        history += [{"role": "user", "content": message}, {"role": "assistant", "content": run["answer"]}]
    return run


def test_a_chat_question_is_calculated_cited_and_checked(person):
    run = person.ask(NORTH)
    assert (run["status"], run["workflow"], run["findings"]) == ("done", "data-analysis", [])
    assert run["answer"].startswith("Total Revenue where Region is North: **2,100.60**. [1]")
    assert "WHERE \"Region\" = 'North'" in run["answer"] and "3 of the 6 rows" in run["answer"]
    assert {(s["verdict"], *s["sources"]) for s in run["sentences"]} == {("supported", 1)}
    assert run["sources"][0]["document"] == "sales.csv" and "2,100.60" in run["sources"][0]["text"]
    assert {step["role"] for step in run["steps"]} == {"researcher", "analyst", "writer", "formatter"}
    assert chart(person, run).startswith(b"\x89PNG")


def test_cells_stay_text_in_the_answer_and_in_a_chinese_chart(newcomer):
    person, odd = newcomer(), "<b>a|b</b> *$x$* [1]"
    upload(person, {"销售.csv": f"地区,收入\n华北,10\n华北,5\n{odd},7\n"})
    run = person.ask("各地区的总收入是多少？")
    assert run["findings"] == [] and "| 华北 | 15 [1] |" in run["answer"]
    assert r"| \<b>a\|b\</b> \*$x$\* [1\] | 7 [1] |" in run["answer"]
    assert {"华北", odd} <= set(ElementTree.fromstring(chart(person, run)).itertext())


def test_a_reply_and_follow_ups_continue_the_question(person):
    asked = person.ask("what is the total for North?")
    assert "2. Total Revenue where Region is North" in asked["answer"] and not asked["sentences"]
    run = conversation(
        person, "what is the total for North?", "2", "and for South?", "in March?", "and widgets?"
    )
    assert "**840.20**" in run["answer"]
    assert "leaves out “online”" in conversation(person, "total online revenue", "yes")["answer"]


def test_ok_after_another_kind_of_answer_agrees_to_nothing(person):
    history = [
        {"role": "user", "content": "total online revenue"},
        {"role": "assistant", "content": "Online revenue was 4 million. [1]"},
    ]
    assert person.ask("ok", history=history)["workflow"] == "reply"


def test_other_questions_keep_their_path(person, newcomer):
    upload(person, {"leave.md": "Employees get 25 days of leave a year."})
    assert person.ask("How many days of leave do employees get?")["workflow"] == "quick"
    upload(person, {"review.md": "Total revenue in 2019 was 4 million dollars."})
    run = person.ask("What was total revenue in 2019?")  # which the table has no row for
    assert "4 million" in run["answer"] and run["sources"][0]["document"] == "review.md"
    assert person.ask("Thanks")["workflow"] == "reply"
    assert newcomer().ask(NORTH)["workflow"] == "quick"
    assert person.ask(NORTH, workflow="quick")["route"] == "quick"


def test_the_workflow_takes_a_file_by_name(person):
    upload(person, {"old.csv": "Region,Revenue\nNorth,5\nNorth,6\n"})
    run = person.ask("", workflow="data-analysis", inputs={"file": "old.csv", "question": NORTH})
    assert "**11**" in run["answer"]
    run = person.ask("", workflow="data-analysis", inputs={"file": "new.csv", "question": NORTH})
    assert run["status"] == "failed" and "old.csv, sales.csv" in run["error"]
    assert "(old.csv)" in person.ask(NORTH)["answer"]


@pytest.mark.parametrize(
    "labels",
    [{"scope": "internal_knowledge"}, {"roles": ["reviewer"]}, {"archived": True}, {"expires": "2020-01-01"}],
)
def test_a_closed_or_lapsed_table_is_not_calculated_on(person, labels):
    assert "2,100.60" in person.ask(NORTH)["answer"]
    assert person.api.patch(f"/api/documents/{person.sales['id']}", json=labels).is_success
    for run in (person.ask(NORTH), person.ask(NORTH, workflow="data-analysis", inputs={"file": "sales.csv"})):
        assert "2,100.60" not in json.dumps(run)


def test_sharing_replacing_and_deleting_take_effect_at_once(person, newcomer):
    other, address = newcomer(), f"/api/documents/{person.sales['id']}"
    assert (
        other.ask(NORTH, workflow="data-analysis", inputs={"file": person.sales["id"]})["status"] == "failed"
    )
    person.api.patch(address, json={"shared": True})
    assert "2,100.60" in other.ask(NORTH)["answer"]
    upload(person, {"sales.csv": SALES.replace("600.00", "700.00")})
    assert "2,200.60" in other.ask(NORTH)["answer"]
    person.api.delete(address)
    assert person.ask(NORTH)["abstained"] and other.ask(NORTH)["abstained"]


def test_a_capable_model_is_called_only_for_what_code_cannot_read(capable):
    person, replies, model = capable
    assert "2,100.60" in person.ask(NORTH)["answer"] and not model.requests
    query = {
        "measures": [{"op": "sum", "column": "Revenue"}],
        "filters": [{"column": "Region", "values": ["North"]}],
    }
    words = {"takings": "Revenue"}
    # Its first reply drops the region, and is sent back.
    replies += [json.dumps({"query": q, "words": words}) for q in (query | {"filters": []}, query)]
    run = person.ask("total takings for North?")
    assert "**2,100.60**" in run["answer"] and "“takings” was taken as: Revenue" in run["answer"]
    assert "does not use" in model.requests[-1]["messages"][-1]["content"]


def test_the_footer_names_no_model_that_wrote_nothing(capable):
    person, replies, _ = capable
    assert "No chat model" in next(footer(person.ask("total units for South")))[0]
    replies.append("{}")
    assert "Model: strong" in next(footer(person.ask("total online units")))[0]


def test_a_capable_model_writes_sql_but_gives_no_figure_of_its_own(capable):
    person, replies, _ = capable
    sql = "SELECT count(*) AS n FROM sales WHERE Revenue > (SELECT avg(Revenue) FROM sales)"
    replies += [json.dumps({"sql": text, "says": "Orders above the average"}) for text in ("SELECT 42", sql)]
    run = person.ask("how many orders have revenue above the average?")
    assert run["answer"].startswith("Orders above the average: **2**") and sql in run["answer"]
    replies.append("{}")
    assert "could not match “online”" in person.ask("total online revenue")["answer"]


def test_a_home_whose_own_researcher_lacks_the_table_skill_keeps_the_quick_path(tmp_path):
    (roles := tmp_path / "home" / "roles").mkdir(parents=True)
    (roles / "researcher.yaml").write_text(
        "role_id: researcher\nrole_name: Finder\nidentity: You find sentences.\n"
        "permissions: {tools: [knowledge_search], data_scopes: [public_knowledge]}\n"
    )
    with Server(tmp_path / "home", **OFFLINE) as server:
        person = server.person("reader")
        upload(person, {"desks.csv": "Office,Desks\nHarbour,120\nHill,45\n"})
        run = person.ask("How many desks does Harbour have?")
    assert (run["workflow"], run["status"], "120" in run["answer"]) == ("quick", "done", True)
