"""A real `copydesk serve`, in a process of its own."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

# No local model can be had, as on a first start with no network. Such a server is up in a moment.
OFFLINE = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(Path(tempfile.gettempdir()) / "copydesk-no-models")}


def environment(home, **env):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("COPYDESK_", "OPENAI_"))}
    return inherited | {"COPYDESK_HOME": str(home), "COPYDESK_MODEL": "extractive"} | env


class Server:
    def __init__(self, home, command=(sys.executable, "-m", "ui.cli.main"), options=(), **env):
        self.home = Path(home)
        self.env = environment(home, **env)
        self.port = 0  # kept across restarts
        self.log = self.home.with_suffix(".log")
        self._command, self._options = command, options

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        address = self.home / "server.url"
        address.unlink(missing_ok=True)
        with self.log.open("a") as log:
            command = [*self._command, "serve", "--no-browser", "--port", str(self.port), *self._options]
            self.process = subprocess.Popen(
                command, env=self.env, stdout=log, stderr=log, cwd=self.home.parent
            )
        until(lambda: address.exists() or self.process.poll() is not None)
        assert address.exists(), self.log.read_text()
        self.url = address.read_text()
        self.port = httpx.URL(self.url).port
        self.token = self.env.get("COPYDESK_API_TOKEN") or (self.home / "token").read_text()
        self.api = self.client(self.token)
        return self

    def client(self, token):
        headers = {"Authorization": f"Bearer {token}"}
        return httpx.Client(base_url=self.url, headers=headers, timeout=300, trust_env=False)

    def wait_ready(self):
        until(lambda: self.api.get("/health").json()["ready"], 900)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.kill()

    def person(self, name):
        """A new user, so that tests can share one server and still have a library each."""
        return Person(self.client(ok(self.api.post("/api/users", json={"name": name}))["token"]))


class Worker(Server):
    def start(self):
        self.log.write_text("")
        with self.log.open("a") as log:
            command = [*self._command, "worker", "--port", str(self.port)]
            self.process = subprocess.Popen(
                command, env=self.env, stdout=log, stderr=log, cwd=self.home.parent
            )
        said = until(lambda: re.search(r"running at (.*)\n", self.log.read_text()) or self.process.poll())
        assert self.process.poll() is None, self.log.read_text()
        self.url, self.token = said[1], self.env["COPYDESK_API_TOKEN"]
        self.port, self.api = httpx.URL(self.url).port, self.client(self.token)
        return self


class Person:
    def __init__(self, api):
        self.api = api

    def add(self, files, **labels):
        parts = [
            ("file", (name, data.encode() if isinstance(data, str) else data)) for name, data in files.items()
        ]
        return ok(self.api.post("/api/documents?wait=true", files=parts, data=labels))["documents"]

    def ask(self, message, wait=True, **options):
        return ok(self.api.post("/api/runs", params={"wait": wait}, json={"message": message} | options))

    def run(self, run, wait=True):
        return ok(self.api.get(f"/api/runs/{run['id']}", params={"wait": wait}))

    def decide(self, run, finding, action, text=None):
        body = {"finding_id": finding["id"], "action": action, "text": text}
        return self.api.post(f"/api/runs/{run['id']}/decisions", json=body)

    def events(self, run, after=0):
        with self.api.stream(
            "GET", f"/api/runs/{run['id']}/events", headers={"Last-Event-ID": str(after)}
        ) as stream:
            for line in stream.iter_lines():
                if line.startswith("data: "):
                    yield json.loads(line[6:])


def ok(response):
    assert response.is_success, response.text
    return response.json()


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return value
