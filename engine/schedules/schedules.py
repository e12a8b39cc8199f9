"""What a person can do with schedules. Every call names the owner, and finds only that owner's."""

import time
from typing import TYPE_CHECKING

from engine.catalog.fitness import unfit
from engine.catalog.plan import Plan
from engine.intake import order_for
from engine.record.messages import Ask
from engine.schedules.keeper import Keeper
from engine.schedules.store import Schedule, Store
from engine.schedules.times import shortest_gap
from engine.schedules.when import cron_of
from engine.schedules.wording import say
from engine.schedules.zones import known_zones, machine_zone
from knowledge.errors import BadInput, LimitReached, Misconfigured, NotFound
from knowledge.language import language_of

if TYPE_CHECKING:
    from engine.desk import Desk

MAX_WHEN_CHARACTERS = 200
MAX_ASK_CHARACTERS = 20_000


class Schedules:
    def __init__(self, desk: "Desk") -> None:
        self._desk = desk
        self.store = Store(desk.database)
        self.keeper = Keeper(desk, self.store)

    async def add(self, owner: str, when: str, ask: Ask) -> Schedule:
        """The times are meant in `ask.timezone`, or else in this machine's."""
        desk, language = self._desk, ask.language or language_of(when)
        zone = ask.timezone or machine_zone()
        if zone not in await desk.in_thread(known_zones):
            raise BadInput(say("no_zone", language, zone=zone))
        cron = await desk.in_thread(self._cron, when, language)
        unattended = {"timezone": zone, "language": language, "background": True, "fresh": True}
        ask = ask.model_copy(update=unattended)
        await self._require_runnable(owner, ask, language)
        schedule = Schedule(owner=owner, when=" ".join(when.split()), cron=cron, timezone=zone, ask=ask)
        schedule.due = schedule.due_after(time.time())
        if not await desk.in_thread(self.store.add, schedule, limit := desk.settings.schedules_a_user):
            raise LimitReached(say("too_many", language, limit=limit))
        self.keeper.wake()
        return schedule

    async def get(self, owner: str, schedule_id: str) -> Schedule:
        for schedule in await self.list(owner):
            if schedule.id == schedule_id:
                return schedule
        raise NotFound("There is no such schedule. It may have been removed.")

    async def set_paused(self, owner: str, schedule_id: str, paused: bool) -> Schedule:
        """Times that pass while it is paused are not made up."""
        schedule = await self.get(owner, schedule_id)
        if paused != schedule.paused:
            schedule.due = None if paused else schedule.due_after(time.time())
            await self._desk.in_thread(self.store.set_due, schedule, schedule.due)
            self.keeper.wake()
        return schedule

    async def remove(self, owner: str, schedule_id: str) -> None:
        """Its earlier runs stay."""
        await self._desk.in_thread(self.store.remove, await self.get(owner, schedule_id))
        await self._desk.audit.record(owner, "schedule_deleted", f"schedule {schedule_id}")
        self.keeper.wake()

    def _cron(self, when: str, language: str) -> str:
        if len(when) > MAX_WHEN_CHARACTERS:
            raise BadInput(say("unread", language, when=f"{when[:40]}…"))
        cron, allowed = cron_of(when, language), self._desk.settings.schedule_gap_seconds
        if (gap := shortest_gap(cron)) is None:
            raise BadInput(say("never", language, when=when))
        if gap < allowed:
            raise BadInput(say("too_often", language, minutes=round(allowed / 60, 2)))
        return cron

    async def _require_runnable(self, owner: str, ask: Ask, language: str) -> None:
        desk = self._desk
        if ask.history or len(ask.model_dump_json(exclude_defaults=True)) > MAX_ASK_CHARACTERS:
            raise BadInput(say("too_long", language, limit=MAX_ASK_CHARACTERS))
        order = await order_for(desk, owner, "", ask)
        if not ask.workflow and order["request"]["kind"] in ("greeting", "vague"):
            raise BadInput(say("no_request", language))
        # A passing command is set up with no chat model, so it cannot tell what the server's can do.
        plan = Plan.model_validate_json(order["plan"])
        if self.keeper.on_duty and (refusal := unfit(plan, desk.catalog, desk.models, language)):
            raise Misconfigured(refusal)

    async def list(self, owner: str) -> list[Schedule]:
        return await self._desk.in_thread(self.store.of, owner)
