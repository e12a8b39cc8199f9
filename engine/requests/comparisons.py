"""Finds the things that a request compares, and on what."""

from engine.requests.cues import Cues, bare, capitalised
from engine.requests.lists import items_of, share_head
from engine.requests.request import Part
from engine.requests.topics import is_name, noun_phrases, without_article


def comparison_parts(text: str, cues: Cues) -> list[Part] | None:
    """One part for each thing; an empty list when the things are unclear; None for no comparison."""
    pieces = cues.fit("comparison", text) if cues.has("may_compare", text) else None
    if pieces is None:
        return _by_names(text, cues)
    last = "b" if "b" in pieces else "things"
    aspect = pieces.get("aspect", "")
    if trailing := cues.fit("trailing_aspect", pieces.get(last, "")):
        pieces[last], aspect = trailing["rest"], aspect or trailing.get("aspect", "")
    first = "a" if "a" in pieces else "things"
    leading = None if aspect else cues.fit("leading_aspect", pieces.get(first, ""))
    if leading and (first == "a" or len(items_of(leading["rest"], cues)) > 1):
        pieces[first], aspect = leading["rest"], leading["aspect"]
    things = [thing for key in ("a", "things", "b") for thing in items_of(pieces.get(key, ""), cues)]
    things = [cues.trim("thing", thing) for thing in things]
    things = share_head(
        [thing for thing in things if noun_phrases(thing, cues) or is_name(thing, cues)], cues
    )
    if len(things) < 2:
        return _by_names(text, cues)
    test = pieces.get("test", "")
    return [Part(heading=thing, question=_question(thing, aspect, test, cues)) for thing in things]


def _by_names(text: str, cues: Cues) -> list[Part] | None:
    """A comparison of no known shape is taken to be between the names in it."""
    hinted = cues.has("two_sided", text) or (cues.has("contrast", text) and cues.has("pair", text))
    if not (cues.has("comparing", text) or (hinted and not cues.has("asks_fact", text))):
        return None
    names = [name for name in noun_phrases(text, cues) if is_name(name, cues) and not text.startswith(name)]
    return [Part(heading=name, question=_question(name, "", "", cues)) for name in names if len(names) > 1]


def _question(thing: str, aspect: str, test: str, cues: Cues) -> str:
    """`test` is what decides between the things, such as "is cheaper"."""
    if not aspect:
        for cue, wording in cues.table("measures").items():
            if cues.has(cue, test):
                return wording.format(thing=thing)
    if aspect:
        aspect = without_article(bare(aspect), cues)
        if cues.has("question_word", aspect):  # "what each costs" is no noun to ask for
            return capitalised(cues.say("thing_and_words", thing=thing, words=aspect))
        if aspect.lower() not in thing.lower():
            return cues.say(
                "what_are_of" if cues.has("plural", aspect) else "what_is_of", aspect=aspect, thing=thing
            )
    if words := " ".join(cues["test_filler"].sub(" ", test).split()):
        return capitalised(cues.say("thing_and_words", thing=thing, words=words))
    return cues.say("tell_about", topic=thing)
