"""A run as Markdown with footnotes."""

import base64
import re
from collections.abc import Callable

from markdown_it import MarkdownIt

from engine.draft import RunFile, Section
from engine.record.markdown import cited
from engine.record.view import Run
from ui.export import record
from ui.export.pictures import Contents
from ui.export.prose import MARK, marked
from ui.export.tables import Chart, Table, chart, tables

_VIEWER = MarkdownIt("commonmark").enable("table")  # what another program would make of the file
_ACTIVE = {"html_block", "html_inline", "image", "link_open"}
_SYNTAX = re.compile(r"[\\`*_\[\]|#~]")
_BAR_WIDTH = 30


def answer(run: Run) -> str:
    return "\n\n".join([*_body(run, {}), *_footnotes(run)]) + "\n"


def report(run: Run, contents: Contents) -> str:
    blocks = [f"# {_literal(record.title(run))}", *_body(run, contents, charts=True)]
    blocks += [f"## {record.say('record', run.language)}", _literal(record.summary(run))]
    for table in (record.checks(run), record.decisions(run)):
        blocks += [f"### {table.title}", _table(table)] if table.rows else []
    return "\n\n".join([*blocks, *_footnotes(run)]) + "\n"


def _body(run: Run, contents: Contents, charts: bool = False) -> list[str]:
    """Code keeps its angle brackets, unless something would load, run or pass for a footnote."""
    references: dict[str, object] = {}
    parsed = _VIEWER.parse("\n\n".join(_blocks(run, {}, charts, str)), references)
    active = any(token.type in _ACTIVE for block in parsed for token in (block, *(block.children or [])))
    forged = any("[^" in marked(section) for section in run.sections)
    return _blocks(run, contents, charts, _inert if active or references or forged else str)


def _blocks(run: Run, contents: Contents, charts: bool, escape: Callable[[str], str]) -> list[str]:
    blocks = []
    for section in run.sections:
        blocks += [f"## {_literal(section.heading)}"] if section.heading else []
        blocks.append(_prose(section, run, escape))
        if charts and not any(file.id in contents for file in section.files):
            blocks += [_bars(bars) for table in tables(section) if (bars := chart(table))]
        blocks += [_file(file, contents.get(file.id), run) for file in section.files]
        blocks += [f"> {_literal(note)}" for note in section.notes]
    return [block for block in blocks if block]


def _file(file: RunFile, data: bytes | None, run: Run) -> str:
    if data is None:
        return _literal(record.left_out(file, run))
    media_type = file.media_type.partition(";")[0]
    return f"![{_literal(file.name)}](data:{media_type};base64,{base64.b64encode(data).decode()})"


def _prose(section: Section, run: Run, escape: Callable[[str], str]) -> str:
    numbers = run.numbers()

    def markers(mark: re.Match[str]) -> str:
        if not mark[2]:
            return ""
        sentence = section.sentences[int(mark[2])]
        notes = "".join(f"[^{n}]" for n in cited(sentence, numbers))
        doubted = sentence.verdict in ("unsupported", "contradicted", "unverified")
        # The space keeps a sentence's last "!" from making an image of its footnote.
        notes = f" {notes}" if notes and sentence.text.endswith("!") else notes
        return notes + (f" *({record.say(f'verdict.{sentence.verdict}', run.language)})*" if doubted else "")

    return MARK.sub(markers, marked(section, escape)).strip()


def _footnotes(run: Run) -> list[str]:
    citations = [citation for sentence in run.sentences for citation in sentence.citations]
    cited_sources = (source for source in run.sources if source.cited)
    return [f"[^{s.n}]: {_literal(record.footnote(s, citations, run.language))}" for s in cited_sources]


def _table(table: Table) -> str:
    lines = [[_literal(cell) for cell in row] for row in (table.header, *table.rows)]
    lines.insert(1, ["---"] * len(table.header))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _bars(bars: Chart) -> str:
    rows = [[label, f"{'█' * round(share * _BAR_WIDTH)} {text}"] for label, share, text in bars.rows]
    return _table(Table("", ["", bars.title], rows))


def _inert(text: str) -> str:
    return text.replace("<", "&lt;").replace("[", "&#91;")


def _literal(text: str) -> str:
    return _SYNTAX.sub(r"\\\g<0>", " ".join(text.split())).replace("&", "&amp;").replace("<", "&lt;")
