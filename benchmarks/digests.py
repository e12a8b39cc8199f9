"""How the briefing and the weekly report grow with their inputs: `python -m benchmarks.digests`.

No model is loaded, so this times reading, merging, quoting and recording.
"""

import json
import random
import statistics
import subprocess
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import psutil

from tests.server import OFFLINE, Server

ROUNDS = 3
CHANCE = random.Random(8)
WORDS = ["".join(CHANCE.choices("bdfgklmnprstv", k=3)) + "ora" for _ in range(3_000)]


def sentence(length: int) -> str:
    return " ".join(CHANCE.choices(WORDS, k=length)).capitalize() + "."


def feeds(folder: Path, scale: int) -> dict[str, Any]:
    paths = [folder / f"{number}.xml" for number in range(5 * scale)]
    for path in paths:
        items = "".join(
            f"<item><title>{sentence(7)} {'chips' * (n % 10 == 0)}</title>"
            f"<link>https://example.org/{path.stem}/{n}</link><pubDate>{datetime.now(UTC).isoformat()}</pubDate>"
            f"<description>{' '.join(sentence(15) for _ in range(8))}</description></item>"
            for n in range(40)
        )
        path.write_text(f'<rss version="2.0"><channel><title>{path.stem}</title>{items}</channel></rss>')
    return {"feeds": list(map(str, paths)), "topic": "chips", "again": True}


def work(folder: Path, scale: int) -> dict[str, Any]:
    (folder / "notes").mkdir()
    for number in range(5 * scale):
        (folder / "notes" / f"member{number}.md").write_text("\n".join(f"- {sentence(9)}" for _ in range(10)))
    start = int(time.time()) - 9_000
    stream = "".join(
        f"commit refs/heads/main\ncommitter Team {n % 7} <t@example.org> {start + n} +0000\n"
        f"data <<END\n{sentence(6)}\nEND\nM 644 inline src/{n % 20}/{n % 97}.py\ndata <<END\n{n}\nEND\n"
        for n in range(200 * scale)
    )
    subprocess.run(["git", "init", "-q", "-b", "main"], cwd=folder, check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, input=stream.encode(), check=True)
    return {"repo": str(folder), "notes": [str(folder / "notes")]}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch, "home"), **OFFLINE) as server:
        process = psutil.Process(server.process.pid)
        for workflow, make in (("briefing", feeds), ("weekly-report", work)):
            for scale in (1, 10):
                folder = Path(tempfile.mkdtemp(dir=scratch))
                ask = {
                    "workflow": workflow,
                    "inputs": make(folder, scale),
                    "folder": scratch,
                    "policy": "apply",
                }
                seconds, cpu = [], []
                for _ in range(ROUNDS):
                    began, used = time.monotonic(), sum(process.cpu_times()[:2])
                    run = server.api.post("/api/runs?wait=true", json=ask).json()
                    assert run["status"] == "done", run
                    seconds.append(time.monotonic() - began)
                    cpu.append(sum(process.cpu_times()[:2]) - used)
                times = {"seconds": statistics.median(seconds), "cpu_seconds": statistics.median(cpu)}
                row = {"workflow": workflow, "scale": scale, "sentences": len(run["sentences"])}
                print(json.dumps(row | {name: round(value, 2) for name, value in times.items()}))


if __name__ == "__main__":
    main()
