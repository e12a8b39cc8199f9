"""The roles, skills and workflows, and what a run would be denied."""

from typing import Any

from pydantic import BaseModel

from engine.catalog import listing, rights
from engine.intake import order_for
from engine.record.messages import Ask, Sent
from ui.api.base import Caller, TheDesk, router

routes = router("roles, skills and workflows")

Rows = dict[str, list[listing.Row]]


class Entry(BaseModel, extra="allow"):
    """With the main fields of its file, or else the `problem` that keeps that file from loading."""

    id: str
    problem: str | None


class Roles(BaseModel):
    roles: list[Entry]


class Skills(BaseModel):
    skills: list[Entry]


class Workflows(BaseModel):
    workflows: list[Entry]


class Tested(BaseModel, extra="allow"):
    id: str
    passed: bool
    failures: list[str]


class Tests(BaseModel):
    skills: list[Tested]


class Rights(BaseModel, extra="allow"):
    role_id: str
    model: str
    skills: list[dict[str, str | None]]
    denied_skills: list[str]
    reads: list[str]
    denied_reads: list[str]
    writes: list[str]
    fetches: list[str]
    workflows: list[str]


class DryRun(BaseModel, extra="allow"):
    workflow: str
    steps: list[dict[str, Any]]
    denials: list[dict[str, Any]]


class Chosen(Sent):
    skills: list[str] = []


@routes.get("/roles", response_model=Roles)
async def list_roles(desk: TheDesk) -> Rows:
    desk.catalog.refresh(now=True)
    return {"roles": listing.roles(desk.catalog)}


@routes.get("/roles/{role_id}", response_model=Rights)
async def explain_role(role_id: str, desk: TheDesk) -> dict[str, Any]:
    """Its effective rights."""
    desk.catalog.refresh(now=True)
    return rights.explain(desk.catalog, role_id, desk.settings)


@routes.get("/skills", response_model=Skills)
async def list_skills(desk: TheDesk) -> Rows:
    desk.catalog.refresh(now=True)
    return {"skills": listing.skills(desk.catalog, desk.proofs)}


@routes.post("/skills/test", response_model=Tests)
async def test_skills(body: Chosen, desk: TheDesk, user: Caller) -> Rows:
    """Runs the cases of the skills named, or of all."""
    user.require_admin()
    desk.catalog.refresh(now=True)
    return {"skills": await listing.test_skills(desk.catalog, desk.proofs, body.skills)}


@routes.get("/workflows", response_model=Workflows)
async def list_workflows(desk: TheDesk) -> Rows:
    desk.catalog.refresh(now=True)
    return {"workflows": listing.workflows(desk.catalog)}


@routes.post("/dry-run", response_model=DryRun)
async def dry_run(ask: Ask, desk: TheDesk, user: Caller) -> dict[str, Any]:
    """Takes what starts a run, and returns its possible steps and what they would be denied. Runs nothing."""
    await desk.limits.admit(user.id, "searches")
    desk.catalog.refresh(now=True)
    return rights.dry_run(await order_for(desk, user.id, "", ask), desk.catalog, desk.settings)
