"""What each release stored opens whole, and its unfinished runs carry on."""

import json
import shutil
import tarfile
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.chat.page import Tab, press
from tests.homes.freeze import TOKEN
from tests.scripted import ScriptedServer
from tests.server import Person, Server, ok
from tests.strong import COMPARISON, FIXED, SECTIONS, WRONG, Strong, prompt_of

HOMES = sorted(Path(__file__).parent.glob("*.tar.xz"))


def holds(now, then):
    """Later versions may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("archive", HOMES, ids=lambda path: path.name)
def test_a_released_home_opens_whole_and_carries_on(archive, tmp_path):
    with tarfile.open(archive) as packed:
        packed.extractall(tmp_path, filter="data")
    facts = json.loads((tmp_path / "home" / "facts.json").read_text())
    with ScriptedServer(Strong()) as model:
        env = {"COPYDESK_MODEL": "strong", "OPENAI_BASE_URL": model.url, "COPYDESK_API_TOKEN": TOKEN}
        with Server(tmp_path / "home", **env) as server:
            owner = Person(server.wait_ready().api)

            def found(api, query):
                return [
                    hit["document"] for hit in ok(api.post("/api/search", json={"query": query}))["results"]
                ]

            assert holds(ok(owner.api.get("/api/documents"))["documents"], facts["documents"])
            assert found(owner.api, "hotel spending cap when travelling")[0] == "报销制度.md"  # by its vector
            assert found(server.client(facts["colleague"]), "bicycle shed") == ["own.md"]
            assert not {"own.md", "salaries.csv"} & set(found(owner.api, "bicycle shed, senior salary"))
            schedules = ok(owner.api.get("/api/schedules"))["schedules"]
            assert [(s["id"], s["cron"], s["timezone"]) for s in schedules] == [
                (s["id"], s["cron"], s["timezone"]) for s in facts["schedules"]
            ]

            resumed = owner.run({"id": facts["cut_short"]})
            assert [section["heading"] for section in resumed["sections"]] == list(SECTIONS)
            assert (resumed["status"], FIXED in resumed["answer"]) == ("done", True)
            assert not any('section "Harbour' in prompt_of(body) for body in model.requests)

            kept = ("status", "answer", "sentences", "sources", "findings")
            for run in facts["runs"]:
                if run["id"] != facts["cut_short"]:
                    assert holds(owner.run(run), {key: run[key] for key in kept})
            [waiting] = [run for run in facts["runs"] if run["status"] == "awaiting_approval"]
            assert waiting["message"] == COMPARISON

            if not (chromium := shutil.which("chromium")):
                pytest.skip("Chromium is not on the PATH.")
            with sync_playwright() as playwright:
                context = playwright.chromium.launch(executable_path=chromium).new_context(locale="en")
                tab = Tab(context, server.url).open(f"/signin?token={TOKEN}")
                tab.page.goto(server.url + facts["chat"])
                expect(tab.turns.first).to_contain_text("120 desks", timeout=30_000)
                press(tab.turns.last, "Accept all" if len(waiting["findings"]) > 1 else "Accept")
                expect(tab.turns.last.locator(".cd-finding").first).to_contain_text(
                    "Accepted", timeout=30_000
                )
            done = owner.run(waiting)
            assert (done["status"], FIXED in done["answer"], WRONG in done["answer"]) == ("done", True, False)
    assert "Traceback" not in server.log.read_text()
