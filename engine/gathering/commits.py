"""A repository's commits. No git is run, so neither its config nor a person's text can start a program."""

from collections.abc import Iterator
from datetime import datetime, tzinfo
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.gathering import phrases
from engine.gathering.folders import Folders
from engine.periods import Period
from knowledge.errors import BadInput, CopydeskError

if TYPE_CHECKING:
    from dulwich.objects import Commit
    from dulwich.repo import Repo

MAX_COMMITS = 5_000
MAX_FILES = 200  # of one commit
MAX_MESSAGE = 1_500


def commits_in(folders: Folders, typed: str, branch: str, period: Period, zone: tzinfo) -> dict[str, Any]:
    """Newest first, by when each was committed, and without merges."""
    from dulwich.errors import NotGitRepository
    from dulwich.repo import Repo

    def refusal(key: str, **values: object) -> BadInput:
        return BadInput(phrases(key, folders.language, path=typed[:200], **values))

    folder = folders.find(typed)
    try:
        with Repo.discover(folder) as repo:
            for place in _places(repo):
                folders.require(place, typed)
            if (tip := _tip(repo, branch)) is None and branch:
                raise refusal("no_branch", branch=branch[:100])
            found = list(islice(_within(repo, tip, period), MAX_COMMITS + 1)) if tip else []
            return {
                "name": Path(repo.path).name.removesuffix(".git"),
                "commits": [_described(repo, commit, zone) for commit in found[:MAX_COMMITS]],
                "whole": len(found) <= MAX_COMMITS,
            }
    except NotGitRepository:
        raise refusal("no_repository") from None
    except CopydeskError:
        raise
    except Exception as error:  # whose words may quote a file that the repository points to
        raise refusal("damaged_repository", cause=type(error).__name__) from None


def _places(repo: "Repo") -> Iterator[Path]:
    """A repository may keep its history elsewhere: a .git file, a worktree, links, or borrowed objects."""
    yield from map(Path, (repo.controldir(), repo.commondir()))
    stores: list[Any] = [repo.object_store]
    for store in islice(stores, 100):
        yield Path(store.path)
        for folder in (Path(store.path), Path(store.pack_dir)):
            entries = folder.iterdir() if folder.is_dir() else ()
            yield from (entry for entry in entries if entry.is_symlink())
        stores += store.alternates


def _tip(repo: "Repo", branch: str) -> Any:
    refs = {name.decode(errors="replace"): sha for name, sha in repo.get_refs().items()}
    names = [f"refs/{kind}/{branch}" for kind in ("heads", "tags", "remotes")] if branch else ["HEAD"]
    return next((repo.get_peeled(name.encode()) for name in names if name in refs), None)  # type: ignore[arg-type]


def _within(repo: "Repo", tip: Any, period: Period) -> Iterator["Commit"]:
    since = int(period.start.timestamp()) if period.start else None
    until = int(period.end.timestamp()) - 1 if period.end else None
    walker = repo.get_walker([tip], since=since, until=until)
    return (entry.commit for entry in walker if len(entry.commit.parents) < 2)


def _described(repo: "Repo", commit: "Commit", zone: tzinfo) -> dict[str, Any]:
    from dulwich.diff_tree import tree_changes

    def text(raw: bytes) -> str:
        try:
            return raw.decode((commit.encoding or b"utf-8").decode(), "replace")
        except (LookupError, UnicodeError):
            return raw.decode(errors="replace")

    try:
        before: Any = repo[commit.parents[0]] if commit.parents else None
        changes = islice(tree_changes(repo.object_store, before and before.tree, commit.tree), MAX_FILES)
        files = [entry.path.decode(errors="replace") for c in changes if (entry := c.new or c.old)]
    except KeyError:  # the edge of a shallow or partial clone
        files = []
    return {
        "id": commit.id.decode(),
        "author": text(commit.author).partition("<")[0].strip()[:80],
        "time": datetime.fromtimestamp(commit.commit_time, zone).isoformat(),
        "message": text(commit.message[: 4 * MAX_MESSAGE])[:MAX_MESSAGE].strip(),
        "files": files,
    }
