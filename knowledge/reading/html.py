"""Web pages, and the other formats that reach us as HTML."""

import re
from collections.abc import Iterator

import lxml.html
from lxml import etree
from lxml.html import HtmlElement

from knowledge.language import word_set
from knowledge.reading import dates
from knowledge.reading.characters import decode, one_line
from knowledge.reading.clutter import content_of, drop_unseen
from knowledge.reading.grids import Row, Spanned, table_blocks, tables_in
from knowledge.reading.limits import MAX_CELLS
from knowledge.reading.passages import passages
from knowledge.reading.pieces import Block, Reading
from knowledge.reading.prose import CALLOUT, UNMARKED_LEVEL, could_be_heading, paragraphs
from knowledge.reading.wording import refused

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = word_set(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure "
    "footer form header hr li main ol p pre section summary table td th tr ul"
).union(_HEADINGS)
_DATE_FIELDS = ("article:modified_time", "dateModified", "article:published_time", "datePublished", "date")


def read_html(data: bytes) -> Reading:
    root = _parse(decode(data))
    title = one_line(root.findtext(".//title") or "")
    meta = {
        m.get("property") or m.get("itemprop") or m.get("name"): m.get("content") for m in root.iter("meta")
    }
    date = next(filter(None, (dates.date_at(meta.get(field) or "") for field in _DATE_FIELDS)), None)
    drop_unseen(root)
    blocks = list(_blocks(content_of(root)))
    if not any(block.kind == "heading" and block.level == 1 for block in blocks) and blocks:
        blocks.insert(0, Block("heading", title))
    return Reading(title, date, pieces=passages(blocks))


def html_blocks(markup: str) -> list[Block]:
    """For markup that is content throughout: a mail, a feed item, a converted document."""
    root = _parse(markup)
    drop_unseen(root)
    return list(_blocks(root))


def _parse(markup: str) -> HtmlElement:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(markup.encode(errors="replace") + b" ", parser)
    if any("depth" in error.message for error in parser.error_log):  # the parser stops there, silently
        raise RecursionError
    return lxml.html.Element("html") if root is None else root


def _blocks(root: HtmlElement) -> Iterator[Block]:
    words: list[str] = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if element.tag in _BLOCKS and (text := "".join(words)).strip():
            numbering = re.fullmatch(r"\d+\. \s*", text)
            if not numbering:
                yield from paragraphs(text)
            words[:] = [f"{text.strip()} "] if numbering and event == "start" else []
        elif element.tag in _BLOCKS:
            words.clear()
        if event == "end":
            words.append(_flowed(element.tail) if element is not root else "")
        elif (whole := _whole(element)) is not None:
            words.clear()
            yield from whole
            walk.skip_subtree()
        else:
            words += [_opening(element), _flowed(element.text)]
    yield from paragraphs("".join(words))


def _flowed(text: str | None) -> str:
    return (text or "").replace("\n", " ")


def _opening(element: HtmlElement) -> str:
    """A step's number is part of what it says."""
    if element.tag == "ol":
        start = element.get("start", "1")
        for number, item in enumerate(element.iterchildren("li"), int(start) if start.isdecimal() else 1):
            item.set("value", str(number))
    if element.tag == "li" and element.get("value", "").isdecimal():
        return f"{element.get('value')}. "
    return "\n" if element.tag == "br" else ""


def _whole(element: HtmlElement) -> list[Block] | None:
    """The blocks of an element that is read in one go; None for one that is walked through."""
    if element.tag in _HEADINGS and not any(
        map(CALLOUT.fullmatch, element.xpath("string(../@class)").split())
    ):
        return [Block("heading", _text(element), level=int(element.tag[1]))]
    if element.tag == "pre":
        return [Block("code", _raw(element))]
    if element.tag == "table":
        return _table(element)
    if element.tag == "p" and len(element) == 1 and element[0].tag in ("b", "strong"):
        text = _text(element)
        alone = text and text == _text(element[0]) and not element.xpath("parent::li | parent::td")
        if alone and could_be_heading(text) and not re.search("[:：]", text):
            return [Block("heading", text, level=UNMARKED_LEVEL * 2)]
    return None


def _raw(element: HtmlElement) -> str:
    parts = []
    for event, inner in etree.iterwalk(element, events=("start", "end")):
        if event == "start":
            parts += ["\n" if inner.tag == "br" or inner.tag in _BLOCKS else "", inner.text or ""]
        elif inner is not element:
            listed = inner.tag == "li" and inner.getnext() is not None
            parts += [", " if listed else " " if inner.tag in _BLOCKS else "", inner.tail or ""]
    return "".join(parts)


def _text(element: HtmlElement) -> str:
    return one_line(_raw(element) if len(element) else element.text or "")


def _table(table: HtmlElement) -> list[Block] | None:
    rows = [list(row.iterchildren("td", "th")) for row in table.xpath("tr | */tr")]
    marked = any(cell.tag == "th" for row in rows for cell in row)
    layout = not marked and next(table.iterdescendants("table", "pre", "h1", "h2"), None) is not None
    if layout or table.get("role") == "presentation" or max(map(len, rows), default=0) < 2:
        return None
    heads = [all(cell.tag == "th" or not _text(cell) for cell in row) for row in rows[:6]]
    grid = _grid(rows)
    depth = None
    if marked and any(row[0].tag == "th" for row in rows if len(row) == 2) and max(map(len, rows)) == 2:
        depth = int(heads[0] and len(rows[0]) == 2)  # a fact sheet: each row names its own value
    elif heads[0] and len(rows[0]) > 1 and False in heads:
        depth = heads.index(False)
    caption = " ".join(map(_text, table.iterchildren("caption")))
    blocks = []
    for found in tables_in(grid, header_rows=depth):
        found.title = "\n".join(filter(None, [caption, found.title]))
        blocks += table_blocks(found)
    return blocks


def _grid(rows: list[list[HtmlElement]]) -> list[Row]:
    places: list[dict[int, str]] = [{} for _ in rows]
    filled = 0
    for y, row in enumerate(rows):
        x = 0
        for cell in row:
            while x in places[y]:
                x += 1
            text, across = _text(cell), _span(cell, "colspan", 100)
            for covered in places[y : y + _span(cell, "rowspan", len(rows))]:
                covered.update(dict.fromkeys(range(x, x + across), Spanned(text)))
                filled += across
            places[y][x] = text
            if filled > MAX_CELLS:
                raise refused("table_too_large", cells=f"{MAX_CELLS:,}")
    return [[row.get(x, "") for x in range(max(row, default=-1) + 1)] for row in places]


def _span(cell: HtmlElement, attribute: str, most: int) -> int:
    value = cell.get(attribute, "1")
    return min(max(int(value), 1), most) if value.isdecimal() else 1
