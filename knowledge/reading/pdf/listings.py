"""Code in a PDF, which is known by its type of fixed width."""

from knowledge.reading.pdf.lines import SOFT_BREAK, Run
from knowledge.reading.pieces import Block

_WIDTH = 0.6  # of a character, in sizes of type


def unmark_typewriting(pages: dict[int, list[Run]]) -> None:
    """A document that is typewritten throughout is prose."""
    runs = [run for page in pages.values() for run in page]
    if sum(len(run.text) for run in runs if run.fixed) > sum(len(run.text) for run in runs) * 0.7:
        for run in runs:
            run.fixed = False


def listing(runs: list[Run], page: int) -> Block:
    """With its line breaks and indents. A command or two stay with the words that explain them."""
    margin = min(run.left for run in runs)
    lines: list[str] = []
    for last, run in zip([None, *runs], runs, strict=False):
        column = min(round((run.left - margin) / (run.size * _WIDTH)), 120)
        text = run.text.replace(SOFT_BREAK, "-")
        if last and last.level_with(run):
            lines[-1] = f"{lines[-1]} ".ljust(column) + text
        else:
            lines.append(" " * column + text)
    return Block("code" if len(lines) > 2 else "prose", "\n".join(lines), page)
