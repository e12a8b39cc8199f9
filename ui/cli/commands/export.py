"""`copydesk export`."""

from pathlib import Path
from typing import Any

from knowledge.errors import BadInput, NotFound
from ui.cli import screen
from ui.cli.arguments import Commands, Options, command
from ui.cli.client import connect, segment
from ui.cli.targets import require_new

_KINDS = ["md", "docx", "xlsx"]


def register(commands: Commands) -> None:
    parser = command(commands, "export", export, "save an answer with its sources and checks", json=False)
    parser.add_argument("run", metavar="RUN", nargs="?", help="default: the latest")
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, help="default: print the Markdown")
    parser.add_argument("--format", choices=_KINDS, help="default: by FILE's ending")
    parser.add_argument("--force", action="store_true", help="replace FILE if it exists")


def export(options: Options) -> None:
    target: Path | None = options.output
    kind: Any = options.format or (target.suffix.lower().lstrip(".") if target else "md")
    if kind not in _KINDS:
        raise BadInput(f"{target} does not end in .md, .docx or .xlsx. Rename it, or give --format.")
    if target:
        require_new(target, force=options.force)
    elif kind != "md":
        raise BadInput(f"A {kind} file cannot be printed. Name one with --output.")
    api = connect("library")
    runs = [api.get(f"/runs/{segment(options.run)}")] if options.run else api.get("/runs", limit=1)["runs"]
    if not runs:
        raise NotFound("There is no run to export yet. Start one with `copydesk ask`.")
    from engine.record.view import Run
    from ui import export as formats

    run = Run.model_validate(runs[0])
    data = formats.export(run, kind, lambda file_id: api.download(f"/runs/{run.id}/files/{file_id}"))
    if target:
        target.write_bytes(data)
        screen.remark(f"Saved {target}.")
    else:
        print(screen.inert(data.decode()), end="")
