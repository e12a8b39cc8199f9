"""The HTTP API, as commands call it.

It uses http.client, which knows of no proxy and imports in a tenth of the time that httpx takes.
"""

import contextlib
import json
import time
from collections.abc import Iterator, Mapping, Sequence
from http.client import HTTPConnection, HTTPException, HTTPResponse
from typing import Any, Literal
from urllib.parse import quote, urlencode, urlsplit

from knowledge.errors import CopydeskError
from ui.cli import screen

Json = dict[str, Any]

# What a command needs when it has to run Copydesk itself:
#   library   the stores and the search models; unfinished runs are left alone
#   checking  runs too, and the checker's models, but no built-in chat model
#   runs      all of Copydesk
Needs = Literal["library", "checking", "runs"]

# A limit of so many a minute is waited out, so that a large folder is not left half added.
LONGEST_WAIT_SECONDS = 60

# Closed when the command has printed its last word.
leaving = contextlib.ExitStack()


class ApiError(CopydeskError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Client:
    """Paths are those below /api. Any thread may call."""

    def __init__(self, url: str, token: str) -> None:
        self.url, self._token = url, token

    def load_models(self, ask: Json | None = None) -> None:
        """Call before work that needs the local models. A server loads its own."""

    def get(self, path: str, **query: object) -> Any:
        given = {name: value for name, value in query.items() if value is not None}
        return self.call("GET", f"{path}?{urlencode(given)}" if given else path)

    def post(self, path: str, body: Json | None = None) -> Any:
        return self.call("POST", path, body)

    def call(self, method: str, path: str, body: Json | None = None) -> Any:
        data = None if body is None else encoded(body)
        with self._response(method, path, data, {"Content-Type": "application/json"}) as response:
            return json.loads(response.read() or "null")

    def upload(self, path: str, fields: Sequence[tuple[str, str | tuple[str, bytes]]]) -> Any:
        """A field is text, or a file's name and bytes."""
        from urllib3 import encode_multipart_formdata

        data, kind = encode_multipart_formdata(fields)
        with self._response("POST", path, data, {"Content-Type": kind}) as response:
            return json.load(response)

    def download(self, path: str) -> bytes:
        with self._response("GET", path, None, {}) as response:
            return response.read()

    def events(self, path: str) -> Iterator[str]:
        """The type of each server-sent event, as it comes."""
        with self._response("GET", path, None, {}) as response:
            yield from (text[7:].decode().strip() for text in response if text.startswith(b"event: "))

    @contextlib.contextmanager
    def _response(
        self, method: str, path: str, data: bytes | None, headers: Mapping[str, str]
    ) -> Iterator[HTTPResponse]:
        signed = {**headers, "Authorization": f"Bearer {self._token}"}
        try:
            with contextlib.closing(HTTPConnection(urlsplit(self.url).netloc)) as connection:
                while True:
                    connection.request(method, f"/api{path}", data, signed)
                    response = connection.getresponse()
                    wait = int(response.getheader("Retry-After", "0")) if response.status == 429 else 0
                    if not 0 < wait <= LONGEST_WAIT_SECONDS:
                        break
                    screen.remark(self._problem(response), " Waiting.")
                    connection.close()
                    time.sleep(wait)
                if response.status >= 300:
                    raise ApiError(response.status, self._problem(response))
                yield response
        except (OSError, HTTPException) as error:
            raise CopydeskError(
                f"Lost the Copydesk server at {self.url} ({error}). Run the command again."
            ) from error

    def _problem(self, response: HTTPResponse) -> str:
        if response.status == 401:
            return f"The server at {self.url} refused the token. Set COPYDESK_API_TOKEN to one that it knows."
        try:
            return str(json.load(response)["detail"])
        except (ValueError, KeyError, TypeError):
            return f"Copydesk answered {response.status} {response.reason}. Its log has the details."


def encoded(body: Json) -> bytes:
    """An argument may hold bytes that are not text, which the API would refuse."""
    return json.dumps(body, ensure_ascii=False).encode(errors="replace")


def segment(text: str) -> str:
    """Makes what a person typed one part of a path."""
    return quote(text, safe="", errors="replace")


def connect(needs: Needs = "runs") -> Client:
    """To the home's server if it has one. Otherwise this process owns the home until it ends."""
    from engine.home import default_home, owner_token
    from ui.ownership import HomeInUse, owning

    home = default_home().resolve()
    try:
        _held.enter_context(owning(home))
    except HomeInUse as server:
        return Client(server.address, owner_token(home))
    from ui.cli.embedded import Embedded

    embedded = Embedded(home, needs)
    leaving.callback(embedded.close)
    return embedded


# Never closed: the lock goes with the process, and so outlasts every thread that uses the stores.
_held = contextlib.ExitStack()
