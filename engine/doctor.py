"""Checks the settings, the models and every role, skill and workflow. It starts no run and loads no model."""

import asyncio
import contextlib
import os
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from engine import stores
from engine.catalog.catalog import Catalog
from engine.catalog.files import place, suggestion
from engine.catalog.fitness import unfit
from engine.catalog.listing import test_skills
from engine.catalog.plan import Node
from engine.models import Models
from engine.permissions import Permissions
from engine.settings import Settings, load_settings
from engine.skills.cases import Proofs
from engine.skills.servers import ToolServers
from knowledge.errors import CopydeskError

Keys = list[str | int]


class Remark(NamedTuple):
    level: Literal["ok", "note", "problem"]
    text: str


async def examine(home: Path) -> AsyncIterator[Remark]:
    if not _writable(home):
        yield Remark("problem", f"{home}: cannot be written. Change its permissions, or COPYDESK_HOME.")
        return
    yield Remark("ok", f"The home is {home}")
    settings, models = Settings(home=home), None
    try:
        settings = load_settings(home)
        yield Remark("ok", "The settings are valid.")
        models = Models(settings)
        yield Remark("ok", await models.probe(settings))
    except CopydeskError as error:
        yield Remark("problem", str(error))
    for problem in await asyncio.to_thread(list, stores.problems(settings)):
        yield Remark("problem", problem)
    if missing := _not_downloaded(settings):
        yield Remark("note", f"To be downloaded on first use: {', '.join(missing)}.")

    catalog = Catalog(home, settings.mcp_servers, bool(settings.outside_source))
    problems = [*catalog.problems.values(), *_grants(catalog), *_ungranted(catalog)]
    for row in await test_skills(catalog, Proofs(home), list(catalog.skills)):
        problems += row["failures"]
    for problem in dict.fromkeys(problems):
        yield Remark("problem", problem)
    if not problems:
        counts = (
            f"{len(catalog.roles)} roles, {len(catalog.skills)} skills and {len(catalog.workflows)} workflows"
        )
        yield Remark("ok", f"{counts} are sound.")
    for name, plan in catalog.workflows.items():
        if models and plan.command and (refusal := unfit(plan, catalog, models, "en")):
            yield Remark("note", f"Workflow {name} cannot run yet: {refusal}")
    async with contextlib.aclosing(_servers(catalog, settings)) as remarks:
        async for remark in remarks:
            yield remark


def _writable(home: Path) -> bool:
    with contextlib.suppress(OSError):
        home.mkdir(parents=True, exist_ok=True, mode=0o700)
    return home.is_dir() and os.access(home, os.W_OK)


def _not_downloaded(settings: Settings) -> list[str]:
    from huggingface_hub import try_to_load_from_cache

    local = {name: value for name, value in settings if name.endswith("_model") and isinstance(value, str)}
    if all(settings.model_for(tier) != "builtin" for tier in ("fast", "standard", "strong")):
        del local["builtin_model"]
    names = [
        name for name in dict.fromkeys(local.values()) if name.count("/") == 1 and not Path(name).exists()
    ]
    return [name for name in names if not isinstance(try_to_load_from_cache(name, "config.json"), str)]


def _grants(catalog: Catalog) -> Iterator[str]:
    """Skills that a role or another skill names, but that are missing or of another version."""
    lists: list[tuple[Path, Keys, list[str]]] = []
    for name, role in catalog.roles.items():
        lists.append((catalog.paths["role", name], ["permissions", "tools"], role.permissions.tools))
    for name, skill in catalog.skills.items():
        lists.append((catalog.paths["skill", name], ["dependencies"], skill.manifest.dependencies))
    for path, keys, names in lists:
        for index, name in enumerate(names):
            try:
                if not (skill := catalog.skill(name.partition("@")[0])).answers_to(name):
                    where = place(path, [*keys, index])
                    yield f"{where}: it pins {name}, but there is {skill.pinned}. Change the pin."
            except CopydeskError as error:
                yield f"{place(path, [*keys, index])}: {error}"


def _ungranted(catalog: Catalog) -> Iterator[str]:
    """Skills that a role is sure to be denied: called for it by a workflow, or by another of its skills."""
    for role_id, role in catalog.roles.items():
        nodes: list[Node] = [n for plan in catalog.workflows.values() for n in plan.root.walk()]
        wanted = [node.skill for node in nodes if node.role == role_id and node.skill]
        wanted += [name for skill in catalog.skills_of(role) for name in skill.manifest.dependencies]
        for name in (name.partition("@")[0] for name in wanted):
            try:
                if name in catalog.skills or "." in name:
                    Permissions(role).require_skill(catalog.skill(name))
            except CopydeskError as error:
                yield f"{place(catalog.paths['role', role_id], ['permissions', 'tools'])}: {error}"


async def _servers(catalog: Catalog, settings: Settings) -> AsyncGenerator[Remark, None]:
    servers = ToolServers(settings.mcp_servers)
    try:
        for server in settings.mcp_servers:
            try:
                tools = [skill.manifest.skill_id for skill in await servers.tools(server)]
            except CopydeskError as error:
                yield Remark(
                    "problem", f"{place(settings.home / 'settings.yaml', ['mcp_servers', server])}: {error}"
                )
                continue
            yield Remark("ok", f"The MCP server {server} offers {', '.join(tools) or 'no tools'}.")
            for role_id, role in catalog.roles.items():
                for index, grant in enumerate(role.permissions.tools):
                    if grant.startswith(f"{server}.") and grant not in tools:
                        where = place(catalog.paths["role", role_id], ["permissions", "tools", index])
                        yield Remark(
                            "problem", f"{where}: there is no tool '{grant}'. {suggestion(grant, tools)}"
                        )
    finally:
        await servers.close()
