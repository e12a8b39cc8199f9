"""Completes a message from the request before it."""

import re
from collections.abc import Iterable
from itertools import islice
from string import digits

from engine.requests.cues import Cues, bare, capitalised, cues_for
from engine.requests.parts import shape_of
from engine.requests.request import Request
from engine.requests.topics import (
    is_name,
    lacks_subject,
    lowered,
    noun_phrases,
    points_back,
    resolve,
    shared_words,
    supply_subject,
    topic_of,
    without_article,
)

# Things of one sort replace each other: "and contractors?" stands in for "employees".
_SORTS = ("year", "period", "people", "place", "attribute")
_LONGEST_PIECE = 4  # words


def may_follow(text: str, cues: Cues) -> bool:
    shaped = any(
        cues.fits(cue, text) for cue in ("fragment", "continuation", "choice", "doubt", "about_action")
    )
    return shaped or points_back(text, cues) is not None or lacks_subject(text, cues)


def complete(text: str, cues: Cues, last: Request, answer: str, older: Iterable[Request]) -> str | None:
    """The standalone question, or None when the conversation adds nothing. `older` runs back from `last`."""
    if cues.fits("doubt", text):
        return last.question
    things = shape_of(last.question, cues).things if last.comparison else []
    if pieces := cues.fit("continuation", text):
        text = pieces["rest"] + text[len(text.rstrip("?？")) :]
    elif pieces := cues.fit("fragment", text):
        new = pieces["rest"]
        if pronoun := cues["possessive"].match(new):  # "and its warranty?"
            new = new[pronoun.end() :].strip()
        if last.kind == "summary":
            return cues.say("summarise", topic=new)
        if cues["condition"].match(new) or not points_back(new, cues):
            return capitalised(
                _swap(last.question, new, pieces.get("link", ""), things, cues_for(last.question))
            )
    if (asked := cues.fit("about_action", text)) and (done := cues.fit("asks_how", last.question)):
        return cues.say("on_action", action=done["action"], question=lowered(asked["before"], cues))
    pronoun = points_back(text, cues)
    word = pronoun[0] if pronoun else ""
    choice, plural = cues.fits("choice", text), cues.has("plural_pronoun", word)
    topic = topic_of(last.subject or last.question, cues, plural=plural)
    if not things and (choice or cues.has("pair_pronoun", word) or (plural and cues.has("comparing", text))):
        others = (topic_of(request.question, cues) for request in older)
        things = [*islice((other for other in others if other and other != topic), 1), topic]
    if len(things) > 1:
        if choice:
            return capitalised(cues.say("choice", question=bare(text), things=cues.say("or").join(things)))
        topic = cues.say("and").join(things)
        topic = things[0] if cues.has("former", word) else things[-1] if cues.has("latter", word) else topic
    if cues.has("person_pronoun", word) and cues.fits("asks_who", last.question):
        topic = _new_name(answer, last.question, cues) or topic
    if cues.only(topic, "any_document", "generic", "article"):
        return None
    if pronoun:
        return resolve(text, pronoun, topic, cues)
    return supply_subject(text, last.question, topic, cues) if lacks_subject(text, cues) else None


def join_reply(vague: str, reply: str, cues: Cues) -> str:
    """Puts the reply to our question into the request that was too vague."""
    if cues.fits("asking", reply) or cues["task"].match(reply):
        return reply
    if cues.fits("no_reply", reply):
        return vague or reply
    topic = cues.trim("reply", reply)
    if cues.fits("choice", vague):
        return cues.say("compare", topic=topic)
    if pronoun := cues["pronoun"].search(vague):
        return resolve(vague, pronoun, topic, cues)
    if cues.has("comparing", vague):
        return cues.say("compare", topic=topic)
    if cues.has("written_piece", vague):
        return cues.say("report_on", topic=topic)
    if cues.fits("asking", vague):
        return supply_subject(vague, "", topic, cues)
    return cues.say("tell_about", topic=topic)


def _new_name(answer: str, question: str, cues: Cues) -> str:
    """After "Who founded it?", "he" is the person in the answer."""
    found = cues["person_name"].finditer(answer[:400])
    return next((match[0] for match in found if match[0] not in question), "")


def _swap(earlier: str, new: str, link: str, things: list[str], cues: Cues) -> str:
    """The earlier question, with `new` in the place of the thing most like it."""
    core = without_article(new, cues)
    for sort in _SORTS:
        if cues[sort].fullmatch(core) and (old := cues[sort].search(earlier)):
            unit = (
                old[0].lstrip(digits) if core.isdigit() and old[0][0].isdigit() else ""
            )  # the 年 of "2025年"
            return earlier[: old.start()] + core + unit + earlier[old.end() :]
    if len(new.split()) > _LONGEST_PIECE and shared_words(earlier, new, cues) > 1:  # it restates the rest
        return cues.say("tell_about", topic=new)
    topic = topic_of(earlier, cues)
    if len(things) > 1 and not (link or is_name(new, cues) or cues["period"].fullmatch(core)):
        return cues.say("compare_on", aspect=core, things=cues.say("and").join(things))
    if cues["attribute"].fullmatch(core) and topic:
        return cues.say("what_is_of", aspect=core, thing=topic)
    if not cues["period"].fullmatch(core) and (phrase := _counterpart(earlier, new, link, cues)):
        keeps_article = core == new and not is_name(new, cues)
        return earlier.replace(without_article(phrase, cues) if keeps_article else phrase, new, 1)
    link = (cues.space and link) or cues.say("link_period" if cues["period"].fullmatch(core) else "link")
    if cues["unlinked"].match(new):
        link = ""
    return " ".join(cues.say("narrowed", question=bare(earlier), link=link, new=new).split())


def _counterpart(earlier: str, new: str, link: str, cues: Cues) -> str:
    found = [cues.trim("dated", p) for p in noun_phrases(earlier, cues)]
    found = [phrase for phrase in found if not cues.only(phrase, "period", "article")]
    if cues["condition"].match(new):
        old = cues["condition"].search(earlier, 1)
        return bare(earlier[old.start() :]) if old else ""
    likeness, alike = max(((_likeness(phrase, new, cues), phrase) for phrase in found), default=(0, ""))
    if likeness:
        return alike
    if is_name(new, cues) and (names := [phrase for phrase in found if is_name(phrase, cues)]):
        name = next((name for name in names if f"{link} {name}" in earlier), names[0])
        # "Porto" for "the Lisbon office" replaces only the name.
        proper = re.match(r"(?:[A-Z]\S* )+(?=[a-z])", without_article(name, cues))
        return proper[0].strip() if proper and new.istitle() and new[:4] != "The " else name
    if link:
        return next((phrase for phrase in found if f"{link}{cues.space}{phrase}" in earlier), "")
    if cues.has("people", new):
        return "" if cues.space else next((p for p in found if cues.has("people", p)), "")
    if cues.has("plural", new) and (
        plurals := [p for p in found if cues.has("plural", p) and not is_name(p, cues)]
    ):
        return plurals[-1]
    if (
        new == without_article(new, cues)
        and not is_name(new, cues)
        and (how := cues.fit("measured", earlier))
    ):
        return how["thing"]  # "and disk space?" after "How much memory do I need?"
    topic = topic_of(earlier, cues)
    return "" if cues.space and (is_name(topic, cues) or cues_for(new) is not cues) else topic


def _likeness(phrase: str, new: str, cues: Cues) -> int:
    """The last word says most about what a thing is: "sick leave", "专业版"."""
    old_end, new_end = (text.split()[-1] if cues.space else text[-1] for text in (phrase, new))
    return shared_words(phrase, new, cues) + (old_end.lower() == new_end.lower())
