"""Paragraphs and headings from lines that were wrapped to fit a page or a screen."""

import re
from collections.abc import Iterator

from knowledge.reading.characters import WIDE, one_line, size
from knowledge.reading.pieces import Block

UNMARKED_LEVEL = 50  # headings known only by their wording or weight rank below all marked ones

FINISHED = re.compile(r"[.!?:。！？：；][\"'”’)）」]*[⁰¹²³⁴-⁹]*$")
BULLET = re.compile(r"[•◦▪■●○‣·\uf0a7\uf0b7\uf0d8]\s*|[-*–]\s+(?=[^\d\s])")
NUMBERING = re.compile(
    r"(?:\d{1,2}[.)]|\d{1,2}(?:\.\d{1,2})+\.?(?= [A-Z])|\(\w{1,3}\)|[a-z]\)|\[\d{1,3}\])\s"
    r"|\d{1,2}[、．]|\d{1,2}\.(?=[\u3400-\u9fff])|（\w{1,3}）|[一二三四五六七八九十]{1,3}、|第\w{1,6}[章节節条條]\s"
)
PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:page |第 ?)?(\d{1,4})(?: ?页)?(?: ?(?:of|/|[，,]? ?共) ?\d+(?: ?页)?)?[-–— ]*", re.IGNORECASE
)
_COMMAND = re.compile(r"\$ [a-z./]")
_LABEL = re.compile(r"[A-Z][\w /'-]{0,28}: \S|[\u3400-\u9fff]{1,8}[：:]")
_DANGLING = re.compile(r"(?:[,，、]|\b(?:the|an?|of|and|or|to|in|by|for|with|from|at|is|are|than))$")
_MID_SENTENCE = re.compile(r"\b(?:[A-Z]\w{0,3}|e\.g|i\.e|vs|al)\.$|\w:$")
_PUNCTUATED = re.compile(r"[.!?][\"”)]?(?: |$)|[。！？，；]")
_WIDE = re.compile(f"[{WIDE}]")
_RULE = re.compile(r"([-=_*~#])\1{2,}|[+|] ?:?[-=]{3}[-=+|: ]*")
CALLOUT = re.compile(r"(?:note|tip|warning|caution|important|注意|提示|警告|小心|重要)[:：!]?", re.IGNORECASE)
_DIVISIONS = [
    re.compile(r"第[\d一二三四五六七八九十百]{1,6}(?:部分|[编篇])|(?:PART|Part) [\dIVX]+\b"),
    re.compile(
        r"第 ?[\d一二三四五六七八九十百]{1,6} ?章|章 \d+\. "
        r"|(?:CHAPTER|Chapter|APPENDIX|Appendix) [\dA-Z]{1,4}\b"
        r"|(?:References|REFERENCES|Bibliography|参考文献|參考文獻)$"
    ),
    re.compile(r"第[\d一二三四五六七八九十百]{1,6}[节節]"),
    re.compile(r"第[\d一二三四五六七八九十百]{1,6}[条條]\s|[一二三四五六七八九十]{1,3}、"),
]


def runs_on(line: str, following: str, *, full: bool) -> bool:
    """Whether a line broke only for lack of room. `full` says that it reaches the margin."""
    if BULLET.match(following) or following[0] in "□☐☑☒√|" or line[0] == line[-1] == "|":
        return False
    if _COMMAND.match(line) or _COMMAND.match(following):
        return False
    if _cuts_address(line, following):
        return True
    if _DANGLING.search(line[-6:]) and not re.match(r"\(?\w{1,3}[.)）]\s", following):
        return True
    if NUMBERING.match(following):
        return False
    if _LABEL.match(following) and (_LABEL.match(line) or FINISHED.search(line[-8:])):
        return False
    if following[0].islower() and not FINISHED.search(line[-8:]):
        return full or (line.count(" ") >= 3 and not re.match(r"\S+ ?[:=]", following[:30]))
    return full


def _cuts_address(line: str, following: str) -> bool:
    """A web address may be wrapped after any of its dots."""
    return line[-1] == "." and following[0].islower() and "://" in line[-200:].rpartition(" ")[2]


def ends_paragraph(line: str) -> bool:
    """A break after a sentence costs nothing, but a stop after Mr or U.S. may not end one."""
    return bool(FINISHED.search(line[-8:])) and not _MID_SENTENCE.search(line[-8:])


def is_list(lines: list[str]) -> bool:
    """Lines that each start afresh, with no sentence end in any, were not wrapped, however long."""
    return not any(line[0].islower() or _PUNCTUATED.search(line) for line in lines)


def joined(lines: list[str]) -> str:
    parts = lines[:1]
    for line in lines[1:]:
        last = parts[-1]
        closed = (
            (last[-1] in "-–—/@\ufffe" and last[-2:-1] != " ") or _WIDE.match(last[-1]) or _WIDE.match(line)
        )
        parts += [line] if closed or _cuts_address(last, line) else [" ", line]
    return "".join(parts)


def unwrapped(text: str) -> list[str]:
    """The paragraphs, list items and labelled lines in a text."""
    paragraphs: list[list[str]] = []
    for run in re.split(r"\n[^\S\n]*+\n", text):
        lines = [line for line in map(one_line, run.split("\n")) if line and not _RULE.fullmatch(line)]
        margin = 0 if len(lines) < 2 or is_list(lines) else max(map(size, lines))
        for index, line in enumerate(lines):
            if index and runs_on(lines[index - 1], line, full=_full(lines[index - 1], line, margin)):
                paragraphs[-1].append(line)
            else:
                paragraphs.append([line])
    return [joined(lines) for lines in paragraphs]


def _full(line: str, following: str, margin: float) -> bool:
    if not 50 <= margin <= 130 or line[:4] == following[:4]:  # log lines start alike
        return False
    if ends_paragraph(line):
        return False
    if _WIDE.match(line[-1]):
        return size(line) >= margin * 0.9
    return size(line) + len(following.partition(" ")[0]) >= margin * 0.85


def could_be_heading(text: str) -> bool:
    """A bold Note or Warning opens one paragraph, and would mislabel all that follow it."""
    short = size(text) <= 120 and text[-1] not in ".,;。，；、"
    return short and any(map(str.isalpha, text)) and not CALLOUT.fullmatch(text)


def paragraph(text: str, page: int | None = None) -> Block:
    """Many documents mark their chapters by wording alone."""
    if size(text) <= 70 and could_be_heading(text):
        for depth, division in enumerate(_DIVISIONS):
            if division.match(text):
                return Block("heading", text, page, UNMARKED_LEVEL + depth)
    if bullet := BULLET.match(text):
        text = text[bullet.end() :]
    return Block("prose", text, page)


def paragraphs(text: str, page: int | None = None) -> Iterator[Block]:
    return (paragraph(line, page) for line in unwrapped(text))
