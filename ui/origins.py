"""Where a request says that it is going, and where it comes from. A proxy may stand in between."""

import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import Scope
from yarl import URL

from engine.settings import Settings


class Origins:
    def __init__(self, settings: Settings) -> None:
        self._allowed_hosts = settings.allowed_hosts
        public = URL(settings.public_url)
        self.public = str(public.origin()) if settings.public_url else None  # as a browser writes it
        self._public_name, self._public_tls = public.raw_host, public.scheme == "https"

    def secure(self, scope: Scope, headers: Headers) -> bool:
        """Whether cookies are for TLS only."""
        return self._public_tls or _over_tls(scope, headers) or headers.get("origin", "").startswith("https:")

    def refusal(self, scope: Scope, headers: Headers) -> tuple[int, str] | None:
        """Another site's page can reach this port under its own name (DNS rebinding) or its own origin."""
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname or ""
            # Anyone on the network can pose as the plain HTTP twin of a site that has TLS.
            tls = _over_tls(scope, headers) or (self._public_tls and name == self._public_name)
            own = [f"https://{host}", self.public, None if tls else f"http://{host}"]
            if origin is not None and origin.lower() not in own:
                return 403, "Requests from other sites are refused. Behind a proxy, set COPYDESK_PUBLIC_URL."
            if name not in ("localhost", self._public_name, *map(str.lower, self._allowed_hosts)):
                ipaddress.ip_address(name)  # unlike a name, it cannot be pointed here by someone else
        except ValueError:
            return 400, "This server does not answer to that host name. List it in COPYDESK_ALLOWED_HOSTS."
        return None


def _over_tls(scope: Scope, headers: Headers) -> bool:
    """The header is believed from anyone, since it only ever makes the rules stricter."""
    return scope["scheme"] in ("https", "wss") or headers.get("x-forwarded-proto", "").startswith("https")
