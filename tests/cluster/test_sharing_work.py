import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import psycopg
import pytest

from tests.cluster.team import ask_many, metric, team
from tests.scripted import Scripted
from tests.server import OFFLINE, Person, environment, ok, until
from tests.strong import COMPARISON, FIXED, LIBRARY, QUESTION, WRONG

ANSWER = "There are 120 desks in the Harbour office <harbour>."


@pytest.fixture(scope="module")
def members(stores, served, tmp_path_factory):
    with team(
        tmp_path_factory.mktemp("team"), *stores, served.url, runs_a_worker=4, model_slots=3
    ) as members:
        Person(members[0].api).add(LIBRARY)
        yield members


def found(member, query):
    return [hit["document"] for hit in ok(member.api.post("/api/search", json={"query": query}))["results"]]


def test_a_document_added_or_deleted_through_one_worker_shows_at_once_in_the_other(members):
    _, one, other = members
    assert found(other, "zeppelin hangar") == []
    [document] = Person(one.api).add({"hangar.md": "The zeppelin hangar holds four airships."})
    assert found(other, "zeppelin hangar") == ["hangar.md"]
    assert other.api.delete(f"/api/documents/{document['id']}").is_success
    assert found(one, "zeppelin hangar") == []


def test_words_stream_from_whichever_worker_has_the_run(members, model):
    model.replies["answer"] = lambda _: Scripted(ANSWER, chunk_delay=0.15)
    person = Person(members[0].api)
    run = person.ask(QUESTION, wait=False, fresh=True)
    events = [event["body"] for event in person.events(run)]
    assert len({event["text"] for event in events if event["type"] == "writing"}) > 3
    assert events[-1] == {"type": "finished", "status": "done", "error": None}
    answers = {Person(member.api).run(run)["answer"] for member in members}
    assert answers == {"There are 120 desks in the Harbour office. [1]"}
    assert metric(members[0], "runs_total") == 0


def test_a_model_servers_limit_holds_for_all_workers_together(members, model):
    model.replies["answer"] = lambda _: Scripted(ANSWER, delay=0.4)
    before = [metric(worker, "runs_total") for worker in members[1:]]
    runs = ask_many(members[0], [QUESTION] * 20, policy="apply")
    assert {Person(members[0].api).run(run)["status"] for run in runs} == {"done"}
    assert model.peak == 3
    assert all(
        metric(worker, "runs_total") > count for worker, count in zip(members[1:], before, strict=True)
    )


def test_runs_that_await_a_person_leave_the_workers_free(members, model):
    person = Person(members[0].api)
    runs = [person.run(run) for run in ask_many(members[0], [COMPARISON] * 10)]
    assert {run["status"] for run in runs} == {"awaiting_approval"}
    for number, run in enumerate(runs):
        for finding in run["findings"]:
            ok(Person(members[number % 3].api).decide(run, finding, "accept"))
    for run in map(person.run, runs):
        assert (run["status"], FIXED in run["answer"], WRONG in run["answer"]) == ("done", True, False)


def test_of_two_decisions_at_once_one_stands_and_the_other_is_refused(members, model):
    for _ in range(5):
        run = Person(members[0].api).ask(COMPARISON)
        actions = dict(zip(members[1:], ["accept", "dismiss"], strict=True))
        with ThreadPoolExecutor(2) as threads:
            calls = {
                a: threads.submit(Person(m.api).decide, run, run["findings"][0], a)
                for m, a in actions.items()
            }
        codes = {call.result().status_code: action for action, call in calls.items()}
        assert set(codes) == {200, 409}
        assert {Person(m.api).run(run, False)["findings"][0]["decision"] for m in members} == {codes[200]}


def test_stop_reaches_the_worker_and_a_run_still_in_the_queue(members, model):
    model.replies["answer"] = lambda _: Scripted(ANSWER, chunk_delay=0.02, stall=True)
    front = members[0]
    runs = ask_many(front, [QUESTION] * 10)
    until(lambda: model.active == 3)
    assert metric(front, "queued") >= 2
    assert {ok(front.api.post(f"/api/runs/{run['id']}/cancel"))["status"] for run in runs} == {"cancelled"}
    until(lambda: not model.active and not metric(front, "queued"), 15)
    del model.replies["answer"]
    assert Person(front.api).ask(QUESTION, fresh=True, policy="apply")["status"] == "done"


def test_a_stopped_worker_finishes_what_it_has_and_hands_over_what_waits(members, model):
    front, one, other = members
    person, gate = Person(front.api), threading.Event()
    other.stop()
    waiting = person.ask(COMPARISON)
    model.replies["answer"] = lambda _: Scripted(ANSWER, gate=gate)
    run = person.ask(QUESTION, wait=False, fresh=True, policy="apply")
    until(lambda: model.active)
    calls = len(model.requests)
    one.process.terminate()
    with pytest.raises(httpx.TransportError):
        until(lambda: one.api.get("/health").is_error)
    gate.set()
    assert person.run(run)["status"] == "done"
    one.process.wait(15)
    assert (metric(front, "workers"), "Traceback" in one.log.read_text()) == (0, False)
    for finding in waiting["findings"]:
        ok(person.decide(waiting, finding, "accept"))
    one.start(), other.start()
    assert FIXED in person.run(waiting)["answer"]
    assert len(model.requests) == calls


def test_nothing_in_flight_stays_in_the_database(members, model):
    Person(members[0].api).ask(QUESTION, fresh=True, policy="apply")
    with psycopg.connect(members[0].env["COPYDESK_DATABASE_URL"], autocommit=True) as connection:
        live = (
            "SELECT 1 FROM live_messages JOIN runs ON runs.id = run_id WHERE status IN ('done', 'cancelled')"
        )
        assert not connection.execute(live).fetchall()
        until(lambda: not connection.execute("SELECT 1 FROM tickets").fetchall(), 10)


@pytest.mark.parametrize(
    ("left_out", "named"), [("COPYDESK_DATABASE_URL", "shared stores"), ("COPYDESK_FILES_URL", "files apart")]
)
def test_a_worker_without_the_shared_stores_says_what_to_set(members, tmp_path, left_out, named):
    settings = {
        k: v for k, v in members[1].env.items() if k.startswith(("COPYDESK", "OPENAI")) and k != left_out
    }
    env = environment(tmp_path, **OFFLINE) | settings | {"COPYDESK_HOME": str(tmp_path)}
    command = [sys.executable, "-m", "ui.cli.main", "worker"]
    result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert result.returncode and named in result.stderr and left_out in result.stderr


def test_readiness_needs_no_token_and_metrics_need_an_admins(members):
    front = members[0]
    assert httpx.get(f"{front.url}/ready", trust_env=False).json()["database"] is True
    assert httpx.get(f"{front.url}/metrics", trust_env=False).status_code == 401
    assert front.person("reader").api.get("/metrics").status_code == 403
    until(lambda: metric(front, "workers") == 2, 30)
