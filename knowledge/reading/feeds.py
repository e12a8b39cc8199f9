"""RSS, Atom and JSON Feed. Nothing is fetched here."""

import contextlib
import datetime
import io
import json
import re
from dataclasses import dataclass, field
from html import escape
from typing import Any
from urllib.parse import urljoin

from knowledge.errors import Refused
from knowledge.reading.characters import decode, one_line
from knowledge.reading.html import html_blocks
from knowledge.reading.passages import passages
from knowledge.reading.pieces import Block, Reading
from knowledge.reading.refusals import refusing

_UNUSUAL_TIME = re.compile(r"^\s*\d{4}[/.年]|(?:GMT|UTC) ?[+-]")


@dataclass(slots=True)
class Item:
    title: str
    link: str  # empty unless it is a web address
    time: datetime.datetime | None  # in UTC
    blocks: list[Block] = field(repr=False)

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks if block.text)


@dataclass(slots=True)
class Feed:
    title: str
    items: list[Item]
    whole: bool = True  # False when the file breaks off


def read_feed(name: str, data: bytes) -> Feed:
    """The feed in these bytes, whatever its name. Raises Refused if they hold none."""
    with refusing(name, data):
        is_json = data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
        feed = json_feed(json.loads(decode(data))) if is_json else xml_feed(data)
        if feed is None:
            raise Refused("it is not an RSS, Atom or JSON feed. Check its address.")
        return feed


def xml_feed(data: bytes) -> Feed | None:
    import feedparser

    # Given bytes, feedparser would first try them as a file's name. All markup is removed below.
    parsed = feedparser.parse(io.BytesIO(data.lstrip()), sanitize_html=False, resolve_relative_uris=False)
    if not parsed.get("version"):
        return None
    if parsed.bozo and not parsed.entries:
        raise Refused("it is damaged: the feed breaks off before its first item. Download it again.")
    whole = not parsed.bozo or bool(re.search(rb"(?:rss|feed|RDF)\s*>", data[-2_000:].replace(b"\0", b"")))
    site = parsed.feed.get("link", "")
    return Feed(_title(parsed.feed), [_xml_item(entry, site) for entry in parsed.entries], whole)


def _markup(detail: Any) -> str:
    return str(detail["value"]) if "html" in detail["type"] else _as_html(detail["value"])


def _as_html(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def _title(entry: Any) -> str:
    blocks = html_blocks(_markup(entry["title_detail"])) if "title_detail" in entry else []
    return " ".join(block.text for block in blocks)


def _xml_item(entry: Any, site: str) -> Item:
    bodies = [*entry.get("content", []), *filter(None, [entry.get("summary_detail")])]
    # Asked for a missing "updated", feedparser warns and gives "published".
    stamps = (_time(entry[key], entry[f"{key}_parsed"]) for key in ("published", "updated") if key in entry)
    time = next(filter(None, stamps), None)
    body = max(map(_markup, bodies), key=len, default="")
    return Item(_title(entry), _web_address(entry.get("link"), site), time, html_blocks(body))


def json_feed(value: Any) -> Feed | None:
    if not isinstance(value, dict) or "jsonfeed.org" not in str(value.get("version")):
        return None
    items = []
    for item in value["items"]:
        body = _text(item, "content_html") or _as_html(_text(item, "content_text", "summary"))
        link = _web_address(_text(item, "url", "external_url"), _text(value, "home_page_url"))
        time = _time(_text(item, "date_published", "date_modified"))
        items.append(Item(one_line(_text(item, "title")), link, time, html_blocks(body)))
    return Feed(one_line(_text(value, "title")), items)


def _text(record: Any, *keys: str) -> str:
    """The first of these that holds text, so that one odd field does not cost the whole feed."""
    values = (record.get(key) for key in keys if isinstance(record, dict))
    return next((v.encode(errors="replace").decode() for v in values if v and isinstance(v, str)), "")


def _time(stamp: str, parsed: Any = None) -> datetime.datetime | None:
    """`parsed` is feedparser's reading, which takes 2027/03/04 for 1 January and knows no GMT+8."""
    from dateutil import parser

    try:
        if parsed and not _UNUSUAL_TIME.search(stamp):
            time = datetime.datetime(*parsed[:6])
        else:
            plain = re.sub(r"(?:GMT|UTC) ?(?=[+-])|日", " ", re.sub("[年月]", "-", stamp[:60]))
            time = parser.parse(plain, default=datetime.datetime.min, tzinfos=lambda _, offset: offset)
        time = time.replace(tzinfo=time.tzinfo or datetime.UTC).astimezone(datetime.UTC)
    except (ValueError, OverflowError):
        return None
    return time if 1970 < time.year < 2200 else None  # the rest is what programs write for no date


def _web_address(link: str | None, site: str) -> str:
    with contextlib.suppress(ValueError):
        if link and (address := urljoin(site, link.strip())).lower().startswith(("http://", "https://")):
            return one_line(address)
    return ""


def feed_reading(feed: Feed) -> Reading:
    """Each item is a record, known by its link. The feed is as recent as its newest item."""
    reading = Reading(feed.title, notes=[] if feed.whole else ["The feed breaks off. Download it again."])
    for item in feed.items:
        for piece in passages([Block("heading", item.title), *item.blocks]):
            piece.record_id, piece.date = item.link or None, item.time.date() if item.time else None
            reading.pieces.append(piece)
    reading.date = max((piece.date for piece in reading.pieces if piece.date), default=None)
    return reading
