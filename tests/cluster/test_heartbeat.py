import asyncio

from engine.cluster import members
from engine.cluster.bus import Bus
from engine.settings import Settings
from engine.tables import open_database


async def test_the_heart_beats_on_while_a_take_over_is_stuck(postgres, tmp_path, monkeypatch):
    """After an outage, DBOS's threads may all be sleeping off their retries for a minute."""
    monkeypatch.setattr(members, "BEAT_SECONDS", 0.02)
    database, beats = open_database(postgres.database()), asyncio.Queue()
    member = members.Members(database, Bus(database), Settings(home=tmp_path))
    member.join()

    async def in_thread(function, *args):
        beats.put_nowait(result := await asyncio.to_thread(function, *args))
        return result

    beating = asyncio.create_task(member.keep_up(in_thread, asyncio.Event().wait, lambda: None))
    async with asyncio.timeout(5):
        assert [await beats.get() for _ in range(3)] == [(True, 0)] * 3
    beating.cancel()
    database.dispose()
