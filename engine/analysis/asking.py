"""The question back: what is unclear, and the readings to choose from."""

from engine.analysis.interpretation import MOST_OPTIONS, Outcome, Table
from engine.analysis.wording import Wording, in_note, option_text, phrases

_COLUMNS_LISTED = 30


def question_back(outcome: Outcome, language: str) -> list[str]:
    """As paragraphs."""

    def say(name: str, **values: object) -> str:
        return phrases(name, language, **values)

    table, options = outcome.table, outcome.options[:MOST_OPTIONS]
    if outcome.verdict == "unreadable":
        return [_doubt(table, outcome.column, language), say("mend")]
    if outcome.verdict == "beyond":
        return [say("beyond", table=in_note(table.name)), _columns(table, language)]
    cautions = [
        say(f"caution {name}", **_caution(table, values, language))
        for name, values in outcome.cautions.items()
    ]
    if outcome.verdict == "unknown":
        words = Wording(table.sheet, language).quoted(outcome.unknown)
        guessed = all(piece.meanings for piece in outcome.pieces)
        asked = "reword" if not options else "did_you_mean" if guessed else "without"
        opening = [
            say("unknown", words=words, table=in_note(table.name)),
            _columns(table, language),
            *cautions,
            say(asked),
        ]
    else:
        agreed = outcome.base.query.readings if outcome.base else {}
        doubts = {(o.table, name): 0 for o in options for name in o.query.readings if name not in agreed}
        opening = [_doubt(*doubt, language) for doubt in doubts]
        opening += cautions
        opening.append(say("choose" if options[1:] else "did_you_mean"))
    several = len({option.table for option in options}) > 1
    texts = [in_note(option_text(option, language, named=several)) for option in options]
    if not texts[1:]:
        return [*opening, *(f"- {text}" for text in texts), *[say("reply_yes")] * len(texts)]
    return [*opening, "\n".join(f"{n}. {text}" for n, text in enumerate(texts, 1)), say("reply_number")]


def is_question_back(answer: str) -> bool:
    endings = ("reply_number", "reply_yes", "reword")
    return any(phrases(name, language) in answer for name in endings for language in ("en", "zh"))


def _caution(table: Table, values: dict[str, str], language: str) -> dict[str, str]:
    found = table.sheet.subtotals
    labels = Wording(table.sheet, language).quoted(list(found.covers) if found else [])
    return {name: in_note(text) for name, text in (values | {"table": table.name}).items()} | {
        "labels": labels
    }


def _doubt(table: Table, name: str, language: str) -> str:
    doubt = table.sheet.column(name).doubt
    assert doubt
    said = {"table": table.name, "column": name, "example": doubt.example}
    return phrases(
        f"doubt {doubt.cause}", language, row=doubt.row, **{k: in_note(v) for k, v in said.items()}
    )


def _columns(table: Table, language: str) -> str:
    names = [in_note(column.name) for column in table.sheet.columns]
    shown = names[:_COLUMNS_LISTED] + ["…"] * (len(names) > _COLUMNS_LISTED)
    return phrases("columns", language, columns=phrases("comma", language).join(shown))
