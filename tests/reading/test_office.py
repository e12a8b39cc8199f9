import datetime
import io
import zipfile

import docx
import pptx
import pytest
from docx.opc.packuri import PackURI as WordURI
from docx.opc.part import Part as WordPart
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return file.getvalue()


def fill(table, rows):
    for y, row in enumerate(rows):
        for x, text in enumerate(row):
            table.cell(y, x).text = text
    table.cell(1, 0).merge(table.cell(2, 0))


ROWS = [["Zone", "Size", "Fee"], ["EU", "Small", "5"], ["", "Large", "9"]]
LINES = "Zone: EU; Size: Small; Fee: 5\nZone: EU; Size: Large; Fee: 9"


def test_word(reading):
    document = docx.Document()
    document.add_heading("Handbook", 0)
    document.add_heading("Fees", 1)
    document.add_paragraph("Use <b> as is. Pay").add_run("ment is due.").bold = True
    fill(document.add_table(3, 3), ROWS)
    document.add_heading("Leave", 1)
    document.add_paragraph("Ask first.", "List Number")
    found = reading("a.docx", document)
    assert (found.title, found.date) == ("Handbook", None)
    assert [(piece.heading, piece.text) for piece in found.pieces] == [
        ("Handbook > Fees", "Handbook\nFees\nUse <b> as is. Payment is due."),
        ("Handbook > Fees", LINES),
        ("Handbook > Leave", "Leave\n1. Ask first."),
    ]


def test_word_clauses_keep_their_own_numbers(texts):
    document = docx.Document()
    levels = [("decimal", "%1."), ("decimal", "%1.%2"), ("lowerRoman", "(%3)"), ("chineseCounting", "第%4条")]
    scheme = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="4"/>'
        f'<w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for n, (style, text) in enumerate(levels)
    )
    numbering = document.part.numbering_part.element
    numbering.insert(
        0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="77">{scheme}</w:abstractNum>')
    )
    name = numbering.add_num(77).numId
    for depth in (0, 1, 1, 2, 3, None, 0, 1):
        paragraph = document.add_paragraph("Text.")
        if depth is not None:
            place = paragraph._p.get_or_add_pPr().get_or_add_numPr()
            place.get_or_add_ilvl().val, place.get_or_add_numId().val = depth, name
    labels = ["4.", "4.4", "4.5", "(iv)", "第四条", "", "5.", "5.4"]
    assert texts("a.docx", document) == ["\n".join(f"{label} Text.".strip() for label in labels)]


def marked_up(document, text, markup):
    names = nsdecls("w", "m") + ' xmlns:v="urn:schemas-microsoft-com:vml"'
    document.add_paragraph(text)._p.extend(parse_xml(f"<w:p {names}>{markup}</w:p>"))


def run(text, prefix="w"):
    return f"<{prefix}:r><{prefix}:t>{text}</{prefix}:t></{prefix}:r>"


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (f'<w:fldSimple w:instr="REF a">{run("clause 4.2")}</w:fldSimple>', "See clause 4.2"),
        (
            f"<w:r><w:ruby><w:rt>{run('hàn')}</w:rt><w:rubyBase>{run('汉')}</w:rubyBase></w:ruby></w:r>",
            "See 汉",
        ),
        (
            f"<m:oMath><m:f><m:num>{run('n+1', 'm')}</m:num><m:den>{run(2, 'm')}</m:den></m:f></m:oMath>",
            "See (n+1)/2",
        ),
        ("<w:r><w:rPr><w:vanish/></w:rPr><w:t>secret</w:t></w:r>", "See"),
        ("<w:r><w:rPr><w:dstrike/></w:rPr><w:t>old</w:t></w:r>", "See"),
        ('<w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>this</w:t></w:r>', "See this"),
        (
            f"<w:r><w:pict><v:oval><v:textbox><w:txbxContent><w:p>{run('Boxed')}</w:p>"
            "</w:txbxContent></v:textbox></v:oval></w:pict></w:r>",
            "See\nBoxed",
        ),
    ],
)
def test_word_text_is_what_the_page_shows(texts, markup, expected):
    document = docx.Document()
    marked_up(document, "See ", markup)
    assert texts("a.docx", document) == [expected]


def test_a_footnote_stays_with_its_paragraph(texts, saved):
    document = docx.Document()
    marked_up(document, "The cap is $500", '<w:r><w:footnoteReference w:id="2"/></w:r>')
    document.add_heading("Leave", 1)
    file = io.BytesIO(saved(document))
    with zipfile.ZipFile(file, "a") as archive:
        note = f'<w:footnote w:id="2"><w:p>{run("Except in Tokyo.")}</w:p></w:footnote>'
        archive.writestr("word/footnotes.xml", f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>")
    assert texts("a.docx", file.getvalue()) == ["The cap is $500¹\n¹ Except in Tokyo.", "Leave"]


def with_parts(data, **parts):
    file = io.BytesIO(data)
    with zipfile.ZipFile(file, "a") as archive:
        for name, markup in parts.items():
            archive.writestr(f"word/{name}.xml", markup)
    return file.getvalue()


def test_a_comment_is_labelled_and_follows_its_paragraph(reading):
    document = docx.Document()
    cap = document.add_paragraph("The cap is $500.").runs
    document.add_comment(cap, "Effective: 1 March 2031?", author="Legal")
    document.add_comment(cap, "应为六百。", author="财务")
    fill(table := document.add_table(3, 3), ROWS)
    document.add_comment(table.cell(1, 1).paragraphs[0].runs, "Check this size.")
    document.add_heading("Leave", 1)
    found = reading("a.docx", document)
    assert [piece.text for piece in found.pieces] == [
        "The cap is $500.\nComment by Legal: Effective: 1 March 2031?\n批注（财务）：应为六百。",
        LINES,
        "Comment: Check this size.",
        "Leave",
    ]
    assert found.date is None


def test_a_resolved_comment_says_so(texts, saved):
    document = docx.Document()
    comment = document.add_comment(document.add_paragraph("Pay monthly.").runs, "Weekly?")
    comment.paragraphs[0]._p.set(qn("w14:paraId"), "1A")
    states = '<all xmlns:x="w15"><x:commentEx x:paraId="1A" x:done="1"/></all>'
    data = with_parts(saved(document), commentsExtended=states)
    assert texts("a.docx", data) == ["Pay monthly.\nResolved comment: Weekly?"]


def test_tracked_changes_count_as_accepted(texts, saved):
    document = docx.Document()
    old = '<w:r><w:delText>30</w:delText><w:footnoteReference w:id="2"/></w:r>'
    moved = f"<w:moveFrom>{run(' net')}</w:moveFrom>{run(' days')}<w:moveTo>{run(' net')}</w:moveTo>"
    marked_up(document, "Pay in ", f"<w:del>{old}</w:del><w:ins>{run(45)}</w:ins>{moved}")
    steps = [document.add_paragraph(text, "List Number") for text in ("Ask.", "", "Sign.")]
    steps[1]._p.pPr.append(parse_xml(f"<w:rPr {nsdecls('w')}><w:del/></w:rPr>"))
    fill(table := document.add_table(4, 3), [*ROWS, ["US", "Small", "7"]])
    table.rows[3]._tr.get_or_add_trPr().append(parse_xml(f"<w:del {nsdecls('w')}/>"))
    note = f'<w:footnote w:id="2"><w:p>{run("Gone.")}</w:p></w:footnote>'
    data = with_parts(saved(document), footnotes=f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>")
    assert texts("a.docx", data) == ["Pay in 45 days net\n1. Ask.\n2. Sign.", LINES]


def test_charts_in_word_and_slides_read_as_shown(texts):
    figures = CategoryChartData(number_format="0.0%")
    figures.categories = [datetime.date(2024, 3, 1)]
    figures.add_series("Share", [0.125])
    deck = pptx.Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    chart = shapes.add_chart(XL_CHART_TYPE.LINE, 0, 0, 900, 900, figures).chart
    chart.chart_title.text_frame.text = "Growth"
    assert texts("a.pptx", deck) == ["Growth", "2024-03-01; Share: 12.5%"]

    document = docx.Document()
    part = WordPart(WordURI("/word/charts/c.xml"), "application/xml", chart.part.blob, document.part.package)
    link = document.part.relate_to(part, RELATIONSHIP_TYPE.CHART)
    marked_up(
        document, "See:", f'<w:r><w:drawing><c:chart {nsdecls("c", "r")} r:id="{link}"/></w:drawing></w:r>'
    )
    assert texts("a.docx", document) == ["See:\nGrowth\n2024-03-01; Share: 12.5%"]


@pytest.mark.parametrize("body", ["<text>Too low?</text>", "<txBody><p><r><t>Too low?</t></r></p></txBody>"])
def test_a_comment_on_a_slide(texts, body):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text = "Fees"
    markup = f"<cmLst><cm>{body}</cm></cmLst>".encode()
    part = Part(PackURI("/ppt/comments/c.xml"), "application/xml", slide.part.package, markup)
    slide.part.relate_to(part, RELATIONSHIP_TYPE.COMMENTS)
    assert texts("a.pptx", deck) == ["Fees\nComment: Too low?"]


def test_a_page_header_names_and_dates_the_document(reading):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Policy HR-204\tEffective: 1 March 2024"
    document.sections[0].first_page_header.paragraphs[0].text = "Never shown"
    document.sections[0].footer.paragraphs[0].text = "Internal\tPage 1 of 9"
    document.add_heading("Travel", 0)
    found = reading("a.docx", document)
    assert [piece.text for piece in found.pieces] == [
        "Policy HR-204\nEffective: 1 March 2024",
        "Travel",
        "Internal",
    ]
    assert (found.title, str(found.date)) == ("Travel", "2024-03-01")


def test_slides(reading):
    deck = pptx.Presentation()
    first, second = (deck.slides.add_slide(deck.slide_layouts[5]) for _ in range(2))
    first.shapes.title.text = "Fees"
    fill(first.shapes.add_table(3, 3, 0, 0, 900, 900).table, ROWS)
    second.shapes.title.text = "Sales"
    figures = CategoryChartData()
    figures.categories = ["North"]
    figures.add_series("Units", [12.5])
    second.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 900, 900, figures)
    second.notes_slide.notes_text_frame.text = "Mention the fair."
    found = reading("a.pptx", deck)
    assert found.date is None
    assert [(piece.page, piece.text) for piece in found.pieces] == [
        (1, f"Fees\n{LINES}"),
        (2, "Sales\nNorth; Units: 12.5"),
        (2, "Mention the fair."),
    ]


def test_smartart(texts):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[6])
    steps = b"<model><t><p><r><t>Request</t></r></p></t><t><p><r><t>Approve</t></r></p></t></model>"
    part = Part(PackURI("/ppt/diagrams/data1.xml"), "application/xml", slide.part.package, steps)
    link = slide.part.relate_to(part, RELATIONSHIP_TYPE.DIAGRAM_DATA)
    content = slide.shapes.add_table(1, 1, 0, 0, 900, 900).element.graphic.graphicData
    content.set("uri", "http://schemas.openxmlformats.org/drawingml/2006/diagram")
    content[:] = [parse_xml(f'<relIds {nsdecls("r")} r:dm="{link}"/>')]
    assert texts("a.pptx", deck) == ["Request\nApprove"]


BOOK = {
    "META-INF/container.xml": '<container><rootfile full-path="b/c.opf"/></container>',
    "b/c.opf": """<package><metadata><title>Tea</title></metadata>
        <manifest><item id="x" href="a%201.xhtml"/><item id="y" href="z.xhtml"/></manifest>
        <spine><itemref idref="y"/><itemref idref="x"/></spine></package>""",
    "b/a 1.xhtml": "<?xml version='1.0'?><html><head><title/></head><body><h1>Two</h1><p>Brew it.</p>",
    "b/z.xhtml": "<h1>One</h1><p>Pick it.</p>",
}


def test_a_book_is_read_in_spine_order(texts, refusal):
    assert texts("a.epub", zipped(BOOK)) == ["One\nPick it.", "Two\nBrew it."]
    assert "DRM" in refusal("a.epub", zipped(BOOK | {"META-INF/encryption.xml": '<c URI="b/z.xhtml"/>'}))


def test_locked_and_oversized_packages(refusal, monkeypatch):
    locked = b"\xd0\xcf\x11\xe0" + bytes(500) + "EncryptedPackage".encode("utf-16-le")
    monkeypatch.setattr("knowledge.reading.packages.MAX_UNPACKED_BYTES", 1_000_000)
    for name in ("a.docx", "a.pptx", "a.xlsx", "a.epub"):
        assert "password" in refusal(name, locked)
        assert "unpacks to more" in refusal(name, zipped({"big": " " * 2_000_000}))
