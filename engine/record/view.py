"""A run as people and programs see it: the fold of its messages."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import BaseModel, computed_field

from engine.draft import Finding, RunFile, Section, Sentence, replace_sentence
from engine.record import markdown
from engine.record import messages as m
from knowledge.entries import Passage

Status = Literal["running", "awaiting_approval", "done", "failed", "cancelled"]


class Step(m.StepName, m.Usage):
    status: Literal["waiting", "running", "done", "failed", "skipped", "cancelled"] = "waiting"
    started: float | None = None
    seconds: float = 0
    text: str = ""
    error: str | None = None
    sources: list[Passage] = []


class Source(Passage):
    n: int
    cited: bool


class NumberedSentence(Sentence):
    sources: list[int]


class Run(BaseModel):
    id: str
    owner: str = ""
    thread: str | None = None
    message: str = ""
    status: Status = "running"
    workflow: str = ""
    route: m.Route = "quick"
    reason: str = ""
    language: str = "en"
    model: str = ""
    leaves_machine: bool = False
    notice: str = ""  # why it has not begun
    error: str | None = None
    created: float = 0
    seconds: float = 0  # of work: the wait for a person is left out
    version: int = 0  # of the draft: each decision makes a new one
    sections: list[Section] = []
    findings: list[Finding] = []
    steps: list[Step] = []

    @computed_field  # type: ignore[prop-decorator]
    @property
    def answer(self) -> str:
        return markdown.render(self.sections, self.numbers())

    @computed_field  # type: ignore[prop-decorator]
    @property
    def abstained(self) -> bool:
        return bool(self.sections) and all(section.abstained for section in self.sections)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def sentences(self) -> list[NumberedSentence]:
        numbers = self.numbers()
        return [NumberedSentence(**vars(s), sources=markdown.cited(s, numbers)) for s in self._sentences()]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def sources(self) -> list[Source]:
        passages = {p.id: p for section in self.sections for p in section.sources}
        cited = {c.passage_id for s in self._sentences() for c in s.citations}
        return [Source(**vars(passages[key]), n=n, cited=key in cited) for key, n in self.numbers().items()]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def files(self) -> list[RunFile]:
        return list({file.id: file for section in self.sections for file in section.files}.values())

    def numbers(self) -> dict[str, int]:
        """Source numbers by passage id: the cited in reading order, then the rest."""
        known = dict.fromkeys(p.id for section in self.sections for p in section.sources)
        cited = [c.passage_id for s in self._sentences() for c in s.citations if c.passage_id in known]
        return {key: n for n, key in enumerate(dict.fromkeys([*cited, *known]), 1)}

    @property
    def ended(self) -> bool:
        return self.status in ("done", "failed", "cancelled")

    @property
    def open_findings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.decision is None]

    def apply(self, message: m.Message) -> None:
        if self.status == "running" and self.created and not any(f.decision for f in self.findings):
            self.seconds = round(message.time - self.created, 3)
        match message.body:
            case m.Requested(ask=ask) as body:
                self.created, self.message, self.thread = message.time, ask.message, ask.thread
                self._copy(self, body, exclude={"type", "ask"})
            case m.Rerouted(route=route, reason=reason):
                self.route, self.reason = route, reason
            case m.StepsWaiting(steps=steps):
                begun = {step.id: step for step in self.steps if step.status != "waiting"}
                self.steps = [*begun.values(), *(Step(**vars(s)) for s in steps if s.id not in begun)]
            case m.StepStarted(step=name):
                _put(self.steps, Step(**vars(name), status="running", started=message.time))
                self.notice = ""
            case m.StepFinished(outcome=outcome):
                step = self._step(message.producer)
                self._copy(step, outcome, exclude={"output", "summary", "reasoning"})
                step.text = outcome.summary or step.text
            case m.Progress(text=text):
                self._step(message.producer).text = text
            case m.SourcesFound(sources=sources):
                self._step(message.producer).sources = sources
            case m.SectionWritten(section=section):
                _put(self.sections, _own(section))
            case m.Writing(section_id=section_id, text=text):
                self._section(section_id).tail = text
            case m.SentenceWritten(section_id=section_id, sentence=sentence):
                _put(self._section(section_id).sentences, sentence)
            case m.Drafted() as body:
                self.sections = [_own(section) for section in body.sections]
                self.findings = [finding.model_copy() for finding in body.findings]
                self.status = "awaiting_approval" if body.awaits else "running"
                self.version += 1
            case m.Decided() as body:
                self._decide(body)
            case m.Finished(status=status, error=error):
                self._finish(status, error)

    def _decide(self, decision: m.Decided) -> None:
        finding = next(f for f in self.findings if f.id == decision.finding_id)
        finding.decision, finding.decided_by = decision.action, decision.by
        finding.decided_text = decision.text
        if decision.replacement is not None:
            replace_sentence(self.sections, finding.sentence_id, decision.replacement, decision.sources)
        self.version += 1
        if not self.open_findings:
            self.status = "running"

    def _finish(self, status: Status, error: str | None) -> None:
        self.status, self.error, self.notice = status, error, ""
        self.steps = [step for step in self.steps if step.status != "waiting"]
        for step in self.steps:
            if step.status == "running":
                step.status = "cancelled"
        if models := [step.model for step in self.steps if step.model]:
            self.model = ", ".join(dict.fromkeys(models))

    def _sentences(self) -> Iterable[Sentence]:
        return (sentence for section in self.sections for sentence in section.sentences)

    def _step(self, step_id: str) -> Step:
        return next(step for step in self.steps if step.id == step_id)

    def _section(self, section_id: str) -> Section:
        return next(section for section in self.sections if section.id == section_id)

    @staticmethod
    def _copy(target: BaseModel, source: BaseModel, exclude: set[str]) -> None:
        for name in type(source).model_fields.keys() - exclude:
            setattr(target, name, getattr(source, name))


def _own(section: Section) -> Section:
    """A copy to change, so that the message stays as it was sent."""
    return section.model_copy(update={"sentences": list(section.sentences), "sources": list(section.sources)})


def _put(items: list[Any], item: Any) -> None:
    for index, old in enumerate(items):
        if old.id == item.id:
            items[index] = item
            return
    items.append(item)
