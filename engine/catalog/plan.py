"""A plan: the one shape of the quick path, the team's graph and every YAML workflow."""

from collections.abc import Iterator
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from engine.catalog.expressions import Expression, names_in
from engine.catalog.files import JsonSchema, Strict
from engine.catalog.role import Name

MAX_FAN_OUT = 200
GIVEN_NAMES = {"request", "inputs"}
FAN_OUT_NAMES = {"item", "earlier"}
LOOP_NAMES = {"previous", "round"}


def _sound(nodes: list["Node"]) -> list["Node"]:
    ids = [node.id for node in nodes]
    for node_id in ids:
        if ids.count(node_id) > 1 or node_id in GIVEN_NAMES | FAN_OUT_NAMES | LOOP_NAMES:
            raise ValueError(f"the id '{node_id}' is taken. Give the node another")
    try:
        in_order(nodes)
    except CycleError as error:
        raise ValueError(f"{' -> '.join(error.args[1])} is a cycle. Use 'repeat' for a loop") from error
    return nodes


def in_order(nodes: list["Node"]) -> list["Node"]:
    by_id = {node.id: node for node in nodes}
    graph = {node.id: sorted(node.outside_names & by_id.keys()) for node in nodes}
    return [by_id[node_id] for node_id in TopologicalSorter(graph).static_order()]


Nodes = Annotated[list["Node"], Field(max_length=200), AfterValidator(_sound)]


class Repeat(Strict):
    """`until` and `best` read the round's output. At the cap, the last round stands, or the `best`."""

    until: Expression
    max_rounds: int = Field(default=3, ge=1, le=10)
    best: Expression | None = None


class Node(Strict):
    id: Annotated[str, Field(pattern=r"^[A-Za-z_]\w*$", max_length=64)]
    title: Expression | None = None

    # What it does: exactly one of role, person, nodes and workflow.
    role: Name | None = None
    skill: str | None = None  # called directly, with the role's rights
    person: bool = False
    nodes: Nodes = []
    workflow: Name | None = None
    inputs: dict[str, Expression] = {}
    output: Expression | None = None  # of `nodes`; by default, each one's output under its id
    streams: str | None = None  # a list in its output, whose items are handed on as they are made

    # Whether, and how many times.
    needs: list[str] = []  # nodes to wait for, beside those that its expressions read
    when: Expression | None = None
    unless: Expression | None = None  # the same, for a node that is expected to run and is shown waiting
    for_each: Expression | None = None
    after: Expression | None = None  # positions, from 1, of the earlier items that this item draws on
    shares: str | None = None  # the inner node whose outputs those items hand over as `earlier`
    repeat: Repeat | None = None

    # When it goes wrong.
    timeout: float = Field(default=300, gt=0)
    retries: int = Field(default=0, ge=0, le=5)
    on_failure: Literal["stop", "skip"] = "stop"
    fallback: "Node | None" = None

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if sum(map(bool, (self.role, self.person, self.nodes, self.workflow))) != 1:
            raise ValueError(f"node '{self.id}' needs exactly one of role, person, nodes and workflow")
        for key, base in (("skill", "role"), ("streams", "role"), ("output", "nodes"), ("after", "for_each")):
            if getattr(self, key) and not getattr(self, base):
                raise ValueError(f"node '{self.id}' has '{key}', which needs '{base}'")
        if self.shares and all(node.id != self.shares for node in self.nodes):
            raise ValueError(f"node '{self.id}' shares '{self.shares}', which is not one of its nodes")
        return self

    def walk(self) -> Iterator["Node"]:
        """Itself and every node within it, fallbacks too."""
        yield self
        for inner in [*self.nodes, *([self.fallback] if self.fallback else [])]:
            yield from inner.walk()

    @cached_property
    def ordered(self) -> list["Node"]:
        return in_order(self.nodes)

    @cached_property
    def gate_names(self) -> list[str]:
        """What must exist before it is known whether this node runs."""
        return sorted(names_in(self.when, self.unless) | set(self.needs))

    @cached_property
    def list_names(self) -> list[str]:
        return sorted(names_in(self.for_each))

    @cached_property
    def input_names(self) -> list[str]:
        return sorted(names_in(self.title, *self.inputs.values()))

    @cached_property
    def output_names(self) -> list[str]:
        return sorted(names_in(self.output))

    @cached_property
    def outside_names(self) -> set[str]:
        """Every name that it, or a node within it, reads from outside."""
        inner = set(self.output_names).union(*(node.outside_names for node in self.nodes))
        inner -= {node.id for node in self.nodes} | ({"inputs"} if self.inputs else set())
        inner |= set(self.input_names) | names_in(self.after)
        inner -= (FAN_OUT_NAMES if self.for_each else set()) | (LOOP_NAMES if self.repeat else set())
        fallback = self.fallback.outside_names if self.fallback else set()
        return inner | fallback | {*self.gate_names, *self.list_names}


class Budget(Strict):
    """For one run. Waiting for a person or in the model queue does not count."""

    calls: int = Field(default=80, gt=0)
    tokens: int = Field(default=300_000, gt=0)
    seconds: float = Field(default=3600, gt=0)  # summed over its steps


class Plan(Strict):
    workflow_id: Name
    description: str = ""
    command: bool = True  # offered as a command in the chat
    takes: Expression | None = None  # the requests that are routed here
    priority: int = 0  # among those that would take a request
    input_schema: JsonSchema = {"type": "object"}
    # Said before the first step, by language: with no model, a small one, or one that lacks the language.
    notices: dict[Literal["none", "small", "language"], dict[str, str]] = {}
    budget: Budget = Budget()
    nodes: Annotated[Nodes, Field(min_length=1)]
    output: Expression | None = None  # by default, the last node's

    @cached_property
    def root(self) -> Node:
        return Node(id="plan", nodes=self.nodes, output=self.output or self.nodes[-1].id)

    @cached_property
    def certain_steps(self) -> list[Node]:
        """Those that no condition leaves out, and whose failure no policy makes good."""
        certain = [self.root]
        for group in certain:
            certain += [
                n for n in group.nodes if not (n.when or n.unless or n.fallback or n.on_failure == "skip")
            ]
        return [node for node in certain if node.role]

    @cached_property
    def as_json(self) -> str:
        return self.model_dump_json(exclude_defaults=True)
