"""`copydesk`, for fuzzing: it can reach only the loopback ports in ALLOWED_PORTS, and lists every route."""

import os
import socket
import sys

from fastapi.routing import APIRouter

BLOCKED = "Blocked a connection"
_LOOKUPS = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr")


def confine(ports):
    def audit(event, arguments):
        if event in _LOOKUPS:
            allowed = arguments[0] == "127.0.0.1"
        elif event in ("socket.connect", "socket.sendto") and arguments[0].family != socket.AF_UNIX:
            allowed = arguments[1][0] == "127.0.0.1" and arguments[1][1] in ports
        else:
            return
        if not allowed:
            print(BLOCKED, arguments, file=sys.stderr, flush=True)
            raise PermissionError(BLOCKED)

    # These would connect and look names up in C, where the hook sees nothing.
    sys.modules["uvloop"] = sys.modules["aiodns"] = None
    sys.addaudithook(audit)


def in_schema(method):
    return lambda *given, **options: method(*given, **options | {"include_in_schema": True})


if __name__ == "__main__":
    confine({int(port) for port in os.environ["ALLOWED_PORTS"].split()})
    for name in ("__init__", "add_api_route", "include_router"):
        setattr(APIRouter, name, in_schema(getattr(APIRouter, name)))

    from ui.cli.main import main

    main()
