"""Slide decks and e-books."""

import io
import posixpath
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import unquote

from knowledge.reading import dates, drawings, packages
from knowledge.reading.characters import decode, one_line
from knowledge.reading.grids import Spanned, table_blocks, tables_in
from knowledge.reading.html import html_blocks
from knowledge.reading.passages import passages
from knowledge.reading.pieces import Block, Reading
from knowledge.reading.prose import paragraph
from knowledge.reading.remarks import remark
from knowledge.reading.wording import refused

_SLIDE_FURNITURE = {"SLIDE_NUMBER", "FOOTER", "HEADER"}


def read_slides(data: bytes) -> Reading:
    """A slide's number is its page."""
    import pptx

    packages.check(data)
    blocks = []
    for page, slide in enumerate(pptx.Presentation(io.BytesIO(data)).slides, 1):
        title = slide.shapes.title
        name = one_line(title.text.replace("\v", " ")) if title is not None else ""
        shapes = [shape for shape in slide.shapes if shape != title]
        found = list(_shapes(shapes, page))
        if slide.has_notes_slide and slide.notes_slide.notes_text_frame is not None:
            found += _frame(slide.notes_slide.notes_text_frame, page)
        blocks.append([Block("heading", name, page, 1), *found, *_comments(slide, page)])
    return Reading(pieces=[piece for slide in blocks for piece in passages(slide)])


def _shapes(shapes: Iterable[Any], page: int) -> Iterator[Block]:
    for shape in shapes:
        if shape.is_placeholder and getattr(shape.placeholder_format.type, "name", "") in _SLIDE_FURNITURE:
            continue
        if hasattr(shape, "shapes"):
            yield from _shapes(shape.shapes, page)
        elif shape.has_text_frame:
            yield from _frame(shape.text_frame, page)
        elif getattr(shape, "has_table", False):
            for table in tables_in(_cells(shape.table)):
                yield from table_blocks(table, page)
        elif getattr(shape, "has_chart", False):
            yield from _chart(packages.xml(shape.chart_part.blob), page)
        else:
            yield from _diagram(shape, page)


def _diagram(shape: Any, page: int) -> Iterator[Block]:
    for link in shape.element.xpath(".//*[local-name()='relIds']/@r:dm"):
        for line in drawings.lines_in(packages.xml(shape.part.related_part(link).blob)):
            yield Block("prose", line, page)


def _frame(frame: Any, page: int) -> list[Block]:
    return [paragraph(text, page) for line in frame.paragraphs if (text := one_line(line.text))]


def _cells(table: Any) -> list[list[str]]:
    cells = [list(row.cells) for row in table.rows]
    grid = [[one_line(cell.text) for cell in row] for row in cells]
    for y, row in enumerate(cells):
        for x, cell in enumerate(row):
            if cell.is_merge_origin:
                text = grid[y][x]
                for covered in grid[y : y + cell.span_height]:
                    covered[x : x + cell.span_width] = [Spanned(text)] * len(covered[x : x + cell.span_width])
                grid[y][x] = text
    return grid


def _chart(chart: Any, page: int) -> Iterator[Block]:
    title = drawings.chart_title(chart)
    yield Block("prose", title, page)
    yield Block("table", "\n".join(drawings.chart_rows(chart)), page, caption=title)


def _comments(slide: Any, page: int) -> Iterator[Block]:
    for link in slide.part.rels.values():
        if link.reltype.endswith("/comments"):
            part = packages.xml(link.target_part.blob)
            older = [text.text or "" for text in part.iter("{*}text")]
            for text in filter(
                str.strip, older or [" ".join(drawings.lines_in(body)) for body in part.iter("{*}txBody")]
            ):
                yield Block("prose", remark(text), page)


def read_book(data: bytes) -> Reading:
    packages.check(data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    path = (
        packages.xml(archive.read("META-INF/container.xml")).findall(".//{*}rootfile")[0].attrib["full-path"]
    )
    book = packages.xml(archive.read(path))
    items = {item.get("id"): item for item in book.iterfind("{*}manifest/{*}item")}
    locked = packages.member(data, "META-INF/encryption.xml").decode(errors="replace")
    blocks = []
    for name in dict.fromkeys(entry.get("idref") for entry in book.iterfind("{*}spine/{*}itemref")):
        address = items[name].attrib["href"]
        if address in locked:
            raise refused("drm")
        chapter = archive.read(posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(address))))
        blocks += html_blocks(decode(chapter))
    title, published = (book.findtext(f".//{{*}}{field}") or "" for field in ("title", "date"))
    return Reading(one_line(title), dates.saved(published), pieces=passages(blocks))
