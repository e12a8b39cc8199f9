"""`copydesk documents`: list, show, label, share and delete."""

import argparse
from pathlib import Path

from knowledge.errors import BadInput, NotFound
from ui.cli import labels, screen
from ui.cli.arguments import FAILED, Commands, Options, command
from ui.cli.client import Client, Json, connect
from ui.cli.wording import place

_WHICH = "its id, its name or its file's path"


def register(commands: Commands) -> None:
    parser = command(commands, "documents", list_all, "list, show, label, share and delete documents")
    actions = parser.add_subparsers(metavar="ACTION")
    parser.set_defaults(team=False)
    listing = command(actions, "list", list_all, "list your documents (the default)")
    listing.add_argument("--team", action="store_true", help="also those that others have shared")
    showing = command(actions, "show", show, "print a document's labels and passages")
    showing.add_argument("document", metavar="DOCUMENT", help=_WHICH)
    setting = command(actions, "set", relabel, "change labels; an empty value clears dates and roles")
    setting.add_argument("documents", metavar="DOCUMENT", nargs="+", help=_WHICH)
    more = labels.add_options(setting)
    more.add_argument("--archived", action=argparse.BooleanOptionalAction, help="no longer current")
    more.add_argument("--shared", action=argparse.BooleanOptionalAction, help="the whole team may search it")
    for name, about in (("share", "let the whole team read them"), ("unshare", "make them private again")):
        sharing = command(actions, name, relabel, about)
        sharing.add_argument("documents", metavar="DOCUMENT", nargs="+", help=_WHICH)
        sharing.set_defaults(shared=name == "share")
    deleting = command(actions, "delete", delete, "delete from search and from the disk")
    deleting.add_argument("documents", metavar="DOCUMENT", nargs="+", help=_WHICH)
    deleting.add_argument("-y", "--yes", action="store_true", help="do not ask first")


def list_all(options: Options) -> None:
    _show_list(connect("library").get("/documents", team=options.team)["documents"], options)


def show(options: Options) -> None:
    api = connect("library")
    (found,) = _named(api, [options.document])
    document = api.get(f"/documents/{found['id']}")
    if options.json:
        screen.show_json(document)
        return
    for key in ("id", "name", "path", "status", "reason", *labels.NAMES):
        if (value := document[key]) not in (None, []):
            text = ", ".join(value) if isinstance(value, list) else str(value)
            screen.show((f"{key:12}", "dim"), screen.line(text))
    for passage in document["passages"]:
        screen.show((f"\n{place(passage)}\n", "bold"), passage["text"])


def relabel(options: Options) -> None:
    if not (changes := labels.stated(options)):
        raise BadInput(f"Name a label to change: {', '.join(f'--{name}' for name in labels.NAMES)}.")
    api = connect("library")
    chosen = _named(api, options.documents)
    _show_list([api.call("PATCH", f"/documents/{document['id']}", changes) for document in chosen], options)


def delete(options: Options) -> int | None:
    if not options.yes and (options.json or not screen.can_prompt()):
        raise BadInput("Deleting cannot be undone, and there is no terminal to ask at. Add --yes.")
    api = connect("library")
    chosen = _named(api, options.documents)
    if not options.yes:
        screen.show("\n".join(screen.line(document["path"]) for document in chosen))
        if not screen.confirm(f"Delete {screen.count(len(chosen), 'document')} from the library for good?"):
            screen.remark("Nothing was deleted.")
            return FAILED
    deleted = [api.call("DELETE", f"/documents/{document['id']}") for document in chosen]
    if options.json:
        screen.show_json({"deleted": deleted})
    else:
        screen.show(
            *(f"Deleted {screen.line(document['path'])}\n" for document in chosen), deleted[0]["note"]
        )
    return None


def _named(api: Client, names: list[str]) -> list[Json]:
    held = api.get("/documents", team=True)["documents"]
    chosen = {}
    for name in names:
        whole = str(Path(name).parent.resolve() / Path(name).name)
        found = [d for d in held if d["id"] == name] or [
            d for d in held if name in (d["name"], d["path"]) or d["path"] == whole
        ]
        found = [d for d in found if not d["shared_by"]] or found  # one's own comes first
        if not found:
            raise NotFound(f"There is no document '{name}' in your library. `copydesk documents` lists them.")
        if len(found) > 1:
            which = ", ".join(f"{document['id']} ({document['path']})" for document in found[:5])
            raise BadInput(f"'{name}' could be {len(found)} documents. Give the id or the path: {which}.")
        chosen[found[0]["id"]] = found[0]
    return list(chosen.values())


def _show_list(documents: list[Json], options: Options) -> None:
    if options.json:
        screen.show_json({"documents": documents})
    elif documents:
        columns = ["Id", "Status", "Passages", "Scope", "Date", "Path"]
        rows = [
            (d["id"], _status(d), d["passage_count"], d["scope"], d["date"], d["path"]) for d in documents
        ]
        screen.show_table(columns, rows)
    else:
        screen.remark("The library is empty. Add files with `copydesk add PATH`, or try --samples.")


def _status(document: Json) -> str:
    shared = f"shared by {name}" if (name := document.get("shared_by")) else "shared"
    return ", ".join(
        [document["status"], *["archived"] * document["archived"], *[shared] * document["shared"]]
    )
