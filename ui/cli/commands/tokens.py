"""`copydesk token`: make, list and revoke API tokens."""

from urllib.parse import urlencode

from ui.cli import screen
from ui.cli.arguments import Commands, Options, command, group
from ui.cli.client import connect, segment


def register(commands: Commands) -> None:
    actions = group(commands, "token", "make, list and revoke API tokens")
    making = command(actions, "add", add, "make a token and print it")
    making.add_argument("name", metavar="LABEL", nargs="?", default="", help="what it is for")
    listing = command(actions, "list", list_all, "list tokens, without their secrets")
    revoking = command(actions, "revoke", revoke, "revoke a token, and end the sessions that it opened")
    revoking.add_argument("id", metavar="ID", help="as `copydesk token list` shows it")
    for parser in (making, listing, revoking):
        parser.add_argument("--user", metavar="NAME", help="someone else's, for an admin")


def add(options: Options) -> None:
    token = connect("library").post(f"/tokens{_whose(options)}", {"name": options.name})
    if options.json:
        screen.show_json(token)
    else:
        screen.remark(f"Made token {token['id']}. It is not shown again:")
        print(token["token"])


def list_all(options: Options) -> None:
    found = connect("library").get(f"/tokens{_whose(options)}")
    if options.json:
        screen.show_json(found)
    elif tokens := found["tokens"]:
        screen.show_table(["Id", "Made", "Label"], [(t["id"], t["created"][:10], t["name"]) for t in tokens])
    else:
        screen.remark("There are no tokens. `copydesk token add` makes one.")


def revoke(options: Options) -> None:
    connect("library").call("DELETE", f"/tokens/{segment(options.id)}{_whose(options)}")
    if options.json:
        screen.show_json({"revoked": options.id})
    else:
        screen.show(f"Revoked token {options.id}.")


def _whose(options: Options) -> str:
    return "" if options.user is None else "?" + urlencode({"user": options.user}, errors="replace")
