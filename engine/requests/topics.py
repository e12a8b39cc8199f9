"""What a question is about, and how to put that in the place of a pronoun."""

import re

from engine.requests.cues import Cues, bare, capitalised

_NAME = re.compile(r"[A-Z《“\"]")
_RUN = re.compile(r"[^\0 ](?:[^\0]*[^\0 ])?")
_BREAK = re.compile(r"[,;:!?()，。；：！？、（）]|\.(?!\w)")


def noun_phrases(text: str, cues: Cues) -> list[str]:
    """The runs of words between function words and common verbs, each with its article."""

    def blank(match: re.Match[str]) -> str:
        start, end = match.span()
        capital = match[0] == "A" or (match[0].istitle() and len(match[0]) > 2)  # "Plan A", "Bank Of X"
        in_name = start > 1 and capital and text[start - 2] not in ".?!"
        in_compound = "-" in (text[start - 1 : start], text[end : end + 1])
        return match[0] if in_name or in_compound else "\0" * len(match[0])

    found = []
    for run in _RUN.finditer(_BREAK.sub("\0", cues["not_noun"].sub(blank, text))):
        article = cues["article_before"].search(text, max(0, run.start() - 5), run.start())
        start, phrase = article.start() if article else run.start(), run[0]
        # In "did Carnegie donate", the last word is the verb unless one that we know follows.
        verb_follows = cues["verb"].search(text, run.end()) or re.match(r" (?:have|do)\b", text[run.end() :])
        if cues["do_before"].search(text, max(0, start - 8), start) and not verb_follows:
            phrase = re.sub(r" [a-z]+$", "", phrase)
        if len(phrase) > 1:
            found.append(text[start : run.start()] + phrase)
    return found


def is_name(phrase: str, cues: Cues) -> bool:
    return _NAME.search(without_article(phrase, cues)) is not None


def without_article(phrase: str, cues: Cues) -> str:
    article = cues["article"].match(phrase)
    return phrase[article.end() :].strip() or phrase if article else phrase


def shared_words(first: str, second: str, cues: Cues) -> int:
    """How many nouns (in Chinese, their characters) two texts have in common."""
    a, b = (
        " ".join(without_article(p, cues) for p in noun_phrases(text, cues)).lower()
        for text in (first, second)
    )
    return len(set(a.split()) & set(b.split()) if cues.space else set(a) & set(b) - {" "})


def topic_of(question: str, cues: Cues, *, plural: bool = False) -> str:
    """A name if there is one; else the first thing that is not just a property, a date or a group."""

    def rank(phrase: str) -> tuple[bool, ...]:
        return (
            plural and cues.has("plural", phrase),
            not cues.only(phrase, "period", "attribute", "people", "article", "generic"),
            is_name(phrase, cues),
            not cues.only(phrase, "period", "article"),
        )

    topic = max(noun_phrases(question, cues), key=rank, default="")
    return cues.trim("dated", topic)


def points_back(question: str, cues: Cues) -> re.Match[str] | None:
    """The first pronoun, unless it is an empty "it" or the question itself says what it stands for."""
    pronoun = cues["pronoun"].search(question)
    if not pronoun or cues["empty_pronoun"].match(question, pronoun.start()):
        return None
    before = question[: pronoun.start()]
    earlier = [p for p in noun_phrases(before, cues) if not cues.only(p, "period", "attribute", "article")]
    if earlier and (cues.has("own_antecedent", before) or cues.has("possessive", pronoun[0])):
        return None
    return pronoun


def resolve(question: str, pronoun: re.Match[str], topic: str, cues: Cues) -> str:
    before, after = question[: pronoun.start()], question[pronoun.end() :]
    if cues["possessive"].match(question, pronoun.start()):
        topic = cues.say("possessive", topic=topic).replace("s's", "s'")
    elif cues["place_pronoun"].fullmatch(pronoun[0]):
        topic = cues.say("place", topic=topic)
    if after.startswith("'s "):
        after = " is" + after[2:]
    return capitalised(before + topic + after)


def lacks_subject(question: str, cues: Cues) -> bool:
    """As in "What is the price?" or "什么时候投产的？"."""
    return cues.only(question, "attribute", "bare_verb", "stop", "generic") or cues.fits(
        "subjectless", question
    )


def supply_subject(question: str, earlier: str, topic: str, cues: Cues) -> str:
    asked, before = cues.fit("lone_question_word", question), cues.fit("after_question_word", earlier)
    if asked and before:
        if "rest" in before:
            return capitalised(cues.say("asked_again", **asked, rest=lowered(before["rest"], cues)))
        topic = before["topic"]
    if pieces := cues.fit("asks_attribute", question):
        return capitalised(cues.say("attribute_of", topic=topic, **pieces))
    completed = cues.say("regarding", topic=topic, question=bare(lowered(question, cues)))
    return cues.say("task" if cues["task"].match(question) else "ask", text=bare(completed))


def lowered(text: str, cues: Cues) -> str:
    """For the middle of a sentence. A name, or "I", keeps its capital."""
    return text[0].lower() + text[1:] if cues["not_noun"].match(text) and text[:2] != "I " else text
