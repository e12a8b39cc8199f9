"""An answer's sections as Markdown, in which only a supported sentence has citation markers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from engine.draft import Section, Sentence
from ui.export import record
from ui.replies.escaping import code_block, harmless, one_line
from ui.replies.wording import say


@dataclass
class Body:
    """Sources are numbered as they are first cited, so more sentences only ever add to `text`."""

    language: str
    link: str
    flagged: Mapping[str | None, int] = field(default_factory=dict)  # finding numbers, by sentence id
    text: str = ""
    numbers: dict[str, int] = field(default_factory=dict)  # by passage id
    markers: list[tuple[int, int]] = field(default_factory=list)  # each one's number, and where it starts

    def add(self, sections: Sequence[Section]) -> None:
        sentences = [sentence for section in sections for sentence in section.sentences]
        # Such as a translation, where one remark says more than a label on every sentence.
        unchecked = bool(sentences) and all(s.verdict == "unverified" and not s.reason for s in sentences)
        for section in sections:
            if section.heading and (section.sentences or section.notes):
                self.block(f"## {one_line(section.heading)}")
            for index, sentence in enumerate(section.sentences):
                if index:
                    self.text += harmless(sentence.before)
                else:
                    self.block(harmless(sentence.before).lstrip())
                self._sentence(sentence, labelled=not unchecked)
            for note in section.notes:
                self.block(f"> {harmless(note)}" if section.sentences else harmless(note))
        if unchecked:
            self.block(f"> {say('unchecked', self.language)}")

    def block(self, text: str) -> None:
        self.text += f"\n\n{text}" if self.text else text

    def cited(self, sentence: Sentence) -> list[int]:
        ids = [citation.passage_id for citation in sentence.citations if sentence.verdict == "supported"]
        return sorted({self.numbers.setdefault(key, len(self.numbers) + 1) for key in ids})

    def _sentence(self, sentence: Sentence, *, labelled: bool) -> None:
        code = code_block(sentence.text)
        row = sentence.text.startswith("|") and sentence.text.endswith(" |")
        self.text += code or harmless(sentence.text.removesuffix(" |") if row else sentence.text)
        numbers = self.cited(sentence)
        self.text += " " if numbers else ""
        for number in numbers:
            self.markers.append((number, len(self.text)))
            self.text += f"[{number}]"
        warnings = []
        if labelled and sentence.verdict not in ("supported", "opinion"):
            warnings.append(record.say(f"verdict.{sentence.verdict}", self.language))
        if finding := self.flagged.get(sentence.id):
            warnings.append(f"[{say('finding', self.language, n=finding)}]({self.link})")
        self.text += f" (⚠ {', '.join(warnings)})" if warnings else ""
        self.text += " |" if row else ""
