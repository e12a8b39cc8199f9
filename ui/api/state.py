"""Whether the server is up, and how far its models have loaded."""

from pydantic import BaseModel

from engine.models import Profile
from knowledge.inference import ModelState
from ui.api.base import TheDesk, router

routes = router("operations", prefix="")


class Alive(BaseModel):
    ready: bool


class ModelStates(Alive):
    writer: Profile
    local: list[ModelState]


@routes.get("/health")
async def health(desk: TheDesk) -> Alive:
    """200 once it serves, and `ready` once its models are loaded. It needs no token."""
    return Alive(ready=desk.ready)


@routes.get("/api/models")
async def models(desk: TheDesk) -> ModelStates:
    """Which model writes, and how far the local ones have loaded."""
    desk.warm()
    return ModelStates(ready=desk.ready, writer=desk.models.profile("standard"), local=desk.model_states())
