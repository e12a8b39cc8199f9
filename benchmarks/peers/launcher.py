"""`copydesk serve`, with stand-ins put in from outside. Each line of input says which are wanted now."""

import json
import os
import signal
import sys
import threading
import time
import uuid
from collections.abc import Callable, Sequence
from typing import Any
from unittest import mock

from benchmarks.peers.workloads import SEARCH_SECONDS, find
from engine.checking import Check
from engine.checking.result import Span
from engine.desk import Desk
from engine.evidence import Evidence, Excerpt
from engine.settings import Settings
from knowledge.entries import Passage
from ui import server


def search(query: str, *_: Any, **__: Any) -> list[Passage]:
    time.sleep(SEARCH_SECONDS)
    return [
        Passage(id=name, document_id=name, document=name, text=text, score=0.9 - rank / 10)
        for rank, (name, text) in enumerate(find(query).items())
    ]


def select(_: str, passages: Sequence[Passage], **__: Any) -> Evidence:
    """The first three sentences of the first two passages."""
    excerpts: list[Excerpt] = []
    for passage in passages[:2]:
        for text in passage.text.split(". ")[:3]:
            start = passage.text.index(text)
            end, best = start + len(text) + 1, not excerpts
            excerpts.append(Excerpt(passage_id=passage.id, start=start, end=end, text=f"{text}.", best=best))
    return Evidence(found=True, plausible=True, excerpts=excerpts, passages=list(passages[:2]))


def check(*_: Any, **__: Any) -> Check:
    return Check("supported", "The source says so.", [Span(0, 0, 80)])


def remembered(function: Callable[..., Any]) -> Callable[..., Any]:
    """The real result, worked out once for each input."""
    results: dict[str, Any] = {}

    def recall(*args: Any, **options: Any) -> Any:
        if (key := repr((args, options))) not in results:
            results[key] = function(*args, **options)
        return results[key]

    return recall


def obey(desk: Desk) -> None:
    judges = [
        (desk.selector, "answer", select),
        (desk.selector, "topic", select),
        (desk.checker, "check", check),
    ]
    for line in sys.stdin:
        if not (order := json.loads(line)):
            # Nor may a repeated sentence be passed on what the checker's model said of it before.
            desk.checker._entailment.get().judge.cache_clear()
            print("{}", file=sys.__stdout__, flush=True)
            continue
        for part, name, _ in [*judges, (desk.library, "search", search)]:
            vars(part).pop(name, None)
        if not order["real_search"]:
            vars(desk.library)["search"] = search
        for part, name, stand_in in judges if order["judges"] != "real" else []:
            vars(part)[name] = stand_in if order["judges"] == "stand-in" else remembered(getattr(part, name))
        desk.settings.endpoints["simulated"].stall_seconds = order["stall_seconds"]
        print("{}", file=sys.__stdout__, flush=True)
    os.kill(os.getpid(), signal.SIGTERM)


def build(settings: Settings, *more: Any) -> Desk:
    desk = Desk(settings, *more)
    # The benchmark repeats its requests, which must not be answered from what an earlier run found.
    version = desk.library.version
    vars(desk.library)["version"] = lambda owner: version(owner) + uuid.uuid4().hex
    threading.Thread(target=obey, args=[desk], daemon=True).start()
    return desk


if __name__ == "__main__":
    sys.stdout = sys.stderr
    with mock.patch.object(server, "Desk", build):
        server.serve("127.0.0.1", 0, browser=False)
