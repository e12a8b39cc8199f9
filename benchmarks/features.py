"""Times each feature through the chat, the API and the command line, at the usual size and at ten times that.

    python -m benchmarks.features DATA

DATA holds the public sets `squad2` and `hotpotqa`. The models are the default ones.
"""

import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from benchmarks.latency import rows
from tests.chat.page import Tab, press
from tests.server import Person, Server, ok, until

WAYS = ("chat", "API", "CLI")
PARAGRAPHS, SENTENCES, TURNS = 40, 10, 10  # in a file, a draft and a chat of the usual size


class Session:
    """One home, and the three ways into it. No two of them get the same question, which would be a repeat."""

    def __init__(self, server, browser, data, size):
        self.server, self.size, self.folder = server, size, server.home.parent
        self.seconds = defaultdict(list)
        self.person, self.context = Person(server.api), browser.new_context(locale="en")
        self.context.set_default_timeout(900_000)
        self.tab = Tab(self.context, server.url).open(f"/signin?token={server.token}")
        corpus = rows(data / "squad2/corpus.jsonl") + rows(data / "hotpotqa/corpus.jsonl")
        self.corpus = corpus[: 3 * PARAGRAPHS * size]
        held = {record["id"] for record in corpus[: 3 * PARAGRAPHS]}
        questions = [
            q for q in rows(data / "squad2/questions.jsonl") if q["answers"] and held >= {*q["relevant"]}
        ]
        self.questions = iter(q["question"] for q in random.Random(0).sample(questions, 60))

    def time(self, feature, way, work, *args, **options):
        began = time.perf_counter()
        result = work(*args, **options)
        self.seconds[feature, way].append(time.perf_counter() - began)
        return result

    def cli(self, *words):
        command = [sys.executable, "-m", "ui.cli.main", *map(str, words)]
        done = subprocess.run(command, env=self.server.env, cwd=self.folder, capture_output=True, text=True)
        assert not done.returncode, done.stderr

    def chat(self, text="", **options):
        self.tab.send(text, **options).locator(".cd-footer").wait_for()

    def new_chat(self):
        self.tab.open("/")

    def indexed(self):
        until(lambda: '"indexing"' not in self.server.api.get("/api/documents").text, 900)

    def importing(self):
        for number, way in enumerate(WAYS):
            text = "\n\n".join(f"## {r['title']}\n\n{r['text']}" for r in self.corpus[number::3])
            (self.folder / f"{way}.md").write_text(text)
        files = {way: {f"{way}.md": (self.folder / f"{way}.md").read_text()} for way in WAYS}
        self.time("Import", "API", self.person.add, files["API"])
        self.time("Import", "CLI", self.cli, "add", "CLI.md")
        self.time(
            "Import", "chat", lambda: self.tab.send(files=files["chat"]).get_by_text("Ready").wait_for()
        )

    def searching(self):
        def in_panel(panel, query):
            panel.get_by_role("searchbox").fill(query)
            with self.tab.page.expect_response(re.compile("/chat/")):
                press(panel, "Search")

        panel = self.tab.panel("Library")
        for _ in range(5):
            self.time("Search", "chat", in_panel, panel, next(self.questions))
            self.time(
                "Search", "API", self.server.api.post, "/api/search", json={"query": next(self.questions)}
            )
            self.time("Search", "CLI", self.cli, "search", next(self.questions))

    def asking(self):
        titles = list(dict.fromkeys(record["title"].replace("_", " ") for record in self.corpus))
        reports = (f"Write a {kind} on {titles[0]}." for kind in ("report", "short report", "brief report"))
        for feature, texts, count in (("Quick path", self.questions, 5), ("Team path", reports, 1)):
            for _ in range(count):
                self.new_chat()
                self.time(feature, "chat", self.chat, next(texts))
                self.time(feature, "API", self.person.ask, next(texts), fresh=True)
                self.time(feature, "CLI", self.cli, "ask", next(texts))

    def checking(self):
        """Drafts of the library's own sentences, each a little reworded, and most numbers changed."""
        firsts = [record["text"].split(". ")[0].rstrip(".") for record in self.corpus]
        firsts = [re.sub(r"\d\b", "7", f"It is recorded that {text}.") for text in firsts if len(text) < 300]
        drafts = {way: " ".join(firsts[n::3][: SENTENCES * self.size]) for n, way in enumerate(WAYS)}
        (self.folder / "draft.txt").write_text(drafts["CLI"])
        self.time("Check a draft", "CLI", self.cli, "check", "draft.txt")
        run = self.time("Check a draft", "API", self.person.ask, drafts["API"], workflow="check")
        self.new_chat()
        self.time("Check a draft", "chat", self.chat, drafts["chat"], command="check")

        def download(turn):
            press(turn, "Download")
            with self.tab.page.expect_download() as saving:
                turn.get_by_role("link", name="Word").click()
            saving.value.path()

        self.time("Export it to DOCX", "chat", download, self.tab.turns.last)
        self.time("Export it to DOCX", "CLI", self.cli, "export", run["id"], "-o", "draft.docx")

    def history(self):
        def reopen():
            self.tab.page.reload()
            self.tab.page.locator(".cd-footer").nth(turns - 1).wait_for(state="attached")

        turns, question = TURNS * self.size, next(self.questions)
        self.new_chat()
        for _ in range(turns):
            self.chat(question)
        self.time("History", "chat", reopen)
        self.time("History", "API", self.server.api.get, "/api/runs", params={"limit": turns})
        self.time("History", "CLI", self.cli, "runs", "list", "--limit", turns)

    def upkeep(self):
        self.time("Backup", "CLI", self.cli, "backup", "home.tar.gz")
        self.time(
            "Reindex", "API", lambda: (ok(self.server.api.post("/api/library/reindex")), self.indexed())
        )
        self.time("Reindex", "CLI", self.cli, "reindex")

    def starting(self):
        self.server.stop()
        self.time("Start-up", "CLI", self.cli, "documents")
        self.time("Start-up", "API", self.server.start)
        self.time("Start-up", "chat", self.new_chat)
        self.seconds["Start-up", "chat"][0] += self.seconds["Start-up", "API"][0]
        self.server.wait_ready()

    def deleting(self):
        def in_panel(panel):
            with self.tab.page.expect_response(lambda response: response.request.method != "GET"):
                press(panel, "Delete for good")

        ids = {d["name"]: d["id"] for d in ok(self.server.api.get("/api/documents"))["documents"]}
        self.time("Delete", "API", self.server.api.delete, f"/api/documents/{ids['API.md']}")
        self.time("Delete", "CLI", self.cli, "documents", "delete", "CLI.md", "--yes")
        panel = self.tab.panel("Library")
        press(panel, "chat.md")
        press(panel, "Delete")
        self.time("Delete", "chat", in_panel, panel)
        assert not ok(self.server.api.get("/api/documents"))["documents"]


def measure(browser, data, size):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "home", COPYDESK_MODEL="builtin") as server,
    ):
        session = Session(server.wait_ready(), browser, data, size)
        for part in (
            "importing",
            "searching",
            "asking",
            "checking",
            "history",
            "upkeep",
            "starting",
            "deleting",
        ):
            getattr(session, part)()
        return session.seconds


def main(data, sizes):
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        results = [measure(browser, data, size) for size in sizes]
    print("| Seconds | " + " | ".join(WAYS) + " |\n" + "| --- " * 4 + "|")
    for feature in dict.fromkeys(feature for feature, _ in results[0]):
        cells = [
            [f"{statistics.median(r[feature, way]):.2f}" for r in results if r.get((feature, way))]
            for way in WAYS
        ]
        print(f"| {feature} | " + " | ".join(" / ".join(cell) for cell in cells) + " |")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), [int(size) for size in sys.argv[2:]] or [1, 10])
