"""Runs that start by themselves."""

from engine.record.messages import Ask
from engine.schedules.store import Schedule
from ui.api.base import Caller, TheDesk, router

routes = router("schedules")


class NewSchedule(Ask):
    when: str  # such as "weekdays at 9:00", or cron


@routes.post("/schedules")
async def add(body: NewSchedule, desk: TheDesk, user: Caller) -> Schedule:
    """Takes what a run takes, and `when`, which is read in `timezone`."""
    return await desk.schedules.add(user.id, body.when, Ask(**body.model_dump(exclude={"when"})))


@routes.get("/schedules")
async def list_schedules(desk: TheDesk, user: Caller) -> dict[str, list[Schedule]]:
    return {"schedules": await desk.schedules.list(user.id)}


@routes.post("/schedules/{schedule_id}/pause")
async def pause(schedule_id: str, desk: TheDesk, user: Caller) -> Schedule:
    return await desk.schedules.set_paused(user.id, schedule_id, True)


@routes.post("/schedules/{schedule_id}/resume")
async def resume(schedule_id: str, desk: TheDesk, user: Caller) -> Schedule:
    return await desk.schedules.set_paused(user.id, schedule_id, False)


@routes.delete("/schedules/{schedule_id}", status_code=204)
async def remove(schedule_id: str, desk: TheDesk, user: Caller) -> None:
    await desk.schedules.remove(user.id, schedule_id)
