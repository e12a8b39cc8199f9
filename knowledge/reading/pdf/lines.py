"""A page's text as runs with their place and type, in the order they were drawn."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

import pypdfium2.raw as pdfium

from knowledge.reading.characters import RAISED, WIDE, one_line
from knowledge.reading.characters import size as weight
from knowledge.reading.pdf.rules import Rules

SOFT_BREAK = "\ufffe"  # PDFium's mark for a hyphen at the end of a line

_LINE = re.compile(r"[^\s\ufffe][^\r\n\ufffe]*+\ufffe?")
_WORD = re.compile(r"\S+")
_WIDE = re.compile(f"[{WIDE}{SOFT_BREAK}]")
_DIGITS = re.compile(r"[0-9]+")
_MARKER = re.compile(r"[^\w\s]|o|\(?\w{1,2}[.)]|\(\w{1,4}\)|\[\d+\]|（\w+）|\w{1,3}、")
_SUBSECTION = re.compile(r"(?:\d{1,2}|[A-Z])(?:\.\d{1,2})+\.?")
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi\b|cmbx", re.IGNORECASE)
_FIXED = re.compile(
    rb"courier|mono(?!type)|nimbusmon|consol|menlo|(?:cm|sf|x)(?:sl|i)?tt|typewriter", re.IGNORECASE
)

Edges = tuple[float, float, float, float]  # left, right, top, bottom


@dataclass(slots=True)
class Run:
    """A line of one column or one cell. `y` is its baseline, and grows down the page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool = False
    fenced: bool = False  # a border lies between it and the line above
    aside: bool = False  # outside the flow: a running head, or a stamp up the margin
    fixed: bool = False  # wholly in type of fixed width

    def level_with(self, other: "Run") -> bool:
        return abs(self.y - other.y) < 0.55 * max(self.size, other.size)


class _Characters:
    """Measures characters as if the page's main direction of writing were upright."""

    def __init__(self, page: Any, respace: bool) -> None:
        self.respace = respace
        self._page, self.rules = page.raw, Rules(page.page)
        self._box, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._font = ctypes.create_string_buffer(128)
        self.turns = 0

    def direction(self, index: int) -> int:
        pdfium.FPDFText_GetMatrix(self._page, index, self._matrix)
        return round(math.atan2(self._matrix.b, self._matrix.a) / (math.pi / 2)) % 4

    def box(self, index: int) -> Edges:
        box = self._box
        pdfium.FPDFText_GetLooseCharBox(self._page, index, box)
        if not self.turns:
            return box.left, box.right, -box.top, -box.bottom
        if self.turns == 1:
            return box.bottom, box.top, box.left, box.right
        if self.turns == 2:
            return -box.right, -box.left, box.bottom, box.top
        return -box.top, -box.bottom, -box.right, -box.left

    def type(self, index: int) -> tuple[float, float]:
        """Baseline and size."""
        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium.FPDFText_GetCharOrigin(self._page, index, x, y)
        pdfium.FPDFText_GetMatrix(self._page, index, self._matrix)
        size = abs(pdfium.FPDFText_GetFontSize(self._page, index)) * math.hypot(
            self._matrix.c, self._matrix.d
        )
        return (-y.value, x.value, y.value, -x.value)[self.turns], max(size, 1.0)

    def ruled(self, left: float, right: float, y: float) -> bool:
        return not self.turns and self.rules.upright(left, right, y)

    def one_piece(self, start: int, end: int) -> bool:
        return bool(pdfium.FPDFText_CountRects(self._page, start, end - start) == 1)

    def font(self, index: int) -> bytes:
        pdfium.FPDFText_GetFontInfo(self._page, index, self._font, len(self._font), None)
        return self._font.value.rpartition(b"+")[2]  # after the random letters that name a subset


def page_text(page: Any) -> str:
    """One character for each of PDFium's, so that a place in the text is also a place on the page."""
    text: str = page.get_text_range()
    count = page.count_chars()
    if len(text) == count:
        return text
    codes = (pdfium.FPDFText_GetUnicode(page.raw, index) for index in range(count))
    return "".join(SOFT_BREAK if code == 2 else chr(min(code, 0x10FFFF)) for code in codes)


def runs_of(page: Any, text: str, respace: bool) -> list[Run]:
    characters = _Characters(page, respace)
    lines = [(line, characters.direction(line.start())) for line in _LINE.finditer(text)]
    weights: Counter[int] = Counter()
    for line, direction in lines:
        weights[direction] += len(line[0])
    runs: list[Run] = []
    main = max(weights, key=weights.__getitem__, default=0)
    for characters.turns, _ in weights.most_common():
        for line, direction in lines:
            if direction == characters.turns:
                for run in _split(characters, text, line.start(), line.start() + len(line[0].rstrip())):
                    run.aside = direction != main
                    _append(runs, run, characters)
    return runs


def _split(characters: _Characters, text: str, start: int, end: int) -> list[Run]:
    """Cuts a line where a gap is wider than any space between words."""
    left = characters.box(start)[0]
    if end - start > 30 and characters.one_piece(start, end):
        # Most lines are prose, too dense to hide a gap, and measuring each word would treble the time.
        whole = _run(characters, text, start, end, left, characters.box(end - 1)[1])
        if 0 < whole.right - whole.left < whole.size * (end - start) * 0.49:
            return [whole]
    runs = []
    for (_, word_end, _, last), (following, _, first, _) in pairwise(_words(characters, text, start, end)):
        height = max(last[3] - last[2], first[3] - first[2])
        apart = not -height < first[0] - last[1] < height * 0.6 or abs(first[3] - last[3]) > height * 0.6
        if apart or characters.ruled(last[1], first[0], (last[2] + last[3]) / 2):
            runs.append(_run(characters, text, start, word_end, left, last[1]))
            start, left = following, first[0]
    return [*runs, _run(characters, text, start, end, left, characters.box(end - 1)[1])]


def _words(
    characters: _Characters, text: str, start: int, end: int
) -> Iterator[tuple[int, int, Edges, Edges]]:
    """Each word's start and end, and the edges of its first and last character."""
    for word in _WORD.finditer(text, start, end):
        first, last = characters.box(word.start()), characters.box(word.end() - 1)
        if abs(last[3] - first[3]) < (first[3] - first[2]) * 0.6:
            yield word.start(), word.end(), first, last
            continue
        # PDFium can take a column of short cells for upright writing, and run 75 and 8 together.
        for index in range(*word.span()):
            edges = characters.box(index)
            yield index, index + 1, edges, edges


def _run(characters: _Characters, text: str, start: int, end: int, left: float, right: float) -> Run:
    middle = (start + end) // 2
    middle += text[middle].isspace() and not text[middle + 1 : middle + 2].isspace()
    y, size = characters.type(start if text[middle].isspace() else middle)
    small = text[middle].isascii() and not text[middle].islower() and text[start] not in "*•"
    if size < 2 or end - start < 6 or small:
        y, size = max((y, size), characters.type(start), key=lambda found: found[1])
    words = _with_superscripts(characters, text[start:end], start, y, size)
    if characters.respace:
        words = _respaced(characters, words, start, size)
    if not words.isascii():  # joins surrogate pairs
        words = words.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    words = one_line(words) + (SOFT_BREAK if words.endswith((SOFT_BREAK, "\xad")) else "")
    font = characters.font(start)
    bold = bool(_BOLD.search(font) and _BOLD.search(characters.font(end - 1)))
    openings = chain((word.start() for word in _WORD.finditer(text, start, end)), [end - 1])
    fixed = bool(_FIXED.search(font)) and all(_FIXED.search(characters.font(at)) for at in openings)
    return Run(words, left, right, y, size, bold, fixed=fixed)


def _with_superscripts(characters: _Characters, words: str, start: int, y: float, size: float) -> str:
    """Or a note's mark would change a figure: $500 with note 2 is not $5002."""

    def raised(index: int) -> bool:
        its_y, its_size = characters.type(start + index)
        return its_size < size * 0.85 and y - its_y > size * 0.2

    def marked(digits: re.Match[str]) -> str:
        at = digits.end()
        while at > digits.start() and raised(at - 1):
            at -= 1
        return words[digits.start() : at] + words[at : digits.end()].translate(RAISED)

    return _DIGITS.sub(marked, words) if len(words) > 1 else words


def _respaced(characters: _Characters, words: str, start: int, size: float) -> str:
    """Puts the spaces where the gaps are: "wasinv oked" is drawn as "was invoked"."""
    letters = [(at, characters.box(start + at)) for at, letter in enumerate(words) if letter != " "]
    parts = [words[0]]
    for (before, last), (at, box) in pairwise(letters):
        gap = (box[0] - last[1]) / size
        spaced = not -0.5 < gap < 0.07 if at - before > 1 else gap > 0.17 and words[at].isascii()
        parts.append(" " * spaced + words[at])
    respaced = "".join(parts)
    return respaced if len(respaced) < len(words) * 1.3 else words  # a title whose letters are spread


def _append(runs: list[Run], run: Run, characters: _Characters) -> None:
    """Joins again what belongs together: a superscript, a bullet, the stretched words of a justified line."""
    if not run.text.strip(SOFT_BREAK):
        return
    last = runs[-1] if runs else None
    if last and not characters.turns:  # an underline lies closer to its text than this
        above = max(last.y + last.size * 0.25, run.y - run.size * 4)
        run.fenced = characters.rules.level(above, run.y - run.size * 0.5, run.left + 1)
    if last is None or not last.level_with(run) or characters.ruled(last.right, run.left, run.y - 2):
        runs.append(run)
        return
    gap = (run.left - last.right) / max(last.size, run.size)
    flowing = (last.text[-1].islower() and run.text[0].islower()) or last.text[-1] in ".,;:。，："
    flowing = flowing or all(len(text) == 1 and weight(text) > 2 for text in (last.text, run.text))  # 项 目
    opens_line = len(runs) < 2 or not runs[-2].level_with(last)  # further on, a dash is an empty cell
    strong = run.bold or not run.text.isascii() or run.size > 12  # Chinese type seldom says that it is bold
    titled = (
        opens_line and last.bold and strong and run.text[0].isalpha() and _SUBSECTION.fullmatch(last.text)
    )
    flowing = flowing or bool(titled)
    marker = last.text in "$€£¥" or (opens_line and _MARKER.fullmatch(last.text))
    if not -1 < gap < (4 if marker else 1.5 if flowing else 0.7):
        runs.append(run)
        return
    if run.size < last.size * 0.85 and last.y - run.y > last.size * 0.2:
        run.text = run.text.translate(RAISED)
    elif last.size < run.size * 0.85 and run.y - last.y > run.size * 0.2:
        last.text = last.text.translate(RAISED)
    if len(run.text) > len(last.text) and run.size > last.size:
        last.y, last.size = run.y, run.size
    last.bold = run.bold and (last.bold or len(last.text) < 3)
    last.fixed = last.fixed and run.fixed
    signed = last.text == "-" and run.text[0].isdigit()
    closed = gap < 0.15 or signed or (not titled and _WIDE.search(last.text[-1] + run.text[0]))
    last.text += run.text if closed else f" {run.text}"
    last.right = run.right
