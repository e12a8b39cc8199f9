import datetime

import openpyxl
import pytest

from knowledge.errors import Refused
from knowledge.reading.tables import Table, read_tables

WESTERN = "Region,Product,Revenue\nZürich,Café crème,1200\nSouth,Gadget,980\nEast,Größe €5,15000\n"
CHINESE = "地區,產品,金額\n華北,筆記本電腦,1200\n華南,印表機,980\n西部,顯示器,15000\n"


def test_a_row_names_its_columns(texts):
    table = 'Region,Revenue,Note\nNorth,"1,200","two\nlines"\nSouth,980,\n'
    assert texts("a.csv", table) == [
        "Region: North; Revenue: 1,200; Note: two lines\nRegion: South; Revenue: 980"
    ]


@pytest.mark.parametrize(
    ("table", "encoding"),
    [(WESTERN, name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")]
    + [(CHINESE, name) for name in ("utf-8-sig", "utf-16", "gb18030", "big5")],
)
def test_encodings(texts, table, encoding):
    assert texts("a.csv", table.encode(encoding)) == texts("a.csv", table)
    assert table.split("\n")[1].split(",")[1] in texts("a.csv", table)[0]


@pytest.mark.parametrize("table", [WESTERN, CHINESE])
@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace(",", ";"),
        lambda text: text.replace(",", "\t"),
        lambda text: text.replace(",", ", "),
        lambda text: "sep=;\n" + text.replace(",", ";"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n" + text.replace("\n", "\n\n,,\n"),
        lambda text: text.replace("\n", ",,\n"),
    ],
)
def test_ways_of_saving(texts, table, change):
    assert texts("A.CSV", change(table)) == texts("a.csv", table)


@pytest.mark.parametrize(
    "title", ["Sales\n", "Sales,,\n,,\n", "Sales, by region\n\n", "Sales\nExported:,2024-01-05\n"]
)
def test_a_title_leaves_the_rows_alone(reading, texts, title):
    [rows] = reading("a.csv", title + WESTERN).pieces
    assert [rows.text] == texts("a.csv", WESTERN)
    assert rows.heading.startswith("Sales")


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Item;Price\nTea;1,50\nRice;2,75\n", "Item: Tea; Price: 1,50\nItem: Rice; Price: 2,75"),
        ("Tea,3,4\nRice,5,6\n", "Tea; 3; 4\nRice; 5; 6"),
        ("Region,2023,2024\nNorth,5,6\n", "Region: North; 2023: 5; 2024: 6"),
        ("Code,Name\n007,Tea,extra\n", "Code: 007; Name: Tea; extra"),
        ("Name\nTea\nRice\n", "Name: Tea\nName: Rice"),
        ("Item,Stock\nTea,5\nRice,unknown\n", "Item: Tea; Stock: 5\nItem: Rice; Stock: unknown"),
        (
            "Item,Size,Stock\nTea,S,5\n\nRice,M,unknown\nOil,L,7\n",
            "Item: Tea; Size: S; Stock: 5\nItem: Rice; Size: M; Stock: unknown\nItem: Oil; Size: L; Stock: 7",
        ),
        ("Name,,City\nAda,x,Paris\nBo,y,Rome 2\n", "Name: Ada; x; City: Paris\nName: Bo; y; City: Rome 2"),
        ("Item,Stock\nTea,5\nNote: unaudited\n", "Item: Tea; Stock: 5\nNote: unaudited"),
        ("Item,Price,City\n,$,\n\x1b[32mTea\x1b[0m,5,Oslo\n", "Item: Tea; Price $: 5; City: Oslo"),
        ("A,B,C,D,E\n1,2,,,\n", "A: 1; B: 2"),
    ],
)
def test_headers(texts, table, expected):
    assert texts("a.csv", table) == [expected]


def test_an_open_quote_is_named(refusal):
    assert "row 2" in refusal("a.csv", 'Item,Note\nTea,"oops\nRice,fine\n')


def test_a_long_row_says_whose_it_is_in_every_part(texts):
    parts = texts("a.csv", "Name,Story\nTea," + "It grows on hills. " * 150)
    assert len(parts) > 2
    assert all(part.startswith("Name: Tea; ") and len(part) <= 1000 for part in parts)


def workbook(*rows, merged=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    return book


def test_merged_cells_and_every_sheet(saved):
    book = workbook(
        ["Results"],
        ["Region", "City", "Revenue", None],
        [None, None, 2023, 2024],
        ["North", "Oslo", 5, 6],
        [None, "Bergen", 7, 8],
        merged=["A1:D1", "A2:A3", "B2:B3", "C2:D2", "A4:A5"],
    )
    book.create_sheet("Blank")
    staff = book.create_sheet("Staff")
    staff["C3"], staff["D3"], staff["C4"], staff["D4"] = "Team", "Size", "Sales", 4
    rows = [["North", "Oslo", "5", "6"], ["North", "Bergen", "7", "8"]]
    assert read_tables("a.xlsx", saved(book)) == [
        Table("Sheet", "Results", ["Region", "City", "Revenue 2023", "Revenue 2024"], rows),
        Table("Staff", "", ["Team", "Size"], [["Sales", "4"]]),
    ]


def test_cells_read_as_shown(texts):
    book = workbook(list("ABCDEF"), [0.1 + 0.2, 0.125, datetime.date(2024, 3, 5), True, 123456789012, "#N/A"])
    book.active["B2"].number_format = "0.0%"
    assert texts("a.xlsx", book) == ["A: 0.3; B: 12.5%; C: 2024-03-05; D: TRUE; E: 123456789012; F: #N/A"]


def test_a_form_names_each_value(reading):
    book = workbook(
        ["Owner", "Finance"], ["Status", "Approved"], ["Effective", "2024-03-15"], ["Area", "Nordics"]
    )
    found = reading("a.xlsx", book)
    assert found.pieces[0].text == "Owner: Finance\nStatus: Approved\nEffective: 2024-03-15\nArea: Nordics"
    assert found.date == datetime.date(2024, 3, 15)


def test_two_tables_on_one_sheet(saved):
    book = workbook(["Item", "Price"], ["Tea", 3], ["Rice", 4], [], ["Staff"], ["Team", "Size"], ["Sales", 4])
    found = [(table.title, table.columns) for table in read_tables("a.xlsx", saved(book))]
    assert found == [("", ["Item", "Price"]), ("Staff", ["Team", "Size"])]


def test_only_tables_are_tables():
    with pytest.raises(Refused, match="not a table"):
        read_tables("a.md", b"# Title")


def test_a_code_keeps_its_leading_zeros(texts):
    book = workbook(["Town", "Postcode"], ["Boston", 2108])
    book.active["B2"].number_format = "00000"
    assert texts("a.xlsx", book) == ["Town: Boston; Postcode: 02108"]


@pytest.mark.parametrize("export", ["Item\tUnits\nTea\t5\n", "<table><tr><td>Item<td>Units<tr><td>Tea<td>5"])
def test_an_export_that_is_only_named_xls(texts, export):
    assert texts("a.xls", export) == ["Item: Tea; Units: 5"]


def test_a_line_of_particulars_is_not_the_header(texts):
    table = "Item,City,Size,Units,Price\nTea,Oslo,S,5,3\n"
    assert texts("a.csv", "Owner:,Finance,,Status:,Final\n" + table) == texts("a.csv", table)


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("Café", "cp1252"),
        ("“new”", "cp1252"),
        *((form.format(sign), "cp1252") for sign in "–’•£¥°²™é" for form in ("9{}5", "{}5", "Tea{}")),
        ("São Paulo", "gb18030"),
        ("Gößnitz Ångström François São Köln Malmö Århus Logroño", "gb18030"),
    ],
)
def test_a_few_accents_are_read(words, encoding):
    assert read_tables("a.csv", f"Order,Place\nA-1,{words}\n".encode(encoding))[0].rows == [["A-1", words]]


@pytest.mark.parametrize(
    "cell",
    [
        "Montréal".encode("gb18030"),
        "Zürich Café Bogotá Málaga Nestlé Perú Müller García Cádiz".encode("gb18030"),
        "スーダン グアテマラ セネガル アンゴラ".encode("cp932"),
        "Руководство".encode("cp1251"),
        "1.\xa0Zoll 2.\xa0Größe 3.\xa0Preis".encode() + " Málaga".encode("cp1252"),
        "Zürich Düsseldorf Café".encode() + " Málaga".encode("cp1252"),
    ],
)
def test_a_wrong_guess_is_refused_and_not_indexed(refusal, cell):
    assert "Save it as UTF-8" in refusal(
        "a.csv", b"Order,Place\n" + b"A-1,London\n" * 20 + b"A-2,%s\n" % cell
    )


@pytest.mark.parametrize(("word", "encoding"), [("北京仓库", "gb18030"), ("臺北倉庫", "big5")])
def test_a_few_chinese_words_far_into_an_english_table_are_read(word, encoding):
    table = "Order,Item,Place\n" + "A-100,Widget,London\n" * 1500 + f"A-101,Chair,{word}\n"
    assert read_tables("orders.csv", table.encode(encoding))[0].rows[-1][-1] == word
