"""Suggests a column or a value for a word that matches none, in any language, by the library's encoder.

Its suggestions are put to the person, never acted on: to an encoder, Africa is much like Kenya.
"""

import datetime

from engine.analysis.interpretation import Outcome, interpret
from engine.analysis.lexicon import GUESS, Meaning
from engine.analysis.spelling import key
from knowledge.encoders import Encoders

ALIKE = 0.8
_FEW_VALUES = 60
_MOST_NAMES = 300


def with_suggestions(encoders: Encoders, today: datetime.date, outcome: Outcome) -> Outcome:
    words = [piece.text for piece in outcome.pieces if not piece.meanings]
    if not 0 < len(words) <= 3 or not encoders.can_embed():
        return outcome
    sheet = outcome.table.sheet
    names = [(column.name, Meaning("column", None, column.name, GUESS)) for column in sheet.columns]
    for column in sheet.columns:
        if column.kind == "text" and len(column.values) <= _FEW_VALUES:
            names += [
                (v, Meaning("value", (v,), column.name, GUESS)) for v in column.values if 1 < len(v) < 40
            ]
    names = names[:_MOST_NAMES]
    if (vectors := sheet.derived.get("/vectors")) is None:
        vectors = sheet.derived["/vectors"] = encoders.embed([text.replace("_", " ") for text, _ in names])
    scores = encoders.embed(words) @ vectors.T
    hints = {
        key(word): [names[row.argmax()][1]]
        for word, row in zip(words, scores, strict=True)
        if row.max() >= ALIKE
    }
    hinted = hints and interpret(outcome.question, [outcome.table], today, outcome.base, hints, insist=True)
    return hinted if hinted and hinted.options else outcome
