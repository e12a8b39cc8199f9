"""PNG goes into every export. Labels that the bundled font lacks, such as Chinese, make an SVG instead,
whose text the reader's own fonts draw."""

import asyncio
import io
import threading
import unicodedata
import warnings
from typing import Any

from skills.context import Context, Json

MOST_BARS = 60
_STRONG, _FAINT, _INK, _RULE = "#17756b", "#b5d6d1", "#24292f", "#d8dde3"
_FONTS = ["DejaVu Sans", "sans-serif"]
_WIDTH, _LETTER = 7.2, 0.082  # inches
_drawing = threading.Lock()  # matplotlib's settings and fonts are shared


async def run(
    context: Context,
    title: str,
    labels: list[str],
    values: list[float],
    texts: list[str],
    kind: str,
    marked: list[int],
) -> Json:
    texts = texts or [f"{value:,.10g}" for value in values]
    if not len(labels) == len(values) == len(texts):
        raise ValueError("give one value for each label")
    if kind == "bars" and len(labels) > MOST_BARS:
        raise ValueError(f"a chart has {MOST_BARS} bars at most")
    form, data = await asyncio.to_thread(_image, title, labels, values, texts, kind, marked)
    media_type = {"png": "image/png", "svg": "image/svg+xml"}[form]
    return {"files": [await context.files.attach(f"chart.{form}", data, media_type)]}


def _image(
    title: str, labels: list[str], values: list[float], texts: list[str], kind: str, marked: list[int]
) -> tuple[str, bytes]:
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.font_manager import findfont, get_font

    style: Any = {
        "font.family": _FONTS,
        "svg.fonttype": "none",
        "svg.hashsalt": "chart",
        "text.parse_math": False,
    }
    with _drawing, matplotlib.rc_context(style):
        # In an SVG it only measures with its own font, and says so for each letter that this lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing from", UserWarning)
        labels, heading = [_cut(label, 30)[0] for label in labels], _wrapped(title)
        letters = get_font(findfont(_FONTS[0])).get_charmap()
        form = "png" if all(ord(c) in letters for c in "".join([*heading, *labels, *texts])) else "svg"
        top, bottom = 0.3 + 0.22 * len(heading), 0.45 if kind == "line" else 0.15
        height = top + bottom + (2.6 if kind == "line" else 0.3 * len(labels))
        figure = Figure(figsize=(_WIDTH, height))
        left = 0.25 + _LETTER * (
            max(len(f"{v:,.0f}") for v in values) + 3 if kind == "line" else max(map(_width, labels))
        )
        axes = figure.add_axes(
            (left / _WIDTH, bottom / height, 0.95 - left / _WIDTH, 1 - (top + bottom) / height)
        )
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, labelsize=9, colors=_INK)
        for at, line in enumerate(heading):
            figure.text(0.02, 1 - (0.3 + 0.22 * at) / height, line, fontsize=10.5, color=_INK)
        if kind == "line":
            _line(axes, labels, values)
        else:
            _bars(axes, labels, values, texts, marked, _WIDTH * 0.95 - left)
        image = io.BytesIO()
        figure.savefig(image, format=form, dpi=130, metadata={"Date": None} if form == "svg" else {})
    return form, image.getvalue()


def _bars(
    axes: Any, labels: list[str], values: list[float], texts: list[str], marked: list[int], inches: float
) -> None:
    places = range(len(labels))
    axes.barh(
        places, values, 0.68, color=[_STRONG if at in marked or not marked else _FAINT for at in places]
    )
    low, high = min(0, *values), max(0, *values)
    room = min(0.5, (_LETTER * max(map(_width, texts)) + 0.1) / inches)
    span = ((high - low) or 1) / (1 - room)
    axes.set(xlim=(low, low + span), ylim=(len(labels) - 0.5, -0.5), xticks=[])
    axes.set_yticks(places, labels)
    axes.axvline(0, color=_RULE, linewidth=1)
    for at, value, text in zip(places, values, texts, strict=True):
        axes.text(max(value, 0) + span / 100, at, text, va="center", fontsize=9, color=_INK)


def _line(axes: Any, labels: list[str], values: list[float]) -> None:
    axes.plot(values, color=_STRONG, marker="o" if len(values) <= 40 else "", markersize=4, clip_on=False)
    fitting = max(1, int(_WIDTH * 0.8 / (_LETTER * (max(map(_width, labels)) + 2))))
    step = -(-len(labels) // fitting)
    axes.set_xticks(range(0, len(labels), step), labels[::step])
    axes.set_ylim(min(0, *values) * 1.08, max(0, *values) * 1.08 or 1)
    axes.yaxis.set_major_formatter("{x:,.12g}")
    axes.grid(axis="y", color=_RULE)


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def _cut(text: str, width: int) -> tuple[str, str]:
    """What fits, with … if there is more, and the rest. XML can hold no control characters."""
    text = "".join(letter if letter.isprintable() else " " for letter in text[:400])
    end = next((at for at in range(len(text)) if _width(text[: at + 1]) > width), len(text))
    return text[:end] + "…" * (end < len(text)), text[end:]


def _wrapped(title: str) -> list[str]:
    first, rest = _cut(title, 78)
    if not rest:
        return [first]
    first = first.removesuffix("…")
    end = first.rfind(" ") if first.rfind(" ") > 50 else len(first)
    return [first[:end], _cut((first[end:] + rest).strip(), 78)[0]]
