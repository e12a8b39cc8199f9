"""A run as a Word document."""

import io

import docx
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml.ns import qn
from docx.shared import Inches, Pt
from docx.text.paragraph import Paragraph
from markdown_it.tree import SyntaxTreeNode

from engine.draft import Section, Sentence
from engine.record.view import Run
from ui.export import record
from ui.export.pictures import Contents, pictures
from ui.export.prose import MARK, PARSER, marked
from ui.export.record import printable
from ui.export.tables import Table, chart, table_of
from ui.export.word_parts import Footnotes, add_chart

_TABLE_STYLE = "Light List Accent 1"


def document(run: Run, contents: Contents) -> bytes:
    return _Writer(run, contents).write()


class _Writer:
    def __init__(self, run: Run, contents: Contents) -> None:
        self._run = run
        self._pictures = {section.id: pictures(section, contents) for section in run.sections}
        self._sources = {source.id: source for source in run.sources}
        self._document = docx.Document()
        self._footnotes = Footnotes(self._document)

    def write(self) -> bytes:
        run, word = self._run, self._document
        properties = word.core_properties
        properties.title, properties.author, properties.comments = (
            printable(record.title(run)),
            "Copydesk",
            "",
        )
        if run.language == "zh":
            for language in word.styles.element.iter(qn("w:lang")):
                language.set(qn("w:eastAsia"), "zh-CN")
        word.add_heading(properties.title, 1)
        for section in run.sections:
            if section.heading:
                word.add_heading(printable(section.heading), 2)
            for node in SyntaxTreeNode(PARSER.parse(marked(section))).children:
                self._block(node, section)
            for attached in section.files:
                if picture := self._pictures[section.id].get(attached.id):
                    word.add_picture(io.BytesIO(picture), Inches(6))
                else:
                    word.add_paragraph(record.left_out(attached, run))
            for note in section.notes:
                word.add_paragraph(printable(note), "Quote")
        word.add_heading(record.say("record", run.language), 1)
        word.add_paragraph(printable(record.summary(run)))
        for table in (record.checks(run), record.decisions(run), record.sources(run)):
            if table.rows:
                self._record(table)
        self._footnotes.attach()
        file = io.BytesIO()
        word.save(file)
        return file.getvalue()

    def _block(self, node: SyntaxTreeNode, section: Section, style: str | None = None) -> None:
        word = self._document
        match node.type:
            case "paragraph":
                self._inline(word.add_paragraph(style=style), node, section)
            case "heading":
                self._inline(word.add_heading(level=3), node, section)
            case "fence":
                self._text(word.add_paragraph(), node.content.rstrip(), section, {"code_inline"})
            case "table":
                self._table(node, section)
            case "ordered_list":
                # Word's numbering would run on from the list before, so the numbers are written out.
                for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                    for child in item.children[:1]:
                        self._inline(word.add_paragraph(f"{number}.\t", "List"), child, section)
                    for child in item.children[1:]:
                        self._block(child, section, "List Continue")
            case _:
                bullet = "List Bullet 2" if style else "List Bullet"
                inner = {"bullet_list": bullet, "blockquote": "Quote"}.get(node.type, style)
                for child in node.children:
                    self._block(child, section, inner)

    def _table(self, node: SyntaxTreeNode, section: Section) -> None:
        rows = [row for part in node.children for row in part.children]
        table = self._document.add_table(0, len(rows[0].children), _TABLE_STYLE)
        for row in rows:
            for cell, source in zip(table.add_row().cells, row.children, strict=True):
                self._inline(cell.paragraphs[0], source, section)
        below = self._document.add_paragraph()
        if not self._pictures[section.id] and (bars := chart(table_of(node, section))):
            add_chart(self._document, below, bars)

    def _inline(
        self, paragraph: Paragraph, node: SyntaxTreeNode, section: Section, within: tuple[str, ...] = ()
    ) -> None:
        if node.type in ("text", "code_inline", "fence"):
            self._text(paragraph, node.content, section, {*within, node.type})
        elif node.type in ("softbreak", "hardbreak"):
            paragraph.add_run().add_break()
        for child in node.children:
            self._inline(paragraph, child, section, (*within, node.type))

    def _text(self, paragraph: Paragraph, text: str, section: Section, styles: set[str]) -> None:
        pieces = [*MARK.split(text), None, None]
        for words, end in zip(pieces[::3], pieces[2::3], strict=True):
            if words:
                run = paragraph.add_run(printable(words))
                run.bold, run.italic = "strong" in styles or None, "em" in styles or None
                run.font.name = "Consolas" if "code_inline" in styles else None
            if end:
                self._cite(paragraph, section.sentences[int(end)])

    def _cite(self, paragraph: Paragraph, sentence: Sentence) -> None:
        language = self._run.language
        ids = dict.fromkeys(c.passage_id for c in sentence.citations if c.passage_id in self._sources)
        if notes := [record.footnote(self._sources[key], sentence.citations, language) for key in ids]:
            self._footnotes.add(paragraph, "; ".join(notes))
        if sentence.verdict in ("unsupported", "contradicted", "unverified"):
            flag = paragraph.add_run(f" ({record.say(f'verdict.{sentence.verdict}', language)})")
            flag.font.highlight_color = WD_COLOR_INDEX.YELLOW

    def _record(self, table: Table) -> None:
        self._document.add_heading(table.title, 2)
        grid = self._document.add_table(0, len(table.header), _TABLE_STYLE)
        for row in (table.header, *table.rows):
            for cell, text in zip(grid.add_row().cells, row, strict=True):
                run = cell.paragraphs[0].add_run(printable(text))
                run.font.size, run.bold = Pt(9), row is table.header
