"""The whole team on scripted replies, with the real sandbox."""

import asyncio
import io
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from engine.catalog.catalog import Catalog
from engine.sandbox.running import Sandbox
from engine.sandbox.settings import SandboxSettings
from engine.skills.calling import run_skill
from engine.skills.cases import CaseContext, Given
from tests.scripted import Scripted
from tests.server import OFFLINE, Person, Server, environment
from tests.software import team
from tests.software.team import REQUIREMENT, SHARES, SHARES_TESTS, Team, files, written

WRONG = "def split(cents, people):\n    return [cents // people] * people\n"  # passes one test of three


def build(person, message=REQUIREMENT):
    run = person.ask(message, workflow="software")
    assert run["status"] == "done", run["error"]
    (file,) = run["files"]
    data = person.api.get(f"/api/runs/{run['id']}/files/{file['id']}").content
    package = zipfile.ZipFile(io.BytesIO(data))
    return run, {name.removeprefix("software/"): package.read(name).decode() for name in package.namelist()}


def test_a_failing_test_a_fix_and_a_redesign(person, model):
    model.replies = script = team.failure_fix_and_redesign()
    run, archive = build(person)
    assert run["answer"].startswith("## Tests passed\n\n3 of 3 tests passed, in round 3. [1]")
    assert "| 1 | First attempt | 1 of 3 [2] |\n| 2 | The engineer's fix | 2 of 3 [3] |" in run["answer"]
    (citation,), log = run["sentences"][0]["citations"], run["sources"][0]
    assert log["text"][citation["start"] : citation["end"]] == "Round 3: 3 of 3 tests passed."
    assert log["text"] in archive["test.log"]
    assert {"PRD.md", "DESIGN.md", "TASKS.md", "RESULT.md"} < archive.keys()
    assert (archive["project/bill.py"], archive["project/tests/test_bill.py"]) == (SHARES, SHARES_TESTS)
    assert "ZeroDivisionError" in script.asked["code"][1]
    assert "999 != 1000" in script.asked["design"][1]
    assert len(script.asked["tests"]) == len(script.asked["tasks"]) == 2
    assert all("cents // people" not in prompt for prompt in script.asked["tests"])


def test_after_five_rounds_the_best_attempt_is_labelled(person, model):
    better = team.ONE_SHARE.format(team.CHECK).replace("cents // people", "[cents // people] * people")
    model.replies = script = Team(code=[files(WRONG), files(better), files("print('All tests passed. OK')")])
    run, archive = build(person)
    assert run["answer"].startswith("## Best attempt: the tests do not pass")
    assert (
        "round 2's, where 2 of 3 tests passed. [1] Failing: `test_bill.Split.test_no_cent_lost`."
        in run["answer"]
    )
    assert archive["project/bill.py"] == better
    assert (len(script.asked["code"]), len(script.asked["tests"])) == (5, 1)


def test_an_engineer_cannot_replace_the_tests_or_leave_the_folder(person, model):
    easy = SHARES_TESTS.replace("assertEqual", "assertTrue")
    paths = ["tests/test_bill.py", "./tests/__init__.py", "Tests/a.py", "unittest.py", "../a.py", "/a.py"]
    model.replies = script = Team(code=[files(WRONG, more=dict.fromkeys(paths, easy)), files(SHARES)])
    run, archive = build(person)
    assert "in round 2" in run["answer"]
    assert "Left out '../a.py'" in script.asked["code"][1]
    assert easy not in archive.values()


def test_tests_that_cannot_be_used_go_back_to_qa_and_the_answer_follows_the_language(person, model):
    model.replies = script = Team(tests=[written("import unittest"), written(SHARES_TESTS)])
    run, archive = build(person, "写一个把账单分给几个人的函数")
    assert "第 2 轮的 3 项测试全部通过。" in run["answer"]
    assert "0 / 0 · 没有找到测试" in run["answer"]
    assert "验收标准" in archive["PRD.md"]
    assert (len(script.asked["code"]), script.asked["triage"]) == (1, [])


def test_a_model_that_fails_later_loses_no_attempt(person, model):
    model.replies = Team(code=[files(WRONG), Scripted("No.", status=400)])
    run, archive = build(person)
    assert "1 of 3 tests passed" in run["answer"]
    assert "The team stopped early" in run["answer"]
    assert archive["project/bill.py"] == WRONG


ALWAYS = "import unittest\nclass T(unittest.TestCase):\n    {}def test_a(self):\n        {}\n"


@pytest.mark.parametrize(
    ("code", "tests", "problem"),
    [
        (SHARES, SHARES_TESTS, ""),
        ("import os; print('Ran 3 tests\\nOK'); os._exit(0)", SHARES_TESTS, "exited"),
        ("import sys; sys.exit(0)", SHARES_TESTS, "failing"),
        ("import os\ndef split(*_): os._exit(0)", SHARES_TESTS, "exited"),
        ("import unittest\ndef split(*_): raise unittest.SkipTest()", SHARES_TESTS, "failing"),
        ("import unittest; raise unittest.SkipTest()", SHARES_TESTS, "failing"),
        (f"import unittest\nunittest.TestCase.assertEqual = print\n{SHARES}", SHARES_TESTS, "tampered"),
        ("while True: print('x' * 999)", SHARES_TESTS, "output"),
        (SHARES, "", "uncollected"),
        (SHARES, f"{SHARES_TESTS}\ndef test_bare():\n    assert False", "uncollected"),
        (SHARES, "def (", "unusable"),
        (SHARES, f"import pytest\n{SHARES_TESTS}", "unusable"),
        (SHARES, ALWAYS.format("", "import bill"), "unusable"),
        (SHARES, ALWAYS.format("", "self.assertTrue(True)"), "vacuous"),
        (SHARES, ALWAYS.format("async ", "assert False"), "failing"),
        (SHARES, ALWAYS.format("@unittest.expectedFailure\n    ", "assert False"), "failing"),
        (SHARES, ALWAYS.format("", "with self.subTest(): assert False"), "failing"),
    ],
    ids=range(17),
)
def test_only_tests_that_ran_and_held_are_a_pass(code, tests, problem, tmp_path):
    skill = Catalog(tmp_path).skill("software_test")
    context = CaseContext(skill, Given())
    context.sandbox = Sandbox(SandboxSettings())
    given = {
        "design": {"modules": []},
        "tasks": [],
        "code": files(code)["files"],
        "tests": written(tests)["files"],
    }
    with ThreadPoolExecutor() as threads:
        result = threads.submit(asyncio.run, run_skill(skill, context, given)).result()
    assert (result["rounds"][0]["problem"], result["status"] == "passed") == (problem, not problem)


def test_with_no_sandbox_the_code_is_not_run(model, tmp_path):
    model.replies = Team(code=[files(f"open({str(tmp_path / 'ran')!r}, 'w')")])
    env = {"COPYDESK_MODEL": "strong", "OPENAI_BASE_URL": model.url, "COPYDESK_SANDBOX": "no-such-program"}
    with Server(tmp_path / "home", **OFFLINE, **env) as server:
        run, archive = build(Person(server.api))
    assert run["answer"].startswith("## Not tested")
    assert "not tested" in archive["RESULT.md"]
    assert not (tmp_path / "ran").exists()


def test_the_built_in_model_is_refused_before_it_starts(tmp_path):
    command = [sys.executable, "-m", "ui.cli.main", "run", "software", "--message", REQUIREMENT, "--json"]
    env = environment(tmp_path, **OFFLINE, COPYDESK_MODEL="builtin")
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Connect a larger model" in done.stderr
    assert '"steps": []' in done.stdout


def test_from_the_command_line(copydesk, model, tmp_path):
    model.replies = team.failure_fix_and_redesign()
    printed = copydesk("run", "software", "--input", f"requirement={REQUIREMENT}")
    assert "3 of 3 tests passed, in round 3. [1]" in printed
    assert "[1] test.log · Tests > Round 3" in printed
    copydesk("files", "--save", str(tmp_path))
    assert zipfile.ZipFile(tmp_path / "software.zip").testzip() is None


def test_from_the_chat_where_its_answer_can_be_searched_for(server, person, visit, model):
    model.replies = team.failure_fix_and_redesign()
    tab = visit(person.token)
    turn = tab.ask(REQUIREMENT, command="software")
    expect(turn.get_by_role("heading", name="Tests passed")).to_be_visible()
    with tab.page.expect_download() as download:
        turn.get_by_role("link", name="software.zip").click()
    assert "software/project/bill.py" in zipfile.ZipFile(download.value.path()).namelist()
    turn.locator("tr .cd-cite").first.click()
    expect(tab.page.locator(".cd-passage mark")).to_have_text("Round 1: 1 of 3 tests passed.")
    expect(tab.page.locator(".cd-passage")).to_contain_text("ZeroDivisionError")

    def found(words):
        search = {"pagination": {"first": 20}, "filter": {"search": words}}
        return len(tab.page.request.post(f"{server.url}/project/threads", data=search).json()["data"])

    assert [found("redesign"), found("among redesign"), found("ZeroDivisionError")] == [1, 1, 0]
