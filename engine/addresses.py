"""Web addresses: which ones a person typed, which the operator listed, and which lead somewhere private."""

import contextlib
import ipaddress
import re
from collections.abc import Iterable, Iterator
from typing import Any

from yarl import URL

from knowledge.errors import BadInput

MAX_CHARACTERS = 4_000
ADDRESS = re.compile(r"""https?://[^\s<>"`，。；！？、（）【】《》“”‘’]{1,4000}""", re.IGNORECASE)
_COMMA = re.compile(r"[,，、\n]|(?<=\s)(?=https?://)", re.IGNORECASE)
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


def parsed(address: str) -> URL:
    try:
        url = URL(address.strip()).with_fragment(None)
        if url.scheme in ("http", "https") and url.host and url.port and len(address) <= MAX_CHARACTERS:
            return url.with_path("/", keep_query=True) if url.path == "/" else url
    except ValueError:
        pass
    raise BadInput(f"'{address[:100]}' is not a web address. Give one that starts with https:// or http://.")


def shown(url: URL) -> str:
    """For errors and logs: a password or a query may be secret."""
    return f"{url.origin()}{url.path}"[:200]


def listed(text: str) -> list[str]:
    """The items of a list as a person types it. A comma within an address, as in ?ids=1,2, parts nothing."""
    items: list[str] = []
    for item in _COMMA.split(text):
        within = (
            items and len(items[-1]) < MAX_CHARACTERS and ADDRESS.fullmatch(items[-1]) and "?" in items[-1]
        )
        if within and re.fullmatch(r"[\w%+&=-]+\s*", item):
            items[-1] += f",{item.strip()}"
        elif item.strip():
            items.append(item.strip())
    return items


def typed_in(value: Any) -> set[URL]:
    """The addresses in a text, or in any text within a list or an object."""
    if isinstance(value, list | dict):
        return {
            url for item in (value.values() if isinstance(value, dict) else value) for url in typed_in(item)
        }
    found = set()
    for match in ADDRESS.findall(value) if isinstance(value, str) else ():
        for reading in _readings(match):
            with contextlib.suppress(BadInput):
                found.add(parsed(reading))
    return found


def _readings(match: str) -> Iterator[str]:
    """An address may end a sentence, a bracket or a clause of Chinese, which needs no space before it."""
    yield match
    yield from listed(match)
    yield (bare := match.rstrip(".,;:!?'"))
    yield bare.removesuffix(")").removesuffix("]")
    yield re.split(r"[^\x00-\x7f]", match, maxsplit=1)[0]


def is_listed(url: URL, prefixes: Iterable[str]) -> bool:
    """A prefix covers whole path segments on its host: /news covers neither /newsroom nor /news/../x."""
    if ".." in re.split(r"[/\\;]", url.path):
        return False
    return any(
        (url.scheme, url.host, url.port) == (prefix.scheme, prefix.host, prefix.port)
        and f"{url.path}/".startswith(f"{prefix.path.rstrip('/')}/")
        and all(url.query.getall(key, []) == prefix.query.getall(key) for key in prefix.query)
        for prefix in map(parsed, prefixes)
    )


def is_private(ip: str) -> bool:
    """Anything but the public internet, also where an IPv6 address wraps an IPv4 one."""
    address = ipaddress.ip_address(ip)
    if isinstance(address, ipaddress.IPv6Address):
        if address in _NAT64:
            return is_private(str(ipaddress.IPv4Address(int(address) & 0xFFFFFFFF)))
        if inner := address.ipv4_mapped or address.sixtofour:
            return is_private(str(inner))
        if address.is_site_local:
            return True
    return not address.is_global or address.is_multicast or address.is_reserved
