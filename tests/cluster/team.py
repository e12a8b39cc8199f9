"""A server that leaves its work to others, and its workers, each in a process of its own."""

import contextlib
import re
from concurrent.futures import ThreadPoolExecutor

from tests.server import OFFLINE, Person, Server, Worker, until


@contextlib.contextmanager
def team(folder, postgres, chroma, model_url, *, workers=2, models=OFFLINE, **settings):
    env = models | {
        "COPYDESK_DATABASE_URL": postgres.database(),
        "COPYDESK_CHROMA_URL": chroma.url,
        "COPYDESK_FILES_URL": (folder / "files").as_uri(),
        "COPYDESK_API_TOKEN": "a-token-that-the-team-shares-" * 2,
        "COPYDESK_MODEL": "strong",
        "OPENAI_BASE_URL": model_url,
    }
    env |= {f"COPYDESK_{name.upper()}": str(value) for name, value in settings.items()}
    members = [Server(folder / "front", options=["--no-work"], **env)]
    members += [Worker(folder / f"worker{number}", **env) for number in range(workers)]
    try:
        with ThreadPoolExecutor(len(members)) as threads:  # at once, on an empty database
            list(threads.map(lambda member: member.start(), members))
        until(lambda: metric(members[0], "workers") == workers)
        yield members
    finally:
        for member in members:
            member.kill()
    for member in members:
        assert "unexpectedly" not in member.log.read_text() and "_crashed" not in member.log.read_text()


def metric(member, name):
    lines = re.findall(rf"(?m)^copydesk_{name}(?:{{.*}})? (.*)$", member.api.get("/metrics").text)
    return sum(map(float, lines))


def ask_many(member, messages, **options):
    with ThreadPoolExecutor(8) as threads:
        return list(threads.map(lambda m: Person(member.api).ask(m, False, fresh=True, **options), messages))
