"""What a person thought of passages, and which ones their answers used."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select

from knowledge.database import patient
from knowledge.errors import BadInput
from knowledge.rows import storable
from knowledge.store import Store, chunks
from knowledge.tables import count, documents, misses, passages, ratings, upsert, uses

MAX_NUDGE = 1.0  # in log-odds: enough to settle a near tie, never to bury a clear answer
KEPT_MISSES = 200

Use = tuple[str, str, Sequence[str]]  # an owner, their question, and the passages that its answer used


def _readable(connection: Connection, owner: str, ids: Sequence[str]) -> list[dict[str, Any]]:
    query = select(passages.c.id, passages.c.document_id).join(documents)
    query = query.where((documents.c.owner == owner) | documents.c.shared)
    return [
        {"owner": owner, "passage_id": row.id, "document_id": row.document_id}
        for chunk in chunks(sorted(set(map(storable, ids))))
        for row in connection.execute(query.where(passages.c.id.in_(chunk)))
    ]


@patient
def rate(store: Store, owner: str, key: str, passage_ids: Sequence[str], value: int) -> None:
    if value not in (-1, 0, 1):
        raise BadInput(f"A rating is 1, -1, or 0 to take it back, not {value!r}.")
    key = storable(key)
    with store.write() as connection:
        connection.execute(delete(ratings).where(ratings.c.owner == owner, ratings.c.key == key))
        if value and (rows := _readable(connection, owner, passage_ids)):
            connection.execute(insert(ratings).values(key=key, value=value), rows)
        count(connection, owner, ranking=1)


def nudges(store: Store, owner: str) -> dict[str, float]:
    totals = select(ratings.c.passage_id, func.sum(ratings.c.value)).where(ratings.c.owner == owner)
    return {
        id: MAX_NUDGE * math.tanh(total / 2)
        for id, total in store.read(totals.group_by(ratings.c.passage_id))
    }


@patient
def note_uses(store: Store, noted: Sequence[Use]) -> None:
    by_owner = defaultdict(list)
    for owner, question, passage_ids in noted:
        by_owner[owner].append((question, passage_ids))
    with store.write() as connection:
        for owner, asked in by_owner.items():
            missed = [{"question": storable(question[:500])} for question, ids in asked if not ids]
            count(connection, owner, asked=len(asked), found=len(asked) - len(missed))
            if rows := _readable(connection, owner, [id for _, ids in asked for id in ids]):
                connection.execute(upsert(connection, uses).on_conflict_do_nothing(), rows)
            if missed:
                theirs = misses.c.owner == owner
                connection.execute(insert(misses).values(owner=owner), missed)
                latest = select(misses.c.serial).where(theirs).order_by(misses.c.serial.desc())
                connection.execute(
                    delete(misses).where(theirs, misses.c.serial.not_in(latest.limit(KEPT_MISSES)))
                )
