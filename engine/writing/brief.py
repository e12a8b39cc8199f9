"""What a writer is handed."""

from pydantic import BaseModel

from engine.evidence import Evidence, Excerpt

LANGUAGES = {"en": "English", "zh": "Chinese"}


class Point(BaseModel):
    """One line or paragraph of a section."""

    lead: str  # the Markdown before it, such as a bullet and a label
    ask: str = ""  # what a capable model is to write from the excerpts; with none, they are always quoted
    excerpts: list[Excerpt]  # the `best` are those to quote


class Comment(BaseModel):
    lead: str
    otherwise: str  # when no model can give one


class Comparison(BaseModel):
    """Each row holds what the sides say on one point; None where a side is silent."""

    headings: list[str]
    rows: list[list[Excerpt | None]]


class Brief(BaseModel):
    question: str
    evidence: Evidence
    section_id: str = "answer"
    heading: str = ""
    broad: bool = False  # on a topic, rather than one question
    request: str = ""  # the person's own words, where they say more than `question`
    style: list[str] = []
    missing: list[str] = []
    comparison: Comparison | None = None
    outline: list[Point] = []  # the section's layout, where the workflow sets it
    comment: Comment | None = None
    notes: list[str] = []
