"""The reranker's opinion of the most promising sentences, within a budget of time."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.evidence.matching import Match
from engine.evidence.sentences import Sentence, title_of
from engine.models import estimate_tokens
from knowledge.encoders import Encoders, is_english

_TITLE = 90  # characters
_LEAD = 240
_FAR_BEHIND = 0.4
_LOGITS_PER_PROMISE = 8
_NO_AMOUNT = 3  # logits; the reranker likes a sentence that speaks of the amount without giving it
_STRAY = 2  # logits, for a foreign sentence when the search's best passage is in the asker's language


@dataclass
class Ranking:
    """`scores` are on the scale of logits, best first. With no `logits`, words alone made them."""

    scores: dict[Sentence, float]
    logits: dict[Sentence, float] = field(default_factory=dict)

    @property
    def top(self) -> Sentence:
        return next(iter(self.scores))


def by_words(match: Match) -> Ranking:
    return Ranking({s: 2 * _LOGITS_PER_PROMISE * match.promise[s] for s in match.ranked})


def by_model(match: Match, sentences: Sequence[Sentence], encoders: Encoders) -> Ranking:
    question = match.question.text
    groups: dict[bool, list[Sentence]] = {}
    for sentence in sentences:
        groups.setdefault(is_english(question) and is_english(as_read(sentence)), []).append(sentence)
    logits = {}
    for english, group in groups.items():
        given = encoders.rerank(question, [as_read(sentence) for sentence in group], english=english)
        for sentence, logit in zip(group, given, strict=True):
            # The quicker English model puts a miss near -10, where the multilingual one puts it near -5.
            logits[sentence] = 0.6 * logit if english and logit < 0 else logit
    scores = {
        s: logit
        + _LOGITS_PER_PROMISE * match.promise[s]
        - _NO_AMOUNT * match.lacks_amount(s)
        - _STRAY * (match.foreign[s.rank] > match.foreign[0])
        for s, logit in logits.items()
    }
    return Ranking(dict(sorted(scores.items(), key=lambda pair: -pair[1])), logits)


def as_read(sentence: Sentence) -> str:
    """A sentence as the models get it, with what a person would have read just before it."""
    title = title_as_read(sentence)
    lead = f"{sentence.lead.text[:_LEAD]} " if sentence.lead else ""
    return f"{title}: {lead}{sentence.text}" if title else lead + sentence.text


def title_as_read(sentence: Sentence) -> str:
    return title_of(sentence.passage)[-_TITLE:].replace(" > ", ", ")


def shortlist(match: Match, tokens: int) -> list[Sentence]:
    """A clear match by words needs few rivals; a loosely worded question uses the whole budget."""
    chosen: list[Sentence] = []
    for sentence in match.ranked:
        behind = match.promise[match.ranked[0]] - match.promise[sentence]
        if tokens <= 0 or (len(chosen) >= 3 and behind > _FAR_BEHIND):
            break
        chosen.append(sentence)
        tokens -= estimate_tokens(match.question.text + as_read(sentence))
    return chosen


def one_a_passage(match: Match, tokens: int) -> list[Sentence]:
    """Each passage's most promising sentence stands for it. What budget is left goes to the next best."""
    firsts = {sentence.rank: sentence for sentence in reversed(match.ranked)}.values()
    chosen = []
    for sentence in sorted(match.ranked, key=lambda sentence: sentence not in firsts):
        if tokens <= 0:
            break
        chosen.append(sentence)
        tokens -= estimate_tokens(match.question.text + as_read(sentence))
    return chosen
