"""Making keywords and links again from the stored passages."""

from sqlalchemy import select, update

from knowledge.database import patient
from knowledge.makers import maker_of, record
from knowledge.postings import KEYS_VERSION
from knowledge.rows import keys_for, sketch
from knowledge.store import BY_SERIAL, Store, announce
from knowledge.tables import documents, passages


@patient
def renew_keys(store: Store) -> None:
    """If an earlier Copydesk made them otherwise."""
    with store.database.connect() as connection:
        made_by = maker_of(connection, "keys")
    if made_by not in (None, KEYS_VERSION):
        remake_keys(store)
    with store.write() as connection:
        record(connection, "keys", KEYS_VERSION)


def remake_keys(store: Store) -> None:
    for (id,) in store.read(select(documents.c.id)):
        _remake(store, id)


@patient
def _remake(store: Store, id: str) -> None:
    texts = select(*passages.c["serial", "record_id", "heading", "text"]).where(passages.c.document_id == id)
    this = documents.c.id == id
    with store.write() as connection:
        for document in connection.execute(select(documents).where(this)).all():
            held = connection.execute(texts)
            rows = [keys_for(row, document.name, document.title) | {"at": row.serial} for row in held]
            connection.execute(BY_SERIAL, rows)
            revised = {"revision": document.revision + 1, "sketch": sketch(rows)}
            connection.execute(update(documents).where(this).values(revised))
            announce(connection, document.owner, shared=document.shared)
