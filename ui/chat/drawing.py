"""HTML from the macros in templates/. Everything that is passed in is escaped."""

from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from engine.catalog.catalog import Catalog
from engine.draft import Sentence
from engine.record.view import Run
from knowledge.entries import SCOPES, Passage
from knowledge.language import Language
from knowledge.reading import in_language
from ui.chat.answer import citations, prose
from ui.chat.graph import lay_out
from ui.chat.marking import difference, linked
from ui.chat.turns import TurnView
from ui.chat.wording import say
from ui.export import record
from ui.export.tables import chart, tables


@cache
def _templates(language: Language) -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals |= {
        "language": language,
        "t": lambda key, **values: say(key, language, **values),
        "term": lambda key: record.say(key, language),
        "place": partial(record.place, language=language),
        "verified": partial(record.verified, language=language),
        "shorten": record.shorten,
        "worded": partial(in_language, language=language),
        "linked": linked,
        "difference": difference,
        "SCOPES": SCOPES,
    }
    return templates


def draw(macro: str, language: Language, /, **values: Any) -> str:
    """`turn.footer` is the macro `footer` in templates/turn.html."""
    file, name = macro.split(".")
    return str(getattr(_templates(language).get_template(f"{file}.html").module, name)(**values)).strip()


def turn_parts(view: TurnView, catalog: Catalog, language: Language) -> dict[str, str]:
    """In page order. Only the parts that change are sent again."""
    turn, run = view.turn, view.run
    parts = {"uploads": draw("uploads.card", language, files=view.files, chosen=view.chosen)}
    if run:
        names = {step.role: catalog.role_name(step.role, language) for step in run.steps}
        names["person"] = say("you", language)
        chosen = turn.ask and turn.ask.workflow
        path = say("path.workflow", language, name=chosen) if chosen else say(f"path.{run.route}", language)
        parts["steps"] = draw("steps.team", language, path=path, graph=lay_out(run.steps), names=names)
        sources = {"sources": draw("turn.sources", language, run=run, **_sources(run))}
        parts |= _answer(run, language) | sources if run.abstained else sources | _answer(run, language)
        parts["barred"] = draw("turn.barred", language, documents=view.barred)
        parts["findings"] = draw("findings.card", language, run=run, turn=turn)
    parts["state"] = draw("turn.state", language, view=view)
    if run and run.status != "running":
        has_tables = any(map(tables, run.sections))
        parts["footer"] = draw("turn.footer", language, run=run, turn=turn, has_tables=has_tables)
    return {key: html for key, html in parts.items() if html}


def _sources(run: Run) -> dict[str, Any]:
    """What the answer draws on, or until there is an answer, what the steps have found."""
    kept: list[Passage] = list(run.sources)
    found = {passage.id: passage for step in run.steps for passage in step.sources}
    numbers = {source.id: source.n for source in run.sources if source.cited}
    return {"passages": kept or list(found.values()), "numbers": numbers}


def _answer(run: Run, language: Language) -> dict[str, str]:
    numbers = run.numbers()

    def ending(sentence: Sentence) -> str:
        verdict = "checking" if sentence.checking else sentence.verdict
        return _ending(language, sentence.id, verdict, sentence.reason, citations(sentence, numbers))

    parts = {}
    for section in run.sections:
        running = run.status == "running"
        plain = running or any(file.is_image for file in section.files)  # it brings a chart of its own
        charts = [] if plain else [bars for table in tables(section) if (bars := chart(table))]
        values = {"section": section, "prose": prose(section, ending), "charts": charts, "running": running}
        parts[f"section:{section.id}"] = draw("turn.section", language, run_id=run.id, **values)
    return parts


@lru_cache(maxsize=4096)
def _ending(language: Language, sentence: str, verdict: str, reason: str, cited: tuple[Any, ...]) -> str:
    return draw("turn.ending", language, sentence=sentence, verdict=verdict, reason=reason, cited=cited)
