"""Which number format each cell of a workbook has. Calamine gives the values alone."""

import io
import struct
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

from lxml import etree

from knowledge.reading import packages

Styled = tuple[str, int, int, str]  # sheet, row, column, format code
Wanted = Callable[[str], bool]

# Formats that a file names by number alone. Where the currency is not the dollar, Excel writes its own code.
_BUILT_IN = {
    1: "0",
    2: "0.00",
    9: "0%",
    10: "0.00%",
    **dict.fromkeys((11, 48), "0.00E+00"),
    3: "#,##0",
    4: "#,##0.00",
    **dict.fromkeys((5, 6, 42), "$#,##0;($#,##0)"),
    **dict.fromkeys((7, 8, 44), "$#,##0.00;($#,##0.00)"),
    **dict.fromkeys((37, 38, 41), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40, 43), "#,##0.00;(#,##0.00)"),
}
# Record types of XLSB, from [MS-XLSB] 2.3.2.
_ROW, _FORMAT, _STYLE, _SHEET, _CELL_STYLES = 0, 44, 47, 156, 617
_NUMBERS = (2, 5, 9)


def styled_cells(data: bytes, wanted: Wanted) -> Iterator[Styled]:
    """The cells of an XLSX, XLSB or XLS file whose format is wanted. With no such format, none is read."""
    if not data.startswith(b"PK"):
        return _xls(data, wanted)
    return (_xlsb if packages.member(data, "xl/workbook.bin") else _xlsx)(data, wanted)


def _codes(styles: list[int], own: dict[int, str], wanted: Wanted) -> dict[int, str]:
    known = _BUILT_IN | own
    codes = {style: known.get(number, "General") for style, number in enumerate(styles)}
    return {style: code for style, code in codes.items() if code.lower() != "general" and wanted(code)}


def rows_in(data: bytes, path: str, *tags: str) -> Iterator[Any]:
    """Each element in turn, which is dropped once read: as one tree, a sheet would take gigabytes."""
    with zipfile.ZipFile(io.BytesIO(data)).open(path) as part:
        for _, row in etree.iterparse(part, tag=tags, resolve_entities=False):
            yield row
            row.clear()
            if (parent := row.getparent()) is not None:
                del parent[: parent.index(row)]


def _xlsx(data: bytes, wanted: Wanted) -> Iterator[Styled]:
    from openpyxl.utils.cell import column_index_from_string

    styles = packages.xml(packages.member(data, "xl/styles.xml") or b"<none/>")
    own = {int(it.attrib["numFmtId"]): it.get("formatCode", "") for it in styles.iterfind("{*}numFmts/*")}
    codes = _codes([int(it.get("numFmtId", 0)) for it in styles.iterfind("{*}cellXfs/*")], own, wanted)
    if not codes:
        return
    paths = packages.links(data, "xl/workbook.xml")
    for sheet in packages.xml(packages.member(data, "xl/workbook.xml")).iterfind("{*}sheets/*"):
        name, y = sheet.attrib["name"], -1
        path = paths.get(next(value for key, value in sheet.items() if key.endswith("}id")))
        for row in rows_in(data, path, "{*}row") if path else ():
            y, x = int(row.get("r", y + 2)) - 1, -1
            for cell in row:
                place = cell.get("r")
                x = column_index_from_string(place.rstrip("0123456789")) - 1 if place else x + 1
                if code := codes.get(int(cell.get("s", 0))):
                    yield name, y, x, code


def _xls(data: bytes, wanted: Wanted) -> Iterator[Styled]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
    )
    own = {found.format_key: found.format_str for found in book.format_list}
    codes = _codes([style.format_key for style in book.xf_list], own, wanted)
    for sheet in book.sheets() if codes else ():
        for y, row in enumerate(sheet.get_rows()):
            for x, cell in enumerate(row):
                if code := codes.get(cell.xf_index or 0):
                    yield sheet.name, y, x, code


def _xlsb(data: bytes, wanted: Wanted) -> Iterator[Styled]:
    own: dict[int, str] = {}
    styles: list[int] = []
    for kind, body in _records(packages.member(data, "xl/styles.bin")):
        if kind == _FORMAT:
            own[int.from_bytes(body[:2], "little")] = _string(body[2:])[0]
        elif kind == _STYLE:
            styles.append(int.from_bytes(body[2:4], "little"))
        elif kind == _CELL_STYLES:  # those before it are named styles, which no cell points to
            styles.clear()
    if not (codes := _codes(styles, own, wanted)):
        return
    paths = packages.links(data, "xl/workbook.bin")
    for sheet in (
        body for kind, body in _records(packages.member(data, "xl/workbook.bin")) if kind == _SHEET
    ):
        link, rest = _string(sheet[8:])
        name, y = _string(rest)[0], 0
        for kind, body in _records(packages.member(data, paths.get(link, ""))):
            if kind == _ROW:
                (y,) = struct.unpack_from("<I", body)
            elif kind in _NUMBERS:
                x, style = struct.unpack_from("<II", body)
                if code := codes.get(style & 0xFFFFFF):
                    yield name, y, x, code


def _records(part: bytes) -> Iterator[tuple[int, bytes]]:
    """Each has its type and its length, in seven bits a byte, and then its body."""
    file = io.BytesIO(part)

    def number() -> int:
        value = 0
        for shift in range(0, 28, 7):
            (byte,) = file.read(1)
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                break
        return value

    while file.tell() < len(part):
        yield number(), file.read(number())


def _string(body: bytes) -> tuple[str, bytes]:
    """The text that opens a record's body, and what follows it."""
    end = 4 + 2 * int.from_bytes(body[:4], "little")
    return body[4:end].decode("utf-16-le", errors="replace"), body[end:]
