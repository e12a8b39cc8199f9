"""Which of an item's sentences tell its news, and which its background."""

import re
from dataclasses import dataclass

from skills.context import Json

from .items import Item
from .scoring import mentions

FACTS = 3
FACT_CHARACTERS = 520  # in all
WORTH_TELLING = 1.2  # for any fact but the first
_DEBRIS = re.compile(
    r"appeared first on|^(?:read|learn) more|continue reading|click here|^updated? \w+\.? \d|^editor.s note"
    r"|\b(?:th(?:e|is) (?:post|article|section)|each section|below)\b"
    r"|^(?:article|comments) url|^(?:points|# comments):|^comments$|阅读原文|查看全文|点击|责任编辑",
    re.IGNORECASE,
)
_NEWS = re.compile(
    r"\b(?:today|announc|launch|introduc|releas|report|said|says|found|shows?|reveal|will|agreed|join|named)"
    r"|宣布|发布|推出|表示|今天|今日",
    re.IGNORECASE,
)
_EARLIER = re.compile(
    r"\b(?:last (?:year|month|week|quarter)|(?:years?|months?|decades?) ago|(?:the|over the) past"
    r"|previous(?:ly)?"
    r"|earlier|formerly|prior to|(?:in|since) (?:19|20)\d\d|was founded|ha(?:s|ve) (?:long|been)"
    r"|history|until now"
    r"|consecutive|traditionally|is an? (?:\w+ ){1,3}(?:that|which|causing|used))\b"
    r"|此前|去年|曾|以来|成立于|过去|早在|一直",
    re.IGNORECASE,
)
_LINK = re.compile(r"(?:But|And|However,|With that(?: context| in mind)?,) |(?:但是|然而|不过)，")
_CARRIES_ON = re.compile(
    r"(?:first|second|third|finally|in fact|for (?:example|instance)|in addition|also|and|however"
    r"|moreover|meanwhile)\b"
    r"|此外|例如|另外|然而|同时",
    re.IGNORECASE,
)


@dataclass
class Chosen:
    facts: list[Json]
    background: list[Json]
    rest: list[Json]  # the likeliest first


def choose(item: Item, passage: Json, subjects: list[set[str]]) -> Chosen:
    sentences = _sentences(item, passage)
    for sentence in sentences:
        sentence["worth"] = _worth(item, subjects, sentence)
    ranked = sorted(sentences, key=lambda sentence: -sentence["worth"])
    if not ranked:
        return Chosen([], [], [])
    # A summary of a few sentences starts with its news, and an article gets to it soon.
    summary = len(sentences) <= 4 and sentences[0]["whole"] and not _EARLIER.search(sentences[0]["text"])
    main = sentences[0] if summary else next(s for s in ranked if s["place"] < 10)
    alone = [s for s in sentences if s["whole"] and (summary or not s["leans"]) and s is not main]
    # What looks back, or else what sets the scene before the news itself.
    past = [s for s in alone if _EARLIER.search(s["text"]) and (s["place"] < 8 or s["worth"] >= 1)]
    before = [s for s in alone if s["place"] < main["place"]]
    background = sorted(past or before, key=lambda sentence: -sentence["worth"])[:1]
    if link := _LINK.match(main["text"]):  # to a sentence that is not quoted before it
        main.update(start=main["start"] + link.end(), text=main["text"][link.end() :])
    facts = [main]
    for sentence in ranked:
        room = FACT_CHARACTERS - sum(len(fact["text"]) for fact in facts)
        follows = any(fact["place"] == sentence["place"] - 1 for fact in facts)
        telling = sentence["worth"] >= WORTH_TELLING or mentions(subjects, item.words.terms(sentence["text"]))
        wanted = summary or follows or (telling and not sentence["leans"])
        if (
            wanted
            and len(facts) < FACTS
            and len(sentence["text"]) <= room
            and sentence not in background + facts
        ):
            facts += [sentence] if sentence["place"] > main["place"] or sentence["figures"] else []
    return Chosen(facts, background, [s for s in ranked if s not in facts and s not in background])


def _sentences(item: Item, passage: Json) -> list[Json]:
    """Whole ones, or else its lines, as in release notes."""
    found = [s for s in item.words.sentences([passage]) if s["start"] >= len(item.title)]
    if found and (item.cut or found[-1]["text"].endswith(("…", "...", "…]"))):
        found = found[:-1] or found
    found = [
        s for s in found if not _DEBRIS.search(s["text"]) and not s["text"].endswith((":", "：", "?", "？"))
    ]
    whole = [sentence for sentence in found if sentence["whole"]]
    return [
        sentence
        | {"place": place, "figures": bool(re.search(r"(?<![A-Za-z])\d", sentence["text"]))}
        | {"leans": bool(whole and (sentence["leans"] or _CARRIES_ON.match(sentence["text"])))}
        for place, sentence in enumerate(whole or found)
    ]


def _worth(item: Item, subjects: list[set[str]], sentence: Json) -> float:
    """News says early what its title promises, with figures."""
    text, title = sentence["text"], set(item.title_terms)
    terms = item.words.terms(text)
    worth = 3 * len(title.intersection(terms)) / max(len(title), 1) + 1 / (1 + sentence["place"] / 3)
    worth += (
        0.3 * bool(mentions(subjects, terms)) + 0.8 * bool(_NEWS.search(text)) + 0.6 * sentence["figures"]
    )
    worth -= 0.7 * bool(_EARLIER.search(text))
    return float(worth - sentence["leans"] - (len(terms) < 5 and sentence["whole"]) - 0.5 * (len(text) > 320))
