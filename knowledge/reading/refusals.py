"""Turns whatever goes wrong in a reader into a refusal that names the file."""

from collections.abc import Iterator
from contextlib import contextmanager

from knowledge.errors import Refused
from knowledge.reading.limits import MAX_FILE_BYTES
from knowledge.reading.wording import refused, say


def refusal(name: str, reason: object) -> Refused:
    return refused("cannot_read", name=name, reason=reason)


def check_size(data: bytes) -> None:
    if not data:
        raise refused("empty")
    if len(data) > MAX_FILE_BYTES:
        raise refused("too_large", megabytes=MAX_FILE_BYTES // 10**6)


@contextmanager
def refusing(name: str, data: bytes) -> Iterator[None]:
    try:
        check_size(data)
        yield
    except Refused as reason:
        raise refusal(name, reason) from reason
    except RecursionError as error:
        raise refusal(name, say("too_deep")) from error
    except MemoryError as error:
        raise refusal(name, say("out_of_memory")) from error
    except Exception as error:  # parsers have no common error, and raise anything on broken input
        raise refusal(name, say("damaged")) from error
