"""Finds the role, skill and workflow files, and refuses a workflow that could not run."""

import contextlib
import json
import time
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any, TypeVar

import structlog

from engine.catalog.expressions import holds
from engine.catalog.files import load, place, read_yaml, suggestion, validate
from engine.catalog.plan import Node, Plan
from engine.catalog.role import Role
from engine.catalog.skill import Skill
from engine.catalog.wiring import wiring_problems
from knowledge.errors import BadInput, Misconfigured

T = TypeVar("T")

log = structlog.get_logger()

SHIPPED = Path(__file__).parents[2]


class Catalog:
    def __init__(self, home: Path, servers: Collection[str] = (), outside_source: bool = False) -> None:
        self._home, self._servers = home, servers
        self._settings = {"outside_source": outside_source}  # what a workflow's `takes` may ask about
        self._looked = 0.0
        self.edition = 0  # goes up whenever a file has changed
        self._stamps: list[tuple[Path, int, int]] | None = None
        self.refresh()

    def refresh(self, *, now: bool = False) -> None:
        """Takes up edits in the home, so that they need no restart."""
        if not now and time.monotonic() - self._looked < 0.2:
            return
        self._looked, stamps = time.monotonic(), []
        for path in sorted(p for name in ("roles", "skills") for p in (self._home / name).rglob("*.*")):
            with contextlib.suppress(OSError):  # an editor's file that came and went
                if path.suffix != ".pyc":
                    stamps.append((path, (status := path.stat()).st_mtime_ns, status.st_size))
        if stamps != self._stamps:
            self._stamps = stamps
            self.edition += 1
            self._load()

    @property
    def workflows(self) -> dict[str, Plan]:
        """As the files stand now, so that a chat that is reloaded offers a new one."""
        self.refresh()
        return self._workflows

    def role(self, role_id: str) -> Role:
        return self._find("role", role_id, self.roles)

    def skill(self, skill_id: str) -> Skill:
        server, _, tool = skill_id.partition(".")
        if tool and server in self._servers:
            return Skill.of_tool(skill_id)
        return self._find("skill", skill_id, self.skills)

    def workflow(self, workflow_id: str) -> Plan:
        if workflow_id not in self._workflows:
            self.refresh(now=True)
            if problem := self.problems.get(("role", workflow_id)):
                raise Misconfigured(self.problems.get(("workflow", workflow_id), problem))
        return self._find("workflow", workflow_id, self._workflows)

    def skills_of(self, role: Role) -> list[Skill]:
        """Those that it is granted, where they exist in the version that it pins."""
        found = {}
        for grant in role.permissions.tools:
            with contextlib.suppress(BadInput, Misconfigured):
                if (skill := self.skill(grant.partition("@")[0])).answers_to(grant):
                    found[skill.pinned] = skill
        return list(found.values())

    def role_name(self, role_id: str, language: str) -> str:
        return self.roles[role_id].name_in(language) if role_id in self.roles else role_id

    def workflow_for(self, request: dict[str, Any]) -> Plan:
        values = {"request": request, "settings": self._settings}
        takers = [plan for plan in self._workflows.values() if _takes(plan, values) and self._staffed(plan)]
        if not takers:
            raise Misconfigured(" ".join(["No workflow can take this request.", *self.problems.values()]))
        return max(takers, key=lambda plan: plan.priority)

    def _staffed(self, plan: Plan) -> bool:
        """A shipped workflow stands aside where the home's own roles lack the skills that it calls."""
        path = self.paths.get(("workflow", plan.workflow_id))
        if not self._stamps or not path or path.is_relative_to(self._home):
            return True
        return all(
            any(skill.manifest.skill_id == node.skill for skill in self.skills_of(self.role(node.role)))
            for node in plan.root.walk()
            if node.role and node.skill
        )

    def _find(self, kind: str, name: str, known: dict[str, T]) -> T:
        if name in known:
            return known[name]
        if problem := self.problems.get((kind, name)):
            raise Misconfigured(problem)
        raise BadInput(f"There is no {kind} '{name[:80]}'. {suggestion(name[:80], known)}")

    def _load(self) -> None:
        self.problems: dict[tuple[str, str], str] = {}
        self.paths: dict[tuple[str, str], Path] = {}
        self.roles = self._read("role", ["roles/*.y*ml"], self._role, lambda role: role.role_id)
        self.skills = self._read(
            "skill",
            ["skills/*/SKILL.md", "skills/*/manifest.y*ml"],
            Skill.read,
            lambda s: s.manifest.skill_id,
        )
        written = self._read(
            "workflow", ["roles/workflows/*.y*ml"], lambda p: load(Plan, p), lambda w: w.workflow_id
        )
        self._workflows: dict[str, Plan] = {}
        for name, plan in written.items():
            try:
                self._workflows[name] = self._linked(plan, written, (name,))
            except Misconfigured as error:
                self.problems["workflow", name] = str(error)
        engaged = {node.role for plan in written.values() for node in plan.root.walk()}
        for name, role in self.roles.items():
            own = self.paths["role", name].is_relative_to(self._home) and role.method == "deliver"
            if own and name not in written and ("workflow", name) not in self.problems:
                with contextlib.suppress(ValueError):  # an input's name that no expression can hold
                    self._workflows[name] = _alone(role, command=name not in engaged)

    def _role(self, path: Path) -> Role:
        """A shipped role that is reworded keeps its way of working. It never keeps its rights."""
        data = read_yaml(path)
        shipped = self.paths.get(("role", str(data.get("role_id"))))
        if shipped and not data.keys() & {"method", "input_schema", "output_schema"}:
            dropped = ("permissions", "tier") if "model_tier" in data else ("permissions",)
            data = {key: value for key, value in read_yaml(shipped).items() if key not in dropped} | data
        return validate(Role, data, path)

    def _read(
        self, kind: str, patterns: list[str], read: Callable[[Path], T], name_of: Callable[[T], str]
    ) -> dict[str, T]:
        found: dict[str, T] = {}
        for root, path in self._files(patterns):
            try:
                item = read(path)
                name, twin = name_of(item), self.paths.get((kind, name_of(item)))
                if twin and root == self._home and twin.is_relative_to(root):
                    raise Misconfigured(f"{place(path, [f'{kind}_id'])}: {twin} has the same id. Change one.")
            except Misconfigured as error:
                # The shipped one that it was to replace may hold wider rights, so that goes too.
                name = path.parent.name if kind == "skill" else path.stem
                with contextlib.suppress(Misconfigured):
                    name = str(read_yaml(path).get(f"{kind}_id", name))
                found.pop(name, None)
                self.problems[kind, name] = str(error)
            else:
                found[name], self.paths[kind, name] = item, path
        return found

    def _files(self, patterns: list[str]) -> Iterator[tuple[Path, Path]]:
        for root in (SHIPPED, self._home):
            for path in sorted(path for pattern in patterns for path in root.glob(pattern)):
                has_manifest = path.name == "SKILL.md" and any(path.parent.glob("manifest.y*ml"))
                if not path.name.startswith(".") and not has_manifest:
                    yield root, path

    def _linked(self, plan: Plan, written: dict[str, Plan], within: tuple[str, ...]) -> Plan:
        """The plan with the workflows that it names written into it, so that a run can keep its own copy."""
        path = self.paths["workflow", plan.workflow_id]
        for keys, problem in wiring_problems(plan, self, written):
            raise Misconfigured(f"{place(path, keys)}: {problem}")

        def link(node: Node, inherited: dict[str, Any]) -> dict[str, Any]:
            # Only steps take time or fail, so a group's time-out and retries are those of each step in it.
            limits = inherited | node.model_dump(include={"timeout", "retries"}, exclude_unset=True)
            data = node.model_dump(exclude_defaults=True, exclude={"workflow"}) | limits
            inner = node
            if node.workflow in within:
                cycle = " -> ".join([*within, node.workflow])
                raise Misconfigured(f"{place(path, ['nodes'])}: {cycle} is a cycle. Use 'repeat' for a loop.")
            if node.workflow:
                inner = self._linked(written[node.workflow], written, (*within, node.workflow)).root
                data["output"] = inner.output
            if inner.nodes:
                data["nodes"] = [link(child, limits) for child in inner.nodes]
            if node.fallback:
                data["fallback"] = link(node.fallback, inherited)
            return data

        return validate(Plan, plan.model_dump() | {"nodes": [link(node, {}) for node in plan.nodes]}, path)


def _takes(plan: Plan, values: dict[str, Any]) -> bool:
    """One workflow's faulty condition must not stop every request."""
    try:
        return bool(plan.takes and holds(plan.takes, values))
    except Misconfigured:
        log.warning("takes_failed", workflow=plan.workflow_id, takes=plan.takes)
        return False


def _alone(role: Role, *, command: bool) -> Plan:
    """A role is a workflow of one step too. The message goes to its first text input."""
    fields, required = role.input_schema.get("properties", {}), role.input_schema.get("required", [])
    main = next(
        (name for name in [*required, *fields] if fields[name].get("type", "string") == "string"), None
    )
    inputs = {name: f"inputs.{json.dumps(name, ensure_ascii=False)}" for name in fields}
    if main:
        inputs[main] += " || request.message || `null`"
        fields = fields | {main: fields[main] | {"x-takes": ["message"]}}
    others = [name for name in required if name != main]
    return Plan.model_construct(
        workflow_id=role.role_id,
        description=role.identity.strip().partition("\n")[0][:120],
        command=command and all("default" in fields[name] for name in others),
        input_schema=role.input_schema | {"required": others, "properties": fields},
        nodes=[Node(id="deliver", role=role.role_id, inputs=inputs)],
    )
