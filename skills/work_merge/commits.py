"""Commits as a report tells them: without what was undone, by area, and the weightiest first."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass

from skills.context import Json

MOST_AREAS = 8
_SMALLEST_AREA = 3  # commits
_LONGEST_SUBJECT = 200
_PREFIX = re.compile(
    r"(feat|fix|docs|chore|refactor|tests?|perf|ci|build|style)(?:\(([^)]{1,40})\))?!?: +", re.I
)
_REVERT = re.compile(r'Revert "(.+)"')
_NEW = re.compile(
    r"(?:add|introduc|implement|support|creat|launch|releas|ship|enabl|allow)|新增|增加|实现|支持|发布", re.I
)
_FIX = re.compile(
    r"(?:fix|hotfix|bugfix|mend|repair|resolv|correct|prevent)(?:e|e?[sd])?\b|修复|修正|解决", re.I
)
_CHORE = re.compile(
    r"^(?:wip|fixup!|squash!|bump|merge|depend on|pin|format|lint|tidy|clean ?up|minor|misc|tmp"
    r"|update \S+$|\S+$(?<![^\0-~]))"
    r"|\btypos?\b|\bwhitespace\b",
    re.IGNORECASE,
)


@dataclass(eq=False)
class Commit:
    passage: Json
    excerpt: Json  # its subject
    author: str
    folder: list[str]
    fix: bool
    weight: float  # below 0 for a chore
    undoes: str


def commits_of(log: Json) -> list[Commit]:
    """Newest first. Of two with one subject, as after a cherry-pick, the newer stands."""
    kept: dict[str, Commit] = {}
    undone = set()
    for given in log["commits"]:
        commit = _commit(given, log["name"])
        subject = given["message"].partition("\n")[0]
        if subject and subject not in undone:
            kept.setdefault(subject, commit)
            undone.add(commit.undoes)
    return list(kept.values())


def areas_of(commits: list[Commit]) -> dict[str, list[Commit]]:
    """The largest first. A folder that holds much of the work is told by its own folders; "" is the rest."""
    areas, unsplit = {"": commits}, [""]
    while unsplit:
        name = unsplit.pop()
        if name and len(areas[name]) <= len(commits) / 4:
            continue
        depth, inner = len(name.split("/")) if name else 0, defaultdict[str, list[Commit]](list)
        for commit in areas[name]:
            inner["/".join(commit.folder[: depth + 1])].append(commit)
        own = {key: group for key, group in inner.items() if key != name and len(group) >= _SMALLEST_AREA}
        areas |= own | {name: [c for key, group in inner.items() if key not in own for c in group]}
        unsplit += own
    while len(named := [name for name in areas if name and areas[name]]) > MOST_AREAS:
        smallest = min(named, key=lambda name: len(areas[name]))
        areas.setdefault(smallest.rpartition("/")[0], []).extend(areas.pop(smallest))
    order = sorted(areas, key=lambda name: (not name, -len(areas[name]), name))
    return {name: sorted(areas[name], key=lambda commit: -commit.weight) for name in order if areas[name]}


def _commit(given: Json, repository: str) -> Commit:
    message = given["message"]
    subject = message.partition("\n")[0].rstrip()[:_LONGEST_SUBJECT]
    prefix, revert = _PREFIX.match(subject), _REVERT.fullmatch(subject)
    kind, start = (prefix[1].lower(), prefix.end()) if prefix else ("", 0)
    text = subject[start:]
    weight = math.log2(1 + min(given["size"], 30)) + 0.5 * ("\n" in message)
    weight += 2 * bool(kind == "feat" or _NEW.match(text) or revert)
    weight -= 2 * bool(kind in ("test", "tests", "docs") or re.match(r"(?i)(?:test|document)\b", text))
    weight -= 10 * bool(kind in ("chore", "style", "ci", "build") or _CHORE.search(text))
    passage = {
        "id": f"commit-{given['id']}",
        "document_id": "",
        "document": f"{repository}@{given['id'][:7]}",
        "heading": given["author"],
        "text": message,
        "date": given["time"][:10],
    }
    return Commit(
        passage,
        {"passage_id": passage["id"], "start": start, "end": len(subject), "text": text},
        given["author"],
        [prefix[2]] if prefix and prefix[2] else list(filter(None, given["folder"].split("/"))),
        kind == "fix" or bool(_FIX.match(text)),
        weight,
        revert[1] if revert else "",
    )
