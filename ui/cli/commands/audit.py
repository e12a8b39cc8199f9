"""`copydesk audit`."""

from ui.cli import screen
from ui.cli.arguments import Commands, Options, command, positive
from ui.cli.client import Json, connect

_PAGE = 1000


def register(commands: Commands) -> None:
    parser = command(commands, "audit", show, "list sign-ins, denials, sharing, deletes and decisions")
    parser.add_argument("--user", metavar="NAME", help="only what this user did")
    parser.add_argument("--event", help="only this kind, such as sign_in_failed")
    parser.add_argument("--since", metavar="YYYY-MM-DD", help="from this day on, in UTC")
    parser.add_argument("--limit", type=positive, default=100, metavar="N", help="the newest N (default 100)")


def show(options: Options) -> None:
    api, chosen = connect("library"), {name: getattr(options, name) for name in ("user", "event", "since")}
    entries: list[Json] = []
    while wanted := min(_PAGE, options.limit - len(entries)):
        page = api.get("/audit", **chosen, limit=wanted, before=entries[-1]["id"] if entries else None)
        entries += page["entries"]
        if len(page["entries"]) < wanted:
            break
    if options.json:
        screen.show_json({"entries": entries})
    elif entries:
        screen.show_table(["Time (UTC)", "User", "Event", "Subject", "Detail", "Address"], map(_row, entries))
    else:
        screen.remark("The audit log has no such entries.")


def _row(entry: Json) -> list[str]:
    event = entry["event"] + (f" ({entry['times']:,} times)" if entry["times"] > 1 else "")
    time = entry["time"][:19].replace("T", " ")
    return [time, entry["user"] or "-", event, entry["subject"], entry["detail"], entry["address"]]
