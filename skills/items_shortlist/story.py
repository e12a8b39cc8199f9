"""One item as the writer gets it: the sentences for its facts and its background, its link and its time."""

import hashlib
import re
from collections import Counter
from datetime import datetime

from skills.context import Json
from skills.words import Say

from .choosing import choose
from .items import Item

FOR_A_MODEL = 5  # sentences beside those that would be quoted
_OURSELVES = re.compile(r"\b(?:[Ww]e|[Oo]ur)\b|我们")
_FIGURES = re.compile(r"\d ?(?:%|percent|[mb]illion|[万亿])|[$€£¥]\d")
_PROMISE = re.compile(r"\b(?:will|plans? to|announc\w+)\b|将|计划|宣布")


def outlined(items: list[Item], subjects: list[set[str]], others: list[Item], say: Say) -> list[Json]:
    made = Counter[str]()
    return [{"id": f"item{n}"} | _story(item, subjects, others, made, say) for n, item in enumerate(items, 1)]


def _story(item: Item, subjects: list[set[str]], others: list[Item], made: Counter[str], say: Say) -> Json:
    passages = [_passage(item)]
    chosen = choose(item, passages[0], subjects)
    outline = [_point(say, "facts", chosen.facts or [_title(passages[0])], chosen.rest[:FOR_A_MODEL])]
    if chosen.background:
        outline.append(_point(say, "background", chosen.background, []))
    elif earlier := _forerunner(item, others):
        passages.append(_passage(earlier))
        lead = say("earlier.lead", date=earlier.time and earlier.time.date())
        outline.append({"lead": lead, "excerpts": [_title(passages[1]) | {"best": True}]})
    where = " · ".join(filter(None, [", ".join(item.feeds), when(item.time, say), item.link]))
    return {
        "heading": item.title if item.tells else f"{item.feed}: {item.title}",
        "keys": item.all_keys,
        "evidence": {"passages": passages},
        "outline": outline,
        "comment": {
            "lead": say("comment.lead"),
            "otherwise": say(f"comment.{_comment(item, chosen.facts, made)}"),
        },
        "notes": [say("no_background", title=item.title[:80])] * (len(outline) == 1) + [where],
    }


def when(time: datetime | None, say: Say) -> str:
    if not time:
        return say("undated")
    return f"{time:%Y-%m-%d %H:%M} UTC" + f"{time:%z}".removesuffix("00").removesuffix("+00")


def _passage(item: Item) -> Json:
    text = f"{item.title}\n{item.text}".strip()
    return {
        "id": "feed-" + hashlib.sha256(f"{item.link}\0{text}".encode(errors="replace")).hexdigest()[:16],
        "document_id": "",
        "document": item.feed,
        "record_id": item.link or None,
        "heading": item.title,
        "text": text,
        "date": item.time.date().isoformat() if item.time else None,
    }


def _title(passage: Json) -> Json:
    return {
        "passage_id": passage["id"],
        "start": 0,
        "end": len(passage["heading"]),
        "text": passage["heading"],
    }


def _point(say: Say, name: str, best: list[Json], more: list[Json]) -> Json:
    excerpts = [sentence | {"best": True} for sentence in best] + more
    return {
        "lead": say(f"{name}.lead"),
        "ask": say(f"{name}.ask"),
        "excerpts": sorted(excerpts, key=lambda excerpt: excerpt["start"]),
    }


def _forerunner(item: Item, others: list[Item]) -> Item | None:
    """An older item whose title shares words with this one's that few others have."""
    counts = Counter(term for other in others for term in set(other.title_terms))
    rare = {term for term in item.title_terms if counts[term] <= 3 and not term[0].isdigit()}
    needed = 2 if item.title.isascii() else 4
    older = [o for o in others if o.time and item.time and o.time < item.time and o not in item.copies]
    best = max(older, key=lambda other: len(rare.intersection(other.title_terms)), default=None)
    return best if best and len(rare.intersection(best.title_terms)) >= needed else None


def _comment(item: Item, facts: list[Json], made: Counter[str]) -> str:
    """The first that fits, of those that the briefing has made least often."""
    told = " ".join(fact["text"] for fact in facts)
    own = len(_OURSELVES.findall(item.text)) > 1
    fits = {
        "several": len(item.feeds) > 1,
        "thin": len(item.text) < 200,
        "own_figures": own and bool(_FIGURES.search(told)),
        "promise": bool(_PROMISE.search(told)),
        "own": own,
        "single": len(item.feeds) == 1,
    }
    name = min((name for name in fits if fits[name]), key=lambda name: made[name])
    made[name] += 1
    return name
