"""The inputs of a workflow, from what a person gave: by name, in the message, or attached."""

import contextlib
import difflib
import json
from datetime import datetime
from typing import Any

from engine import arguments
from engine.addresses import listed
from engine.arguments import Schema, input_named, is_place, takers
from engine.catalog.files import schema_problem, suggestion
from engine.catalog.fitness import refusals
from engine.catalog.plan import Plan
from engine.periods import period, zone_named
from engine.record.messages import Ask
from knowledge.errors import BadInput
from knowledge.language import Language, language_of

_TELLING_WORDS = 4  # fewer, such as "AI" or "last week", say little about a person's language


def inputs_for(plan: Plan, ask: Ask) -> dict[str, Any]:
    """The chat and the command line give every value as text, which is read as the schema's type."""
    fields = _fields(plan)
    if not fields and not ask.inputs and not plan.input_schema.get("required"):
        return {}
    given, strange = _given(plan, ask)
    for name in (*strange, *(name for name in given if name not in fields)):
        raise _refusal(plan, ask, "unknown_input", name=name[:60], hint=suggestion(name[:60], fields))
    values = {name: field["default"] for name, field in fields.items() if "default" in field}
    values |= {name: _typed(value, fields[name]) for name, value in given.items()}
    for name in takers(fields, "attachments")[:1]:
        if ask.attached and isinstance(named := values.get(name, []), list):
            values[name] = [*named, *ask.attached]
    if lacking := _lacking(plan.input_schema, values):
        raise _refusal(plan, ask, "missing_input", lacking)
    if problem := schema_problem(plan.input_schema, values):
        raise _refusal(plan, ask, "bad_input", problem=problem.removeprefix("$."))
    _check_dates(plan, ask, values)
    return values


def language_for(plan: Plan, ask: Ask, otherwise: Language) -> Language:
    """A workflow that has no Chinese of its own goes by the message alone, like any request."""
    bilingual = any("x-zh" in field for field in _fields(plan).values())
    return _language(plan, ask) if bilingual and ask.workflow else otherwise


def _language(plan: Plan, ask: Ask) -> Language:
    """Addresses, paths and inputs' names would make any command look English, so only its words count."""
    fields = _fields(plan)
    given, _ = _given(plan, ask)
    if (chosen := given.get("language")) in ("en", "zh"):
        return "zh" if chosen == "zh" else "en"
    found = arguments.read(ask.message, fields, None)
    texts = [v for name, v in given.items() if isinstance(v, str) and not is_place(fields.get(name, {}))]
    words = " ".join(dict.fromkeys([found.words, *texts]))
    if language_of(words) == "zh" or any(language_of(key) == "zh" for key in _keys(ask, fields)):
        return "zh"
    return "en" if len(words.split()) >= _TELLING_WORDS else ask.language or "en"


def _fields(plan: Plan) -> dict[str, Schema]:
    fields = plan.input_schema.get("properties", {})
    return {name: field if isinstance(field, dict) else {} for name, field in fields.items()}


def _keys(ask: Ask, fields: dict[str, Schema]) -> list[str]:
    return [*ask.inputs, *(name for name in arguments.names_of(fields) if name in ask.message)]


def _given(plan: Plan, ask: Ask) -> tuple[dict[str, Any], list[str]]:
    """What was given by name wins over the message. Also returns the names that look mistyped."""
    fields = _fields(plan)
    named = {input_named(key, fields) or key: value for key, value in ask.inputs.items()}
    needed = [
        name
        for name in plan.input_schema.get("required", [])
        if name in fields and name not in named and "default" not in fields[name]
    ]
    texts = [n for n in needed if fields[n].get("type", "string") == "string" and "enum" not in fields[n]]
    free = [*takers(fields, "message"), *(name for name in texts if not is_place(fields[name]))]
    if not ask.workflow:  # an ordinary message that was routed here holds no pairs
        return dict.fromkeys(free[:1], ask.message) | named, []
    found = arguments.read(ask.message, fields, free[0] if free else None)
    lists = [name for name in needed if fields[name].get("type") == "array"]
    given = found.values | named
    wanting = [name for name in (*free, *takers(fields, "words"), *texts, *lists) if name not in given]
    if found.words and wanting:
        given[wanting[0]] = found.words
    mistyped = [key for key in found.strange if wanting or difflib.get_close_matches(key, fields, cutoff=0.8)]
    return given, mistyped


def _typed(value: Any, field: Schema) -> Any:
    kind = field.get("type")
    if isinstance(value, str) and kind == "array":
        items = field.get("items")
        return [_typed(item, items if isinstance(items, dict) else {}) for item in listed(value)]
    if isinstance(value, str) and kind == "boolean":
        return {"yes": True, "是": True, "no": False, "否": False}.get(value.lower(), _as_json(value.lower()))
    return _as_json(value) if isinstance(value, str) and kind in ("integer", "number") else value


def _as_json(text: str) -> Any:
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(text)
    return text


def _check_dates(plan: Plan, ask: Ask, values: dict[str, Any]) -> None:
    """So that a mistake in one is told before any model is loaded."""
    for name, field in _fields(plan).items():
        if field.get("format") in ("period", "time-zone") and isinstance(text := values.get(name), str):
            language = _language(plan, ask)
            if field["format"] == "time-zone":
                zone_named(text, language)
            else:
                period(datetime.now(zone_named(ask.timezone, language)), language, until=text)


def _lacking(schema: Schema, values: dict[str, Any]) -> list[list[str]]:
    """Each entry holds inputs of which one would do."""
    lacking = [[name] for name in schema.get("required", []) if name not in values]
    choices = [way.get("required", []) for way in schema.get("anyOf", []) if isinstance(way, dict)]
    if choices and all(set(names) - values.keys() for names in choices):
        lacking.append([name for names in choices for name in names if name not in values])
    return lacking


def _refusal(plan: Plan, ask: Ask, key: str, lacking: list[list[str]] | None = None, **said: str) -> BadInput:
    language, fields = _language(plan, ask), _fields(plan)

    def described(name: str) -> str:
        field = fields.get(name, {})
        about = field.get(f"x-{language}", {}).get("description") or field.get("description")
        return refusals("described", language, name=name, about=about.rstrip(".。")) if about else name

    needs = [refusals("or", language).join(map(described, names)) for names in lacking or []]
    said |= {"workflow": plan.workflow_id, "needs": refusals("and", language).join(needs)}
    return BadInput(refusals(key, language, **said, example=_example(plan, ask, language)))


def _example(plan: Plan, ask: Ask, language: str) -> str:
    """As the person would type it where they are."""
    pairs = []
    for name, field in _fields(plan).items():
        shown = field.get(f"x-{language}", {}).get("example") or next(iter(field.get("examples", [])), None)
        if shown is None and name in plan.input_schema.get("required", []):
            shown = next(
                iter(field.get("enum", [])), 3 if field.get("type") in ("integer", "number") else "…"
            )
        if shown is not None:
            text = ",".join(map(str, shown)) if isinstance(shown, list) else str(shown)
            pairs.append(f'{name}="{text}"' if " " in text else f"{name}={text}")
    if ask.thread:
        return " ".join([f"/{plan.workflow_id}", *pairs])
    return " --input ".join([f"copydesk run {plan.workflow_id}", *pairs])
