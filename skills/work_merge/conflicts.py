"""Statements that speak of one thing, and whether they agree.

An entailment model takes "wrote the search docs" and "wrote the chat docs" for a contradiction, so this
goes by rule: the same subject, with another state, figure or day.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from skills.context import Json
from skills.words import Words

_UNDONE = re.compile(
    r"\b(?:not|never|cannot|blocked|stuck|postponed|delayed|on hold|cancell?ed|revert(?:ed)?"
    r"|rolled back|unfinished"
    r"|in progress|pending|broken|fail(?:s|ing)|still(?: open| working on)?|waiting)\b|\b\w+n['’]t\b"
    r"|还?没有?|[尚仍还]?未(?!来)能?|无法|不能|推迟|延期|取消|回滚|阻塞|受阻|卡在|进行中|仍[在然]?",
    re.IGNORECASE,
)
_DONE = re.compile(
    r"\b(?:done|finish(?:ed)?|complete[d]?|fix(?:ed)?|resolved|merged|shipped|released|deployed|launched|live|ready"
    r"|pass(?:es|ed|ing)?|work(?:s|ing)|closed|landed|add(?:ed)?|implement(?:ed)?|approved|delivered|started)\b"
    r"|已经?|完成了?|上线了?|修复了?|通过了?|解决了?|发布了|新增",
    re.IGNORECASE,
)
_AHEAD = re.compile(r"\b(?:will|next week|plan(?:s|ned)?|going to)\b|\w['’]ll\b|将|下周|计划", re.IGNORECASE)
_WORDING = re.compile(
    r"\b(?:now|yet|already|finally|fully|get|got|takes?|moved?|set|scheduled|due|about|around"
    r"|(?:this|last) week)\b"
    r"|现在|目前|本周|定[在于]|改[到为]|[降升][到至]|预计|[了的在于为是到]",
    re.IGNORECASE,
)
_DAY = re.compile(
    r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b|(?:周|星期)[一二三四五六日]", re.IGNORECASE
)
# "Ticket 12" names a thing, and "reviewed 3 patches" counts the writer's own work.
_NAMING = re.compile(r"(?:#|\b(?:ticket|issue|bug|pr|step|phase|part|sprint|[A-Z]+-) ?#?|工单|第)(\d+)", re.I)
_OWN_COUNT = re.compile(r"^I\b|^我(?!们)|^\w+ed \d|^\w{2}了 ?\d")
_CLAUSES = re.compile(r"[,;](?! ?\d)|[，；]|\([^()]{0,80}\)$| (?:but|because|so) ")
_COMMON = 50  # statements with one word: then it says nothing of which belong together
_WITHIN = 0.75  # of the shorter one's subject


@dataclass(eq=False)
class Statement:
    excerpt: Json
    author: str
    date: str | None
    kind: str  # progress, problems, plans, or commit
    subject: frozenset[str] = frozenset()
    state: str = ""  # done, undone, or none that it tells

    @property
    def text(self) -> str:
        return str(self.excerpt["text"])

    def read(self, words: Words) -> None:
        text = self.text if self.kind == "commit" else _telling_clause(words, self.text)
        if self.kind == "commit":
            self.state = "undone" if text.startswith("Revert ") else "done"
        elif _UNDONE.search(text):
            self.state = "undone"
        elif self.kind == "progress" and not _AHEAD.search(text):
            self.state = "done"
        self.subject = _subject(words, text)


def _subject(words: Words, text: str) -> frozenset[str]:
    plain = words.without_figures(_NAMING.sub(" ", text))
    for pattern in (_UNDONE, _DONE, _AHEAD, _DAY, _WORDING):
        plain = pattern.sub(" ", plain)
    return frozenset([*words.terms(plain), *(f"#{number}" for number in _NAMING.findall(text))])


def _telling_clause(words: Words, text: str) -> str:
    """The first that gives a state or a figure, since reasons and asides are no part of its subject."""
    clauses = _CLAUSES.split(text)
    for clause in clauses if len(clauses) > 1 else ():
        if _UNDONE.search(clause) or _DONE.search(clause) or words.without_figures(clause) != clause:
            return clause if _subject(words, clause) else text
    return text


def compared(words: Words, statements: list[Statement]) -> tuple[list[list[Statement]], set[Statement]]:
    """The groups that conflict, and the statements that only repeat an earlier one."""
    groups: dict[Statement, list[Statement]] = {}
    repeats = set()
    for statement in statements:
        statement.read(words)
    for first, second in _pairs(statements):
        if _conflict(words, first, second):
            joined = list(dict.fromkeys([*groups.get(first, [first]), *groups.get(second, [second])]))
            groups |= dict.fromkeys(joined, joined)
        elif _repeat(words, first, second):
            repeats.add(second)
    return list({id(group): group for group in groups.values()}.values()), repeats - groups.keys()


def _pairs(statements: list[Statement]) -> Iterator[tuple[Statement, Statement]]:
    """Notes come first in `statements`. Two commits never conflict: the later one stands."""
    holders = defaultdict[str, list[Statement]](list)
    for statement in statements:
        terms = sorted(statement.subject)
        for other in Counter(o for term in terms if len(holders[term]) < _COMMON for o in holders[term]):
            if _same_subject(other, statement):
                yield other, statement
        for term in terms if statement.kind != "commit" else ():
            holders[term].append(statement)


def _same_subject(one: Statement, other: Statement) -> bool:
    """All or nearly all of one is in the other, so "login page" and "signup page" are two."""
    fewer, more = sorted((one.subject, other.subject), key=len)
    if any(term[0] == "#" for term in fewer - more):
        return False
    if len(fewer) == 1:
        return len(more) <= 2 and fewer <= more
    # With a word of each that the other lacks, one may stand in the other's place.
    swapped = fewer - more and len(more - fewer) <= len(fewer - more)
    return len(fewer & more) >= _WITHIN * len(fewer) and not swapped


def _conflict(words: Words, note: Statement, other: Statement) -> bool:
    if note.author == other.author and other.kind != "commit":
        return False  # the same person, later
    if {note.state, other.state} == {"done", "undone"}:
        done, undone = (note, other) if note.state == "done" else (other, note)
        says_so = done.kind == "commit" or _DONE.search(done.text)
        return bool(says_so and (undone.kind != "plans" or done.kind != "commit"))
    if _OWN_COUNT.search(note.text) and _OWN_COUNT.search(other.text):
        return False
    days = [
        {day.casefold()[-1 if not day.isascii() else 0 :] for day in _DAY.findall(s.text)}
        for s in (note, other)
    ]
    return (all(days) and days[0].isdisjoint(days[1])) or words.figures_differ(note.text, other.text)


def _repeat(words: Words, first: Statement, second: Statement) -> bool:
    if second.kind == "commit":
        return first.state == second.state == "done" and second.subject <= first.subject
    personal = first.author != second.author and _OWN_COUNT.search(second.text)
    return not personal and first.kind == second.kind and words.terms(first.text) == words.terms(second.text)
