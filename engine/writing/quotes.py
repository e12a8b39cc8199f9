"""An answer made of the sources' own sentences, for when no chat model can word it."""

import re
from collections.abc import Sequence

from engine.draft import Citation, Sentence
from engine.evidence import Excerpt
from engine.evidence.commands import marked
from engine.step import Step
from knowledge.entries import Passage
from knowledge.language import language_of

# The source's own footnote marks and bullets, which would mean something else in an answer.
_DEBRIS = re.compile(r"(?<=[.,;:)”\"。，；])(?:\[\d{1,3}\])+|^[-*•]\s+")


def words_of(text: str) -> str:
    return _DEBRIS.sub("", " ".join(marked(text).split()))


def quote(
    step: Step, prefix: str, excerpts: Sequence[Excerpt], passages: Sequence[Passage], style: Sequence[str]
) -> list[Sentence]:
    by_id = {passage.id: passage for passage in passages}
    ordered = sorted(excerpts, key=lambda excerpt: excerpt.superseded)
    if "table" in style:
        header = [step.say("column_source"), step.say("column_says")]
        rows = [([dated(by_id[e.passage_id]), words_of(e.text)], [e]) for e in ordered]
        return table(step, prefix, header, rows)
    listed = "bullets" in style or len(ordered) > 3
    sentences = []
    for index, excerpt in enumerate(ordered):
        passage, previous = by_id[excerpt.passage_id], ordered[index - 1] if index else None
        label = step.say("earlier", source=dated(passage)) if excerpt.superseded else ""
        same_passage = previous and previous.passage_id == passage.id and not label
        if listed or not previous:
            before = "\n" * bool(previous) + "- " * listed + label
        elif previous and same_passage and "\n" not in passage.text[previous.end : excerpt.start]:
            before = "" if language_of(excerpt.text) == "zh" else " "
        else:
            before = f"\n\n{label}"
        sentences.append(_quoted(step, f"{prefix}.q{index + 1}", before, words_of(excerpt.text), [excerpt]))
    return sentences


def table(
    step: Step, prefix: str, header: Sequence[str], rows: Sequence[tuple[Sequence[str], Sequence[Excerpt]]]
) -> list[Sentence]:
    top = f"{_row(header)}\n|{'---|' * len(header)}\n"
    return [
        _quoted(step, f"{prefix}.q{number}", top if number == 1 else "\n", _row(cells), excerpts)
        for number, (cells, excerpts) in enumerate(rows, 1)
    ]


def dated(passage: Passage) -> str:
    return f"{passage.document}, {passage.date}" if passage.date else passage.document


def _quoted(step: Step, sentence_id: str, before: str, text: str, excerpts: Sequence[Excerpt]) -> Sentence:
    return Sentence(
        id=sentence_id,
        before=before,
        text=text,
        citations=[Citation(passage_id=e.passage_id, start=e.start, end=e.end) for e in excerpts],
        verdict="supported",
        reason=step.say("quoted_exactly"),
        quoted=True,
    )


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
