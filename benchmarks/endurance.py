"""Whether anything acknowledged is lost in crashes, and whether memory stays flat under long use.

    python -m benchmarks.endurance crashes [--kills 50] [--models]
    python -m benchmarks.endurance soak [--minutes 20] [--models]

Both import, replace and delete documents, ask questions and reports of a scripted model, and decide findings.
"""

import argparse
import itertools
import random
import tempfile
import threading
import time
from pathlib import Path

import httpx
import psutil

from tests.scripted import Scripted, ScriptedServer
from tests.server import OFFLINE, Person, Server, ok, until
from tests.strong import COMPARISON, FIXED, LIBRARY, QUESTION, WRONG, Strong

PARAGRAPHS = 12
KEPT_DOCUMENTS = 30


def text_of(number, edition):
    return "\n\n".join(
        f"## Crate {n}\n\nCrate {n} of consignment lot{number}x{edition} weighs {n + 7} kilograms."
        for n in range(PARAGRAPHS)
    )


class Use:
    """Keeps what was acknowledged. What was sent but not acknowledged may have happened or not."""

    def __init__(self, server, seed):
        self.server, self.chance, self.stop = server, random.Random(seed), threading.Event()
        self.editions = {}  # by document number: those that it may now be in. None is deleted.
        self.ids, self.runs, self.decisions, self.problems = {}, [], {}, []
        self._serial = itertools.count()
        self._threads = [
            threading.Thread(target=self._repeat, args=[a])
            for a in (self._file, self._ask, self._ask, self._decide)
        ]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self.stop.set()
        for thread in self._threads:
            thread.join()

    def _repeat(self, action):
        while not self.stop.wait(self.chance.random() / 4):
            try:
                action(self.server.api)
            except httpx.TransportError:
                pass
            except AssertionError as error:
                self.problems.append(str(error))

    def _file(self, api):
        held = [number for number, editions in self.editions.items() if None not in editions]
        edition = next(self._serial)
        number = self.chance.choice(held) if held and self.chance.random() < 0.3 else edition
        if len(held) > KEPT_DOCUMENTS or (number in held and self.chance.random() < 0.5):
            number = self.chance.choice(held)
            self.editions[number].add(None)
            assert (reply := api.delete(f"/api/documents/{self.ids[number]}")).is_success, reply.text
            self.editions[number] = {None}
            return
        self.editions.setdefault(number, {None}).add(edition)
        files = {"file": (f"{number}.md", text_of(number, edition))}
        [document] = ok(api.post("/api/documents", files=files, data={"path": f"lots/{number}.md"}))[
            "documents"
        ]
        assert document["status"] != "refused", document
        self.editions[number], self.ids[number] = {edition}, document["id"]

    def _ask(self, api):
        person = Person(api)
        run = person.ask(self.chance.choice([QUESTION, COMPARISON]), wait=False, fresh=True)
        self.runs.append(run)
        person.run(run)

    def _decide(self, api):
        for run in ok(api.get("/api/runs", params={"status": "awaiting_approval", "limit": 1}))["runs"]:
            for finding in (finding for finding in run["findings"] if not finding["decision"]):
                action = self.chance.choice(["accept", "dismiss"])
                ok(Person(api).decide(run, finding, action))
                self.decisions[run["id"], finding["id"]] = action

    def verify(self):
        api = self.server.api
        stored = {document["name"]: document for document in ok(api.get("/api/documents"))["documents"]}
        for number, editions in self.editions.items():
            if not (document := stored.get(f"{number}.md")):
                assert None in editions, f"Document {number} is lost."
                continue
            text = "".join(p["text"] for p in ok(api.get(f"/api/documents/{document['id']}"))["passages"])
            whole = [e for e in editions if text.count(f"lot{number}x{e} ") == PARAGRAPHS]
            assert whole, f"Document {number} is deleted, outdated or in part."
            hits = ok(api.post("/api/search", json={"query": f"lot{number}x{whole[0]}"}))["results"]
            assert hits[0]["document"] == document["name"]
        for run in map(Person(api).run, self.runs):
            assert run["status"] in ("done", "awaiting_approval") and "120 desks" in run["answer"], run[
                "error"
            ]
            for finding in run["findings"]:
                assert finding["decision"] == self.decisions.get(
                    (run["id"], finding["id"]), finding["decision"]
                )
                if finding["sentence"] == WRONG:
                    assert (FIXED in run["answer"]) == (finding["decision"] == "accept")
        assert not self.problems, self.problems[:3]
        assert "Traceback" not in self.server.log.read_text(), self.server.log.read_text()[-3000:]
        print(
            f"Kept: {len(self.editions)} documents, {len(self.runs)} runs, {len(self.decisions)} decisions."
        )


def crashes(server, options):
    with Use(server, options.seed) as use:
        for kill in range(options.kills):
            if options.models and kill % 5 == 0:  # so that some come while vectors are being made
                server.wait_ready()
            time.sleep(use.chance.uniform(0.05, 4))
            server.kill()
            server.start()
    return use


def soak(server, options):
    process = psutil.Process(server.process.pid)
    with Use(server, options.seed) as use:
        for minute in range(1, options.minutes + 1):
            time.sleep(60)
            held = f"{process.memory_info().rss / 1e6:.0f} MB, {process.num_fds()} open files"
            print(f"Minute {minute}: {held}, {len(use.runs)} runs", flush=True)
    return use


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["crashes", "soak"])
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--minutes", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--models", action="store_true", help="load the search and checking models")
    options, strong = parser.parse_args(), Strong()
    with (
        tempfile.TemporaryDirectory() as folder,
        ScriptedServer(lambda body: Scripted(strong(body), chunk_delay=0.01)) as model,
    ):
        env = {"COPYDESK_MODEL": "strong", "OPENAI_BASE_URL": model.url} | ({} if options.models else OFFLINE)
        with Server(Path(folder) / "home", **env) as server:
            Person(server.api).add(LIBRARY)
            use = globals()[options.part](server, options)
            if options.models:
                until(lambda: "indexing" not in server.api.get("/api/documents").text, 600)
            use.verify()


if __name__ == "__main__":
    main()
