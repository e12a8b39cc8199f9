"""The web application: the API, and the chat when there is a browser to show it in."""

from fastapi import FastAPI

from engine.desk import Desk
from ui.api import (
    catalog,
    documents,
    files,
    lookups,
    operations,
    reference,
    runs,
    schedules,
    state,
    tools,
    traces,
    users,
)
from ui.api.base import explain_errors
from ui.api.completions import routes as completions
from ui.guards import Guards

# Routes are tried in this order, so the busiest come first.
_MODULES = (
    runs,
    files,
    traces,
    documents,
    lookups,
    completions,
    catalog,
    schedules,
    users,
    state,
    operations,
)


def create_app(desk: Desk, *, chat: bool = True) -> FastAPI:
    app = FastAPI(
        title="Copydesk",
        description=reference.DESCRIPTION,
        lifespan=lambda _: desk.running(),
        openapi_url="/api/openapi.json",
        docs_url=None,  # the stock pages load their scripts from other hosts
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.desk = desk
    app.add_middleware(Guards, desk=desk)
    explain_errors(app)

    for module in _MODULES:
        app.include_router(module.routes)
    app.router.routes.append(tools.route)
    reference.document(app)
    if chat:
        from ui.chat import mount_chat

        mount_chat(app, desk)
    return app
