"""Writes a number as a spreadsheet shows it, from a format code such as `$#,##0.00;($#,##0.00)`.

The codes are those of ECMA-376, part 1, 18.8.31. Dates never come here, and a fraction stays a decimal.
"""

import operator
import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

_TOKEN = re.compile(
    r'"[^"]*"?|[\\!_*].|\[[^\]]*\]|General|G/通用格式|E[-+][0#]+|.', re.IGNORECASE | re.DOTALL
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d+(?:\.\d+)?)\]")
_COMPARE = dict(zip(["<", "<=", ">", ">=", "=", "<>"], ["lt", "le", "gt", "ge", "eq", "ne"], strict=True))
_GENERAL = ("general", "g/通用格式", "@")
_PLACES = ("0", "#", "?")
_LONGEST_CODE = 255  # Excel's own limit
_EXACT = Context(prec=2_000, rounding=ROUND_HALF_UP)


@dataclass(frozen=True, slots=True)
class _Section:
    """One of a code's parts: for positive numbers, negative ones, zero, or those that meet a condition."""

    condition: tuple[str, float] | None
    before: str
    whole: tuple[str, ...]  # places for digits, and the text between them behind a quote mark
    decimals: tuple[str, ...]
    after: str
    scale: int  # a power of ten: 2 for each percent sign, -3 for each comma after the digits
    percent: bool
    grouped: bool
    general: bool
    scientific: bool


def plain(value: float) -> str:
    """15 digits, as spreadsheets show, hide the noise of binary fractions."""
    return str(int(value)) if value % 1 == 0 and abs(value) < 1e21 else f"{value:.15g}"


def unrounded(value: float, code: str) -> str:
    """For calculating: every digit, with only a percent sign or a code's leading zeros."""
    if _sections(code)[0].percent:
        return f"{value * 100:.15g}%"
    return plain(value).zfill(len(code)) if value % 1 == 0 and not code.strip("0") else plain(value)


def changes_meaning(code: str) -> bool:
    """Whether `unrounded` can differ from `plain`."""
    return "%" in code or (len(code) > 1 and not code.strip("0"))


def shown(value: float, code: str) -> str:
    sections = _sections(code)
    section = _chosen(sections, value)
    text = " ".join(f"{section.before}{_digits(abs(value), section)}{section.after}".split())
    return legible(value, text, unsigned=section is sections[0])


def legible(value: float, text: str, *, unsigned: bool = False) -> str:
    """A passage cannot show a loss by its colour, and a dash or a blank would not be found as zero."""
    if not any(map(str.isalnum, text)):
        return plain(value)
    unsigned = unsigned or not re.search("[-−(（▲△]", text)
    return f"-{text}" if value < 0 and unsigned and re.search("[1-9]", text) else text


def _chosen(sections: tuple[_Section, ...], value: float) -> _Section:
    usual = [("ge" if len(sections) == 2 else "gt", 0.0), ("lt", 0.0)]
    for section, default in zip(sections[:-1], usual, strict=False):
        comparison, bound = section.condition or default
        if getattr(operator, comparison)(value, bound):
            return section
    return sections[-1]


def _digits(value: float, section: _Section) -> str:
    if section.general:
        return plain(value * 10**section.scale)
    if not section.whole and not section.decimals:
        return ""
    places = [token for token in section.decimals if token in _PLACES]
    if section.scientific:
        return f"{value:.{len(places)}E}"
    number = Decimal(f"{value:.15g}").scaleb(section.scale)
    rounded = number.quantize(Decimal(1).scaleb(-len(places)), context=_EXACT)
    whole, _, decimals = f"{rounded:f}".partition(".")
    whole = whole.lstrip("0").zfill(section.whole.count("0"))
    whole = f"{int(whole):,}" if section.grouped and len(whole) > 3 else _placed(whole, section.whole)
    decimals = decimals.rstrip("0").ljust(len("".join(places).rstrip("#?")), "0")
    return f"{whole}.{decimals}" if decimals else whole


def _placed(digits: str, pattern: tuple[str, ...]) -> str:
    """Fills a pattern such as 000-0000 from the right. Its first place takes all that are left."""
    parts = []
    for token in reversed(pattern[1:]):
        parts.append(digits[-1:] if token in _PLACES else token[1:])
        digits = digits[:-1] if token in _PLACES else digits
    return digits + "".join(reversed(parts))


@lru_cache(maxsize=4_096)
def _sections(code: str) -> tuple[_Section, ...]:
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(code if 0 < len(code) <= _LONGEST_CODE else "General"):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    numeric = [part for part in parts[:3] if "@" not in part]
    return tuple(map(_section, numeric or [["General"]]))


def _section(tokens: list[str]) -> _Section:
    condition = next(filter(None, map(_CONDITION.fullmatch, tokens)), None)
    scientific = [token for token in tokens if token[:2].upper() in ("E+", "E-")]
    general = any(token.lower() in _GENERAL or token == "/" for token in tokens)
    marks = [
        at
        for at, token in enumerate(tokens)
        if token in (*_PLACES, ".", *scientific) or token.lower() in _GENERAL
    ]
    start, end = (marks[0], marks[-1] + 1) if marks else (0, 0)
    number = [token if token in (*_PLACES, ".") else f"'{_text(token)}" for token in tokens[start:end]]
    point = number.index(".") if "." in number else len(number)
    thousands = tokens[end:].count(",") + (tokens[start:end][point - 1 : point] == [","])
    return _Section(
        condition=(_COMPARE[condition[1]], float(condition[2])) if condition else None,
        before="".join(map(_text, tokens[:start])),
        whole=tuple(number[:point]),
        decimals=tuple(number[point + 1 :]),
        after="".join(map(_text, tokens[end:])),
        scale=2 * tokens.count("%") - 3 * thousands,
        percent="%" in tokens,
        grouped="," in tokens[start:end][: point - 1],
        general=general,
        scientific=bool(scientific),
    )


def _text(token: str) -> str:
    """What a token that is no digit puts in the cell."""
    match token[0]:
        case '"':
            return token.strip('"')
        case "\\" | "!":
            return token[1:]
        case "[":  # a currency such as [$€-407]; otherwise a colour, a condition or a locale
            return token[2:-1].partition("-")[0] if token[1:2] == "$" else ""
        case "_" | "*" | ",":  # padding, or a separator
            return ""
    return token
