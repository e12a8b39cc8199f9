"""Every SQL store that a home has, for `backup` and `restore`."""

from pathlib import Path

from dbos import DBOS

import engine
import ui
from knowledge.backup import LIBRARY
from knowledge.transfer import Tables

STORES = (
    LIBRARY,
    Tables.migrated("runs.db", Path(engine.__file__).with_name("migrations"), "engine"),
    Tables.migrated("chats.db", Path(ui.__file__).with_name("chat") / "migrations", "chat"),
    Tables("dbos.db", lambda url, _: DBOS.migrate(url), "dbos_migrations", schema="dbos"),
)
