"""What each person's earlier runs have delivered, so that the next need not say it again."""

import hashlib
import time
from collections.abc import Collection

from sqlalchemy import Column, Engine, Float, Table, Text, delete, exists, select

from engine.tables import metadata, runs

_BATCH = 5_000  # values in one query, well within either database's limit

covered = Table(
    "covered",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("run_id", Text, primary_key=True),
    Column("created", Float, nullable=False),
)


def among(database: Engine, owner: str, keys: Collection[str], before: float) -> list[str]:
    """A run's rows count once it is done. They outlast it, so deleting a chat brings nothing back."""
    by_digest = {_digest(key): key for key in keys}
    digests, found = list(by_digest), set[str]()
    unfinished = exists().where(runs.c.id == covered.c.run_id, runs.c.status != "done")
    query = select(covered.c.digest).where(covered.c.owner == owner, covered.c.created < before, ~unfinished)
    with database.connect() as connection:
        for start in range(0, len(digests), _BATCH):
            found.update(
                connection.scalars(query.where(covered.c.digest.in_(digests[start : start + _BATCH])))
            )
    return [key for digest, key in by_digest.items() if digest in found]


def record(database: Engine, owner: str, run_id: str, keys: Collection[str]) -> None:
    """Replaces what this run recorded before, since a step may run twice."""
    row = {"owner": owner, "run_id": run_id, "created": time.time()}
    with database.begin() as connection:
        connection.execute(delete(covered).where(covered.c.owner == owner, covered.c.run_id == run_id))
        if keys:
            connection.execute(covered.insert(), [row | {"digest": d} for d in set(map(_digest, keys))])


def _digest(key: str) -> str:
    """A link may hold a secret, and may be longer than an index allows."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:32]
