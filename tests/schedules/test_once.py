"""On time, and never twice."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import psycopg

from engine.schedules.keeper import LOOK_SECONDS
from tests.cluster.team import team
from tests.schedules.conftest import furnished, look, miss, runs, schedule, sql
from tests.server import OFFLINE, Server, environment, ok, until
from tests.services import Chroma, Postgres


def test_dbos_rings_at_each_time(tmp_path):
    with Server(furnished(tmp_path / "home"), **OFFLINE, COPYDESK_SCHEDULE_GAP_SECONDS="1") as server:
        ok(schedule(server.api, "*/2 * * * * *", timezone="Asia/Kathmandu"))
        until(lambda: [run["status"] for run in runs(server.api)].count("done") >= 3, LOOK_SECONDS - 5)
    assert "Traceback" not in server.log.read_text()


def test_missed_runs_are_made_up_once_and_only_by_a_server(tmp_path):
    home = furnished(tmp_path / "home")

    def copydesk(*words):
        command = [sys.executable, "-m", "ui.cli.main", *words, "--json"]
        return json.loads(subprocess.check_output(command, env=environment(home, **OFFLINE), timeout=90))

    made = copydesk("schedule", "add", "daily at 9:00", "--message", "How many days of leave do I get?")
    miss(home, made, days=10)
    by_hand = copydesk("run", "w", "--input", "n=1")["id"]
    assert sql(home, "SELECT id FROM runs") == [(by_hand,)]
    assert sql(home, "SELECT id FROM firings") == []

    with Server(home, **OFFLINE) as server:
        until(lambda: [run["status"] for run in runs(server.api)] == ["done", "done"])
        before = runs(server.api)
        server.kill()
        # As if it had died between starting the run and noting that it had.
        sql(home, "UPDATE firings SET settled = 0")
        server.start()
        until(lambda: sql(home, "SELECT settled FROM firings") == [(1,)])
        look(server)
        assert runs(server.api) == before
        assert sql(home, "SELECT due FROM schedules")[0][0] > time.time()


def test_several_processes_on_one_database_make_it_up_once(tmp_path):
    for name in ("front", "worker0", "worker1"):
        furnished(tmp_path / name)
    with (
        Postgres() as postgres,
        Chroma() as chroma,
        team(tmp_path, postgres, chroma, "", model="extractive") as members,
    ):
        front = members[0]
        made = [ok(schedule(front.api)) for _ in range(5)]
        for member in members:
            member.kill()
        with psycopg.connect(front.env["COPYDESK_DATABASE_URL"]) as database:
            database.execute("UPDATE schedules SET due = due - 10 * 86400")
        with ThreadPoolExecutor(len(members)) as threads:
            list(threads.map(lambda member: member.start(), members))
        until(lambda: [run["status"] for run in runs(front.api)] == ["done"] * len(made))
        until(lambda: all(each["last"] for each in ok(front.api.get("/api/schedules"))["schedules"]))
        look(front)
        assert len(runs(front.api)) == len(made)
        with httpx.Client(base_url=front.url, trust_env=False) as browser:
            browser.get("/signin", params={"token": front.token})
            search = {"pagination": {"first": 20}, "filter": {"search": "2"}}
            assert len(ok(browser.post("/project/threads", json=search))["data"]) == len(made)
