"""The `copydesk` command. docs/cli.md describes it."""

import contextlib
import io
import os
import signal
import sys
from importlib import import_module
from typing import NoReturn

from knowledge.disks import disk_trouble
from knowledge.errors import CopydeskError
from ui.cli import screen
from ui.cli.arguments import FAILED, INTERRUPTED, Options, Parser
from ui.cli.client import leaving
from ui.cli.commands import GROUPS

_ABOUT = "Answers from your documents, with every sentence checked against its source."
_EPILOGUE = "All state is kept in COPYDESK_HOME. `copydesk COMMAND --help` gives a command's options."
_BROKEN_PIPE = 141


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    options = parse(sys.argv[1:])
    if options.command != "serve":
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    code = _run(options)
    with contextlib.suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    with contextlib.suppress(KeyboardInterrupt):
        leaving.close()
    os._exit(code)  # an ordinary exit would wait for models that download or load, and for torch


def parse(arguments: list[str]) -> Options:
    parser = Parser(prog="copydesk", description=_ABOUT, epilog=_EPILOGUE)
    parser.add_argument("--version", action="store_true", help="print the version")
    parser.set_defaults(json=False, handler=_version)
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    for name in GROUPS:
        import_module(f"ui.cli.commands.{name}").register(commands)
    bare = not arguments or (
        arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")
    )
    return parser.parse_args(["serve", *arguments] if bare else arguments)


def _version(_: Options) -> None:
    from importlib.metadata import distributions

    versions = [installed.version for installed in distributions(name="copydesk")]
    screen.show(f"copydesk {versions[0] if versions else '(a checkout, not installed)'}")


def _run(options: Options) -> int:
    try:
        return options.handler(options) or 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return _BROKEN_PIPE
    except Exception as error:
        if os.environ.get("COPYDESK_LOG_LEVEL") == "debug":
            sys.excepthook(type(error), error, error.__traceback__)
        screen.remark(("copydesk: ", "red"), screen.line(_explained(error)))
        return FAILED


def _explained(error: Exception) -> str:
    if isinstance(error, CopydeskError):
        return str(error)
    if trouble := disk_trouble(error):
        return trouble
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or 'A file cannot be used'}: {error.strerror}. Check the path and its disk."
    cause = screen.line(str(error).partition("\n")[0], 200)
    return f"Failed unexpectedly ({type(error).__name__}: {cause}). COPYDESK_LOG_LEVEL=debug shows where."


if __name__ == "__main__":
    main()
