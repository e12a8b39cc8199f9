"""Looking after the library: `copydesk health`, `reindex`, `backup` and `restore`."""

from pathlib import Path

from knowledge.errors import ModelUnavailable
from ui.cli import screen
from ui.cli.arguments import Commands, Options, command
from ui.cli.client import connect
from ui.cli.indexing import wait_for_index
from ui.cli.targets import require_new

_LISTED = 10


def register(commands: Commands) -> None:
    command(commands, "health", health, "report what is stale, repeated, unused or missing")
    command(commands, "reindex", reindex, "rebuild the search index")
    saving = command(commands, "backup", backup, "save the whole home to one file", json=False)
    saving.add_argument("file", metavar="FILE", type=Path, help="such as copydesk.tar.gz")
    saving.add_argument("--force", action="store_true", help="replace FILE if it exists")
    restoring = command(commands, "restore", restore, "unpack a backup into empty stores", json=False)
    restoring.add_argument("file", metavar="FILE", type=Path)


def health(options: Options) -> None:
    report = connect("library").get("/library/health")
    if options.json:
        screen.show_json(report)
        return
    found = "" if report["hit_rate"] is None else f", {report['hit_rate']:.0%} found something"
    screen.show(f"{screen.count(report['documents'], 'document')}, {report['indexing']:,} still indexing")
    screen.show(
        f"{screen.count(report['passages'], 'passage')}, {report['unused_passages']:,} never used, "
        f"{report['duplicate_passages']:,} repeated"
    )
    screen.show(f"{screen.count(report['questions'], 'question')} asked{found}")
    for title, items in {
        "Duplicates": [" = ".join(group) for group in report["duplicates"]],
        "Expired": report["expired"],
        "Superseded": report["superseded"],
        "Archived": report["archived"],
        "Never used": report["unused_documents"],
        "Questions that found nothing": report["unanswered"],
    }.items():
        if items:
            listed = [f"\n  {screen.line(item, 300)}" for item in items[:_LISTED]]
            more = f"\n  and {len(items) - _LISTED:,} more, which --json lists" * (len(items) > _LISTED)
            screen.show((f"\n{title} ({len(items):,})", "bold"), *listed, (more, "dim"))


def reindex(options: Options) -> None:
    api = connect("library")
    api.load_models()
    with screen.bars("Rebuilding keywords and links"):
        api.post("/library/reindex")
    documents = wait_for_index(api, [document["id"] for document in api.get("/documents")["documents"]])
    for document in documents:
        if document["status"] != "ready":
            raise ModelUnavailable(document["reason"])
    passages = sum(document["passage_count"] for document in documents)
    if options.json:
        screen.show_json({"documents": len(documents), "passages": passages})
    else:
        screen.show(
            f"Indexed {screen.count(passages, 'passage')} of {screen.count(len(documents), 'document')}."
        )


def backup(options: Options) -> None:
    from engine.settings import load_settings
    from knowledge import backup as archives
    from ui.cli.stores import STORES

    require_new(options.file, force=options.force)
    settings = load_settings()
    with screen.bars("Saving"):
        archives.backup(settings.home, options.file, settings, STORES)
    screen.show(f"Saved {options.file}. It holds every user's documents, and your keys: keep it private.")


def restore(options: Options) -> None:
    from engine.settings import load_settings
    from knowledge import backup as archives
    from ui.cli.stores import STORES

    settings = load_settings()
    with screen.bars("Restoring"):
        archives.restore(options.file, settings.home, settings, STORES)
    shared = ", and the shared stores" * bool(settings.database_url or settings.files_url)
    screen.show(f"Restored {settings.home}{shared}.")
