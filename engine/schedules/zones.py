"""Time zones, by their IANA names."""

import contextlib
from functools import cache
from zoneinfo import available_timezones

from tzlocal import get_localzone_name

known_zones = cache(available_timezones)


def machine_zone() -> str:
    with contextlib.suppress(LookupError, ValueError):
        if (name := get_localzone_name()) in known_zones():
            return name
    return "UTC"
