"""Stays with a run until it ends or is left waiting, and then says how it went."""

import argparse
import contextlib
import signal
import sys
import threading
import time
from collections.abc import Iterator

from knowledge.errors import CopydeskError
from ui.cli import answer, screen, steps
from ui.cli.arguments import FAILED, INTERRUPTED, UNVERIFIED, Options
from ui.cli.client import Client, Json
from ui.cli.findings import decide_at_prompt
from ui.cli.wording import say

FRAME_SECONDS = 0.1
QUIET_SECONDS = 2


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-prompt", action="store_true", help="leave findings waiting, even on a terminal")
    parser.add_argument(
        "--strict", action="store_true", help="exit 3 unless it is a final answer with no sentence in doubt"
    )


def start(api: Client, ask: Json, options: Options) -> int:
    api.load_models(ask)
    run = None
    try:
        with _uninterrupted():  # a run whose id never arrived could not be cancelled
            run = api.post("/runs", ask)
    except KeyboardInterrupt:
        if run is None:
            raise
        run = api.post(f"/runs/{run['id']}/cancel")
    if ask.get("workflow") and sys.stderr.isatty() and not options.json:
        screen.remark((screen.line(run["reason"]), "dim"))  # it may hold the workflow's notice
    if run.get("notice"):
        screen.remark((screen.line(run["notice"]), "dim"))
    return follow(api, run, options)


def follow(api: Client, run: Json, options: Options, *, prompt: bool = True) -> int:
    """Ctrl-C cancels a run that is working. At the prompt it loses nothing: the run goes on waiting."""
    prompt = prompt and screen.can_prompt() and not (options.json or options.no_prompt)
    drawn = sys.stdout.isatty() and not options.json
    while True:
        if run["status"] == "running":
            try:
                run = _watch(api, run) if drawn else api.get(f"/runs/{run['id']}", wait=True)
            except KeyboardInterrupt:
                run = api.post(f"/runs/{run['id']}/cancel")
        if not (prompt and run["status"] == "awaiting_approval"):
            return report(run, options)
        screen.show("\n", *answer.marked(run))
        try:
            run = decide_at_prompt(api, run)
        except KeyboardInterrupt:
            screen.remark("\n", say("waiting", run["language"], id=run["id"]))
            return INTERRUPTED
        prompt = run["status"] != "awaiting_approval"


def report(run: Json, options: Options) -> int:
    """Prints the run, and returns the exit code."""
    if options.json:
        screen.show_json(run)
    elif run["answer"] or run["files"] or run["status"] not in ("failed", "cancelled"):
        _show(run)
    if run["status"] == "failed":
        screen.remark(("copydesk: ", "red"), screen.line(run["error"] or "The run failed."))
        return FAILED
    if run["status"] == "cancelled":
        screen.remark(say("cancelled", run["language"]))
        return INTERRUPTED
    if run["status"] == "awaiting_approval" and not options.json:
        screen.remark(("\n" + say("waiting", run["language"], id=run["id"]), "yellow"))
    doubted = any(sentence["verdict"] in answer.DOUBTED for sentence in run["sentences"])
    return UNVERIFIED if options.strict and (doubted or run["abstained"] or run["status"] != "done") else 0


def _show(run: Json) -> None:
    on_terminal = sys.stdout.isatty()
    blocks = [
        ["\n", *answer.marked(run)] if on_terminal else [run["answer"]],
        answer.files(run),
        answer.doubts(run),
        answer.sources(run),
        answer.decisions(run),
        *(answer.finding(run, one) for one in answer.open_findings(run)),
        [*(answer.legend(run) if on_terminal else []), *answer.footer(run)],
    ]
    for block in blocks:
        if parts := list(block):
            screen.show(*parts)


def _watch(api: Client, run: Json) -> Json:
    """The events say when to look again. Folding them is left to the server, which does it for every view."""
    from rich.live import Live

    path, changed, ended = f"/runs/{run['id']}", threading.Event(), threading.Event()

    def listen() -> None:
        with contextlib.suppress(CopydeskError):  # the next look meets the same failure, and reports it
            for _ in api.events(f"{path}/events"):
                changed.set()
        ended.set()

    threading.Thread(target=listen, name="events", daemon=True).start()
    console, looked = screen.console(sys.stdout), time.monotonic()
    with Live(
        console=console, auto_refresh=False, transient=True, redirect_stdout=False, redirect_stderr=False
    ) as live:
        while run["status"] == "running":
            live.update(steps.Progress(run, time.time()), refresh=True)
            time.sleep(FRAME_SECONDS)
            # A run that cannot be saved sends no event.
            if changed.is_set() or ended.is_set() or time.monotonic() > looked + QUIET_SECONDS:
                changed.clear()
                run, looked = api.get(path), time.monotonic()
    for row in steps.tree(run, time.time()):
        console.print(screen.styled(*row), no_wrap=True, overflow="ellipsis")
    return run


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    """Holds back a first Ctrl-C or SIGTERM until the block ends."""
    pressed = []

    def hold(number: int, _: object) -> None:
        pressed.append(number)
        signal.signal(number, usual[number])

    usual = {int(number): signal.signal(number, hold) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
    if pressed:
        raise KeyboardInterrupt
