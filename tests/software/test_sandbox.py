"""The guards, tried against files and a loopback server that these tests set up."""

import asyncio
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.sandbox.command import PROCESSES
from engine.sandbox.running import MAX_OUTPUT_BYTES, Sandbox
from engine.sandbox.settings import SandboxSettings
from knowledge.errors import BadInput
from skills.sandbox import fits

TRYING = """
import os, socket, subprocess, time
def tried(action):
    try:
        action()
    except (OSError, MemoryError):
        return False
    return True
"""


def attempt(program, files=None, **options):
    running = Sandbox(SandboxSettings(**options)).python(TRYING + program, files or {})
    with ThreadPoolExecutor() as threads:  # the browser's fixture holds this thread's event loop
        return threads.submit(asyncio.run, running).result()


def run(*given, **options):
    ran = attempt(*given, **options)
    assert not ran.unavailable
    return ran


def test_it_reads_its_files_and_cannot_change_them():
    program = """
print(open("a/说明.txt").read(), end="")
report([tried(lambda: open("a/说明.txt", "w")), tried(lambda: os.remove("a/说明.txt"))])
report(tried(lambda: open("new.txt", "w")))
report([os.access(folder, os.W_OK) for folder in ("/", "/usr", "/dev")])
"""
    ran = run(program, {"a/说明.txt": "你好"})
    assert (ran.output, ran.reports, ran.stopped) == ("你好", [[False, False], True, [False] * 3], None)


def test_it_sees_no_file_variable_or_server_of_the_machine(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("COPYDESK_PLANTED", "hush")
    planted = tmp_path_factory.mktemp("home") / "token"
    planted.write_text("hush")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        program = f"""
report(os.path.exists({str(planted.parents[2])!r}))
report(tried(lambda: socket.create_connection({listener.getsockname()!r}, 2)))
report([name for _, name in socket.if_nameindex() if name.startswith(("e", "w"))])
report(any("hush" in value for value in os.environ.values()))
"""
        assert (run(program)).reports == [False, False, [], False]


def test_time_is_limited_and_nothing_is_left_running():
    ran = run("subprocess.Popen(['sleep', '61.25']); report(1); time.sleep(30)", sandbox_seconds=3)
    assert (ran.reports, ran.stopped) == ([1], "time")
    time.sleep(0.2)
    assert all(p.info["cmdline"] != ["sleep", "61.25"] for p in psutil.process_iter(["cmdline"]))


def test_memory_is_limited_in_each_process_and_in_all():
    assert (run("report(tried(lambda: bytearray(200 << 20)))", sandbox_megabytes=128)).reports == [False]
    program = "os.fork(); os.fork(); held = b'x' * (60 << 20); time.sleep(20)"
    assert (run(program, sandbox_megabytes=128)).stopped == "memory"


def test_processes_disk_and_output_are_limited():
    program = """
report(sum(tried(lambda: subprocess.Popen(["sleep", "5"])) for _ in range(50)))
report([tried(lambda: open(name, "wb").write(bytes(20_000_000))) for name in ("a", "b", "/tmp/a", "/tmp/b")])
for _ in range(5000):
    print("x" * 1000)
"""
    ran = run(program)
    assert 20 < ran.reports[0] < PROCESSES
    assert ran.reports[1] == [True, False, True, False]
    assert ran.stopped == "output"
    assert len(ran.output) < 1.2 * MAX_OUTPUT_BYTES


@pytest.mark.parametrize("program", ["", "no-such-program", "false"])
def test_with_no_working_sandbox_nothing_runs(program, tmp_path):
    marker = tmp_path / "ran"
    ran = attempt(f"open({str(marker)!r}, 'w')", sandbox=program)
    assert ran.unavailable
    assert not marker.exists()


@pytest.mark.parametrize(
    "paths", [["../a"], ["/a"], ["a/../../b"], ["a\\b"], ["a\n"], [".git/config"], ["a", "A"], ["a", "a/b"]]
)
def test_a_name_that_could_leave_the_folder_or_replace_another_is_refused(paths):
    with pytest.raises(BadInput):
        run("", dict.fromkeys(paths, ""))


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(st.text("a./\\:-\0\n", max_size=8))
def test_a_path_that_fits_has_only_plain_parts(path):
    assert not fits(path, []) or all(part[:1] == "a" and set(part) <= set("a.-") for part in path.split("/"))
