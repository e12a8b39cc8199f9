"""Whether the best sentence answers the question, is only near it, or is on another subject.

The reranker tells whether a sentence is on the subject, and the reader whether it holds the answer.
All figures here are logits, set on the tuning half of the sets in benchmarks/evidence.py.
"""

import re
from typing import NamedTuple

from engine.evidence.answer import Answer
from engine.evidence.matching import Match
from engine.evidence.ranking import Ranking
from engine.evidence.sentences import Sentence

_FOUND = -0.3
_SURE = 2.0
_PLAUSIBLE = -4.5
_MOST_OF_QUESTION = 0.7
_SOME_OF_QUESTION = 0.3
_ENTRY = re.compile(r"[a-z/]\S*(?::| -) ")  # of a glossary, as in "drafts/: This folder holds..."


class Verdict(NamedTuple):
    found: bool
    sure: bool
    plausible: bool


def by_words(match: Match, top: Sentence, answer: Answer | None = None) -> Verdict:
    """With no model, only a near copy of the question counts, and nothing found is sure."""
    half = answer.other_half if answer else None
    held = match.coverage(match.seen_with(top) | match.seen_with(half or top))
    found = held >= _MOST_OF_QUESTION and not _missing_names(match, top, answer)
    found = found and not _lacks_subject(match, top)
    near = any(match.foreign[:3]) or max(map(match.coverage, match.wholes)) >= _SOME_OF_QUESTION
    return _verdict(found, False, near)


def by_models(match: Match, ranking: Ranking, answer: Answer, margin: float | None) -> Verdict:
    """`margin` is the reader's, where it could read."""
    top = ranking.top
    relevance = _relevance(match, ranking) + 0.25 * min(max(margin or 0, 0), 10)
    missing = _missing_names(match, top, answer)
    doubted = relevance - 3 * bool(missing) - 2 * _lacks_subject(match, top)
    doubted -= 2 * all(map(match.lacks_amount, answer.quote))
    vetoed = margin is not None and margin < _least_margin(match, answer, bool(missing))
    found = doubted > _FOUND and not vetoed and not _rules_out(match, top, missing)
    return _verdict(found, doubted > _SURE and (margin is None or margin > 0), relevance > _PLAUSIBLE)


def on_topic(match: Match, ranking: Ranking) -> Verdict:
    """A topic has no one answer, so it is enough that a passage speaks of it."""
    top = ranking.top
    held = match.coverage(match.wholes[top.rank])
    names = match.question.names
    unknown = bool(names) and names.isdisjoint(match.known) and not match.foreign[top.rank]
    if not ranking.logits:
        # A query that lists a subject's sides is met by several passages together.
        held = max(held, match.coverage(match.known) - 0.2)
        return _verdict(
            held >= (0.5 if match.named[top.rank] else 0.6) and not unknown,
            False,
            by_words(match, top).plausible,
        )
    relevance = _relevance(match, ranking) + 3 * held
    return _verdict(relevance > _FOUND and not unknown, relevance > _SURE, relevance > _PLAUSIBLE + 1)


def _verdict(found: bool, clear: bool, near: bool) -> Verdict:
    return Verdict(found, clear if found else not near, found or near)


def _relevance(match: Match, ranking: Ranking) -> float:
    """The reranker undervalues everyday wording, other languages, and a heading that the question names."""
    rank = ranking.top.rank
    wording = 0.5 if match.foreign[rank] else 2 * match.question.personal
    lenience = max(wording, 1.5 * match.named[rank], 3 * match.is_asked_above(rank))
    return max(ranking.logits.values()) + lenience


def _least_margin(match: Match, answer: Answer, names_missing: bool) -> float:
    """The reader learnt plain questions of fact on prose. Elsewhere its "no answer" means little."""
    question, top = match.question, answer.top
    unlike_its_training = (
        question.personal
        or question.shape in ("yes or no", "steps", "topic")
        or top.kind != "prose"
        or top.opens
        or answer.spread
        or match.is_asked_above(top.rank)
        or _ENTRY.match(top.text)
    )
    if unlike_its_training and not names_missing:
        return float("-inf")
    # The further the question is from the source's words, the more often it misses a real answer.
    return -14 + 10 * match.coverage(match.seen_with(top)) - 3 * (question.shape in ("reason", "list"))


def _missing_names(match: Match, top: Sentence, answer: Answer | None) -> frozenset[str]:
    names = match.question.names
    if answer and answer.spread:
        names -= match.known
    if answer and answer.other_half:
        names -= match.seen_with(answer.other_half)
    if match.foreign[top.rank]:
        names = match.question.untranslated
    return names - (match.seen_with(top) if top.kind == "row" else match.wholes[top.rank])


def _lacks_subject(match: Match, top: Sentence) -> bool:
    """Chinese has no capitals to mark a name, but a question opens with what it is about."""
    question = match.question
    if question.language != "zh" or question.personal or match.foreign[top.rank]:
        return False
    return question.terms[0] not in match.wholes[top.rank]


def _rules_out(match: Match, top: Sentence, missing: frozenset[str]) -> bool:
    """A table's other row, or another year or model number, is no answer however well the rest matches."""
    return any(top.kind == "row" or (len(name) > 2 and not name.isalpha()) for name in missing - match.known)
