import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cluster.team import ask_many, metric, team
from tests.scripted import Scripted
from tests.server import Person, ok, until
from tests.strong import COMPARISON, FIXED, LIBRARY, QUESTION, SECTIONS, WRONG, job_of

ANSWER = "There are 120 desks in the Harbour office <harbour>."


@pytest.fixture(scope="module")
def members(stores, served, tmp_path_factory):
    with team(
        tmp_path_factory.mktemp("team"), *stores, served.url, runs_a_worker=8, model_slots=16
    ) as members:
        Person(members[0].api).add(LIBRARY)
        yield members


def starts_of(person, run):
    """How often each step was begun. None may begin again once it has finished."""
    starts, finished = Counter(), set()
    for event in person.events(run):
        if event["body"]["type"] == "step_started":
            assert event["producer"] not in finished
            starts[event["producer"], event["body"]["step"]["role"]] += 1
        elif event["body"]["type"] == "step_finished":
            finished.add(event["producer"])
    return starts


def test_with_a_worker_killed_among_100_runs_all_finish_and_nothing_repeats_or_is_lost(members, model):
    front, doomed, _ = members
    person, gate = Person(front.api), threading.Event()
    decided = [person.run(run) for run in ask_many(front, [COMPARISON] * 10)]
    # Each report stands with its plan and two sections finished, and one section under way.
    model.replies["section"] = lambda p: (
        Scripted(SECTIONS["Hill office"], gate=gate) if 'n "Hill' in p else None
    )
    model.replies["answer"] = lambda _: Scripted(ANSWER, chunk_delay=0.02)
    runs = ask_many(front, [COMPARISON, *[QUESTION] * 8] * 10, policy="apply")
    until(lambda: metric(doomed, "runs_total") > 5 and model.active > 6)
    doomed.process.send_signal(signal.SIGSTOP)  # so that it dies without having seen these decisions
    for run in decided:
        for finding in run["findings"]:
            ok(person.decide(run, finding, "accept"))
    doomed.kill()
    killed = time.monotonic()
    gate.set()
    until(lambda: metric(front, "workers") == 1)
    done = [person.run(run) for run in decided]
    assert time.monotonic() - killed < 60
    done += [person.run(run) for run in runs]
    assert [run["status"] for run in done] == ["done"] * 100
    reports = [run for run in done if run["message"] == COMPARISON]
    assert all(FIXED in run["answer"] and WRONG not in run["answer"] for run in reports)
    assert {f["decided_by"] for run in done[:10] for f in run["findings"]} == {"owner"}

    starts = [starts_of(person, run) for run in done]
    assert any(count > 1 for run in starts for (_, role), count in run.items() if role == "writer")
    asked = Counter(map(job_of, model.requests))
    begun = Counter(role for run in starts for _, role in run.elements())
    # A start that was not yet stored when the worker died may have reached the model.
    assert asked["plan"] <= begun["planner"] + 8 and asked["section"] + asked["answer"] <= begun["writer"] + 8
    doomed.start()


def test_a_worker_that_was_only_frozen_gives_its_runs_up_and_joins_again(members, model):
    front, frozen, _ = members
    person = Person(front.api)
    model.replies["answer"] = lambda _: Scripted(ANSWER, chunk_delay=0.3)
    runs = ask_many(front, [QUESTION] * 16, policy="apply")
    until(lambda: metric(frozen, "runs_carried") and model.active > 8)
    frozen.process.send_signal(signal.SIGSTOP)
    try:
        until(lambda: len([body for body in model.requests if job_of(body) == "answer"]) > 16)
    finally:
        frozen.process.send_signal(signal.SIGCONT)
    for run in runs:
        assert person.run(run)["answer"] == "There are 120 desks in the Harbour office. [1]"
        starts_of(person, run)
    until(lambda: metric(front, "workers") == 2 and not metric(frozen, "runs_carried"))


@pytest.mark.parametrize("store", [0, 1], ids=["postgresql", "chroma"])
def test_a_store_restarts_under_load_and_nothing_acknowledged_is_lost(members, model, stores, store):
    front, stop = members[0], threading.Event()
    person, runs, documents, refusals = Person(front.api), [], [], set()
    model.replies["answer"] = lambda _: Scripted(ANSWER, chunk_delay=0.05)
    waiting = person.ask(COMPARISON)

    def load(number):
        for turn in range(1000):
            word = f"ticket{store}x{number}x{turn}"
            asked = front.api.post("/api/runs", json={"message": QUESTION, "fresh": True, "policy": "apply"})
            added = members[number].api.post("/api/documents", files={"file": (f"{word}.md", f"See {word}.")})
            runs.extend([asked.json()] if asked.is_success else [])
            documents.extend([word] if added.is_success and "refused" not in added.text else [])
            refusals.update(reply.status_code for reply in (asked, added) if reply.is_error)
            if stop.wait(0.3):
                return

    with ThreadPoolExecutor(3) as threads:
        loads = [threads.submit(load, number) for number in range(3)]
        try:
            until(lambda: len(runs) > 10)
            stores[store].kill()
            time.sleep(2)
            stores[store].start()
            before = len(runs)
            until(lambda: len(runs) > before + 5)
        finally:
            stop.set()
    assert [call.result() for call in loads] and refusals <= {503}
    for finding in waiting["findings"]:
        ok(person.decide(waiting, finding, "accept"))
    assert FIXED in person.run(waiting)["answer"]
    assert {person.run(run)["answer"] for run in runs} == {"There are 120 desks in the Harbour office. [1]"}
    for word in documents:
        hits = ok(members[1].api.post("/api/search", json={"query": word}))["results"]
        assert hits[0]["document"] == f"{word}.md"
