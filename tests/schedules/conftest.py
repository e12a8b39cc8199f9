import contextlib
import sqlite3
import time

import pytest

from tests.chat.conftest import browser, newcomer, person, visit
from tests.extending.conftest import Home, copydesk
from tests.server import OFFLINE, Server, ok

__all__ = ["browser", "copydesk", "newcomer", "person", "visit"]

DAY = 86_400


def furnished(path):
    """With a workflow `w` that needs a number, and asks the person when it is 0."""
    home = Home(path)
    home.skill("count", body="return {'n': 2 // n}")
    home.role("counter", tools=["count"])
    question = {"question": "'Shall it go out?'", "show": "'The draft.'"}
    home.workflow(
        {"id": "ask", "person": True, "when": "inputs.n == `0`", "inputs": question},
        {"id": "count", "role": "counter", "skill": "count", "needs": ["ask"], "inputs": {"n": "inputs.n"}},
        input_schema={"type": "object", "required": ["n"], "properties": {"n": {"type": "integer"}}},
    )
    return path


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    home = furnished(tmp_path_factory.mktemp("schedules") / "home")
    with Server(home, **OFFLINE, COPYDESK_SCHEDULES_A_USER="3", TZ="Europe/Berlin") as server:
        yield server
    assert "Traceback" not in server.log.read_text()


def schedule(api, when="daily at 9:00", n=1, **more):
    return api.post("/api/schedules", json={"when": when, "workflow": "w", "inputs": {"n": n}} | more)


def runs(api):
    return ok(api.get("/api/runs"))["runs"]


def sql(home, statement, *values):
    with contextlib.closing(sqlite3.connect(home / "runs.db", timeout=60)) as database, database:
        return database.execute(statement, values).fetchall()


def miss(home, made, days=3):
    """As if the machine had been off for so many days."""
    sql(
        home,
        "UPDATE schedules SET due = ? WHERE id = ? AND due IS NOT NULL",
        time.time() - days * DAY,
        made["id"],
    )


def look(server):
    """Any change to a schedule has the server look at them all."""
    server.api.delete(f"/api/schedules/{ok(schedule(server.api))['id']}")
