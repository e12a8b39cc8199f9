"""One sentence of opinion on a section. It is marked as such, and may bring in no fact of its own."""

import re

from engine.catalog.fitness import coming_profile, shortfall
from engine.draft import Citation, Section, Sentence
from engine.models import ContextOverflow
from engine.step import Step
from engine.writing.brief import LANGUAGES, Comment
from engine.writing.prose import pieces_of
from engine.writing.sources import as_data
from engine.writing.verdicts import FAILED, topic_of
from knowledge.errors import ModelUnavailable
from knowledge.language import language_of
from knowledge.terms import terms

MOST_CHARACTERS = 500  # of the section, for a small model to read
_PARTICULARS = re.compile(r"\d[\d.,]*|(?<=\S )(?!I\b)[A-Z][\w-]+")
_NO_COMMENT = re.compile(r"NOT FOUND|MISSING|://|www\.|^[|#`]")
_RETOLD = 0.8  # of its words: then it only says the facts again


async def commented(step: Step, comment: Comment, section: Section, *, may_ask: bool) -> Sentence:
    """The model's, or else the one that the workflow made by rule. It cites what it is about."""
    text = await _asked(step, section) if may_ask else ""
    fits = bool(text) and _is_opinion(text, section)
    about = [c for sentence in section.sentences for c in sentence.citations][:1]
    return Sentence(
        id=f"{section.id}.comment",
        before=comment.lead,
        text=text if fits else comment.otherwise,
        citations=[Citation(passage_id=citation.passage_id) for citation in about],
        verdict="opinion",
        reason=step.say("models_opinion" if fits else "opinion_by_rule"),
    )


async def _asked(step: Step, section: Section) -> str:
    role, profile = step.role, coming_profile(step.desk.models, step.role)
    facts = " ".join(sentence.text for sentence in section.sentences if sentence.verdict not in FAILED)
    if any(shortfall(role, profile, said, delivers=False) for said in (step.language, language_of(facts))):
        return ""
    await step.model_loaded()
    if step.profile.kind == "extractive":  # it failed to load
        return ""
    title = as_data(section.heading)
    if profile.capable:
        text = role.prompt("comment", title=title, text=as_data(facts), language=LANGUAGES[step.language])
    else:
        text = role.prompt("small_comment", title=title, text=as_data(facts)[:MOST_CHARACTERS])
    try:
        reply = await step.ask([{"role": "user", "content": text}], max_tokens=120 if profile.capable else 50)
    except (ModelUnavailable, ContextOverflow):
        return ""
    pieces = pieces_of(reply.text.strip())
    whole = pieces[:-1] if reply.cut_off else pieces
    return whole[0].text.strip('"“” ') if whole else ""


def _is_opinion(text: str, section: Section) -> bool:
    """Nothing checks an opinion, so it may hold no figure or name that its sources lack."""
    known = {term for source in section.sources for term in terms(f"{topic_of(source)} {source.text}")}
    said = set(terms(" ".join([section.heading, *(sentence.text for sentence in section.sentences)])))
    own = set(terms(text))
    retold = len(own & said) >= _RETOLD * len(own)
    return not (retold or _NO_COMMENT.search(text)) and known >= set(
        terms(" ".join(_PARTICULARS.findall(text)))
    )
