"""A team with no worker, and then with one that is still fetching its models."""

import socket
import time

import psycopg
import pytest

from tests.cluster.team import metric, team
from tests.server import Person, Worker, ok, until
from tests.strong import COMPARISON, LIBRARY, QUESTION


@pytest.fixture(scope="module")
def front(stores, served, tmp_path_factory):
    with team(tmp_path_factory.mktemp("team"), *stores, served.url, workers=0, model="builtin") as [front]:
        ok(front.api.post("/api/documents", files=[("file", item) for item in LIBRARY.items()]))
        yield front


def worker_of(front, **env):
    shared = {name: value for name, value in front.env.items() if name != "COPYDESK_HOME"}
    return Worker(front.home.with_name("worker"), **shared | {"COPYDESK_MODEL": "strong"} | env)


def test_a_server_that_takes_no_work_leaves_the_chat_model_to_the_workers(front):
    models = ok(front.api.get("/api/models"))
    assert models["writer"]["kind"] == "builtin"
    assert "chat" not in [state["purpose"] for state in models["local"]]


def test_a_run_waits_for_a_worker_whose_models_have_loaded_and_says_so(front, model):
    person = Person(front.api)
    run = person.ask(QUESTION, wait=False, policy="apply")
    assert "No worker" in run["notice"]
    hub = socket.create_server(("127.0.0.1", 0))  # which answers nothing, so downloads stand still
    address = f"http://127.0.0.1:{hub.getsockname()[1]}"
    with hub, worker_of(front, HF_HUB_OFFLINE="0", HF_ENDPOINT=address, NO_PROXY="127.0.0.1") as worker:
        until(lambda: "downloading" in worker.api.get("/api/models").text)
        time.sleep(2)
        assert (person.run(run, wait=False)["steps"], metric(front, "workers")) == ([], 0)
        hub.close()  # a model that cannot be had is not waited for
        run = person.run(run)
        assert (run["status"], run["notice"]) == ("done", "")
        until(lambda: metric(front, "workers"))
        assert person.ask(QUESTION, wait=False)["notice"] == ""


def test_a_run_deleted_just_as_it_moved_between_queues_does_not_come_back(front, model):
    person = Person(front.api)
    with psycopg.connect(front.env["COPYDESK_DATABASE_URL"], autocommit=True) as connection:

        def orders():
            theirs = "SELECT 1 FROM dbos.workflow_status WHERE workflow_uuid = %s"
            return connection.execute(theirs, [f"{run['id']}/waiting"]).fetchall()

        with worker_of(front):
            run = person.ask(COMPARISON)
            until(orders)
        # What a deletion leaves when the worker queues the run again a moment after it.
        connection.execute("DELETE FROM dbos.workflow_status WHERE workflow_uuid = %s", [run["id"]])
        for table, key in (("messages", "run_id"), ("live_messages", "run_id"), ("runs", "id")):
            connection.execute(f"DELETE FROM {table} WHERE {key} = %s", [run["id"]])
        with worker_of(front):
            until(lambda: not orders(), 30)
    assert front.api.get(f"/api/runs/{run['id']}").status_code == 404
