"""An answer as data: sections of sentences, each with its verdict and the spans that support it."""

import re
from typing import Literal

from pydantic import BaseModel, Field

from knowledge.entries import Passage

Verdict = Literal["supported", "unsupported", "contradicted", "unverified", "opinion", "edited"]
Action = Literal["accept", "dismiss", "edit"]

_TABLE_LINE = re.compile(r"^ *\|.*\n", re.MULTILINE)


class Citation(BaseModel):
    """`start` and `end` mark the supporting span in the passage's text; equal when there is none."""

    passage_id: str
    start: int = 0
    end: int = 0


class Sentence(BaseModel):
    id: str
    before: str = ""  # the Markdown that leads up to it: spaces, bullets, a table's header
    text: str  # without citation markers
    citations: list[Citation] = []
    verdict: Verdict = "unverified"
    reason: str = ""
    checking: bool = False  # written, with its verdict still to come
    quoted: bool = False  # the source's own words, placed by code
    doubtful: bool = False  # the local checks were close to their threshold


class RunFile(BaseModel):
    """A file kept with the run. Its name is safe to save under: it names no folder, and is not hidden."""

    id: str = Field(pattern=r"^[0-9a-f]{32}$")
    name: str = Field(pattern=r'^[^.\p{C}/\\:*?"<>|][^\p{C}/\\:*?"<>|]*$', max_length=80)
    media_type: str = Field(pattern=r"^[a-z]+/[a-z0-9.+-]+(; charset=[a-zA-Z0-9-]+)?$", max_length=150)
    size: int

    @property
    def is_image(self) -> bool:
        return self.media_type.partition(";")[0] in ("image/png", "image/svg+xml")


class Section(BaseModel):
    id: str
    heading: str = ""
    sentences: list[Sentence] = []
    sources: list[Passage] = []
    files: list[RunFile] = []
    notes: list[str] = []  # Copydesk's own remarks, such as what is missing; never a model's words
    abstained: bool = False
    own: bool = False  # the person wrote it
    barred: list[str] = []  # ids of the person's documents that match, but that the role may not read
    tail: str = ""  # the words of a sentence that is still being written

    def header_above(self, row: Sentence) -> str:
        """The header of the table that this row is in, if any. It stands before the table's first row."""
        above = self.sentences[: self.sentences.index(row) + 1] if row.text.startswith("|") else []
        lead = next((s.before for s in reversed(above) if s.before.strip(" ") != "\n"), "")
        return "".join(_TABLE_LINE.findall(lead))


class Finding(BaseModel):
    """With no `sentence_id` it is about the draft as a whole. An empty `proposal` removes the sentence."""

    id: str
    sentence_id: str | None = None
    sentence: str = ""
    problem: str
    evidence: str = ""
    evidence_from: str = ""  # the document's name
    source: Passage | None = None  # the passage that `evidence` is from
    proposal: str = ""
    fault: Literal["writer", "researcher", "planner"] = "writer"
    question: bool = False  # asks the person something, and changes no sentence
    settled: bool = False  # by code, so that no model may talk it away
    cosmetic: bool = False  # spelling or layout: its fix keeps the sentence's verdict and citations
    decision: Action | None = None
    decided_by: str | None = None
    decided_text: str | None = None


def replace_sentence(
    sections: list[Section], sentence_id: str | None, new: list[Sentence], sources: list[Passage]
) -> None:
    """Changes that one sentence and no other. With no `sentence_id`, adds `new` at the end."""
    for section in sections if sentence_id else sections[-1:]:
        ids = [sentence.id for sentence in section.sentences]
        if sentence_id is None:
            section.sentences += new
        elif sentence_id in ids:
            at = ids.index(sentence_id)
            old, following = section.sentences[at], section.sentences[at + 1 : at + 2]
            if not new and following:
                # The next sentence takes over the bullet, paragraph break or table header.
                following = [following[0].model_copy(update={"before": _lead(old, following[0])})]
            section.sentences[at : at + 2] = new + following
        else:
            continue
        section.sources += [p for p in sources if all(p.id != known.id for known in section.sources)]


def _lead(removed: Sentence, following: Sentence) -> str:
    same_block = "\n" not in following.before or (
        following.before.strip(" ") == "\n"
        and removed.text.startswith("|")
        and following.text.startswith("|")
    )
    if same_block:
        return removed.before
    # A heading or paragraph break above the removed sentence stays; its own bullet or table header goes.
    above = _TABLE_LINE.sub("", removed.before[: removed.before.rfind("\n") + 1])
    if following.before.count("\n") == 1:
        return above + following.before.partition("\n")[2]
    return above.rstrip("\n") + following.before
