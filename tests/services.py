"""A real PostgreSQL and a real Chroma server, each on a free loopback port.

with Postgres() as postgres, Chroma() as chroma:
    Server(home, COPYDESK_DATABASE_URL=postgres.database(), COPYDESK_CHROMA_URL=chroma.url)
    postgres.kill()  # or stop(), then start(): the same data at the same address
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.server import until

PASSWORD = "not-for-messages"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Service:
    """Its folder is its own, since another user must be able to reach PostgreSQL's."""

    stop_signal, kill_signal = signal.SIGINT, signal.SIGKILL
    options = {}

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="copydesk-service-"))
        self.data, self.log = self.folder / "data", self.folder / "log"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder)

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command(), stdout=log, stderr=log, cwd=self.folder, **self.options
            )
        until(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, self.log.read_text()
        return self

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(60)

    def kill(self):
        self.process.send_signal(self.kill_signal)
        self.process.wait(60)

    def restart(self):
        self.stop()
        return self.start()


class Postgres(Service):
    kill_signal = signal.SIGQUIT  # all its processes end at once, and the next start recovers from the log
    options = {"user": "postgres"} if os.geteuid() == 0 else {}  # it refuses to run as root

    def __init__(self):
        super().__init__()
        self.url = f"postgresql://copydesk:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        (self.folder / "password").write_text(PASSWORD)
        if self.options:
            shutil.chown(self.folder, "postgres")
        command = [self.program("initdb"), self.data, "--username=copydesk", "--pwfile=password"]
        command += ["--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run(command, check=True, capture_output=True, cwd=self.folder, **self.options)

    @staticmethod
    def program(name):
        """Debian keeps them off the path."""
        found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)
        if not found:
            pytest.skip("These tests need PostgreSQL's server: apt-get install postgresql")
        return found

    def command(self):
        return [self.program("postgres"), "-D", self.data, "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def database(self):
        """The URL of a new, empty database."""
        name = f"test_{uuid.uuid4().hex[:12]}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url.removesuffix("postgres") + name


class Chroma(Service):
    options = {"env": os.environ | {"ANONYMIZED_TELEMETRY": "False"}}

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def command(self):
        program = Path(sys.executable).with_name("chroma")
        return [program, "run", "--path", self.data, "--host", "127.0.0.1", "--port", str(self.port)]

    def answers(self):
        try:
            return httpx.get(f"{self.url}/api/v2/heartbeat", trust_env=False).is_success
        except httpx.TransportError:
            return False
