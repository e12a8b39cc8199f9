"""The commands that start a run: `copydesk ask`, `run` and `check`."""

import argparse
import contextlib
import os
import sys
from pathlib import Path
from typing import BinaryIO

from knowledge.errors import BadInput, LimitReached, Refused
from ui.cli import following
from ui.cli.arguments import Commands, Options, command, words
from ui.cli.client import Client, Json, connect

MAX_CHARACTERS = 100_000  # the API's own limit, which is slow to import

_AS_WRITTEN = ("", ".md", ".markdown", ".txt")


def register(commands: Commands) -> None:
    asking = command(commands, "ask", ask, "answer a question from the library")
    asking.add_argument("text", metavar="TEXT", nargs="+", type=words, help="- reads standard input")
    asking.add_argument("--route", choices=["quick", "team"], help="default: chosen from the question")
    checking = command(commands, "check", check, "check your own draft against the library")
    checking.add_argument("file", metavar="FILE", help="any format that `add` reads; - reads standard input")
    running = command(commands, "run", run, "run a workflow")
    running.add_argument("workflow", metavar="WORKFLOW", type=words)
    add_workflow_options(running)
    for parser in (asking, checking, running):
        parser.add_argument(
            "--policy",
            choices=["wait", "apply"],
            default="wait",
            help="wait for you to decide the findings (the default), or apply every proposed fix",
        )
        following.add_options(parser)


def add_workflow_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--input", metavar="KEY=VALUE", type=_pair, action="append", default=[], help="may be repeated"
    )
    parser.add_argument("--message", default="", metavar="TEXT", help="the request; - reads standard input")


def ask(options: Options) -> int:
    body = {"message": _message(" ".join(options.text)), "route": options.route, "policy": options.policy}
    return following.start(connect(), body, options)


def run(options: Options) -> int:
    options.message = _message(options.message)
    api = connect()
    return following.start(api, workflow_ask(api, options) | {"policy": options.policy}, options)


def workflow_ask(api: Client, options: Options) -> Json:
    """With the folder that relative paths start from, and the terminal's time zone and language."""
    from tzlocal import get_localzone_name

    inputs = dict(options.input)
    rows = (
        [row for row in api.get("/workflows")["workflows"] if row["id"] == options.workflow] if inputs else []
    )
    fields = rows[0].get("input_schema", {}).get("properties", {}) if rows else {}
    for name, field in fields.items():
        for key in inputs.keys() & {name, *field.get("x-names", [])} if isinstance(field, dict) else ():
            if field.get("type") == "array":  # a list may be given an item at a time
                inputs[key] = ",".join(value for given, value in options.input if given == key)
            elif "document" in field.get("x-takes", []) and os.access(inputs[key], os.F_OK):
                inputs[key] = _added(api, Path(inputs[key]))
    zone = None
    with contextlib.suppress(LookupError, ValueError):  # then the server's own zone stands
        zone = get_localzone_name()
    given = {"workflow": options.workflow, "inputs": inputs, "message": options.message}
    language = "zh" if (os.environ.get("LC_ALL") or os.environ.get("LANG", "")).startswith("zh") else None
    return given | {"folder": str(Path.cwd()), "timezone": zone, "language": language}


def _added(api: Client, path: Path) -> str:
    """The id of the file's document, once it is in the library."""
    from ui.cli.commands.add import batches, upload

    batch = next(batches([path.parent.resolve() / path.name]))
    document = batch if isinstance(batch, dict) else upload(api, batch, {})[0]
    if document["status"] == "refused":
        raise Refused(document["reason"])
    return str(document["id"])


def check(options: Options) -> int:
    draft = _message("-") if options.file == "-" else _draft(Path(options.file))
    body = {"workflow": "check", "message": draft, "policy": options.policy}
    return following.start(connect("checking"), body, options)


def _pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not (key and equals):
        raise argparse.ArgumentTypeError(f"{text!r} is not KEY=VALUE")
    return key, value


def _message(text: str) -> str:
    return _decoded("Standard input", sys.stdin.buffer) if text == "-" else _sized("The message", text)


def _draft(path: Path) -> str:
    """It is only read: a draft that went into the library would be evidence for itself."""
    from knowledge.reading import MAX_FILE_BYTES, Reader

    with path.open("rb") as file:
        if path.suffix.lower() in _AS_WRITTEN:
            return _decoded(str(path), file)
        data = file.read(MAX_FILE_BYTES + 1)
    reader = Reader()
    try:
        pieces = reader.read(path.name, data).pieces
    finally:
        reader.close()
    blocks, heading = [], ""
    for piece in pieces:
        if heading != (heading := piece.heading) and heading:
            blocks.append(f"## {heading.rpartition(' > ')[2]}")
        blocks.append(piece.text)
    return _sized(str(path), "\n\n".join(blocks))


def _decoded(name: str, source: BinaryIO) -> str:
    from knowledge.reading.characters import decode

    data = source.read(4 * MAX_CHARACTERS + 8)  # no encoding takes more than four bytes a character
    try:
        text = decode(data) if data else ""
    except Refused as refusal:
        raise BadInput(f"{name} is not text in a known encoding. Save it as UTF-8.") from refusal
    if not text.strip():
        raise BadInput(f"{name} is empty. Give some text.")
    return _sized(name, text)


def _sized(name: str, text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise LimitReached(f"{name} has over {MAX_CHARACTERS:,} characters. Send it in parts.")
    return text
