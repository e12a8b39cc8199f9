"""Removes running heads, running feet and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from knowledge.reading.pdf.lines import Run
from knowledge.reading.pdf.outline import title_key
from knowledge.reading.prose import FINISHED, PAGE_NUMBER

_NUMBER = re.compile(r"\d{1,6}")
_BEFORE_SECTION = re.compile(r" (?=\d+(?:\.\d+)+\.? )")  # a head may name the chapter and then the section
# In capitals, a numbered title is a running head even when it is cut short to fit.
_CAPITAL_HEAD = re.compile(r"(?:CHAPTER \d+|APPENDIX [A-Z]|[\dA-Z]\d?(?:\.\d+)+)\. [^a-z]+")
_ROMAN = re.compile("[ivxl]{1,7}")
_PAGING = re.compile(r"(?:[|·•–—-] ?|\bpage |^)\d+(?: of \d+)?$|^\d+ ?[|·•]|\d ?[页頁]", re.IGNORECASE)


def without_furniture(pages: dict[int, list[Run]], body_size: float) -> dict[int, list[Run]]:
    """Furniture stands apart at a page's edge, and repeats but for a number that follows the page's.

    Its first showing stays if it has words, since it may be the only place that names the document.
    """
    seen: dict[tuple[str, int], list[tuple[int, Run]]] = defaultdict(list)
    dropped = set()
    edges = {page: _at_edges(runs) for page, runs in pages.items()}
    for page, runs in pages.items():
        for run in edges[page]:
            number = PAGE_NUMBER.fullmatch(run.text)
            if number and (int(number[1]) == page or not run.text.isdigit()) and len(runs) > 1:
                dropped.add(id(run))
            seen[run.text, 0].append((page, run))
            # "Section 3" on page 3 is content, unless it is set in small type.
            paging = run.size < body_size * 0.98 or _PAGING.search(run.text)
            if paging and not FINISHED.search(run.text):
                for digits in list(_NUMBER.finditer(run.text))[:8]:
                    wording = f"{run.text[: digits.start()]}#{run.text[digits.end() :]}"
                    seen[wording, int(digits[0]) - page].append((page, run))
    kept = []
    for showings in seen.values():
        if len({page for page, _ in showings}) >= max(2, min(4, len(pages) * 0.4)):
            first = showings[0][1]
            worded = any(map(str.isalpha, first.text)) and first.size > body_size * 0.7 and not first.aside
            kept.append(first)
            dropped |= {id(run) for _, run in showings[worded:]}
    dropped |= set(map(id, _echoes(pages, edges, dropped, body_size)))
    for run in kept:  # so that it neither interrupts a sentence nor heads a section
        run.aside = run.size < body_size * 1.15
    return {page: [run for run in runs if id(run) not in dropped] for page, runs in pages.items()}


def _echoes(
    pages: dict[int, list[Run]], edges: dict[int, list[Run]], dropped: set[int], body_size: float
) -> Iterator[Run]:
    """On the line of other furniture, a section's title or a Roman page number need not repeat."""
    heads = {
        id(run)
        for runs in edges.values()
        for run in runs
        if run.size < body_size * 1.15 and not run.bold and _CAPITAL_HEAD.fullmatch(run.text)
    }
    marked = dropped | heads
    lines = Counter(y for runs in edges.values() for y in {round(run.y) for run in runs if id(run) in marked})
    usual = {y for y, count in lines.items() if count >= max(3, len(pages) * 0.3)}
    titles = {
        title_key(run.text)
        for runs in pages.values()
        for run in runs
        if (run.bold or run.size > body_size * 1.15) and round(run.y) not in usual
    } - {""}
    for runs in edges.values():
        for run in runs:
            small = round(run.y) in usual and run.size < body_size * 1.15
            named = small and titles.issuperset(map(title_key, _BEFORE_SECTION.split(run.text)))
            if named or (small and (id(run) in heads or _ROMAN.fullmatch(run.text))):
                yield run


def _at_edges(runs: list[Run]) -> list[Run]:
    """The two or three outermost lines at the top and at the bottom, where a gap sets them off."""
    ordered = sorted((run for run in runs if not run.aside), key=lambda run: run.y)
    found = [run for run in runs if run.aside and len(run.text) > 20]
    for inward in (ordered, ordered[::-1]):
        for index, (run, inner) in enumerate(pairwise(inward[:20])):
            if abs(run.y - inward[0].y) > run.size * 3:
                break
            if abs(inner.y - run.y) > min(run.size, inner.size) * 1.9:
                edge = inward[: index + 1]
                if sum(map(inward[0].level_with, edge)) <= 3 or edge[0].size < inner.size * 0.9:
                    found += [run for run in edge if len(run.text) < 200]
                break
    return found
