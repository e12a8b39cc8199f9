"""Logs go to standard error. Prompts and documents stay out of them."""

import logging
import sys
from contextlib import suppress

import structlog

from engine.settings import Settings


class _Printer(structlog.PrintLogger):
    """A log on a full disk must not end the work that it reports on."""

    def msg(self, message: str) -> None:
        with suppress(OSError):
            super().msg(message)

    debug = info = warning = error = exception = msg


def configure_logs(settings: Settings) -> None:
    printer = _Printer(sys.stderr)
    structlog.configure(
        processors=[
            structlog.contextvars.merge_contextvars,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            # Plain text: the default formatter prints local variables, which would hold documents' text.
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(ensure_ascii=False)
            if settings.log_format == "json"
            else structlog.dev.ConsoleRenderer(
                colors=False, exception_formatter=structlog.dev.plain_traceback
            ),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(settings.log_level),
        logger_factory=lambda *_: printer,
    )
    logging.basicConfig(level=logging.WARNING, force=True)
    # DBOS also raises that failure, which is then told in a line.
    logging.getLogger("dbos").addFilter(lambda entry: "failed to launch" not in str(entry.msg))
