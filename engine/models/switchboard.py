"""Sends each call to the model of its tier, and on to the fallbacks."""

import asyncio
import socket
import threading
import time
from collections.abc import Callable
from typing import get_args
from urllib.parse import urlsplit

from engine.models.builtin import Builtin
from engine.models.calls import Call, Prompt, Reply
from engine.models.endpoint import Endpoint
from engine.models.failures import Failure
from engine.models.loading import settled
from engine.models.profiles import EXTRACTIVE, Profile, Tier
from engine.models.settings import LOCAL_MODELS, ModelSettings
from engine.models.slots import SharedQueue, Slots
from knowledge.errors import ModelUnavailable
from knowledge.inference import ModelState

_LOCAL_SLOTS, _REMOTE_SLOTS = 3, 8
_PROBE_SECONDS = 45


class Models:
    def __init__(
        self, settings: ModelSettings, shared: SharedQueue | None = None, *, on_demand: bool = False
    ) -> None:
        """`on_demand` is for a process that takes no runs: only a call loads the built-in model."""
        self._shared, self._on_demand, self._started = shared, on_demand, False
        self._builtin: Builtin | None = None
        self._endpoints: list[Endpoint] = []  # with those of earlier settings, which calls may still be using
        self.reconfigure(settings)

    def reconfigure(self, settings: ModelSettings) -> None:
        """Calls under way finish on the old model. Settings that are refused change nothing."""
        names: dict[Tier, str] = {tier: settings.model_for(tier) for tier in get_args(Tier)}
        self._chains = _chains(settings, set(names.values()), self._shared)
        self._names, self.settings = names, settings
        self._endpoints += {endpoint for chain in self._chains.values() for endpoint in chain}
        wanted = settings.builtin_model if "builtin" in names.values() else None
        if self._builtin and self._builtin.name != wanted:
            self._builtin = None  # its memory goes with the last call that holds it
        if wanted and not self._builtin:
            self._builtin = Builtin(wanted)
        if self._started:
            self.start()

    def start(self) -> None:
        """Returns at once."""
        self._started = True
        if self._builtin and not self._on_demand:
            self._builtin.start()
        for chain in self._chains.values():
            for endpoint in chain:
                threading.Thread(
                    target=endpoint.connection.prepare, name="openai-import", daemon=True
                ).start()

    @property
    def ready(self) -> bool:
        if self._builtin and not self._builtin.ready and not self._on_demand:
            return False
        return all(chain[0].connection.prepared for chain in self._chains.values())

    @property
    def states(self) -> list[ModelState]:
        states = [self._builtin.state] if self._builtin else []
        return [state for state in states if not (self._on_demand and state.stage == "waiting")]

    def profile(self, tier: Tier = "standard") -> Profile:
        """`leaves_machine` and `host` take in the fallbacks, since any call may reach them."""
        if chain := self._chains.get(self._names[tier]):
            hosts = dict.fromkeys(e.profile.host for e in chain if e.profile.leaves_machine)
            if len(chain) == 1 or not hosts:
                return chain[0].profile
            return chain[0].profile.model_copy(update={"leaves_machine": True, "host": ", ".join(hosts)})
        if self._names[tier] == "builtin" and self._builtin:
            if self._builtin.ready or (self._on_demand and self._builtin.state.stage != "failed"):
                return self._builtin.profile(self.settings.builtin_languages)
            if self._started:
                self._builtin.start_again_if_due()
        return EXTRACTIVE

    async def complete(
        self,
        prompt: Prompt,
        tier: Tier = "standard",
        *,
        on_text: Callable[[str], None] | None = None,
        on_restart: Callable[[], None] | None = None,
        on_queue: Callable[[bool], None] | None = None,
        owner: str = "",
        background: bool = False,
    ) -> Reply:
        """Raises ModelUnavailable, Misconfigured or ContextOverflow, having taken back any text it showed."""
        call = Call(prompt, on_text, on_restart)
        causes = []
        if self._on_demand and self._names[tier] == "builtin":
            await self._load_builtin(on_queue or (lambda _: None))
        try:
            for model in self._serving(tier):
                try:
                    async with model.slots.take(owner, background, on_queue) as waited:
                        call.reply.queued_seconds += waited
                        await model.complete(call)
                except Failure as failure:
                    call.retract()
                    causes.append(f"The model {model.name} {failure}.")
                else:
                    call.reply.retries = call.attempts - 1
                    return call.reply
        except Exception:
            call.retract()
            raise
        raise ModelUnavailable(" ".join([*causes, "Try again later, or choose another model."]))

    async def _load_builtin(self, on_queue: Callable[[bool], None]) -> None:
        if builtin := self._builtin:
            builtin.start()
            on_queue(True)
            await settled(lambda: [builtin.state])
            on_queue(False)

    def _serving(self, tier: Tier) -> list[Endpoint] | list[Builtin]:
        name = self._names[tier]
        if name == "extractive":
            raise ModelUnavailable("No chat model is set, so answers quote the sources. Set COPYDESK_MODEL.")
        if name == "builtin" and self._builtin:
            if not self._builtin.ready:
                raise ModelUnavailable(self._builtin.state.error or "The built-in model is not loaded yet.")
            return [self._builtin]
        return self._chains[name]

    async def probe(self, settings: ModelSettings) -> str:
        """Tries settings without adopting them. Says how it went, or raises what a call would."""
        names = dict.fromkeys(settings.model_for(tier) for tier in get_args(Tier))
        lines = []
        if "extractive" in names:
            lines.append("No chat model: answers quote the sources.")
        if "builtin" in names:
            lines.append(f"{settings.builtin_model} runs on this machine, and is downloaded on first use.")
        endpoints = dict.fromkeys(e for chain in _chains(settings, set(names)).values() for e in chain)
        return " ".join(lines + [await _try(endpoint) for endpoint in endpoints])

    async def close(self) -> None:
        self._started = False
        if self._builtin:
            await self._builtin.close()
        for endpoint in self._endpoints:
            await endpoint.connection.close()


def _chains(
    settings: ModelSettings, names: set[str], shared: SharedQueue | None = None
) -> dict[str, list[Endpoint]]:
    """Each name's endpoint, then its fallbacks. Models at one server share its slots by default."""
    endpoints: dict[str, Endpoint] = {}
    servers: dict[str, Slots] = {}

    def endpoint(name: str) -> Endpoint:
        if name not in endpoints:
            config, labels = settings.endpoint(name)
            count = settings.model_slots or (_LOCAL_SLOTS if config.on_this_machine else _REMOTE_SLOTS)
            server = urlsplit(config.base_url).netloc
            if config.on_this_machine:  # each machine's loopback is a server of its own
                server += f" on {socket.gethostname()}"
            if config.concurrency:
                slots = Slots(config.concurrency, f"{server} {name}", shared)
            else:
                slots = servers.setdefault(server, Slots(count, server, shared))
            endpoints[name] = Endpoint(config, labels, slots)
        return endpoints[name]

    chains = {}
    for name in sorted(names.difference(LOCAL_MODELS)):
        chain = chains[name] = [endpoint(name)]
        while (fallback := chain[-1].settings.fallback) and endpoint(fallback) not in chain:
            chain.append(endpoint(fallback))
    return chains


async def _try(endpoint: Endpoint) -> str:
    endpoint.settings = endpoint.settings.model_copy(update={"attempts": 1})
    model = f"{endpoint.name} at {endpoint.profile.host}"
    try:
        await asyncio.to_thread(endpoint.connection.open)
        start = time.monotonic()
        async with asyncio.timeout(_PROBE_SECONDS):
            await endpoint.complete(Call(Prompt([{"role": "user", "content": "Reply with OK."}], 32)))
    except TimeoutError:
        raise ModelUnavailable(f"{model} did not answer in {_PROBE_SECONDS} seconds. Try again.") from None
    except Failure as failure:
        raise ModelUnavailable(f"{model} {failure}.") from None
    finally:
        await endpoint.connection.close()
    return f"{model} answered in {time.monotonic() - start:.1f} s."
