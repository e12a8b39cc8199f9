import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from engine.record.view import Run
from engine.settings import Settings
from ui.chat.store import Turn
from ui.chat.turns import Turns


def test_a_run_that_ends_while_it_is_being_drawn_is_drawn_once_more(tmp_path):
    run = Run(id="r")

    async def get(*_):
        return run

    async def watch(*_):
        yield run

    runs = SimpleNamespace(get=get, watch=watch)
    turns = Turns(SimpleNamespace(settings=Settings(home=tmp_path), runs=runs, in_thread=asyncio.to_thread))
    turns.store.add_turn(Turn(id="t", owner="owner", thread="c", text="Hello", run_id="r"), "Hello")
    drawn = []

    async def follow():
        async for view in turns.watch("owner", "t"):
            drawn.append(view.run.status)
            run.status = "done"

    # In a thread of its own, because Playwright holds this one's event loop.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, follow()).result()
    assert (drawn[0], drawn[-1]) == ("running", "done")
