"""`copydesk add`."""

import os
from collections.abc import Iterator
from pathlib import Path

from knowledge.errors import BadInput, ModelUnavailable
from ui.cli import labels, screen
from ui.cli.arguments import FAILED, Commands, Options, command
from ui.cli.client import Client, Json, connect
from ui.cli.indexing import wait_for_index

BATCH_FILES = 16
BATCH_BYTES = 8 << 20

Batch = list[tuple[Path, bytes]]


def register(commands: Commands) -> None:
    parser = command(commands, "add", add, "add files and folders to the library")
    parser.add_argument("paths", metavar="PATH", nargs="*")
    parser.add_argument("--samples", action="store_true", help="add a small library about a made-up company")
    parser.add_argument(
        "--no-wait", action="store_true", help="return once keywords find the files; their vectors follow"
    )
    labels.add_options(parser)


def add(options: Options) -> int:
    files = _files(options)
    api = connect("library")

    def tell(bars: screen.Bars, document: Json) -> None:
        if not options.json:
            bars.show(*_outcome(document))

    rows: list[Json] = []
    with screen.bars("Reading") as bars:
        for batch in batches(files):
            sent = [batch] if isinstance(batch, dict) else upload(api, batch, labels.stated(options))
            rows += sent
            bars.set("Reading", len(rows), len(files), f"{len(rows):,} of {screen.count(len(files), 'file')}")
            for document in sent:
                if document["status"] != "indexing" or options.no_wait:
                    tell(bars, document)
    indexing = [row["id"] for row in rows if row["status"] == "indexing"]
    if indexing and not options.no_wait:
        latest = {document["id"]: document for document in wait_for_index(api, indexing, tell)}
        rows = [latest.get(row["id"], row) for row in rows]
        for row in rows:
            if row["status"] == "indexing" and not options.json:
                screen.show(*_outcome(row))
    refused = sum(row["status"] == "refused" for row in rows)
    if options.json:
        screen.show_json({"documents": rows})
    elif len(rows) > 1:
        screen.show(f"{screen.count(len(rows) - refused, 'file')} in the library, {refused:,} refused.")
    for row in rows:
        if row["status"] == "indexing" and row["reason"]:
            raise ModelUnavailable(f"The files are stored, but only keywords find them yet. {row['reason']}")
    if refused:
        screen.remark(("copydesk: ", "red"), f"{refused:,} of {screen.count(len(rows), 'file')} refused.")
    return FAILED if refused else 0


def _files(options: Options) -> list[Path]:
    """Each by its whole path, which is what makes it the same document next time, from any folder."""
    from engine.home import default_home
    from knowledge.reading import files_under

    if not (options.paths or options.samples):
        raise BadInput("Name a file or a folder, or try `copydesk add --samples`.")
    home = default_home().resolve()
    found: list[Path] = []
    for name in options.paths:
        path = Path(name)
        if not name or not os.path.lexists(path):
            raise BadInput(f"There is no file or folder '{name}'. Nothing was added.")
        if not path.is_dir():
            found.append(path.parent.resolve() / path.name)
        # The home holds keys, in a file that would otherwise be read as a document.
        elif inside := [file for file in files_under(path.resolve()) if not _is_state(file, path, home)]:
            found += inside
        else:
            raise BadInput(f"The folder {name} holds no documents that Copydesk reads. Nothing was added.")
    if options.samples:
        from engine.samples import sample_files

        found += sample_files()
    return list(dict.fromkeys(found))


def _is_state(file: Path, folder: Path, home: Path) -> bool:
    return file.is_relative_to(home) and home.is_relative_to(folder.resolve())


def batches(files: list[Path]) -> Iterator[Batch | Json]:
    """Files to send together, or the refusal of one that cannot be sent."""
    from knowledge.reading import MAX_FILE_BYTES

    batch: Batch = []
    for path in files:
        problem = None
        try:
            if not path.is_file():
                problem = "it is not an ordinary file. Name a document or a folder."
            elif path.stat().st_size > MAX_FILE_BYTES:
                problem = f"it is larger than {MAX_FILE_BYTES // 10**6} MB. Split it."
            else:
                batch.append((path, path.read_bytes()))
        except OSError as error:
            problem = f"{error.strerror}. Check that you may open it."
        if batch and (problem or len(batch) == BATCH_FILES or sum(len(d) for _, d in batch) > BATCH_BYTES):
            yield batch
            batch = []
        if problem:
            name = _text(path.name)
            reason = f"Cannot read {name}: {problem}"
            yield {"id": None, "name": name, "path": _text(path), "status": "refused", "reason": reason}
    if batch:
        yield batch


def upload(api: Client, batch: Batch, stated: Json) -> list[Json]:
    fields: list[tuple[str, str | tuple[str, bytes]]] = []
    for name, value in stated.items():
        if value is not None:
            fields.append((name, ",".join(value) if name == "roles" else str(value)))
    for path, data in batch:
        fields += [("path", _text(path)), ("file", (_text(path.name), data))]
    documents: list[Json] = api.upload("/documents", fields)["documents"]
    return documents


def _text(path: Path | str) -> str:
    """Bytes of a name that are not UTF-8 are spelled out, so that two such names stay apart."""
    return os.fsencode(path).decode(errors="backslashreplace")


def _outcome(document: Json) -> list[screen.Part]:
    path, here = Path(document["path"]), Path.cwd()
    name = screen.line(str(path.relative_to(here) if path.is_relative_to(here) else path))
    if document["status"] == "refused":
        return [("refused  ", "red"), f" {name}\n          {screen.line(document['reason'])}"]
    passages = screen.count(document["passage_count"], "passage")
    notes = "".join(f"\n          {screen.line(note)}" for note in document["notes"])
    return [(f"{document['status']:9}", "green"), f" {name}", (f"  {passages}", "dim"), (notes, "yellow")]
