"""Imports through real workers. Their encoder is a slow stand-in, so that one can be caught halfway."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor

from knowledge.embedding import BATCH_PASSAGES
from knowledge.settings import SHARED_STORES
from tests.library.test_sharing import vectors_in
from tests.server import OFFLINE, Server, Worker, ok, until

PASSAGES = 10 * BATCH_PASSAGES
SLOW = """
import os, time
import numpy as np
from knowledge.encoders import Encoders
from ui.cli.main import main

def embed(self, texts, *, english=False, background=False):
    if background and english:
        time.sleep(0.7)
        with open(os.environ["COPYDESK_HOME"] + ".embedded", "a") as log:
            log.write("." * len(texts))
    return np.random.default_rng().normal(size=(len(texts), 8))

Encoders.ready, Encoders.embed = True, embed
main()
"""


def test_an_import_goes_on_in_another_worker_when_its_own_is_killed(tmp_path, stores, chroma):
    env = {f"COPYDESK_{name.upper()}": getattr(stores, name) for name in SHARED_STORES} | OFFLINE
    env |= {"command": (sys.executable, "-c", SLOW), "COPYDESK_API_TOKEN": "shared-by-the-team-" * 3}
    front = Server(tmp_path / "front", options=["--no-work"], **env)
    members = [front, *(Worker(tmp_path / name, **env) for name in "ab")]
    lines = "\n".join(json.dumps({"id": n, "text": f"Parcel {n} left on Monday."}) for n in range(PASSAGES))

    def embedded():
        return {log.stem: log.stat().st_size for log in tmp_path.glob("*.embedded")}

    try:
        with ThreadPoolExecutor() as threads:
            list(threads.map(lambda member: member.start(), members))
            upload = {"files": {"file": ("parcels.jsonl", lines)}, "params": {"wait": True}}
            waiting = threads.submit(front.api.post, "/api/documents", **upload)
            until(lambda: any(d["embedded"] for d in ok(front.api.get("/api/documents"))["documents"]))
            (busy,) = embedded()
            next(member for member in members if member.home.name == busy).kill()
            (document,) = ok(waiting.result())["documents"]
    finally:
        for member in members:
            member.kill()
    assert (document["status"], document["embedded"]) == ("ready", PASSAGES)
    assert vectors_in(chroma, stores) == 2 * PASSAGES
    assert embedded().keys() == {"a", "b"} and sum(embedded().values()) <= PASSAGES + 2 * BATCH_PASSAGES
