"""Counters in SQL that start again when their time is up, so that every process counts the same."""

import math
import time

from sqlalchemy import Connection, case

from engine.people.tables import tallies, upsert
from knowledge.errors import LimitReached


class Throttled(LimitReached):
    """The same request will pass later."""

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


def count(connection: Connection, owner: str, kind: str, amount: int, until: float) -> tuple[int, int]:
    """Returns the total, and the seconds until it starts again. Its row stays locked until the commit."""
    now = time.time()
    over = tallies.c.until <= now
    changes = {
        "used": case((over, amount), else_=tallies.c.used + amount),
        "until": case((over, until), else_=tallies.c.until),
    }
    insert = upsert(connection, tallies, owner=owner, kind=kind, used=amount, until=until)
    counted = insert.on_conflict_do_update(index_elements=["owner", "kind"], set_=changes)
    row = connection.execute(counted.returning(tallies.c.used, tallies.c.until)).one()
    return row.used, max(1, math.ceil(row.until - now))
