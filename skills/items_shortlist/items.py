"""Feed items, and when two of them tell the same story."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from urllib.parse import parse_qsl, urlencode, urlsplit

from skills.context import Json
from skills.words import Words

_TRACKING = re.compile(r"utm_.*|mc_.*|fbclid|gclid|ref|rss|cmpid|spm|from|source")
_FEWEST_SHARED = 3
_SAME_TITLE = 0.6  # of their words


@dataclass(eq=False)
class Item:
    words: Words
    feed: str
    title: str
    text: str
    link: str
    time: datetime | None
    old: bool
    cut: bool
    own_link: bool  # some feeds give every item the same one
    copies: list["Item"] = field(default_factory=list)
    points: dict[str, float] = field(default_factory=dict)

    @cached_property
    def title_terms(self) -> list[str]:
        return self.words.terms(self.title)

    @cached_property
    def text_terms(self) -> list[str]:
        return self.words.terms(self.text)

    @property
    def tells(self) -> bool:
        """Whether its title says what it is about, as "0.2.0" does not."""
        return sum(term.isalpha() for term in self.title_terms) >= 2

    @cached_property
    def keys(self) -> list[str]:
        """By any of which it is known again. A title alone is not one, since a column keeps its title."""
        title = " ".join(self.title_terms) or self.title
        title = title if self.tells else f"{self.feed}: {title}"
        keys = [f"link {_plain_link(self.link)}"] if self.own_link else []
        keys += [f"day {self.time.date()} {title}"] if self.time else []
        if self.text or not keys:
            keys.append(f"text {title} {' '.join(self.words.terms(self.text[:300]))}")
        return keys

    @property
    def all_keys(self) -> list[str]:
        return [key for item in (self, *self.copies) for key in item.keys]

    @property
    def feeds(self) -> list[str]:
        return list(dict.fromkeys(item.feed for item in (self, *self.copies)))

    @property
    def score(self) -> float:
        return sum(self.points.values())

    def retells(self, other: "Item") -> bool:
        """Another feed's slightly different title for the same thing."""
        ours, theirs = set(self.title_terms), set(other.title_terms)
        shared = ours & theirs
        if self.feed == other.feed or len(shared) < max(_FEWEST_SHARED, _SAME_TITLE * len(ours | theirs)):
            return False
        # One word in another's place, as in "rates rise" and "rates fall", makes another story.
        return ours <= theirs or theirs <= ours


def items_of(words: Words, feed: Json) -> list[Item]:
    titles: dict[str, set[str]] = {}
    for item in feed["items"]:
        titles.setdefault(_plain_link(item["link"]), set()).add(item["title"])
    return [
        Item(
            words,
            feed["name"],
            item["title"],
            item["text"],
            item["link"],
            datetime.fromisoformat(item["time"]) if item["time"] else None,
            item["old"],
            item["cut"],
            own_link=bool(item["link"]) and len(titles[_plain_link(item["link"])]) == 1,
        )
        for item in feed["items"]
    ]


def distinct(items: Iterable[Item]) -> list[Item]:
    """The fullest telling of each story, with the others as its copies."""
    known: dict[str, Item] = {}
    stories: list[Item] = []
    for item in sorted(items, key=lambda item: -len(item.text)):
        first = next((known[key] for key in item.keys if key in known), item)
        (stories if first is item else first.copies).append(item)
        known.update(dict.fromkeys(item.keys, first))
    return stories


def _plain_link(link: str) -> str:
    with suppress(ValueError):
        url = urlsplit(link)
        query = urlencode(sorted(pair for pair in parse_qsl(url.query) if not _TRACKING.fullmatch(pair[0])))
        place = "" if "=" in url.fragment else url.fragment
        return f"{url.netloc.lower().removeprefix('www.')}{url.path.rstrip('/')}?{query}#{place}"
    return link
