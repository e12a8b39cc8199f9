"""Charts and SmartArt, which Word and PowerPoint keep in parts of their own."""

import datetime
import re
from collections.abc import Iterator
from typing import Any

from knowledge.reading import figures
from knowledge.reading.characters import one_line

_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_DATE_CODE = re.compile(r"yy|d[-/ ]m|m[-/ ]d|mmm|m\"?月", re.IGNORECASE)


def lines_in(part: Any) -> list[str]:
    """The paragraphs of SmartArt, a title or a comment."""
    lines = ("".join(leaf.text or " " for leaf in line.iter("{*}t", "{*}br")) for line in part.iter("{*}p"))
    return list(filter(None, map(one_line, lines)))


def chart_title(chart: Any) -> str:
    title = chart.find("{*}chart/{*}title")
    return "" if title is None else " ".join(lines_in(title))


def chart_rows(chart: Any) -> Iterator[str]:
    """The figures behind a chart, such as `North; Units: 12`."""
    for plot in chart.iterfind("{*}chart/{*}plotArea/*"):
        rows: dict[tuple[int, str], list[str]] = {}
        for series in plot.iterchildren("{*}ser"):
            name, names = " ".join(_points(series, "tx").values()), _points(series, "cat", "xVal")
            for at, value in _points(series, "val", "yVal").items():
                rows.setdefault((at, names.get(at, "")), []).append(f"{name}: {value}" if name else value)
        for (_, category), cells in sorted(rows.items()):
            yield one_line("; ".join(filter(None, [category, *cells])))


def _points(series: Any, *tags: str) -> dict[int, str]:
    """By position. Of categories in several levels, the innermost."""
    points: dict[int, str] = {}
    for source in series.iterchildren(*(f"{{*}}{tag}" for tag in tags)):
        code = source.findtext(".//{*}formatCode")
        for value in source.iter("{*}v"):
            points.setdefault(int(value.getparent().get("idx", 0)), _written(value.text or "", code))
    return points


def _written(text: str, code: str | None) -> str:
    if code is None:
        return text
    try:
        if _DATE_CODE.search(code):
            return str(_EXCEL_EPOCH + datetime.timedelta(float(text)))
        return figures.shown(float(text), code)
    except (ValueError, ArithmeticError):  # such as #N/A
        return text
