"""A team's Copydesk under load, on a real PostgreSQL and Chroma server and a simulated model.

    python -m benchmarks.team [workers] [takeover] [chats] [--models]

Without --models the local models are left out, since all processes would share one machine's cores.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
import uuid
from pathlib import Path

import aiohttp
import psutil
import socketio

from tests.cluster.team import ask_many, metric, team
from tests.scripted import Scripted, ScriptedServer
from tests.server import OFFLINE, Person, Server, ok, until
from tests.services import Chroma, Postgres
from tests.strong import LIBRARY, QUESTION, Strong

PARTS = ["workers", "takeover", "chats"]
RUNS_A_WORKER, RUNS = 8, 160
CHATS, GOING, USERS, ROUNDS = 200, 50, 20, 4
# 1.8 s a call, as an 80-token answer takes in benchmarks/peers.
MODEL = Strong(
    answer=lambda _: Scripted(
        "There are 120 desks in the Harbour office <harbour>.", delay=0.4, chunk_delay=0.175
    )
)


def ready(members, models):
    for member in members if models is not OFFLINE else []:
        member.wait_ready()


def workers(folder, stores, model, models):
    rates = []
    for count in (1, 2):
        (place := folder / f"workers{count}").mkdir()
        options = {"runs_a_worker": RUNS_A_WORKER, "model_slots": 100}
        with team(place, *stores, model.url, workers=count, models=models, **options) as members:
            ready(members, models)
            person = Person(members[0].api)
            person.add(LIBRARY)
            for number in (2 * RUNS_A_WORKER, RUNS):  # the first batch warms up
                began = time.monotonic()
                runs = ask_many(members[0], [QUESTION] * number, policy="apply")
                assert {person.run(run)["status"] for run in runs} == {"done"}
            rates.append(RUNS / (time.monotonic() - began))
    print(
        f"Runs a second, one worker and two: {rates[0]:.2f}, {rates[1]:.2f}: {rates[1] / rates[0]:.2f} times"
    )


def takeover(folder, stores, model, models):
    (place := folder / "takeover").mkdir()
    with team(place, *stores, model.url, models=models, runs_a_worker=4, model_slots=100) as members:
        ready(members, models)
        front, doomed, _ = members
        Person(front.api).add(LIBRARY)
        time.sleep(16)  # a process judges others only once it has been up for a while
        runs = ask_many(front, [QUESTION] * 8, policy="apply")
        until(lambda: metric(doomed, "runs_carried"))
        doomed.kill()
        killed = time.monotonic()
        assert {Person(front.api).run(run)["status"] for run in runs} == {"done"}
        print(f"From kill -9 of a worker until its runs have finished: {time.monotonic() - killed:.1f} s")


class Chat:
    """What a browser tab does on Chainlit's socket."""

    def __init__(self, http):
        self.socket = socketio.AsyncClient(http_session=http)
        self.events = asyncio.Queue()
        self.socket.on("*", lambda name, *data: self.events.put_nowait((name, *data)))

    async def open(self, url):
        auth = {"sessionId": str(uuid.uuid4()), "clientType": "webapp"}
        await self.socket.connect(
            url, auth=auth, transports=["websocket"], socketio_path="/ws/socket.io", wait_timeout=60
        )
        await self.socket.emit("connection_successful")

    async def ask(self, text):
        """Seconds to the turn's first drawing, to the answer's first word, and to its end."""
        began, times, turn = time.monotonic(), {}, str(uuid.uuid4())
        message = {"id": turn, "name": "user", "type": "user_message", "output": text, "createdAt": None}
        await self.socket.emit("client_message", {"message": message})
        while True:
            name, *data = await asyncio.wait_for(self.events.get(), 120)
            if name == "element":
                times.setdefault("first event", time.monotonic() - began)
                await self.socket.emit("follow", turn)
            elif name == f"turn:{turn}":
                if any("There" in (html or "") for _, html in data[0]["parts"]):
                    times.setdefault("first word", time.monotonic() - began)
                if not data[0]["busy"]:
                    return times | {"end": time.monotonic() - began}


async def crowd(server, tokens):
    process, sessions = psutil.Process(server.process.pid), []
    for token in tokens:
        sessions.append(http := aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)))
        (await http.get(f"{server.url}/signin", params={"token": token})).raise_for_status()
    tabs = [Chat(sessions[number % len(sessions)]) for number in range(CHATS)]
    await tabs[0].open(server.url)
    await tabs[0].ask(QUESTION)
    idle = process.memory_info().rss
    for tab in tabs[1:]:
        await tab.open(server.url)

    async def keep_asking(lane):
        await asyncio.sleep(2 * lane / GOING)
        own = tabs[lane::GOING]
        # Each is worded anew, or it would be answered from the step cache.
        return [
            await own[n % len(own)].ask(QUESTION + " " + "?" * (lane * ROUNDS + n)) for n in range(ROUNDS)
        ]

    turns = [turn for lane in await asyncio.gather(*map(keep_asking, range(GOING))) for turn in lane]
    for moment in ("first event", "first word", "end"):
        cuts = statistics.quantiles([turn[moment] for turn in turns], n=20)
        print(f"{moment}: median {cuts[9]:.2f} s, p95 {cuts[18]:.2f} s")
    print(f"Memory: {idle / 1e6:.0f} MB with one chat, {process.memory_info().rss / 1e6:.0f} MB with {CHATS}")
    await asyncio.gather(*(tab.socket.disconnect() for tab in tabs))
    await asyncio.gather(*(http.close() for http in sessions))


def chats(folder, stores, model, models):
    env = {"COPYDESK_MODEL": "strong", "OPENAI_BASE_URL": model.url, "COPYDESK_MODEL_SLOTS": str(GOING)}
    with Server(folder / "chats", **env, **models) as server:
        ready([server], models)
        tokens = [ok(server.api.post("/api/users", json={"name": f"user{n}"}))["token"] for n in range(USERS)]
        for token in tokens:
            Person(server.client(token)).add(LIBRARY)
        asyncio.run(crowd(server, tokens))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=[*PARTS, []])
    parser.add_argument("--models", action="store_true", help="load the search and checking models")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres, Chroma() as chroma:
        for part in options.parts or PARTS:
            with ScriptedServer(MODEL) as model:
                globals()[part](Path(folder), (postgres, chroma), model, {} if options.models else OFFLINE)


if __name__ == "__main__":
    main()
