"""Prints the app's every route and socket event. Chainlit's globals need a process of their own."""

import json
import os

from fastapi.routing import iter_route_contexts

from engine.desk import Desk
from engine.settings import load_settings
from ui.app import create_app

if __name__ == "__main__":
    app = create_app(Desk(load_settings()))
    from chainlit.server import sio

    ways = [f"EVENT {event}" for event in sio.handlers["/"]]
    for route in iter_route_contexts(app.routes):
        ways += [f"{verb} {route.path}" for verb in set(route.methods or ["ANY"]) - {"HEAD"}]
    print(json.dumps(ways), flush=True)
    os._exit(0)
