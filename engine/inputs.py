"""The inputs of a workflow, from what a person gave."""

import contextlib
import json
from typing import Any

from engine.catalog.files import schema_problem, suggestion
from engine.catalog.plan import Plan
from engine.record.messages import Ask
from knowledge.errors import BadInput


def inputs_for(plan: Plan, ask: Ask) -> dict[str, Any]:
    """The command line gives every value as text, so text is read as the type that the schema names."""
    fields = plan.input_schema.get("properties", {})
    values = {name: field["default"] for name, field in fields.items() if "default" in field}
    for name, value in ask.inputs.items():
        if name not in fields:
            raise BadInput(
                f"Workflow {plan.workflow_id} has no input '{name[:60]}'. {suggestion(name, fields)}"
            )
        kind = fields[name].get("type")
        if isinstance(value, str) and kind == "array":
            value = [item.strip() for item in value.split(",") if item.strip()]
        elif isinstance(value, str) and kind in ("integer", "number", "boolean"):
            with contextlib.suppress(ValueError):
                value = json.loads(value)
        values[name] = value
    if problem := schema_problem(plan.input_schema, values):
        raise BadInput(f"Workflow {plan.workflow_id} cannot take these inputs: {problem}")
    return values
