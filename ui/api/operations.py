"""What a load balancer and a monitor ask."""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST
from sqlalchemy.exc import DBAPIError

from engine.desk import Desk
from engine.scheduling import scheduler
from ui.api.base import Caller, TheDesk

routes = APIRouter(tags=["operations"])


@routes.get("/ready", responses={503: {"description": "Not ready"}})
async def ready(desk: TheDesk) -> JSONResponse:
    """200 once the models are loaded, and while the database answers. It needs no token."""
    checks = {"models": desk.ready, "database": await desk.in_thread(_answers, desk)}
    # Without its vector index, search goes on by keywords.
    return JSONResponse(checks | {"index": not desk.library.index_down}, 200 if all(checks.values()) else 503)


@routes.get("/metrics", response_class=PlainTextResponse)
async def metrics(desk: TheDesk, user: Caller) -> Response:
    """For Prometheus, with an admin's token."""
    user.require_admin()
    desk.metrics.carried.set(scheduler.carried())
    desk.metrics.queued.set(await scheduler.queued() if desk.cluster else 0)
    desk.metrics.workers.set(await desk.in_thread(desk.cluster.members.workers) if desk.cluster else 1)
    return Response(desk.metrics.text(), media_type=CONTENT_TYPE_LATEST)


def _answers(desk: Desk) -> bool:
    try:
        with desk.database.connect():  # which pings
            return True
    except DBAPIError:
        return False
