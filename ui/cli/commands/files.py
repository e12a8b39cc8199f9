"""`copydesk files`."""

from pathlib import Path

from knowledge.errors import NotFound
from ui.cli import screen
from ui.cli.arguments import Commands, Options, command
from ui.cli.client import connect, segment
from ui.cli.targets import require_new


def register(commands: Commands) -> None:
    parser = command(commands, "files", files, "list or save the files that a run delivered")
    parser.add_argument("run", metavar="RUN", nargs="?", help="default: the latest")
    parser.add_argument("--save", metavar="FOLDER", type=Path, help="save them there")
    parser.add_argument("--force", action="store_true", help="replace files that exist")


def files(options: Options) -> None:
    api = connect("library")
    runs = [api.get(f"/runs/{segment(options.run)}")] if options.run else api.get("/runs", limit=1)["runs"]
    if not runs:
        raise NotFound("There is no run yet. Start one with `copydesk run`.")
    run, listed = runs[0], runs[0]["files"]
    if options.save:
        for file, name in zip(listed, _distinct([file["name"] for file in listed]), strict=True):
            file["path"] = str(options.save / name)
            require_new(Path(file["path"]), force=options.force)
        for file in listed:
            options.save.mkdir(parents=True, exist_ok=True)
            Path(file["path"]).write_bytes(api.download(f"/runs/{run['id']}/files/{file['id']}"))
    if options.json:
        screen.show_json({"files": listed})
    elif listed:
        rows = [[file.get("path", file["name"]), file["media_type"], file["size"]] for file in listed]
        screen.show_table(["Saved" if options.save else "Name", "Type", "Bytes"], rows)
    else:
        screen.remark(f"Run {run['id']} delivered no files.")


def _distinct(names: list[str]) -> list[str]:
    """Two sections may each bring a chart.png."""
    if len({name.casefold() for name in names}) == len(names):
        return names
    return [f"{number}-{name}" for number, name in enumerate(names, 1)]
