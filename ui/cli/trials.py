"""Sets up each evaluation: the person's settings and roles, a home apart, and only the models it needs."""

import asyncio
import contextlib
import hashlib
import logging
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from pathlib import Path
from typing import TYPE_CHECKING, Any

from knowledge.errors import BadInput, ModelUnavailable
from knowledge.inference import ModelState
from ui.cli import screen
from ui.cli.arguments import Options
from ui.cli.loading import watch_models

if TYPE_CHECKING:
    from engine.settings import Settings
    from knowledge.library import Library

Figures = dict[str, Any]

OWNER = "owner"


def routing(options: Options) -> Figures:
    from engine.requests.evaluation import evaluate_routing

    return evaluate_routing(options.folder, limit=options.limit)


def claims(options: Options) -> Figures:
    from engine.checking import Checker
    from engine.checking.evaluation import evaluate_claims

    checker = Checker(_settings())
    with screen.bars("Checking claims"):
        return evaluate_claims(checker, options.folder, limit=options.limit)


def search(options: Options) -> Figures:
    from knowledge.evaluation import evaluate_search, read_cases
    from knowledge.library import Library

    questions = _questions(options)
    read_cases(questions, options.limit)  # a mistake in them is told before the long work
    with _apart(options) as settings:
        library = Library(settings.home, settings)
        library.start()
        _require_models(lambda: library.encoders.states)
        _index(library, options.folder)
        with screen.bars("Searching"):
            figures = evaluate_search(
                library, OWNER, options.folder, limit=options.limit, questions=questions
            )
        library.close()
        return figures


def answers(options: Options) -> Figures:
    from engine.desk import Desk
    from engine.evaluation import evaluate_answers, read_questions

    if options.absent and not options.questions:
        raise BadInput("--absent is for another set's questions. Name them with --questions.")
    own = options.folder / "questions.jsonl"
    questions = read_questions(
        _questions(options),
        limit=options.limit,
        only=options.only,
        absent=options.absent,
        parallel=own if options.questions and own.exists() else None,
    )

    async def measure(desk: Desk) -> Figures:
        async with desk.running():
            desk.warm()
            await desk.in_thread(_require_models, desk.model_states)
            await desk.in_thread(_index, desk.library, options.folder)
            with screen.bars() as bars:

                def progress(done: int) -> None:
                    bars.set("Answering", done, len(questions), f"{done:,} of {len(questions):,}")

                figures = await evaluate_answers(desk, OWNER, questions, progress)
            # Leaving cuts the last run's bookkeeping short, which is no loss in a home like this.
            logging.getLogger("dbos").disabled = True
            return figures

    with _apart(options) as settings:
        return _in_background(lambda: asyncio.run(measure(Desk(settings)))).result()


def _settings() -> "Settings":
    from engine.logs import configure_logs
    from engine.settings import load_settings

    settings = load_settings()
    configure_logs(settings)
    return settings


def _questions(options: Options) -> Path:
    path: Path = options.questions or options.folder
    return path / "questions.jsonl" if path.is_dir() or not options.questions else path


@contextlib.contextmanager
def _apart(options: Options) -> Iterator["Settings"]:
    """Never a team's shared stores. With --cache, each corpus has its own home there."""
    from knowledge.settings import SHARED_STORES
    from ui.ownership import owning

    settings, corpus = _settings(), options.folder.resolve() / "corpus.jsonl"
    if not corpus.is_file():
        raise BadInput(f"There is no {corpus}. Give a folder that holds the corpus.")
    with tempfile.TemporaryDirectory(prefix="copydesk-eval-", ignore_cleanup_errors=True) as scratch:
        name = f"{corpus.parent.name}-{hashlib.sha256(bytes(corpus)).hexdigest()[:8]}"
        home = Path(options.cache or scratch).resolve() / name
        with owning(home):
            for folder in ("roles", "skills"):
                shutil.rmtree(home / folder, ignore_errors=True)
                if (settings.home / folder).is_dir():
                    shutil.copytree(settings.home / folder, home / folder)
            shared = ("outside_source", *SHARED_STORES)
            yield settings.model_copy(update={"home": home} | dict.fromkeys(shared, ""))


def _require_models(states: Callable[[], list[ModelState]]) -> None:
    watch_models(states)
    if any(state.stage == "failed" for state in states()):
        raise ModelUnavailable("Without that model the figures would not be those of your settings.")


def _index(library: "Library", folder: Path) -> None:
    from knowledge.evaluation import load_corpus

    loading = _in_background(lambda: load_corpus(library, OWNER, folder))
    with screen.bars("Indexing") as bars:
        while not wait([loading], timeout=0.5).done:
            for document in library.documents(OWNER):
                done, total = document.embedded, document.passage_count
                bars.set("Indexing", done, total, f"{done:,} of {total:,} passages")
    loading.result()


def _in_background(work: Callable[[], Any]) -> Future[Figures]:
    """On a thread that Ctrl-C does not wait for."""
    outcome: Future[Figures] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome
