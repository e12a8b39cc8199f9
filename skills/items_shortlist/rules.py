"""The person's scoring rules. docs/briefing.md has their form."""

import re
import unicodedata
from dataclasses import dataclass, field

WEIGHTS = {"title": 3.0, "text": 1.0, "meaning": 2.0, "fresh": 1.0, "feeds": 1.0}
MOST_RULES = 500
NEVER = float("-inf")

_NAMES = {"标题": "title", "正文": "text", "语义": "meaning", "时效": "fresh", "来源数": "feeds"}
_POINTS = r"\d{1,4}(?:\.\d{1,3})?"
_WEIGHT = re.compile(rf"(\w+) ?[=:] ?({_POINTS})")
_BEFORE = re.compile(rf"(?P<points>[+-]{_POINTS}(?![\d.])|never\b|排除):? ?(?P<words>.+)", re.IGNORECASE)
_AFTER = re.compile(rf"(?P<words>.+?)(?::? |(?<=[^\x00-\x7f]))(?P<points>[+-]{_POINTS})")
_FEED = re.compile(r"(?:feed|来源): ?(.+)", re.IGNORECASE)


class BadRule(ValueError):
    pass


@dataclass
class Rule:
    points: float
    words: str
    on_feed: bool  # its name, rather than the item's words


@dataclass
class Rules:
    weights: dict[str, float] = field(default_factory=WEIGHTS.copy)
    extra: list[Rule] = field(default_factory=list)


def read(text: str) -> Rules:
    rules = Rules()
    plain = re.sub(r"(?m)(?:^|\s)#.*", "", unicodedata.normalize("NFKC", text).replace("−", "-"))
    for written in re.split(r"[\n;,、]", plain):
        line = " ".join(written.split()).removeprefix("- ").removeprefix("* ")
        weight = _WEIGHT.fullmatch(line)
        if weight and (name := _NAMES.get(weight[1], weight[1].lower())) in WEIGHTS:
            rules.weights[name] = float(weight[2])
        elif len(line) < 200 and (rule := _BEFORE.fullmatch(line) or _AFTER.fullmatch(line)):
            feed = _FEED.fullmatch(rule["words"])
            points = float(rule["points"]) if rule["points"][0] in "+-" else NEVER
            rules.extra.append(Rule(points, feed[1] if feed else rule["words"], bool(feed)))
        elif line:
            raise BadRule(line[:80])
        if len(rules.extra) > MOST_RULES:
            raise BadRule(line[:80])
    return rules
