"""A member of the team, by each way in: the API, the chat's routes and the chat's socket."""

import itertools
import json
import uuid
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from tests.server import Person, ok

PASSWORD = "four plain words together"
_addresses = (f"2001:db8:{n:x}::1" for n in itertools.count(1))


def browser_at(server, address=None, **headers):
    """A client with cookies. A proxy on loopback says where it is, which is somewhere new unless given."""
    headers["X-Forwarded-For"] = address or next(_addresses)
    return httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60, verify=False)


def sign_in(web, name, password=PASSWORD):
    return web.post("/signin", data={"name": name, "password": password})


def is_in(web):
    statuses = {web.get(path).status_code for path in ("/chat/library", "/user", "/project/settings")}
    assert statuses in ({200}, {401})
    return statuses == {200}


def entries(server, **chosen):
    return ok(server.api.get("/api/audit", params=chosen))["entries"]


class Member(Person):
    def __init__(self, server, **fields):
        added = ok(server.api.post("/api/users", json={"name": f"user-{uuid.uuid4().hex[:8]}"} | fields))
        super().__init__(server.client(added["token"]))
        self.id, self.name, self.token = added["id"], added["name"], added["token"]
        self.web = browser_at(server)
        assert self.web.post("/signin", data={"token": self.token}).status_code == 303


class Socket:
    """Socket.IO, as Chainlit's page speaks it."""

    def __init__(self, connection):
        self._connection = connection

    def emit(self, *event):
        self._connection.send("42" + json.dumps(event))

    def say(self, text, turn=None, **metadata):
        turn = turn or str(uuid.uuid4())
        message = {"id": turn, "name": "", "type": "user_message", "output": text, "metadata": metadata}
        self.emit("client_message", {"message": message | {"createdAt": "2026-01-01T00:00:00Z"}})
        return turn

    def until(self, words):
        """All that came, up to the packet with these words."""
        heard = ""
        while words not in heard:
            packet = self._connection.recv(30)
            heard += json.dumps(json.loads(packet[2:]), ensure_ascii=False) if packet[:2] == "42" else packet
        return heard


@contextmanager
def socket_of(web, thread=None, session=None):
    """Raises PermissionError if the chat refuses it, and InvalidStatus if the server does."""
    url = str(web.base_url).replace("http", "ws")
    cookies = {"Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in web.cookies.jar)}
    address = f"{url}/ws/socket.io/?EIO=4&transport=websocket"
    with connect(address, additional_headers=cookies, proxy=None) as connection:
        connection.recv(30)
        auth = {"sessionId": session or str(uuid.uuid4()), "clientType": "webapp", "threadId": thread}
        connection.send("40" + json.dumps(auth))
        if not (answer := connection.recv(30)).startswith("40"):
            raise PermissionError(answer)
        socket = Socket(connection)
        socket.emit("connection_successful")
        socket.until("set_commands" if not thread else "task_end")
        yield socket
