"""Shows any workflow's output as an answer. Text that no reviewer saw is marked unverified."""

from typing import Any

from pydantic import TypeAdapter, ValidationError

from engine.draft import Section, Sentence
from engine.writing.prose import pieces_of

_SECTIONS = TypeAdapter(list[Section])


def as_sections(output: Any) -> list[Section]:
    if isinstance(output, dict) and (written := output.get("sections") or output.get("section")):
        try:
            sections = _SECTIONS.validate_python(written if isinstance(written, list) else [written])
        except ValidationError:
            sections = []
        if any(section.sentences or section.notes or section.files for section in sections):
            return sections
    pieces = pieces_of(as_markdown(output), markers=False)
    sentences = [Sentence(id=f"s{n}", before=p.before, text=p.text) for n, p in enumerate(pieces, 1)]
    return [Section(id="answer", sentences=sentences)]


def as_markdown(value: Any, depth: int = 0) -> str:
    if isinstance(value, list):
        return "\n".join(f"- {as_markdown(item, depth + 1)}" for item in value)
    if not isinstance(value, dict):
        return "" if value is None else str(value)
    if len(value) == 1:
        return as_markdown(next(iter(value.values())), depth)
    fields = {key.replace("_", " ").capitalize(): item for key, item in value.items() if item is not None}
    if depth:
        return "; ".join(f"{name}: {as_markdown(item, depth + 1)}" for name, item in fields.items())
    return "\n\n".join(f"### {name}\n\n{as_markdown(item)}" for name, item in fields.items())
