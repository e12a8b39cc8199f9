"""The memory of a whole `copydesk serve` without a chat model, and of its child processes.

    python -m benchmarks.server_memory FOLDER [--passages 100000] [--keep DIR]

FOLDER and --keep are as for search_speed.py, whose stores it serves a copy of. Both of their owners search in
English and in Chinese, so that all collections load. Then come files, and answers and checks four at a time.
"""

import argparse
import json
import shutil
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.search_speed import alone, as_lines, build, records
from engine.accounts import digest
from engine.tables import open_database, tokens, users
from knowledge.evaluation import read_cases
from tests.server import Person, Server, ok
from tests.strong import LIBRARY

OWNERS = ("reader", "colleague")
CHINESE = "员工出差的住宿费上限是多少？"


class Gauge:
    """Resident memory, shared libraries and mapped files included."""

    def __init__(self, server):
        self.peak, self._process = 0, psutil.Process(server.process.pid)
        threading.Thread(target=self._watch, daemon=True).start()

    def now(self):
        family = [self._process, *self._process.children(recursive=True)]
        return sum(process.memory_info().rss for process in family) // 10**6

    def show(self, stage):
        print(json.dumps({"after": stage, "mb": self.now(), "peak_mb": self.peak}), flush=True)

    def _watch(self):
        while self._process.is_running():
            with suppress(psutil.NoSuchProcess):
                self.peak = max(self.peak, self.now())
            time.sleep(0.1)


def admit_owners(home):
    with open_database(f"sqlite:///{home / 'runs.db'}").begin() as connection:
        for owner in OWNERS:
            connection.execute(users.insert().values(id=owner, name=owner, admin=False))
            connection.execute(tokens.insert().values(digest=digest(owner), owner=owner, created=0))


def use(server, folder, count):
    gauge = Gauge(server)
    server.wait_ready()
    gauge.show("loading")
    people = [Person(server.client(owner)) for owner in OWNERS]
    questions = [CHINESE, *(case.question for case in read_cases(folder / "questions.jsonl", count))]
    for person in people:
        for question in questions[:2]:
            ok(person.api.post("/api/search", json={"query": question}))
    gauge.show("searching")
    people[0].add(LIBRARY | {"corpus.jsonl": as_lines(records(folder)[:50])})
    gauge.show("importing")

    def ask(question):
        sources = people[0].ask(question, route="quick", policy="apply")["sources"]
        claim = {"claim": f"It is known {question}", "evidence": [source["text"] for source in sources]}
        ok(people[0].api.post("/api/check", json={"claims": [claim]}))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(ask, questions))
    gauge.show("answering")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--passages", type=int, default=100_000)
    parser.add_argument("--questions", type=int, default=20)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work, home = (options.keep or Path(scratch)) / str(options.passages), Path(scratch, "home")
        if not (work / "built").exists():
            alone(build, options.folder, work, options.passages)
            (work / "built").touch()
        shutil.copytree(work / "home", home)
        admit_owners(home)
        with Server(home) as server:
            use(server, options.folder, options.questions)


if __name__ == "__main__":
    main()
