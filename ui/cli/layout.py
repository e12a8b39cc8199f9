"""Lays out an answer's tables and fenced code for a terminal."""

import itertools
import re
import shutil
from collections.abc import Iterable, Iterator

from ui.cli.screen import Part

Line = list[tuple[str, str]]

_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})[\w+-]* *")
_RULE = re.compile(r"\|(?: *:?-+:? *\|)+")
_BORDER = re.compile(r"(?<!\\)\|")
_FIGURE = re.compile(r"[-+−]?[$€£¥]?\d[\d,.]*%?")


def laid_out(parts: Iterable[Part]) -> Iterator[Part]:
    lines = _code_set_off(_lines(parts))
    done: list[Line] = []
    for in_table, group in itertools.groupby(lines, lambda line: _text(line).startswith("|")):
        block = list(group)
        done += _table(block) if in_table else block
    for number, line in enumerate(done):
        yield from [("\n", ""), *line] if number else line


def _lines(parts: Iterable[Part]) -> list[Line]:
    lines: list[Line] = [[]]
    for part in parts:
        text, style = (part, "") if isinstance(part, str) else part
        first, *rest = text.split("\n")
        lines[-1].append((first, style))
        lines += [[(piece, style)] for piece in rest]
    return [[part for part in line if part[0]] for line in lines]


def _code_set_off(lines: list[Line]) -> Iterator[Line]:
    """Indents the code and drops its fences. What follows the last is the block's citation and verdict."""
    fence = ""
    for line in lines:
        found = _FENCE.fullmatch(_text(line))
        if found and not fence:
            fence = found[1]
        elif fence and line and line[0][0].strip().startswith(fence) and not line[0][0].strip(" `~"):
            fence = ""
            yield from [[("   ", ""), *line[1:]]] if line[1:] else []
        else:
            yield [("    ", ""), *line] if fence else line


def _table(lines: list[Line]) -> list[Line]:
    from rich.cells import cell_len

    if len(lines) < 2 or not _RULE.fullmatch(_text(lines[1]).strip()):
        return lines
    lines = [lines[0], *lines[2:]]
    rows = [[cell.strip().replace("\\|", "|") for cell in _BORDER.split(line[0][0])[1:]] for line in lines]
    columns = list(itertools.zip_longest(*(row if row[-1] else row[:-1] for row in rows), fillvalue=""))
    widths = [max(map(cell_len, column)) for column in columns]
    if sum(widths) + 2 * len(widths) > shutil.get_terminal_size().columns:
        widths = [0] * len(widths)  # padding would only wrap
    figures = [all(_FIGURE.fullmatch(cell) for cell in column[1:] if cell) for column in columns]
    table: list[Line] = []
    for line, cells in zip(lines, zip(*columns, strict=True), strict=False):
        padded = [
            " " * (width - cell_len(cell)) + cell if right else cell + " " * (width - cell_len(cell))
            for cell, width, right in zip(cells, widths, figures, strict=True)
        ]
        text = ("  " if any(widths) else " | ").join(padded)
        table.append([(text, line[0][1] if table else "bold underline"), *line[1:]])
    return table


def _text(line: Line) -> str:
    return "".join(text for text, _ in line)
