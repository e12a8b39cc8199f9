"""Writes a small home that every later version must open. Run it for each release that stores new things.

python -m tests.homes.freeze
"""

import json
import shutil
import sqlite3
import tarfile
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.chat.page import Tab
from tests.scripted import Scripted, ScriptedServer
from tests.server import Person, Server, ok, until
from tests.strong import COMPARISON, LIBRARY, PLAN, QUESTION, Strong

TOKEN = "the-owner-of-a-frozen-home-" * 2


def fill(server, strong):
    owner, facts = Person(server.api), {}
    owner.add(LIBRARY | {"locked.pdf": b"%PDF-1.7 and no more"})
    owner.add({"salaries.csv": "Grade;Salary\nJunior;41000\nSenior;58000\n"}, scope="internal_knowledge")
    facts["colleague"] = ok(server.api.post("/api/users", json={"name": "colleague"}))["token"]
    Person(server.client(facts["colleague"])).add({"own.md": "The bicycle shed holds twelve bicycles."})
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_context(
            locale="en"
        )
        expect.set_options(timeout=60_000)
        tab = Tab(context, server.url).open(f"/signin?token={TOKEN}")
        tab.ask(QUESTION)
        tab.ask(COMPARISON)
        facts["chat"] = tab.page.url.removeprefix(server.url)
    schedule = {"when": "every day at 9:00", "timezone": "Asia/Shanghai", "message": QUESTION}
    server.api.post("/api/schedules", json=schedule)  # 0.1 has none
    strong.replies["plan"] = Scripted(PLAN.partition("\n")[0] + "\n", stall=True)
    run = owner.ask(COMPARISON, wait=False, policy="apply", fresh=True)
    until(
        lambda: any(s["role"] == "writer" and s["status"] == "done" for s in owner.run(run, False)["steps"])
    )
    facts["cut_short"] = run["id"]
    for name in ("documents", "runs", "schedules"):
        listed = server.api.get(f"/api/{name}")
        facts[name] = (
            listed.json()[name] if listed.is_success and "json" in listed.headers["content-type"] else []
        )
    return facts


def main():
    strong = Strong()
    with tempfile.TemporaryDirectory() as folder, ScriptedServer(strong) as model:
        home = Path(folder) / "home"
        env = {"COPYDESK_MODEL": "strong", "OPENAI_BASE_URL": model.url, "COPYDESK_API_TOKEN": TOKEN}
        with Server(home, **env) as server:
            facts = fill(server.wait_ready(), strong)
            server.kill()
        for database in home.rglob("*.db"):
            with closing(sqlite3.connect(database)) as connection:
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (home / "facts.json").write_text(json.dumps(facts))
        version = tomllib.loads(Path("pyproject.toml").read_text())["project"]["version"]
        with tarfile.open(Path(__file__).with_name(f"{version}.tar.xz"), "w:xz") as archive:
            archive.add(home, "home", filter=_plain)


def _plain(entry):
    left_out = Path(entry.name).parts[1:2] in {("chat",), ("server.url",)}  # made again at each start
    return None if left_out else entry.replace(uid=0, gid=0, uname="", gname="", deep=False)


if __name__ == "__main__":
    main()
