"""A run as a workbook: a sheet for each table in the answer, then sources, checks and decisions."""

import io
import re

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.drawing.image import Image
from openpyxl.styles import Alignment, Font

from engine.record.markdown import cited
from engine.record.view import Run
from ui.export import record
from ui.export.pictures import Contents, pictures
from ui.export.tables import Table, tables

# Leading zeros and long digit strings are identifiers, which a spreadsheet would change.
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,2}(?:,\d{3}){1,3}|[1-9]\d{0,10})(?:\.(\d{1,4}))?(%?)", re.ASCII)
_ROW_PIXELS = 20


def workbook(run: Run, contents: Contents) -> bytes:
    found = [table for section in run.sections for table in tables(section)]
    sheets = [_with_checks(table, n, run) for n, table in enumerate(found, 1)]
    sheets += [record.checks(run), *(t for t in (record.sources(run), record.decisions(run)) if t.rows)]
    book = Workbook()
    book.remove(book.worksheets[0])
    for table in sheets:
        sheet = book.create_sheet(table.title)
        sheet.freeze_panes = "A2"
        for column, texts in enumerate(zip(table.header, *table.rows, strict=True), 1):
            for row, text in enumerate(texts, 1):
                _write(sheet.cell(row, column), text)
            head = sheet.cell(1, column)
            head.font = Font(bold=True)
            width = max(len(text.encode("gb18030", "replace")) for text in texts)  # Chinese is twice as wide
            sheet.column_dimensions[head.column_letter].width = min(70, width + 3)
    if run.files:
        _add_files(book, run, contents)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _add_files(book: Workbook, run: Run, contents: Contents) -> None:
    sheet, row = book.create_sheet(record.say("files", run.language)), 1
    shown = {key: data for section in run.sections for key, data in pictures(section, contents).items()}
    for file in run.files:
        if file.id in shown:
            image = Image(io.BytesIO(shown[file.id]))
            sheet.add_image(image, f"A{row}")
            row += image.height // _ROW_PIXELS + 1
        else:
            sheet.cell(row, 1, record.left_out(file, run))
        row += 1


def _with_checks(table: Table, n: int, run: Run) -> Table:
    numbers, rows = run.numbers(), []
    for row, sentences in zip(table.rows, table.sentences, strict=True):
        verdicts = dict.fromkeys(record.say(f"verdict.{s.verdict}", run.language) for s in sentences)
        sources = sorted({number for s in sentences for number in cited(s, numbers)})
        rows.append([*row, ", ".join(verdicts), ", ".join(map(str, sources))])
    header = [*table.header, record.say("verdict", run.language), record.say("sources", run.language)]
    return Table(record.say("table", run.language, n=n), header, rows)


def _write(cell: Cell, text: str) -> None:
    cell.alignment = Alignment(wrap_text=True, vertical="top")
    if number := _NUMBER.fullmatch(text):
        decimals, percent = number[1] or "", number[2]
        cell.value = float(text.replace(",", "").rstrip("%") + ("e-2" if percent else ""))
        whole = "#,##0" if "," in text else "0"
        cell.number_format = whole + ("." + "0" * len(decimals) if decimals else "") + percent
    else:
        cell.value = record.printable(text)
        # openpyxl takes "=..." for a formula, and so would Excel once someone edits the cell.
        cell.data_type, cell.quotePrefix = "s", text.startswith(("=", "+", "-", "@"))
