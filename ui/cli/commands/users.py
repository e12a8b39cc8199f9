"""`copydesk user`."""

import argparse
import getpass
import sys

from knowledge.errors import BadInput
from ui.cli import screen
from ui.cli.arguments import FAILED, Commands, Options, Parser, command, group
from ui.cli.client import Json, connect, segment

_OIDC = "the verified email, or PROVIDER:SUBJECT, that signs them in"
_ADMIN = "let them manage users, change the model and read the audit log"


def register(commands: Commands) -> None:
    actions = group(commands, "user", "manage the people who may sign in")
    adding = _named(command(actions, "add", add, "add a user and print their token"))
    adding.add_argument("--admin", action="store_true", help=_ADMIN)
    adding.add_argument("--password", action="store_true", help="ask for one, or read it from a pipe")
    adding.add_argument("--oidc", metavar="IDENTITY", help=_OIDC)
    listing = command(actions, "list", list_all, "list the users")
    listing.add_argument("--removed", action="store_true", help="those who were removed too")
    setting = _named(command(actions, "set", change, "change a user's name, rights or OIDC identity"))
    setting.add_argument("--name", dest="new_name", metavar="NEW")
    setting.add_argument("--admin", action=argparse.BooleanOptionalAction, help=_ADMIN)
    setting.add_argument("--oidc", metavar="IDENTITY", help=f'{_OIDC}; "" for none')
    about = "set a password, asked for or read from a pipe, and end that user's sessions"
    command(actions, "password", set_password, about).add_argument(
        "name", metavar="NAME", nargs="?", help="someone else's, for an admin"
    )
    removing = _named(command(actions, "remove", remove, "shut a user out, and keep their data"))
    removing.set_defaults(data="keep")
    data = removing.add_mutually_exclusive_group()
    for flag, value, effect in (
        ("--unshare", "unshare", "also take their documents away from the team"),
        (
            "--delete-data",
            "delete",
            "also delete their documents, shared ones too, chats, runs and schedules",
        ),
    ):
        data.add_argument(flag, dest="data", action="store_const", const=value, default="keep", help=effect)
    removing.add_argument("-y", "--yes", action="store_true", help="do not ask before deleting")
    _named(command(actions, "restore", restore, "let a removed user back in, and print their new token"))


def add(options: Options) -> None:
    body = {"name": options.name, "admin": options.admin, "oidc": options.oidc}
    body["password"] = _new_password() if options.password else None
    _show_token(connect("library").post("/users", body), "Added", options)


def list_all(options: Options) -> None:
    found = connect("library").get("/users", removed=options.removed)
    if options.json:
        screen.show_json(found)
    else:
        screen.show_table(["Name", "Is", "Password", "OIDC"], map(_row, found["users"]))


def change(options: Options) -> None:
    body = {"name": options.new_name, "admin": options.admin, "oidc": options.oidc}
    if all(value is None for value in body.values()):
        raise BadInput("Name something to change: --name, --admin, --no-admin or --oidc.")
    user = connect("library").call("PATCH", f"/users/{segment(options.name)}", body)
    if options.json:
        screen.show_json(user)
    else:
        screen.show_table(["Name", "Is", "Password", "OIDC"], [_row(user)])


def set_password(options: Options) -> None:
    api = connect("library")
    me = api.get("/me")
    name = options.name or me["name"]
    asked = name.lower() == me["name"].lower() and me["has_password"] and me["id"] != "owner"
    body = {"current": _secret("Current password: ") if asked else "", "password": _new_password()}
    api.call("PUT", f"/users/{segment(name)}/password", body)
    if options.json:
        screen.show_json({"name": name, "has_password": True})
    else:
        screen.show(f"Set the password of {screen.line(name)}, and ended their sessions. Their tokens stay.")


def remove(options: Options) -> int | None:
    asks = options.data == "delete" and not options.yes
    if asks and (options.json or not screen.can_prompt()):
        raise BadInput("Deleting cannot be undone, and there is no terminal to ask at. Add --yes.")
    api, path, name = connect("library"), f"/users/{segment(options.name)}", screen.line(options.name)
    if asks and not screen.confirm(f"Delete {name}'s {_held(api.get(path)['holdings'])} for good?"):
        screen.remark("Nothing was changed.")
        return FAILED
    removed = api.call("DELETE", f"{path}?data={options.data}")
    if options.json:
        screen.show_json(removed)
    else:
        screen.show(f"Removed {name}, who had {_held(removed['holdings'])}.\n{removed['note']}")
    return None


def restore(options: Options) -> None:
    _show_token(connect("library").post(f"/users/{segment(options.name)}/restore"), "Restored", options)


def _named(parser: Parser) -> Parser:
    parser.add_argument("name", metavar="NAME")
    return parser


def _secret(question: str) -> str:
    """Never an argument, which the shell's history and other users' `ps` would show."""
    try:
        return getpass.getpass(question) if sys.stdin.isatty() else input().removesuffix("\r")
    except EOFError:
        raise BadInput("No password came. Type it at a terminal, or pipe it in as one line.") from None


def _new_password() -> str:
    password = _secret("New password: ")
    if sys.stdin.isatty() and password != _secret("Once more: "):
        raise BadInput("The two passwords differ. Nothing was changed.")
    return password


def _show_token(user: Json, done: str, options: Options) -> None:
    if options.json:
        screen.show_json(user)
    else:
        screen.remark(f"{done} {user['name']}. This token signs them in, and is not shown again:")
        print(user["token"])


def _row(user: Json) -> list[str]:
    standing = "owner" if user["id"] == "owner" else "admin" if user["admin"] else "user"
    password = "set" if user["has_password"] else "none"
    return [user["name"], "removed" if user["removed"] else standing, password, user["identity"]]


def _held(holdings: Json) -> str:
    documents, runs = screen.count(holdings["documents"], "document"), screen.count(holdings["runs"], "run")
    return f"{documents} ({holdings['shared']:,} shared with the team) and {runs}"
