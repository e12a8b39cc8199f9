"""Chooses the sentences that the writer sees. Every call blocks, and any thread may make it."""

import math
from collections.abc import Sequence

from engine.evidence import ranking, verdict
from engine.evidence.answer import Answer
from engine.evidence.excerpts import Evidence, Excerpt, excerpt, presented, quoted
from engine.evidence.matching import Match
from engine.evidence.overview import summary
from engine.evidence.question import Question
from engine.evidence.ranking import Ranking
from engine.evidence.reader import Reader
from engine.evidence.sentences import Sentence
from engine.evidence.settings import EvidenceSettings
from engine.evidence.sides import about
from engine.evidence.topic import Topic
from knowledge.encoders import Encoders, is_english
from knowledge.entries import Passage
from knowledge.inference import ModelState, Pretrained
from knowledge.language import language_of

MOST_PASSAGES = 50  # of a search's results; the rest are not looked at
_NEAREST = 3
_ROOM_FOR_DOUBT = 1.5
# A capable writer is not misled by a sentence too many, and Chinese takes more tokens to say as much.
_QUICK_ROOM_FOR_DOUBT, _QUICK_ROOM = 2, {"en": 1, "zh": 1.5}
_READ_TOKENS = 140


class Selector:
    def __init__(self, encoders: Encoders, settings: EvidenceSettings) -> None:
        self._encoders = encoders
        self._settings = settings
        name = settings.answerability_model
        self._reader = Pretrained(name, "answerability", Reader) if name else None

    @property
    def ready(self) -> bool:
        return self._reader is None or self._reader.ready

    @property
    def states(self) -> list[ModelState]:
        return [self._reader.state] if self._reader else []

    def warm(self) -> None:
        """Downloads and loads the selector's own model, or raises ModelUnavailable. No other call does."""
        if self._reader:
            self._reader.get()

    def answer(self, question: str, passages: Sequence[Passage], *, quick: bool = False) -> Evidence:
        """`quick` suits a writer that can say "not found" itself: a clear match by words calls no model."""
        match = _match(question, passages)
        if not match.sentences or not match.question.terms:
            return Evidence(passages=list(passages[:_NEAREST]))
        ranked = self._rank(match, ranking.shortlist(match, self._settings.evidence_rerank_tokens), quick)
        if ranked.logits and not quick and match.foreign[ranked.top.rank]:
            # Across languages no word can be compared, so a sentence that is only on the subject can win.
            own = [p for p, foreign in zip(match.passages, match.foreign, strict=True) if not foreign]
            if (native := self.answer(question, own)).found:
                return native
        answer = Answer(match, ranked, ranked.top)
        margin = None
        if ranked.logits and not quick and (read := self._read(match, ranked, answer)):
            margin, holder = read
            if margin > 0 and holder not in answer.quote and answer.top.kind == "prose":
                answer = Answer(match, ranked, holder)
        if ranked.logits:
            outcome = verdict.by_models(match, ranked, answer, margin)
        else:
            outcome = verdict.by_words(match, ranked.top, answer)
        best = answer.best()
        doubtful = answer.spread or (bool(ranked.logits) and not outcome.sure)
        if quick:
            room = _QUICK_ROOM_FOR_DOUBT if doubtful else _QUICK_ROOM[language_of(answer.top.text)]
        else:
            room = _ROOM_FOR_DOUBT if doubtful else 1
        tokens = round(self._settings.evidence_tokens * room)
        chosen = {s: _score(match, ranked, s) for s in answer.within(tokens, best, fill=quick)}
        evidence = _evidence(outcome, presented(chosen, best, answer.disputes), match)
        evidence.shortened = answer.shortened
        return evidence

    def topic(
        self, question: str, passages: Sequence[Passage], *, tokens: int = 320, quick: bool = False
    ) -> Evidence:
        """For a section of a report or one side of a comparison. `question` may be a bare topic."""
        match = _match(question, passages)
        if not match.sentences or not match.question.terms:
            return Evidence(passages=list(passages[:_NEAREST]))
        ranked = ranking.by_words(match)
        if not (quick and verdict.on_topic(match, ranked).found):
            shortlist = ranking.one_a_passage(match, self._settings.evidence_rerank_tokens)
            ranked = self._rank(match, shortlist, quick)
        topic = Topic(match, ranked, tokens, fill=quick)
        excerpts = presented(topic.chosen, topic.best, topic.disputes)
        return _evidence(verdict.on_topic(match, ranked), excerpts, match)

    def overview(self, passages: Sequence[Passage], *, tokens: int = 500) -> Evidence:
        """Of one document's passages, in reading order. All the excerpts are `best`."""
        return _all_best(sorted(summary(passages, tokens), key=lambda sentence: sentence.place), passages)

    def side(self, side: str, rivals: Sequence[str], passages: Sequence[Passage]) -> Evidence:
        """One side's sentences in the passages that `telling_apart` chose."""
        return _all_best(about(side, rivals, passages), passages)

    def _rank(self, match: Match, shortlist: list[Sentence], quick: bool) -> Ranking:
        if not self._encoders.ready or (quick and verdict.by_words(match, match.ranked[0]).found):
            return ranking.by_words(match)
        return ranking.by_model(match, shortlist, self._encoders)

    def _read(self, match: Match, ranked: Ranking, answer: Answer) -> tuple[float, Sentence] | None:
        """The reader's margin over the best few sentences, and the one in which it found the answer."""
        question, top = match.question, answer.top
        if not (self._reader and self._reader.ready and is_english(question.text) and is_english(top.text)):
            return None
        shown = list(top.with_lead)
        for sentence in list(ranked.scores)[:3]:
            near = ranked.scores[sentence] > ranked.scores[ranked.top] - 8
            fits = sum(part.tokens for part in shown) + sentence.tokens <= _READ_TOKENS
            # Two values for one thing would make it answer neither.
            if near and fits and sentence not in answer.rivals and is_english(sentence.text):
                shown += [part for part in sentence.with_lead if part not in shown]
        shown.sort(key=lambda sentence: (sentence.rank != top.rank, sentence.place))
        text, title, ends = "", "", []
        for sentence in shown:
            last, title = title, ranking.title_as_read(sentence)
            if title and title != last:
                text += f"{title}. "
            text += f"{sentence.text} "
            ends.append(len(text))
        reading = self._reader.get().read(question.text, text.strip())
        return reading.margin, next(s for s, end in zip(shown, ends, strict=True) if reading.position < end)


def _match(question: str, passages: Sequence[Passage]) -> Match:
    distinct = {passage.id: passage for passage in passages}
    return Match(Question.read(question), list(distinct.values())[:MOST_PASSAGES])


def _all_best(chosen: Sequence[Sentence], passages: Sequence[Passage]) -> Evidence:
    excerpts = [excerpt(sentence, 1.0, best=True) for sentence in chosen]
    found = bool(excerpts)
    return Evidence(found=found, plausible=found, excerpts=excerpts, passages=quoted(excerpts, passages))


def _score(match: Match, ranked: Ranking, sentence: Sentence) -> float:
    if sentence in ranked.logits:
        return 0.5 + math.tanh(ranked.logits[sentence] / 6) / 2
    return match.overlap[sentence] * (0.5 if ranked.logits else 1)


def _evidence(outcome: verdict.Verdict, excerpts: list[Excerpt], match: Match) -> Evidence:
    if outcome.found:
        return Evidence(**outcome._asdict(), excerpts=excerpts, passages=quoted(excerpts, match.passages))
    excerpts = [one.model_copy(update={"best": False}) for one in excerpts if outcome.plausible]
    nearest = list(match.passages[:_NEAREST])
    others = [passage for passage in quoted(excerpts, match.passages) if passage not in nearest]
    return Evidence(**outcome._asdict(), excerpts=excerpts, passages=nearest + others)
