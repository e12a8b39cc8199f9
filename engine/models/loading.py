"""Waiting, on the event loop, for local models that load in other threads."""

import asyncio
from collections.abc import Callable

from knowledge.inference import ModelState


async def settled(states: Callable[[], list[ModelState]]) -> None:
    """Returns once each has loaded, or has failed to."""
    while any(state.stage not in ("ready", "failed") for state in states()):  # noqa: ASYNC110
        await asyncio.sleep(0.2)
