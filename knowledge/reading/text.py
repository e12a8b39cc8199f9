"""Plain text, Markdown and source code."""

import re
from functools import cache
from html import escape
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from knowledge.reading import dates
from knowledge.reading.characters import decode, one_line, size
from knowledge.reading.passages import passages
from knowledge.reading.pieces import Block, Reading
from knowledge.reading.plain import text_blocks
from knowledge.reading.prose import ends_paragraph, joined, runs_on

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n(?=[\w-]+ ?[:=]|#)(.{0,10000}?)\n\1 *(?:\n|$)", re.DOTALL)
_FIELD = re.compile(r"^([\w-]+) ?[:=] *(\S.*)$", re.MULTILINE)
_DATE_FIELDS = ("effective", "effectivedate", "updated", "lastupdated", "lastmod", "modified", "date", "日期")
_EXPIRY_FIELDS = ("expires", "expiry", "expirydate", "validuntil")
_SITE_FIELDS = {"title", "layout", "slug", "permalink", "weight", "draft", "image", "sidebarposition"}
# Named in a sentence, these would hide the rest of the document.
_ENCLOSING = {"script", "style", "title", "head", "select", "textarea", "template", "object", "iframe", "nav"}
# Footnote marks, and the bold that CommonMark does not see beside Chinese punctuation.
_LEFT_OVER = re.compile(r"\[\^\w{1,20}\]:?|\*\*(?=[^*]{0,200}[\u3400-\u9fff])([^*]{1,200})\*\*")


def read_text(data: bytes) -> Reading:
    return Reading(pieces=passages(text_blocks(decode(data))))


def read_code(data: bytes) -> Reading:
    return Reading(pieces=passages([Block("code", decode(data))]))


def read_markdown(data: bytes) -> Reading:
    text = decode(data).lstrip("\n")
    fields: dict[str, tuple[str, str]] = {}
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        for key, value in _FIELD.findall(front[2]):
            fields[re.sub("[-_]", "", key.lower())] = (key, one_line(value).strip("\"'"))
    title = fields.get("title", ("", ""))[1]
    blocks = markdown_blocks(text)
    if title and not any(block.kind == "heading" and block.text == title for block in blocks[:1]):
        blocks.insert(0, Block("heading", title))
    shown = [f"{key}: {value}" for name, (key, value) in fields.items() if name not in _SITE_FIELDS]
    blocks.insert(int(bool(blocks) and blocks[0].kind == "heading"), Block("prose", "\n".join(shown)))
    date, expires = (
        next((dates.date_at(fields[name][1]) for name in names if name in fields), None)
        for names in (_DATE_FIELDS, _EXPIRY_FIELDS)
    )
    return Reading(title, date, expires, passages(blocks))


def markdown_blocks(text: str) -> list[Block]:
    from knowledge.reading.html import html_blocks

    return html_blocks(_markdown().render(text))


def _line(tokens: list[Any], indexes: range) -> list[str]:
    within = takewhile(lambda index: not tokens[index].type.endswith("break"), indexes)
    return [tokens[index].content for index in within]


@cache
def _markdown() -> "MarkdownIt":
    from lxml.html.defs import tags
    from markdown_it import MarkdownIt

    def markup(_: object, tokens: list[Any], index: int, *__: object) -> str:
        """What only looks like a tag, such as List<String> or <your key>, is text."""
        content: str = tokens[index].content
        tag = re.match(r"\s*</?([\w-]+)", content)
        unknown = tag and (
            tag[1] not in tags or (tokens[index].type == "html_inline" and tag[1] in _ENCLOSING)
        )
        return escape(content) if unknown else content

    def words(_: object, tokens: list[Any], index: int, *__: object) -> str:
        return escape(_LEFT_OVER.sub(r"\1", tokens[index].content))

    def line_break(_: object, tokens: list[Any], index: int, *__: object) -> str:
        """Markdown would also join lines such as `Owner: Finance` and `Status: Approved`."""
        line = _line(tokens, range(index - 1, -1, -1))[::-1]
        before, after = "".join(line).strip(), "".join(_line(tokens, range(index + 1, len(tokens)))).strip()
        if before and after and runs_on(before, after, full=size(before) > 30 and not ends_paragraph(before)):
            return " " if len(joined([before, after])) > len(before + after) else ""
        return "<br>"

    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    parser.add_render_rule("text", words)
    parser.add_render_rule("softbreak", line_break)
    parser.add_render_rule("html_inline", markup)
    parser.add_render_rule("html_block", markup)
    return parser
