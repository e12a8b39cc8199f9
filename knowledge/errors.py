"""Errors that a person reads. Each message names the cause and the next step."""


class CopydeskError(Exception):
    """Shown as its message alone, never as a traceback."""


class BadInput(CopydeskError):
    """The person can fix it by sending something else."""


class NotFound(BadInput):
    """No such thing, or it is someone else's: the two look the same from outside."""


class Conflict(BadInput):
    """The thing changed since the person last saw it."""


class Refused(BadInput):
    """A file that cannot go into the library."""


class Denied(CopydeskError):
    """The caller lacks a right."""


class LimitReached(CopydeskError):
    """A stated limit of size, calls, tokens or time."""


class Misconfigured(CopydeskError):
    """The operator can fix it, in a setting or in a role, skill or workflow file."""


class ModelUnavailable(CopydeskError):
    """A model cannot be downloaded, loaded or reached."""


class StoreUnavailable(CopydeskError):
    """The database, the vector index or the file store cannot be reached or written. It may pass."""
