"""The second tier: how far the entailment model, and the claim's own words, bear a claim out."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from engine.checking.entailment import Entailment, Odds
from engine.checking.glossary import Glossary
from engine.checking.hypotheses import alternatives, hypothesis
from engine.checking.inspection import Inspection
from engine.checking.problems import Problem
from engine.checking.selection import Selection, in_context, premise
from engine.checking.source import Sentence, Source
from engine.checking.statement import Statement
from engine.checking.wording import say

# Scores are log-odds. These were chosen on the claim sets' tuning halves and benchmarks/planted/tuning.yaml.
# The model is too strict with long claims and too kind to vague ones, and their terms tell which is which.
_FREE_TERMS = 3  # a short claim stands or falls by the model alone
_MOST_FROM_TERMS = 3.0  # so that shared words cannot carry a claim which the model rejects
_LEANS_AGAINST, _LEANS_FOR = -1.0, 1.0
_DOUBT = 1.5
_WIDER_LOOK, _OTHER_LOOK = 0.5, 2.0  # each further try is a further chance to pass by luck
_BEYOND_DOUBT = 4.5
_CLEARLY_BETTER = 1.5
_UNCERTAIN = 2.0
_HOPELESS = -9.0


class Models(NamedTuple):
    entailment: Entailment
    glossary: Glossary
    thresholds: Mapping[str, float]


@dataclass(frozen=True)
class Support:
    odds: Odds
    margin: float  # above the threshold
    sentences: list[Sentence]
    topics: bool  # whether the model read them under their topics
    slip: Problem | None = None  # the sources support a near miss of the claim better than the claim

    @property
    def opposed(self) -> bool:
        return self.odds.contradicted > max(0, self.odds.entailed)

    @property
    def enough(self) -> bool:
        return self.margin >= 0 and not self.opposed and not self.slip

    @property
    def certain(self) -> bool:
        if self.enough:
            return self.margin > _UNCERTAIN and self.odds.entailed > _LEANS_FOR
        return self.odds.contradicted > _UNCERTAIN or max(self.margin, self.odds.entailed) < -_UNCERTAIN


class Weighing:
    def __init__(self, claim: Statement, source: Source, found: Inspection, models: Models) -> None:
        self._claim, self._source, self._found, self._models = claim, source, found, models
        self._selection = Selection(claim, source.sentences, models.glossary)

    def support(self) -> Support:
        """Most claims take one call on one or two sentences. Only a failing one gets another look."""
        operands = [s for _, calculation in self._found.calculations for s in calculation.sentences]
        cover = list(dict.fromkeys(operands)) or self._selection.cover()
        chosen = cover if operands else self._selection.essential(cover)
        best = self._on(chosen, topics=bool(operands) or self._selection.needs_topics(chosen))
        if not best.enough:
            best = next((other for other in self._other_looks(best, cover) if other.enough), best)
        if best.enough and best.odds.entailed < _BEYOND_DOUBT and not operands:
            return replace(best, slip=self._slip(best))
        return best

    def _other_looks(self, first: Support, cover: list[Sentence]) -> Iterator[Support]:
        chosen = first.sentences
        if first.opposed:  # one source may contradict another
            rival = any(doubt.sentence is chosen[0] for doubt in self._found.doubts)
            alone = self._selection.cover(without=chosen[:1] if rival else [])[:1]
            if alone and alone != chosen:
                yield self._on(alone, _OTHER_LOOK)
        if self._translated(chosen):  # across languages the first choice is more often wrong
            if others := self._selection.cover(without=chosen):
                yield self._on(others, _OTHER_LOOK)
        elif first.opposed or first.margin < _HOPELESS or self._from_terms(chosen) < -_UNCERTAIN:
            return
        if (wider := self._selection.widened(cover)) != chosen or (not first.topics and chosen[0].topic.text):
            yield self._on(wider, _WIDER_LOOK)

    def _on(self, chosen: list[Sentence], handicap: float = 0.0, *, topics: bool = True) -> Support:
        odds, terms = self._judge(self._claim, chosen, topics), self._from_terms(chosen)
        if odds.contradicted > _LEANS_AGAINST or handicap == _OTHER_LOOK:
            terms = min(terms, 0.0)
        handicap += _DOUBT * any(doubt.guess or not doubt.fix for doubt in self._found.doubts)
        threshold = self._models.thresholds[self._claim.language]
        margin = odds.entailed + terms - handicap - math.log(threshold / (1 - threshold))
        return Support(odds, margin, chosen, topics)

    def _judge(self, claim: Statement, chosen: Sequence[Sentence], topics: bool) -> Odds:
        worked = [
            say(f"worked_{calculation.kind}", claim.language, result=figure.text)
            for figure, calculation in self._found.calculations
        ]
        asked = hypothesis(claim, [] if worked else chosen, self._source)
        return self._models.entailment.judge(" ".join([premise(chosen, topics=topics), *worked]), asked)

    def _from_terms(self, chosen: list[Sentence]) -> float:
        """The claim's terms that these sentences hold, less those that no source does."""
        if self._translated(chosen) or self._found.calculations:
            return 0.0
        terms = self._claim.terms
        held = frozenset[str]().union(*(s.terms | s.topic.terms for s in in_context(chosen)))
        balance = len(terms & held) - len(terms - self._source.terms)
        return min(_MOST_FROM_TERMS, math.copysign(max(0, abs(balance) - _FREE_TERMS), balance))

    def _translated(self, chosen: list[Sentence]) -> bool:
        return any(sentence.language != self._claim.language for sentence in chosen)

    def _slip(self, support: Support) -> Problem | None:
        claim, own = self._claim, support.odds.entailed
        for problem, other in islice(
            alternatives(claim, support.sentences, self._found.doubts, self._source), 2
        ):
            chosen = support.sentences if problem.sentence in support.sentences else [problem.sentence]
            rival = self._judge(other, [sentence for sentence in chosen if sentence], support.topics).entailed
            # A claim and its negation cannot both follow.
            if rival > max(_UNCERTAIN, own + _CLEARLY_BETTER * (-1 if problem.kind == "negated" else 1)):
                return problem
        return None
