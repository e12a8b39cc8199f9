"""The Chainlit chat. Each turn is drawn from its run's record, as HTML that the page patches in."""

from fastapi import FastAPI

from engine.desk import Desk
from ui.chat.environment import prepare


def mount_chat(app: FastAPI, desk: Desk) -> None:
    """Chainlit keeps its state in globals, so a process serves one chat at a time."""
    prepare(desk)
    # Chainlit reads its environment as it is imported.
    from ui.chat import (
        account_panel,
        conversation,
        frame,
        library_panel,
        links,
        model_panel,
        pages,
        schedule_panel,
        signin,
        sockets,
        turn_actions,
    )
    from ui.chat.turns import Turns

    app.state.chat = turns = Turns(desk)
    conversation.register(turns)
    sockets.register(turns)
    signin.register(desk)
    for module in (frame, turn_actions, library_panel, model_panel, account_panel, schedule_panel):
        app.include_router(module.router, prefix="/chat", include_in_schema=False)
    app.include_router(signin.router, include_in_schema=False)
    app.include_router(links.router)
    pages.mount(app)
