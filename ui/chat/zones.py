"""The browser's time zone, which the page keeps in a cookie."""

from urllib.parse import unquote

from starlette.requests import cookie_parser

from engine.schedules.zones import known_zones


def browser_zone(cookies: str) -> str | None:
    name = unquote(cookie_parser(cookies).get("copydesk_zone", ""))
    return name if name in known_zones() else None
