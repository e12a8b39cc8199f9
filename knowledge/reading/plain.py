"""The headings and tables of plain text, as manuals and READMEs draw them."""

import re
from collections.abc import Iterator
from itertools import groupby, zip_longest

from knowledge.reading.characters import one_line
from knowledge.reading.grids import table_blocks, tables_in
from knowledge.reading.pieces import Block
from knowledge.reading.prose import FINISHED, UNMARKED_LEVEL, could_be_heading, joined, paragraphs

_MARKED = re.compile(
    r"(?:\A|(?<=\n\n)|(?<=\A\n))(?P<over>(?P<a>[=*#~-])(?P=a){2,}\n *)?(?P<title>[\w\"`“][^\n]{0,100})\n"
    r"(?P<rule>[=*#~^\"+-])(?P=rule){2,} *$"
    r"|^(?P<hashes>#{1,6}) (?P<named>\w[^\n]{0,100})(?=\n\n)"
    r"|(?:\A|(?<=\n\n))(?P<number>(?:\d\d?|[A-Z](?=\.\d))(?:\.\d\d?){0,5})\.?[ \xa0]+"
    r"(?P<numbered>[^\n]{1,100})(?=\n\n)"
    r"|(?P<grid>(?:^[ \xa0]{0,40}[+|┌├│└][^\n]*[+|┐┤│┘] *(?:\n|\Z)){3,})",
    re.MULTILINE,
)
_SUBSECTION = re.compile(r"^(\d\d?)\.\d\d?\.?[ \xa0]+(?![a-z])\S", re.MULTILINE)
_BORDER = re.compile(r"[-=+|:─-╋ ]*+")
_BAR = re.compile("[|│]")


def text_blocks(text: str) -> list[Block]:
    blocks: list[Block] = []
    rules: list[str] = []  # each kind of underline ranks below those met before it
    chapters = set(_SUBSECTION.findall(text))
    start = 0
    for mark in _MARKED.finditer(text):
        if mark["title"]:
            rule = mark["rule"] * (2 if mark["over"] else 1)
            rules += [rule] * (rule not in rules)
            found = [Block("heading", one_line(mark["title"]), level=rules.index(rule) + 1)]
        elif mark["hashes"]:
            found = [Block("heading", one_line(mark["named"]), level=len(mark["hashes"]))]
        else:
            found = list(_grid(mark["grid"]) if mark["grid"] else _numbered(mark, chapters))
        if found:
            blocks += [*paragraphs(text[start : mark.start()]), *found]
            start = mark.end()
    return [*blocks, *paragraphs(text[start:])]


def _numbered(mark: re.Match[str], chapters: set[str]) -> Iterator[Block]:
    """A lone `2.` is a step in a list, unless there is a section 2.1. `1.5 kg` is neither."""
    depth, title = mark["number"].count("."), one_line(mark["numbered"])
    dotted = mark[0][len(mark["number"])] == "."
    titled = title and could_be_heading(title) and (dotted or not title[0].islower())
    if (
        titled
        and (depth or mark["number"] in chapters)
        and (title[-1] in "?？" or not FINISHED.search(title))
    ):
        yield Block("heading", one_line(mark[0]), level=UNMARKED_LEVEL + 5 + depth)


def _is_border(line: str) -> bool:
    return bool(_BORDER.fullmatch(line) and re.search("[-=─═]{2}", line))


def _grid(text: str) -> Iterator[Block]:
    """With borders between all its rows, a row may take several lines."""
    lines = [line.strip() for line in text.strip().split("\n")]
    if "|-" in lines[0] or not any(map(_is_border, lines[:2])):  # the rest of a table has no header
        return
    bands = [
        [list(map(one_line, _BAR.split(line[1:-1]))) for line in band]
        for border, band in groupby(lines, _is_border)
        if not border
    ]
    rows = [row for band in bands for row in band]
    if len(bands) > 2:
        columns = (zip_longest(*band, fillvalue="") for band in bands)
        rows = [[joined(list(filter(None, parts))) for parts in row] for row in columns]
    if len(rows) > 1 and len(set(map(len, rows))) == 1 and len(rows[0]) > 1:  # otherwise it is a drawing
        for table in tables_in(rows):
            yield from table_blocks(table)
