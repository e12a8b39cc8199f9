import json
import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.chat.page import press
from tests.schedules.conftest import look, miss, runs, schedule
from tests.server import ok, until


def listed(api):
    return ok(api.get("/api/schedules"))["schedules"]


def test_made_listed_paused_resumed_and_removed_by_its_owner_alone(person, newcomer):
    made = ok(schedule(person.api, "每周一 9:00", timezone="Asia/Shanghai"))
    assert [f"{datetime.fromisoformat(time):%a %H:%M %z}" for time in made["next"]] == ["Mon 09:00 +0800"] * 3
    path, other = f"/api/schedules/{made['id']}", newcomer().api
    assert listed(other) == []
    assert other.post(f"{path}/pause").status_code == other.delete(path).status_code == 404
    assert ok(person.api.post(f"{path}/pause"))["next"] == []
    assert listed(person.api)[0]["paused"]
    assert ok(person.api.post(f"{path}/resume")) == made
    assert person.api.delete(path).status_code == 204
    assert listed(person.api) == []


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"when": "now and then"}, "cannot be read"),
        ({"when": "偶尔"}, "无法"),
        ({"when": "every 5 minutes"}, "15 minutes apart"),
        ({"when": "0,5 9 1 1 *"}, "15 minutes apart"),
        ({"when": "0 9 30 2 *"}, "never comes"),
        ({"timezone": "../Mars"}, "time zone"),
        ({"inputs": {}}, "n"),
        ({"inputs": {"n": "many"}}, "integer"),
        ({"workflow": "nothing"}, "nothing"),
        ({"workflow": None, "inputs": {}, "message": "hello"}, "whole question"),
        ({"workflow": "software", "inputs": {"requirement": "A calculator."}}, "needs a chat model"),
        ({"message": "x" * 30_000}, "20,000"),
    ],
)
def test_a_mistake_is_told_when_it_is_made(person, change, said):
    response = schedule(person.api, **change)
    assert response.is_client_error
    assert said in response.json()["detail"]
    assert listed(person.api) == []


def test_a_person_has_only_so_many(person):
    assert [schedule(person.api).status_code for _ in range(4)] == [200, 200, 200, 413]
    assert len(listed(person.api)) == 3


def test_a_paused_schedule_and_a_removed_users_do_not_run(server, person, newcomer):
    leaver = server.person("leaver")
    active, paused, theirs = (ok(schedule(who.api)) for who in (person, person, leaver))
    ok(person.api.post(f"/api/schedules/{paused['id']}/pause"))
    assert server.api.delete("/api/users/leaver").is_success
    for made in (theirs, paused, active):
        miss(server.home, made)
    look(server)
    last = until(lambda: listed(person.api)[0]["last"])
    assert [run["id"] for run in runs(person.api)] == [last["run_id"]]
    back = server.client(ok(server.api.post("/api/users/leaver/restore"))["token"])
    assert (runs(back), listed(back)[0]["paused"]) == ([], True)


def test_from_the_command_line_in_the_machines_zone(copydesk):
    printed = copydesk("schedule", "add", "weekdays at 9:00", "w", "--input", "n=1", TZ="Asia/Tokyo")
    assert "Asia/Tokyo" in printed
    assert len(re.findall(r"(?:Mon|Tue|Wed|Thu|Fri) \S+ 09:00", printed)) == 3
    key = printed.split()[1]
    assert "paused" in copydesk("schedule", "pause", key)
    assert f"{key}\tw\tweekdays at 9:00\tAsia/Tokyo\tpaused" in copydesk("schedule", "list")
    assert len(json.loads(copydesk("schedule", "resume", key, "--json"))["next"]) == 3
    assert "Removed" in copydesk("schedule", "remove", key)
    assert "no such schedule" in copydesk("schedule", "remove", key, code=1)


def test_from_the_chat_in_the_browsers_zone_and_back_as_a_chat_with_its_finding(server, person, visit):
    tab = visit(person.token, timezone_id="America/Los_Angeles")
    press(tab.ask("n=1", command="w"), "Schedule")
    panel = tab.page.locator("dialog")
    expect(panel.locator("textarea")).to_have_value("n=1")
    panel.get_by_label("When (America/Los_Angeles)").fill("sometimes")
    press(panel, "Make schedule")
    expect(panel.locator("output")).to_contain_text("cannot be read")
    tab.allow("400")
    panel.get_by_label("When").fill("Sundays at 7:30pm")
    panel.locator("textarea").fill("n=0")
    press(panel, "Make schedule")
    expect(panel).to_contain_text(re.compile(r"Next: Sun \S+ 19:30"))
    press(panel, "Pause")
    press(panel, "Resume")
    expect(panel).to_contain_text("Next: ")
    (made,) = listed(person.api)
    assert made["timezone"] == "America/Los_Angeles"

    miss(server.home, made)
    look(server)
    until(lambda: listed(person.api)[0]["last"])
    tab.open("/").panel("Schedules").get_by_role("link", name="Open").click()
    expect(tab.page.locator("#thread-history")).to_contain_text("· /w n=0")
    expect(tab.page.locator(".cd-finding")).to_contain_text("Shall it go out?")
    tab.page.locator(".cd-finding .cd-primary").first.click()
    expect(tab.page.locator(".cd-turn .cd-problem")).to_contain_text("ZeroDivisionError")
    panel = tab.panel("Schedules")
    expect(panel.get_by_role("link", name="Open")).to_have_count(0)
    press(panel, "Remove")
    expect(panel).to_contain_text("You have no schedules")


def test_a_run_that_cannot_start_says_why_in_its_chat(server, person, visit):
    original, copy = (server.home / f"roles/workflows/{name}.yaml" for name in ("w", "gone"))
    copy.write_text(original.read_text().replace("workflow_id: w", "workflow_id: gone"))
    ok(server.api.get("/api/roles"))
    made = ok(schedule(person.api, workflow="gone"))
    assert made["timezone"] == "Europe/Berlin"
    copy.unlink()
    ok(server.api.get("/api/roles"))
    miss(server.home, made)
    look(server)
    assert "gone" in until(lambda: listed(person.api)[0]["last"])["error"]
    tab = visit(person.token)
    tab.page.locator("#thread-history").get_by_text("· /gone n=1").click()
    expect(tab.page.locator(".cd-turn .cd-problem")).to_contain_text("no workflow 'gone'")
