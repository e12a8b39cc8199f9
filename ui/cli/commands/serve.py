"""`copydesk`, `copydesk serve` and `copydesk worker`."""

import gc

from ui.cli.arguments import Commands, Options, command


def register(commands: Commands) -> None:
    parser = command(commands, "serve", serve, "start the chat and the API (the default)", json=False)
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s; 0 takes a free one")
    parser.add_argument("--no-browser", action="store_true", help="print the sign-in link without opening it")
    parser.add_argument("--no-work", action="store_true", help="leave runs and imports to a team's workers")
    parser = command(commands, "worker", worker, "take a team's runs and imports", json=False)
    parser.add_argument(
        "--host", default="127.0.0.1", help="for health, metrics and the API; default: %(default)s"
    )
    parser.add_argument("--port", type=int, default=0, help="default: a free one")


def serve(options: Options) -> None:
    gc.disable()  # importing makes little garbage, and looking for it is slow; the server turns it on again
    from ui import server

    server.serve(options.host, options.port, browser=not options.no_browser, works=not options.no_work)


def worker(options: Options) -> None:
    gc.disable()
    from ui import server

    server.work(options.host, options.port)
