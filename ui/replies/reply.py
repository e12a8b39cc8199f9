"""A run that has ended, or waits for a person, as one reply: its text, and the same as data."""

import re
from typing import Literal

from pydantic import BaseModel, Field

from engine.draft import Citation, Finding, Verdict
from engine.record.view import Run
from engine.step import phrases
from knowledge.entries import Passage
from ui.export import record
from ui.replies.body import Body
from ui.replies.escaping import one_line
from ui.replies.wording import say

_RULE = "\n\n---\n\n"
_LISTS = tuple(
    f"**{say(key, tongue)}**" for key in ("findings", "files", "sources") for tongue in ("en", "zh")
)
_ADDED = re.compile(r" ?(?:(?<!\\)\[\d+\])+| \(⚠ [^()]{0,80}(?:\([^()\s]{0,500}\))?\)")


class ReplySentence(BaseModel):
    text: str
    verdict: Verdict
    reason: str
    sources: list[int]


class ReplySource(Passage):
    n: int = Field(description="Its number in the text")


class ReplyFile(BaseModel):
    """Fetch it from /api/runs/{run_id}/files/{id}."""

    id: str
    name: str
    media_type: str
    size: int


class Reply(BaseModel):
    run_id: str
    link: str = Field(description="Opens the run in the chat, where its findings are decided")
    status: Literal["done", "awaiting_approval"]
    answer: str = Field(description="Markdown, with its open findings and its sources listed below")
    abstained: bool = Field(description="The library has no answer")
    cut_off: bool = Field(description="The model reached its limit, so the answer is incomplete")
    sentences: list[ReplySentence]
    sources: list[ReplySource]
    findings: list[Finding] = Field(description="Those that are open")
    files: list[ReplyFile]


def reply_of(run: Run, link: str) -> tuple[Reply, Body]:
    language, findings = run.language, run.open_findings
    body = Body(language, link, {finding.sentence_id: n for n, finding in enumerate(findings, 1)})
    body.add(run.sections)
    sentences = [sentence for section in run.sections for sentence in section.sentences]
    citations = [c for sentence in sentences if sentence.verdict == "supported" for c in sentence.citations]
    passages = {passage.id: passage for section in run.sections for passage in section.sources}
    sources = [ReplySource(**vars(passages[key]), n=n) for key, n in body.numbers.items() if key in passages]
    lists = {
        "findings": [f"{n}. {_finding(finding, language)}" for n, finding in enumerate(findings, 1)],
        "files": [f"- [{one_line(file.name)}]({link})" for file in run.files],
        "sources": [_source(source, citations, language) for source in sources],
    }
    if findings:
        lists["findings"].append(f"\n{say('draft', language)} [{say('decide', language)}]({link})")
    below = [f"**{say(key, language)}**\n\n" + "\n".join(lines) for key, lines in lists.items() if lines]
    reply = Reply(
        run_id=run.id,
        link=link,
        status="done" if run.status == "done" else "awaiting_approval",
        answer=body.text + (_RULE + "\n\n".join(below) if below else ""),
        abstained=run.abstained,
        cut_off=any(phrases("cut_off", language) in section.notes for section in run.sections),
        sentences=[ReplySentence(**vars(s), sources=body.cited(s)) for s in sentences],
        sources=sources,
        findings=[finding.model_copy() for finding in findings],
        files=[ReplyFile(**dict(file)) for file in run.files],
    )
    return reply, body


def failure_of(run: Run) -> str | None:
    """Why the run has no answer to give, if it has none."""
    return say(run.status, run.language, error=run.error) if run.status in ("failed", "cancelled") else None


def remark(key: str, language: str) -> str:
    """Tells the reader of a stream what has become of the text so far."""
    return f"\n\n> ⚠ {say(key, language)}{_RULE}"


def words_of(earlier: str) -> str:
    """An earlier reply without what was added to it, so that a source list is not taken for the topic."""
    for language in ("en", "zh"):
        earlier = earlier.rpartition(remark("revised", language))[2]
    text, rule, below = earlier.rpartition(_RULE)
    return _ADDED.sub("", text if rule and below.startswith(_LISTS) else earlier)


def _finding(finding: Finding, language: str) -> str:
    fix = "proposal" if finding.proposal else "removal" if finding.sentence_id else None
    parts = [f"“{finding.sentence}”" if finding.sentence else "", finding.problem]
    return one_line(" ".join([*parts, say(fix, language, text=finding.proposal) if fix else ""]))


def _source(source: ReplySource, citations: list[Citation], language: str) -> str:
    return f"- [{source.n}] {one_line(record.footnote(source, citations, language))}"
