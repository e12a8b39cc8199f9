"""`copydesk mcp`."""

import os

from knowledge.errors import Misconfigured
from ui.cli.arguments import Commands, Options, command


def register(commands: Commands) -> None:
    about = "pass an MCP host's standard input and output to a running server"
    parser = command(commands, "mcp", relay, about, json=False)
    parser.add_argument("--url", help="a team's server, with your token in COPYDESK_API_TOKEN")


def relay(options: Options) -> None:
    import anyio

    from ui.cli.relay import pass_messages

    anyio.run(pass_messages, *(_named(options.url) if options.url else _own()))


def _named(url: str) -> tuple[str, str]:
    """The home's own token is never sent to another server."""
    if not (token := os.environ.get("COPYDESK_API_TOKEN")):
        raise Misconfigured("--url needs your token for that server. Set COPYDESK_API_TOKEN.")
    return url.rstrip("/").removesuffix("/mcp"), token


def _own() -> tuple[str, str]:
    """A host keeps this command open for hours, so it does not take the home as others do."""
    from engine.home import default_home, owner_token
    from ui.ownership import HomeInUse, owning

    home = default_home().resolve()
    try:
        with owning(home):
            raise Misconfigured(f"No Copydesk is running for {home}. Start `copydesk`, or give --url.")
    except HomeInUse as server:
        return server.address, owner_token(home)
