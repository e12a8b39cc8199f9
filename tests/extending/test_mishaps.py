"""Whatever a step does, its run ends, and the other runs go on being stored."""

import httpx
import pytest

from tests.extending.conftest import Home
from tests.server import OFFLINE, Person, Server, ok

MISHAPS = {
    "cancelled": "raise __import__('asyncio').CancelledError",  # it awaited what someone else had cancelled
    "unstorable": "return {'n': n, 'half': chr(0xD83D)}",
}


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("mishaps") / "home")
    home.role("clerk", MISHAPS)
    for name, body in MISHAPS.items():
        home.skill(name, f"if n == 1: return {{'n': 2}}\n    {body}")
        node = {"id": "a", "role": "clerk", "skill": name, "inputs": {"n": "`5`"}}
        home.write(f"roles/workflows/{name}.yaml", {"workflow_id": name, "nodes": [node]})
    with Server(home.path, **OFFLINE) as server:
        server.api.timeout = httpx.Timeout(20)
        yield Person(server.api)


@pytest.mark.parametrize("name", MISHAPS)
def test_a_step_that_ends_oddly_fails_its_own_run_alone(own, name):
    failed, other = own.ask("", workflow=name), own.ask("Hello")
    assert (failed["status"], "unexpectedly" in failed["error"], other["status"]) == ("failed", True, "done")
    assert [run["id"] for run in ok(own.api.get("/api/runs"))["runs"][:2]] == [other["id"], failed["id"]]
