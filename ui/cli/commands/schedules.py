"""`copydesk schedule`. These commands start no run: only a server does."""

import sys
from datetime import datetime

from ui.cli import screen
from ui.cli.arguments import Commands, Options, command, group, words
from ui.cli.client import Json, connect, segment
from ui.cli.commands.ask import MAX_CHARACTERS, add_workflow_options, workflow_ask


def register(commands: Commands) -> None:
    actions = group(commands, "schedule", "run a workflow or a question at set times")
    adding = command(actions, "add", add, "make a schedule")
    adding.add_argument("when", metavar="WHEN", type=words, help='such as "weekdays at 9:00", or cron')
    adding.add_argument("workflow", metavar="WORKFLOW", nargs="?", help="leave out to ask --message")
    add_workflow_options(adding)
    adding.add_argument("--timezone", metavar="ZONE", help="default: this machine's")
    adding.add_argument(
        "--policy",
        choices=["wait", "apply"],
        default="wait",
        help="leave findings waiting, or apply each fix",
    )
    command(actions, "list", list_schedules, "list your schedules")
    for name, about in (("pause", "stop a schedule for now"), ("resume", "start a paused schedule again")):
        parser = command(actions, name, change, about)
        parser.add_argument("schedule", metavar="ID", type=words)
        parser.set_defaults(change=name)
    removing = command(actions, "remove", remove, "remove a schedule; its runs stay")
    removing.add_argument("schedule", metavar="ID", type=words)


def add(options: Options) -> None:
    if options.message == "-":
        options.message = sys.stdin.read(MAX_CHARACTERS)  # the API refuses far less
    api = connect("library")
    body = workflow_ask(api, options) | {"when": options.when, "policy": options.policy}
    _show(api.post("/schedules", body | {"timezone": options.timezone or body["timezone"]}), options)


def change(options: Options) -> None:
    _show(connect("library").post(f"/schedules/{segment(options.schedule)}/{options.change}"), options)


def remove(options: Options) -> None:
    connect("library").call("DELETE", f"/schedules/{segment(options.schedule)}")
    if options.json:
        screen.show_json({"removed": options.schedule})
    else:
        screen.show(f"Removed schedule {options.schedule}.")


def list_schedules(options: Options) -> None:
    listed = connect("library").get("/schedules")
    if options.json:
        screen.show_json(listed)
    elif rows := list(map(_row, listed["schedules"])):
        screen.show_table(["ID", "What", "When", "Zone", "Next", "Last run"], rows)
    else:
        screen.remark("You have no schedules. Make one with `copydesk schedule add`.")


def _row(schedule: Json) -> list[str]:
    ask, last = schedule["ask"], schedule["last"] or {}
    what = screen.line(f"{ask['workflow'] or ''} {ask['message']}", 40)
    coming = _time(schedule["next"][0]) if schedule["next"] else "paused"
    ran = last.get("error") or last.get("run_id") or ""
    return [schedule["id"], what, schedule["when"], schedule["timezone"], coming, ran]


def _show(schedule: Json, options: Options) -> None:
    if options.json:
        screen.show_json(schedule)
    elif schedule["paused"]:
        screen.show(f"Schedule {schedule['id']} is paused.")
    else:
        times = (f"\n  {_time(time)}" for time in schedule["next"])
        screen.show(f"Schedule {schedule['id']} runs next, in {schedule['timezone']}:", *times)
        screen.remark("It runs while `copydesk serve` does. Each result appears as a chat.")


def _time(text: str) -> str:
    return f"{datetime.fromisoformat(text):%a %Y-%m-%d %H:%M}"
