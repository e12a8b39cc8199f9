"""JSON, JSON Lines and XML."""

import json
from collections.abc import Iterator
from typing import Any

from knowledge.reading import dates
from knowledge.reading.characters import decode, one_line
from knowledge.reading.passages import passages, split
from knowledge.reading.pieces import Block, Piece, Reading
from knowledge.reading.prose import unwrapped
from knowledge.reading.wording import refused

# Numbers keep their spelling: 19.90 is not quoted as 19.9.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)
_NAMING = ("name", "title", "id", "sku", "名称")


def read_json(data: bytes) -> Reading:
    values = _values(decode(data))
    if len(values) == 1 and isinstance(values[0], dict) and "items" in values[0]:
        from knowledge.reading.feeds import feed_reading, json_feed

        if feed := json_feed(values[0]):
            return feed_reading(feed)
    return Reading(pieces=_pieces(values))


def _values(text: str) -> list[Any]:
    """One value or many: exports named .json are often JSON Lines, and the other way round."""
    values: list[Any] = []
    end = 0
    while end < len(text):
        if text[end].isspace():
            end += 1
            continue
        try:
            value, end = _DECODER.raw_decode(text, end)
        except json.JSONDecodeError as error:
            line = error.lineno if not values else text.count("\n", 0, end) + 1
            raise refused("bad_line", line=line, cause=error.msg) from error
        values += value if isinstance(value, list) else [value]
    return values


def _unwrapped(values: list[Any]) -> Iterator[Any]:
    """Records often come inside an object, such as {"documents": [...]}."""
    for value in values:
        if not isinstance(value, dict) or "text" in value or "content" in value:
            yield value
            continue
        lists = [
            key
            for key, field in value.items()
            if isinstance(field, list) and field and all(map(_is_named_record, field))
        ]
        yield {key: field for key, field in value.items() if key not in lists}
        yield from (record for key in lists for record in value[key])


def _is_named_record(value: Any) -> bool:
    return isinstance(value, dict) and "id" in value and ("text" in value or "content" in value)


def _pieces(values: list[Any]) -> list[Piece]:
    pieces: list[Piece] = []
    rows: list[Block] = []
    for value in _unwrapped(values):
        record = _record(value) if isinstance(value, dict) else None
        if record is None:
            rows += (Block("table", line) for line in _lines(value))
            continue
        if rows:
            pieces += passages(rows)
            rows.clear()
        pieces += record
    return pieces + passages(rows)


def _record(value: dict[str, Any]) -> list[Piece] | None:
    fields = {key.lower(): key for key in value}
    body = next((key for key in map(fields.get, ("text", "content")) if key and value[key]), None)
    body = body or fields.get("text") or fields.get("content")
    if body is None or not isinstance(value[body], str | None):
        return None
    rest = dict(value)
    text = rest.pop(body) or ""
    identifier = rest.pop(fields.get("id") or fields.get("_id", ""), None)
    title = one_line(str(rest.pop(fields.get("title", ""), None) or ""))
    date = dates.date_at(str(rest[fields["date"]])) if "date" in fields else None
    lines = [*(unwrapped(text) if "\n" in text else [one_line(text)]), *(_lines(rest) if rest else ())]
    record_id = None if identifier is None else one_line(str(identifier))
    parts = split("\n".join(filter(None, lines)) or title)
    return [Piece(part, None, title[:300], record_id, date=date) for part in parts]


def _lines(value: Any, owner: str = "") -> Iterator[str]:
    """A line for each object, with all its own fields. One inside a list also says whose it is."""
    if isinstance(value, list):
        for item in value:
            yield from _lines(item, owner)
        return
    fields = dict(_fields(value, "")) if isinstance(value, dict) else {"": value}
    cells = [f"{key}: {text}" if key else text for key, field in fields.items() if (text := _scalar(field))]
    if cells:
        yield one_line(owner + "; ".join(cells))
    name = next((f"{fields[key][:80]} > " for key in _NAMING if isinstance(fields.get(key), str)), "")
    for key, field in fields.items():
        if _is_nested(field):
            yield from _lines(field, f"{owner}{name}{key} > ")


def _fields(value: dict[str, Any], path: str) -> Iterator[tuple[str, Any]]:
    """A single small object, such as an address, belongs on its parent's line."""
    objects = sum(isinstance(field, dict) for field in value.values())
    for key, field in value.items():
        if isinstance(field, dict) and objects < min(len(value), 4) and len(field) <= 8:
            yield from _fields(field, f"{path}{key} ")
        else:
            yield path + key, field


def _is_nested(field: Any) -> bool:
    return isinstance(field, dict) or (isinstance(field, list) and any(isinstance(x, dict) for x in field))


def _scalar(field: Any) -> str:
    if field is None or _is_nested(field):
        return ""
    if isinstance(field, list):
        return ", ".join(f"[{_scalar(item)}]" if isinstance(item, list) else _scalar(item) for item in field)
    return str(field).lower() if isinstance(field, bool) else str(field).strip()


def read_xml(data: bytes) -> Reading:
    from knowledge.reading import packages
    from knowledge.reading.feeds import feed_reading, xml_feed

    opening = data[:4_000].replace(b"\0", b"")
    if any(tag in opening for tag in (b"<rss", b"feed", b"RDF")) and (feed := xml_feed(data)):
        return feed_reading(feed)
    return Reading(pieces=passages(Block("table", line) for line in _lines(_element(packages.xml(data)))))


def _element(element: Any) -> Any:
    """An XML element in the shape that JSON would give it."""
    mixed = (element.text or "").strip() or any((child.tail or "").strip() for child in element)
    text = "".join(element.itertext()).strip() if mixed else ""
    groups: dict[str, list[Any]] = {}
    for child in () if mixed else element:
        groups.setdefault(child.tag.rpartition("}")[2], []).append(_element(child))
    fields = {key: value for key, value in element.attrib.items() if "}" not in key}
    fields |= {tag: group[0] if len(group) == 1 else group for tag, group in groups.items()}
    return (fields | {"": text}) if fields else text
