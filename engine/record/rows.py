"""The records as rows of SQL. All of this blocks."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Engine, Select, bindparam, select, text

from engine.cluster.bus import Bus
from engine.record.messages import Message
from engine.record.record import Record
from engine.tables import live_messages, messages, runs

Row = dict[str, Any]

_SET_STATUS = runs.update().where(runs.c.id == bindparam("run")).values(status=bindparam("to"))
# One statement, so that both tables are read at one moment. A run that is not there gives one empty row.
_NEWS = text("""
    WITH held AS (
        SELECT * FROM unnest(CAST(:ids AS text[]), CAST(:seqs AS int[]), CAST(:cursors AS bigint[]))
        AS t(id, seq, cursor)
    )
    SELECT held.id, m.seq, 0, m.json FROM held JOIN messages m ON m.run_id = held.id AND m.seq > held.seq
    UNION ALL
    SELECT held.id, l.follows, l.id, l.json FROM held JOIN live_messages l
        ON l.run_id = held.id AND l.id > held.cursor AND l.sender <> :me
    UNION ALL
    SELECT id, 0, 0, NULL FROM held WHERE NOT EXISTS (SELECT FROM runs WHERE runs.id = held.id)
    ORDER BY 1, 2, 3
""")


@dataclass
class Batch:
    """What one commit adds."""

    runs: list[Row] = field(default_factory=list)
    messages: list[Row] = field(default_factory=list)
    live: list[Row] = field(default_factory=list)
    statuses: list[Row] = field(default_factory=list)
    ended: list[str] = field(default_factory=list)

    def take(self, record: Record) -> None:
        run, seq = record.run, record.saved_seq
        latest = {message.id: message for message in record.unsaved}
        for message in record.unsaved:
            if message.body.type == "writing" and latest[message.id] is not message:
                continue
            row = {"run_id": run.id, "owner": run.owner, "json": message.as_json}
            if message.seq:
                self.messages.append(row | {"seq": (seq := message.seq)})
            elif not run.ended:
                self.live.append(row | {"follows": seq})
        if seq and not record.saved_seq:
            self.runs.append({name: getattr(run, name) for name in runs.c.keys()})  # noqa: SIM118
        elif any(message.body.type in ("draft", "decision", "finished") for message in record.unsaved):
            self.statuses.append({"run": run.id, "to": run.status})
        if run.ended:
            self.ended.append(run.id)


@dataclass
class News:
    messages: list[Message] = field(default_factory=list)
    live_cursor: int = 0
    missing: bool = False


class Rows:
    def __init__(self, database: Engine, bus: Bus | None) -> None:
        self._database, self._bus = database, bus

    def write(self, batch: Batch) -> None:
        """Raises IntegrityError where another process has added to a run first, or has deleted it."""
        with self._database.begin() as connection:
            for statement, rows in (
                (runs.insert(), batch.runs),
                (messages.insert(), batch.messages),
                (_SET_STATUS, batch.statuses),
            ):
                if rows:
                    connection.execute(statement, rows)
            if self._bus:
                if batch.live:
                    connection.execute(live_messages.insert().values(sender=self._bus.id), batch.live)
                if batch.ended:
                    connection.execute(live_messages.delete().where(live_messages.c.run_id.in_(batch.ended)))
                self._bus.send(connection, "runs", {row["run_id"] for row in batch.messages + batch.live})

    def news(self, held: list[tuple[str, int, int]]) -> dict[str, News]:
        """What other processes have added, past each run's last stored and last live message."""
        assert self._bus
        ids, seqs, cursors = map(list, zip(*held, strict=True))
        found: dict[str, News] = defaultdict(News)
        with self._database.connect() as connection:
            values = {"ids": ids, "seqs": seqs, "cursors": cursors, "me": self._bus.id}
            for run_id, _, cursor, json in connection.execute(_NEWS, values):
                news = found[run_id]
                news.live_cursor, news.missing = max(news.live_cursor, cursor), json is None
                if json:
                    news.messages.append(Message.model_validate_json(json))
        return found

    def ids(self, chosen: Select[Any]) -> list[str]:
        with self._database.connect() as connection:
            return list(connection.scalars(chosen))

    def load(self, run_ids: list[str]) -> dict[str, News]:
        query = select(messages.c.run_id, messages.c.json).where(messages.c.run_id.in_(run_ids))
        found: dict[str, News] = defaultdict(News)
        with self._database.connect() as connection:
            for run_id, json in connection.execute(query.order_by(messages.c.run_id, messages.c.seq)):
                found[run_id].messages.append(Message.model_validate_json(json))
        return found

    def delete(self, run_ids: list[str]) -> None:
        with self._database.begin() as connection:
            for table in (messages, live_messages):
                connection.execute(table.delete().where(table.c.run_id.in_(run_ids)))
            connection.execute(runs.delete().where(runs.c.id.in_(run_ids)))
            if self._bus:
                self._bus.send(connection, "runs", run_ids)
