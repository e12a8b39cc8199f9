import io
import random
import struct
import zipfile

import openpyxl
import pytest
import xlwt

from knowledge.reading.figures import shown, unrounded
from knowledge.reading.tables import read_tables

# Name, value, format code, and the cell as it is shown.
CELLS = [
    ("Share", 0.12549, "0.0%", "12.5%"),
    ("Rate", 0.07, "0%", "7%"),
    ("Price", 1234.567, '"¥"#,##0.00', "¥1,234.57"),
    ("Weight", 12, '0" kg"', "12 kg"),
    ("Postcode", 2108, "00000", "02108"),
]


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx():
    book = openpyxl.Workbook()
    for x, (name, value, code, _) in enumerate(CELLS, 2):
        book.active.cell(2, x, name)
        book.active.cell(3, x, value).number_format = code
    return book


def xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet")
    for x, (name, value, code, _) in enumerate(CELLS, 1):
        sheet.write(1, x, name)
        sheet.write(2, x, value, xlwt.easyxf(num_format_str=code))
    return book


def open_document(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def open_cell(text, value=None, more=""):
    kind = "string" if value is None else "percentage" if "%" in text else "float"
    more += "" if value is None else f' office:value="{value}"'
    return f'<table:table-cell office:value-type="{kind}" {more}><text:p>{text}</text:p></table:table-cell>'


def ods():
    gap = '<table:table-cell table:number-columns-repeated="2"/>'
    names = "".join(open_cell(name) for name, *_ in CELLS)
    return open_document(
        [gap, gap + names, gap + "".join(open_cell(text, value) for _, value, _, text in CELLS)]
    )


def record(kind, body=b""):
    return bytes([kind] if kind < 128 else [kind & 127 | 128, kind >> 7]) + bytes([len(body)]) + body


def wide(text):
    return struct.pack("<I", len(text)) + text.encode("utf-16-le")


def xlsb():
    def counted(kind, records):
        return record(kind, struct.pack("<I", len(records))) + b"".join(records) + record(kind + 1)

    def row(y):
        return record(0, struct.pack("<IIHBBBI", y, 0, 300, 0, 0, 0, 0))

    codes = [record(44, struct.pack("<H", 164 + n) + wide(cell[2])) for n, cell in enumerate(CELLS)]
    styles = [record(47, struct.pack("<HH12x", 0, number)) for number in (0, *range(164, 164 + len(CELLS)))]
    names = [record(6, struct.pack("<II", x, 0) + wide(cell[0])) for x, cell in enumerate(CELLS, 1)]
    values = [record(5, struct.pack("<IId", x, x, cell[1])) for x, cell in enumerate(CELLS, 1)]
    sheet = [record(129), record(148, struct.pack("<4I", 1, 2, 1, len(CELLS))), record(145)]
    sheet += [row(1), *names, row(2), *values, record(146), record(130)]
    book = [record(131), record(143), record(156, struct.pack("<II", 0, 1) + wide("r1") + wide("Sheet"))]

    def links(**targets):
        root = "http://schemas.openxmlformats.org"
        kinds = f"{root}/officeDocument/2006/relationships"
        listed = "".join(
            f'<Relationship Id="r{n}" Type="{kinds}/{kind}" Target="{path}"/>'
            for n, (kind, path) in enumerate(targets.items(), 1)
        )
        return f'<Relationships xmlns="{root}/package/2006/relationships">{listed}</Relationships>'

    return zipped(
        {
            "_rels/.rels": links(officeDocument="xl/workbook.bin"),
            "xl/workbook.bin": b"".join([*book, record(144), record(157, bytes(26)), record(132)]),
            "xl/_rels/workbook.bin.rels": links(worksheet="worksheets/sheet1.bin", styles="styles.bin"),
            "xl/styles.bin": record(278)
            + counted(615, codes)
            + counted(626, styles[:1])
            + counted(617, styles)
            + record(279),
            "xl/worksheets/sheet1.bin": b"".join(sheet),
        }
    )


@pytest.mark.parametrize("make", [xlsx, xls, xlsb, ods])
def test_passages_say_what_is_shown_and_tables_keep_every_digit(texts, saved, make):
    name, data = f"a.{make.__name__}", saved(make())
    assert texts(name, data) == ["; ".join(f"{name}: {text}" for name, _, _, text in CELLS)]
    [table] = read_tables(name, data)
    assert table.columns == [name for name, *_ in CELLS]
    assert table.rows == [["12.549%", "7%", "1234.567", "12", "02108"]]


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (2.675, "0.00", "2.68"),
        (-1234.5, '"$"#,##0', "-$1,235"),
        (-1234.5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$(1,234.50)"),
        (0, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "0"),
        (-5, "0.00;[Red]0.00", "-5.00"),
        (-0.001, "0.00", "0.00"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (12_345_678, '0.0,,"M"', "12.3M"),
        (12_345_678, '0\\.0,"万元"', "1234.6万元"),
        (1500, '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0', "1.5K"),
        (12.5, '0.0"%"', "12.5%"),
        (0.05, "+0%;-0%", "+5%"),
        (2125550100, "[<=9999999]###-####;(###) ###-####", "(212) 555-0100"),
        (1.5, "0.0#", "1.5"),
        (1.5, 'General" units"', "1.5 units"),
        (1.5, "# ?/?", "1.5"),
        (12345, "0.00E+00", "1.23E+04"),
        (0, '"Yes";"Yes";"No"', "No"),
        (7, ";;;", "7"),
    ],
)
def test_format_codes(value, code, text):
    assert shown(value, code) == text


def test_any_code_gives_some_text():
    chance = random.Random(0)
    tokens = [*'0#?.,;%"\\_*[]$@/ E+-', "[Red]", "[>5]", "[$€-1]", "General", "E+00"]
    for _ in range(5_000):
        code = "".join(chance.choices(tokens, k=chance.randrange(12)))
        value = chance.choice([0, -3, 0.125, 1e300, -1e-300])
        assert shown(value, code)
        assert unrounded(value, code)


def test_figures_with_units_are_not_taken_for_a_header(texts):
    book = openpyxl.Workbook()
    for row in (["Item", 2023, 2024], ["Tea", 5, 6], [], ["Rice", 7, 8], ["Oil", 1, 2]):
        book.active.append(row)
    for row in book.active.iter_rows(min_col=2):
        for cell in row:
            cell.number_format = '"FY"0' if cell.row == 1 else '0" kg"'
    assert texts("a.xlsx", book)[0].split("\n")[1] == "Item: Rice; FY2023: 7 kg; FY2024: 8 kg"


def test_merged_and_repeated_cells_in_ods(texts):
    twice = open_cell("5%", 0.05, 'table:number-columns-repeated="2"')
    rows = [
        "".join(map(open_cell, ["Zone", "Low", "High"])),
        open_cell("EU", more='table:number-rows-spanned="2"') + twice,
        "<table:covered-table-cell/>" + open_cell("6%", 0.06) + open_cell("7%", 0.07),
    ]
    assert texts("a.ods", open_document(rows)) == ["Zone: EU; Low: 5%; High: 5%\nZone: EU; Low: 6%; High: 7%"]


def test_damaged_formats_cost_only_the_formats(reading, saved):
    archive = zipfile.ZipFile(io.BytesIO(saved(xlsx())))
    members = {name: archive.read(name) for name in archive.namelist()}
    members["xl/styles.xml"] += b"<junk>"
    found = reading("a.xlsx", zipped(members))
    assert "Share: 0.12549" in found.pieces[0].text
    assert "number formats" in found.notes[0]
