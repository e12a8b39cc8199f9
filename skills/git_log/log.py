import re
from collections import Counter

from skills.context import Context, Json

_BESIDE = re.compile(r"(?:^|/)(?:tests?|specs?|docs?|examples?|fixtures|vendor)/|[._]test\.|\.md$|lock", re.I)
_TRAILER = re.compile(r"^[A-Z][\w-]*-(?:by|Id): .*$", re.MULTILINE | re.IGNORECASE)


async def run(context: Context, repo: str, branch: str, since: str, until: str, period: str) -> Json:
    within = context.sources.period(since=since, until=until, during=period, otherwise="7 days")
    log = await context.sources.commits(repo, within, branch)
    commits = [
        {key: commit[key] for key in ("id", "author", "time")}
        | {"message": _TRAILER.sub("", commit["message"]).strip(), "size": len(commit["files"])}
        | {"folder": _folder(commit["files"])}
        for commit in log["commits"]
    ]
    context.words.progress(context.words.phrases(__file__)("read", name=log["name"], count=len(commits)))
    return log | {"commits": commits}


def _folder(files: list[str]) -> str:
    """The deepest that holds half of them or more. Tests and docs count only when nothing else changed."""
    paths = [name.split("/")[:-1] for name in [n for n in files if not _BESIDE.search(n)] or files]
    folder: list[str] = []
    while inner := Counter(p[len(folder)] for p in paths if p[: len(folder)] == folder and p != folder):
        name, count = inner.most_common(1)[0]
        if folder and 2 * count < len(paths):
            break
        folder.append(name)
    return "/".join(folder)
