"""The same web application, run inside a command for as long as that command lasts."""

import asyncio
import contextlib
import logging
import socket
import sys
import threading
import time
from pathlib import Path
from typing import Any, get_args

from engine.accounts import OWNER
from engine.catalog.fitness import unfit
from engine.catalog.plan import Plan
from engine.desk import Desk
from engine.intake import order_for
from engine.logs import configure_logs
from engine.models.profiles import Tier
from engine.record.messages import Ask
from engine.settings import Settings, load_settings
from knowledge.errors import CopydeskError
from ui.app import create_app
from ui.cli import screen
from ui.cli.client import Client, Json, Needs, encoded
from ui.cli.loading import SETTLED, watch_models
from ui.serving import Server

CLOSING_SECONDS = 10


class Embedded(Client):
    """It listens on a loopback port that it tells nobody, so other commands wait their turn."""

    def __init__(self, home: Path, needs: Needs) -> None:
        settings = _narrowed(load_settings(home), needs)
        log = home / "command.log"
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # The loggers keep the stream that they find now, so their tracebacks stay off the screen.
        stream = sys.stderr if settings.log_level == "debug" else log.open("w", 1, encoding="utf-8")
        with contextlib.redirect_stderr(stream):
            configure_logs(settings)
            logging.captureWarnings(True)
            self._desk = Desk(settings, works="if_alone")
            app, self._runs = create_app(self._desk, chat=False), needs != "library"
            self._server = Server(
                app, lifespan=self._runs, ws="none", log_config=None, timeout_graceful_shutdown=1
            )
            self._failure: Exception = CopydeskError(f"Copydesk could not start. {log} has the details.")
            self._thread = threading.Thread(target=self._serve, args=[listener], name="app", daemon=True)
            self._thread.start()
            while not self._server.started:
                if not self._thread.is_alive():
                    raise self._failure
                time.sleep(0.01)
        super().__init__(f"http://127.0.0.1:{listener.getsockname()[1]}", self._desk.accounts.owner_token)

    def load_models(self, ask: Json | None = None) -> None:
        """Given the `ask` that they are for, a mistake in it is told first, and a greeting loads none."""
        if ask is not None:
            order = asyncio.run(order_for(self._desk, OWNER.id, "", Ask.model_validate_json(encoded(ask))))
            if order["requested"]["workflow"] == "reply":
                return
            plan, language = Plan.model_validate_json(order["plan"]), order["requested"]["language"]
            if unfit(plan, self._desk.catalog, self._desk.models, language):
                return  # its refusal needs no model
        self.get("/models")
        watch_models(self._desk.model_states)
        with screen.bars("Opening the index"):
            self._desk.library.wait(OWNER.id, [])

    def close(self) -> None:
        """A model that is still loading is not waited for. The stores outlive any sudden end."""
        stages = {state.stage for state in self._desk.model_states()}
        self._server.should_exit = True
        self._thread.join(CLOSING_SECONDS if stages <= {"waiting", *SETTLED} else 0.5)

    def _serve(self, listener: socket.socket) -> None:
        try:
            self._server.run([listener])
        except Exception as error:
            self._failure = error
        if not self._runs:
            self._desk.library.close()


def _narrowed(settings: Settings, needs: Needs) -> Settings:
    """Leaves out the models that such a command never calls."""
    # On a shared database with no worker, it may be handed anyone's run.
    if needs == "runs" or (needs == "checking" and settings.database_url):
        return settings
    unused: dict[str, Any] = {"answerability_model": ""}
    if needs == "library":
        unused |= {"entailment_model": "", "model": "extractive", "tiers": {}}
    else:
        names = {tier: settings.model_for(tier) for tier in get_args(Tier)}
        unused["tiers"] = {tier: "extractive" if name == "builtin" else name for tier, name in names.items()}
    return settings.model_copy(update=unused)
