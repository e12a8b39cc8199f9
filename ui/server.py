"""Runs the web application on a port, and hands its owner the link that signs them in."""

import asyncio
import errno
import gc
import socket
import threading
import webbrowser
from collections.abc import Callable
from urllib.parse import quote

import structlog
from fastapi import FastAPI

from engine.desk import Desk
from engine.logs import configure_logs
from engine.settings import Settings, load_settings
from engine.stores import service_problems
from knowledge.errors import Misconfigured
from ui.app import create_app
from ui.ownership import announce, owning
from ui.serving import Server

# Loading models competes with the first page for the interpreter, so the page gets a head start.
HEAD_START_SECONDS = 3.0


def serve(host: str, port: int, *, browser: bool, works: bool = True) -> None:
    settings = load_settings()
    configure_logs(settings)
    if not works:
        _require_shared(settings, "A server that leaves its work to others")
    with owning(settings.home), _listen(host, port) as listener:
        url = _address(host, listener, settings)
        desk = Desk(settings, "yes" if works else "no")
        link = f"{url}/signin?token={quote(desk.accounts.owner_token, safe='')}"

        def started() -> None:
            announce(settings.home, url)
            asyncio.get_running_loop().call_later(HEAD_START_SECONDS, desk.warm)
            print(f"Copydesk is running. This link signs you in:\n\n    {link}\n", flush=True)
            if browser:
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

        _run(create_app(desk), listener, started)


def work(host: str, port: int) -> None:
    """A worker has no store of its own, so any number of them may share a home."""
    settings = load_settings()
    configure_logs(settings)
    _require_shared(settings, "A worker")
    with _listen(host, port) as listener:
        url = _address(host, listener, settings)
        desk = Desk(settings)

        def started() -> None:
            desk.warm()
            print(f"A Copydesk worker is running at {url}", flush=True)

        _run(create_app(desk, chat=False), listener, started)


def _require_shared(settings: Settings, who: str) -> None:
    if not (settings.database_url and settings.chroma_url):
        raise Misconfigured(f"{who} needs shared stores. Set COPYDESK_DATABASE_URL and COPYDESK_CHROMA_URL.")


def _address(host: str, listener: socket.socket, settings: Settings) -> str:
    shown = "127.0.0.1" if host in ("0.0.0.0", "::", "") else f"[{host}]" if ":" in host else host
    settings.allowed_hosts.append(shown)
    return f"http://{shown}:{listener.getsockname()[1]}"


def _run(app: FastAPI, listener: socket.socket, started: Callable[[], None]) -> None:
    class Announcing(Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            gc.freeze()  # what start-up made stays for good, so collections need not walk it
            gc.set_threshold(50_000)  # and a run makes thousands of objects that counting alone frees
            gc.enable()
            started()
            threading.Thread(target=_warn_of_stores, args=[app.state.desk.settings], daemon=True).start()

    # Idle connections stay open longer than clients and proxies keep them, or a request could meet a close.
    Announcing(app, log_level="warning", timeout_graceful_shutdown=2, timeout_keep_alive=120).run([listener])


def _warn_of_stores(settings: Settings) -> None:
    for problem in service_problems(settings):
        structlog.get_logger().warning(problem)


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Misconfigured(f"Port {port} is taken. Choose another with --port.") from None
        raise Misconfigured(
            f"Cannot listen on {host}, port {port}: {error}. Check --host and --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
