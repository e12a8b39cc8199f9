"""Puts together the evidence for one question, around its best sentence."""

from engine.evidence.bridges import bridges
from engine.evidence.currency import is_more_current
from engine.evidence.disagreement import Comparison, Relation
from engine.evidence.matching import Match
from engine.evidence.quotes import SHORT, alone, length, quote
from engine.evidence.ranking import Ranking
from engine.evidence.sentences import Sentence

_CLOSE = 3.0  # logits behind the best, for a second sentence to be quoted with it
_NEEDED_BRIDGE = 0.25  # of the question's weight
_NEEDED_HALF = 0.15
_MOST_RIVALS = 12
_MOST_RESERVES = 200


class Answer:
    def __init__(self, match: Match, ranking: Ranking, top: Sentence) -> None:
        self._match, self._ranking = match, ranking
        self._compare = Comparison(match.question, alike=0.5)
        self.top = top
        self.rivals = self._rivals(top)
        # An old figure is never the lead while a current one is at hand, however well it is worded.
        for rival in self.rivals:
            if is_more_current(rival.passage, self.top.passage):
                self.top = rival
        if self.top is not top:
            self.rivals = {top: self.rivals[self.top]} | self._rivals(self.top)
        elif top.passage.outdated and (current := self._current_runner_up()):
            self.top, self.rivals = current, self._rivals(current)
        self.bridges = bridges(match, self.top)
        self.spread = bool(self.bridges) and self.bridges[0].gain >= _NEEDED_BRIDGE
        self.quote, self.shortened = quote(match, self.top)
        self.other_half = self._other_half()

    @property
    def disputes(self) -> list[tuple[Sentence, Sentence]]:
        return [(self.top, rival) for rival, how in self.rivals.items() if how == "differs"]

    def best(self) -> list[Sentence]:
        best = list(self.quote)
        for _, rival in self.disputes[:2]:
            best += rival.with_lead if rival.kind == "row" else [rival]
        if self.other_half:
            best += alone(self.other_half)
        extras = [self.bridges[0].sentences] if self.spread else []
        extras += [[rival] for rival, how in self.rivals.items() if how == "other period"][:1]
        if len(best) <= 2 and not self.disputes and not self.top.commands:
            extras += [alone(sentence) for sentence in self._runners_up()[:1]]
        for extra in extras:
            if length([*best, *extra]) <= SHORT:
                best += extra
        return list(dict.fromkeys(best))

    def within(self, tokens: int, best: list[Sentence], *, fill: bool = False) -> list[Sentence]:
        """`best`, and then whatever is likeliest to hold the answer if they do not."""
        match, worth = self._match, self._reserves(fill)
        chosen = dict.fromkeys(best)
        tokens -= sum(sentence.tokens for sentence in chosen)
        said = {sentence.text for sentence in chosen} | {
            rival.text for rival, how in self.rivals.items() if how != "other period"
        }
        lacking = set(match.weights).difference(*(match.seen_with(sentence) for sentence in chosen))
        while worth and tokens > 0:
            sentence = max(worth, key=lambda s: worth[s] + 0.5 * match.weight(s.terms & lacking))
            del worth[sentence]
            parts = [part for part in sentence.with_lead if part not in chosen]
            if sentence.kind == "prose" and sum(part.tokens for part in parts) > tokens:
                parts = [sentence]
            if sentence.text not in said and (cost := sum(part.tokens for part in parts)) <= tokens:
                chosen |= dict.fromkeys(parts)
                said.add(sentence.text)
                lacking -= sentence.terms
                tokens -= cost
        return list(chosen)

    def _reserves(self, fill: bool) -> dict[Sentence, float]:
        match, top, logits = self._match, self.top, self._ranking.logits
        worth = dict(match.promise)
        highest = max(logits.values(), default=0)
        for sentence, logit in logits.items():
            worth[sentence] += max(-0.1, 0.3 + 0.05 * (logit - highest))
        for sentence in match.members[top.rank]:
            beside = sentence.previous is top or top.previous is sentence
            worth[sentence] += 0.1 + 0.15 * beside + 0.3 * (sentence is top.lead)
        for sentence in worth:
            if any(match.named) and not match.named[sentence.rank] and sentence.rank != top.rank:
                worth[sentence] -= 0.2
        for bridge in self.bridges[:3]:
            for place, sentence in enumerate(match.members[bridge.sentences[-1].rank]):
                worth[sentence] += 0.25 + bridge.gain / 2 + 0.3 / (1 + place)
            for sentence in bridge.sentences:
                worth[sentence] += 0.2
        least = 0 if fill else min(0.25, match.promise[top] / 2)
        kept = [s for s in worth if (worth[s] >= least or s.rank == top.rank) and self._may_stand_beside(s)]
        kept.sort(key=worth.__getitem__, reverse=True)
        return {sentence: worth[sentence] for sentence in kept[:_MOST_RESERVES]}

    def _other_half(self) -> Sentence | None:
        """For "the price and the warranty", or "A or B": the sentence with what the quote leaves out."""
        match, top, logits = self._match, self.top, self._ranking.logits
        if not match.question.twofold:
            return None
        seen = frozenset().union(*map(match.seen_with, self.quote))
        names = match.question.names

        def adds(sentence: Sentence) -> float:
            own = match.seen_with(sentence)
            fits = names & seen <= match.wholes[sentence.rank] or names & (own - seen)
            likely = logits.get(sentence, 0) >= max(logits.values(), default=0) - 2 * _CLOSE
            return match.weight(own - seen) if fits and likely and self._may_stand_beside(sentence) else 0

        other = max(list(self._ranking.scores)[:_MOST_RIVALS], key=adds)
        fits = top.kind == "row" or length([*self.quote, *alone(other)]) <= SHORT
        return other if adds(other) >= _NEEDED_HALF and fits else None

    def _runners_up(self) -> list[Sentence]:
        match, scores = self._match, self._ranking.scores
        subject = (
            (match.question.names | match.titles[self.top.rank])
            & match.seen_with(self.top)
            & match.weights.keys()
        )
        return [
            sentence
            for sentence, score in scores.items()
            if score >= max(scores.values()) - _CLOSE
            and sentence not in self.quote
            and sentence not in self.rivals
            and sentence.text != self.top.text
            and not sentence.opens
            and not match.lacks_amount(sentence)
            and subject <= match.wholes[sentence.rank]
            and self._may_stand_beside(sentence)
        ]

    def _may_stand_beside(self, sentence: Sentence) -> bool:
        """Unmarked, a line from a replaced edition would pass for today's."""
        return self.top.passage.outdated or not sentence.passage.outdated

    def _current_runner_up(self) -> Sentence | None:
        scores = self._ranking.scores
        near = (s for s, score in scores.items() if score >= max(scores.values()) - _CLOSE - 1)
        return next((s for s in near if not s.passage.outdated and self._answers_too(s, self.top)), None)

    def _rivals(self, top: Sentence) -> dict[Sentence, Relation]:
        """What other sources say of the same thing: from each, its closest sentence."""
        closest: dict[tuple[str, str | None], Sentence] = {}
        for sentence in sorted(self._match.ranked, key=top.likeness, reverse=True):
            if self._answers_too(sentence, top):
                closest.setdefault(sentence.source, sentence)
        relations = {other: self._compare(top, other) for other in list(closest.values())[:_MOST_RIVALS]}
        return {sentence: how for sentence, how in relations.items() if how != "apart"}

    def _answers_too(self, sentence: Sentence, top: Sentence) -> bool:
        match = self._match
        held, most = match.seen_with(sentence), match.seen_with(top)
        behind = match.coverage(most) - match.coverage(held)
        return match.question.names.isdisjoint(most - held) and behind <= 0.4
