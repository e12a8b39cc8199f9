"""The web application: the API, and the chat when there is a browser to show it in."""

from dataclasses import asdict
from typing import Any

from fastapi import FastAPI

from engine.desk import Desk
from ui.api import catalog, documents, files, lookups, operations, runs, traces, users
from ui.api.base import explain_errors
from ui.guards import Guards


def create_app(desk: Desk, *, chat: bool = True) -> FastAPI:
    app = FastAPI(
        title="Copydesk",
        lifespan=lambda _: desk.running(),
        openapi_url="/api/openapi.json",
        docs_url=None,  # the stock pages load their scripts from other hosts
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.desk = desk
    app.add_middleware(Guards, desk=desk)
    explain_errors(app)

    @app.get("/health")
    async def health() -> dict[str, bool]:
        return {"ready": desk.ready}

    @app.get("/api/models")
    async def models() -> dict[str, Any]:
        """Which model writes, and how far the local ones have loaded."""
        desk.warm()
        states = [asdict(state) for state in desk.model_states()]
        return {"ready": desk.ready, "writer": desk.models.profile("standard"), "local": states}

    for module in (runs, catalog, traces, files, documents, lookups, users, operations):
        app.include_router(module.routes)
    if chat:
        from ui.chat import mount_chat

        mount_chat(app, desk)
    return app
