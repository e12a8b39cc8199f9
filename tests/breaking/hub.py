"""As much of the Hugging Face hub as a download needs, on loopback. Every name has the same two files."""

import contextlib
import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

COMMIT = "c" * 40


class Hub(ThreadingHTTPServer):
    """`fault` is a status for every request, "page", "mute", or "stall" halfway through the weights."""

    def __init__(self, weights=b"weights" * 1000):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = {"config.json": b"{}", "model.safetensors": weights}
        self.fault = None
        self.halfway, self.released = threading.Event(), threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, path = self.server, self.path.partition("?")[0]
        if hub.fault == "mute":
            hub.released.wait()
        elif hub.fault == "page":
            self._send(b"<html>Sign in to this network</html>")
        elif isinstance(hub.fault, int):
            self._send(b"{}", hub.fault)
        elif "/tree/" in path:
            listed = [
                {"type": "file", "path": n, "size": len(d), "oid": _oid(d)} for n, d in hub.files.items()
            ]
            self._send(json.dumps(listed).encode())
        elif path.startswith("/api/"):
            self._send(json.dumps({"id": "model", "sha": COMMIT}).encode())
        else:
            name = path.rpartition("/")[2]
            self._send(hub.files[name], broken=bool(hub.fault) and name == "model.safetensors")

    do_HEAD = do_GET

    def _send(self, data, status=200, broken=False):
        self.send_response(status)
        for name, value in {"Content-Length": len(data), "ETag": _oid(data), "X-Repo-Commit": COMMIT}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "HEAD":
            return
        with contextlib.suppress(OSError):
            self.wfile.write(data[: len(data) // 2] if broken else data)
        if broken:
            self.server.halfway.set()
            self.server.released.wait()

    def log_message(self, *_):
        pass


def _oid(data):
    return hashlib.sha1(data, usedforsecurity=False).hexdigest()
