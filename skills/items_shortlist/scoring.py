"""Whether an item is on the topic, and how many points it gets."""

import math
import re
from collections.abc import Sequence
from datetime import datetime

from skills.words import Words

from .items import Item
from .rules import Rules

NEAR = 0.4  # in meaning: enough to be on the topic without any of its words
_OR = re.compile(r"[,;，；、/]|\b(?:and|or)\b|[和与或及]", re.IGNORECASE)
_FILLER = re.compile(
    r"\b(?:news|latest|updates?|today|briefing)\b|新闻|最新|动态|资讯|相关|方面", re.IGNORECASE
)
_MOST_OF = 0.6  # of a subject's words


def subjects_of(words: Words, topic: str) -> list[set[str]]:
    """Any one of which is enough: "chips, export rules" is two subjects."""
    parts = _OR.split(_FILLER.sub(" ", topic))
    # Feeds say AI for artificial intelligence.
    initials = ["".join(word[0] for word in part.split()) for part in parts if part.isascii()]
    named = [*parts, *(letters for letters in initials if len(letters) > 1 and letters.isalpha())]
    return [terms for part in named if (terms := set(words.terms(part)))]


def mentions(subjects: list[set[str]], terms: Sequence[str]) -> int:
    counts, present = [0], set(terms)
    for subject in subjects:
        # A single Chinese character is no term of a longer text, whose terms are pairs.
        held = {
            t for t in subject if t in present or (len(t) == 1 and not t.isascii() and t in "".join(terms))
        }
        if len(held) >= math.ceil(_MOST_OF * len(subject)):
            counts.append(max(1, sum(term in held for term in terms) // len(held)))
    return sum(counts)


def scored(item: Item, subjects: list[set[str]], nearness: float, rules: Rules, now: datetime) -> bool:
    """Gives it its points, and says whether it is on the topic."""
    in_title, in_text = mentions(subjects, item.title_terms), mentions(subjects, item.text_terms)
    days = max(0, (now - item.time).total_seconds() / 86_400) if item.time else math.inf
    measures = {
        "title": min(in_title, 1),
        "text": min(in_text, 3) / 3,
        "meaning": nearness,
        "fresh": 1 / (1 + days),
        "feeds": min(len(item.feeds) - 1, 3),
    }
    item.points = {name: rules.weights[name] * measure for name, measure in measures.items()}
    said = f" {' '.join([*item.title_terms, *item.text_terms])} " if rules.extra else ""
    for rule in rules.extra:
        if rule.on_feed:
            applies = any(rule.words.casefold() in feed.casefold() for feed in item.feeds)
        elif rule.words.isascii():
            applies = f" {' '.join(item.words.terms(rule.words))} " in said
        else:
            applies = rule.words.casefold() in f"{item.title} {item.text}".casefold()
        if applies:
            item.points[f"“{rule.words}”"] = rule.points
    return not subjects or bool(in_title or in_text) or nearness >= NEAR
