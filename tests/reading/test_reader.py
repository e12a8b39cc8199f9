import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest

from knowledge.errors import Refused
from knowledge.reading import SUFFIXES, Reader, files_under, read
from knowledge.reading.tables import read_tables

SLOW = b"* a *b* c\n" * 2_000_000


def children():
    return [child for child in psutil.Process().children() if "knowledge.reading.child" in child.cmdline()]


def works(reader):
    return reader.read("a.txt", b"It works.") == read("a.txt", b"It works.")


def test_tables_come_through_the_child():
    with closing(Reader()) as reader:
        assert reader.apply(read_tables, "a.csv", b"Item,Units\nTea,5\n")[0].rows == [["Tea", "5"]]
        with pytest.raises(Refused, match="not a table"):
            reader.apply(read_tables, "a.md", b"# Title")


def test_threads_get_their_own_answers_and_refusals():
    before = children()
    with closing(Reader()) as reader, ThreadPoolExecutor(6) as pool:
        found = pool.map(lambda n: reader.read("a.txt", f"File {n}.".encode()).pieces[0].text, range(30))
        assert list(found) == [f"File {n}." for n in range(30)]
        with pytest.raises(Refused, match=r"a\.pdf: it is damaged"):
            reader.read("a.pdf", b"not a PDF")
    assert set(children()) <= set(before)


def test_the_child_outlives_the_thread_that_started_it():
    before = set(children())
    with closing(Reader()) as reader:
        thread = threading.Thread(target=works, args=[reader])
        thread.start()
        thread.join()
        [child] = set(children()) - before
        assert works(reader) and child in children()


@pytest.mark.parametrize(
    ("limit", "cause"), [({"seconds": 3}, "3 seconds"), ({"memory_bytes": 130e6}, "memory")]
)
def test_a_limit_costs_one_file(limit, cause):
    with closing(Reader(**limit)) as reader:
        with pytest.raises(Refused, match=cause):
            reader.read("a.md", SLOW)
        assert works(reader)


@pytest.mark.parametrize("closed", [False, True])
def test_a_crash_is_the_files_fault_and_closing_is_not(closed):
    before = set(children())
    with closing(Reader()) as reader, ThreadPoolExecutor(1) as pool:
        assert works(reader)
        [child] = set(children()) - before
        idle = child.memory_info().rss
        slow = pool.submit(reader.read, "a.md", SLOW)
        while child.memory_info().rss < idle + len(SLOW):
            time.sleep(0.01)
        reader.close() if closed else child.kill()
        assert isinstance(slow.exception(), InterruptedError if closed else Refused)
        assert works(reader)


def test_a_busy_child_dies_with_its_parent():
    script = "from knowledge.reading import Reader; r = Reader(); r.read('a', b'x'); print(flush=True); "
    script += "r.read('a.md', b'* a *b* c\\n' * 5_000_000)"
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, cwd=root) as parent:
        parent.stdout.readline()
        [child] = psutil.Process(parent.pid).children()
        time.sleep(0.5)
        parent.kill()
    deadline = time.monotonic() + 5
    with suppress(psutil.NoSuchProcess):
        while child.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.02)


@pytest.mark.parametrize("suffix", [*sorted(SUFFIXES), "", ".exe"])
def test_noise_and_emptiness_are_refused(refusal, suffix):
    assert "empty" in refusal(f"file{suffix}", b"")
    assert refusal(f"file{suffix}", random.Random(suffix).randbytes(3_000))


def test_other_refusals(refusal, monkeypatch):
    assert "empty" in refusal("a.md", " \n\n")
    assert "DOCX" in refusal("a.doc", "text")
    monkeypatch.setattr("knowledge.reading.refusals.MAX_FILE_BYTES", 3)
    assert "larger than" in refusal("a.txt", "text")


def test_folders(tmp_path):
    wanted = ["A.PDF", "README", "old.doc", "notes/b.md", "vendor/contract.docx"]
    others = [
        ".env",
        "~$a.docx",
        "a.exe",
        ".git/a.txt",
        "node_modules/a.js",
        "env/pyvenv.cfg",
        "env/a.py",
        "../out.md",
    ]
    folder = tmp_path / ".hidden"
    for name in wanted + others:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("x")
    (folder / "link.md").symlink_to(tmp_path / "out.md")
    (folder / "loop").symlink_to(folder)
    assert list(files_under(folder)) == [folder / name for name in wanted]
