"""A finished answer as a document for the library, with its sources named."""

from engine.draft import replace_sentence
from engine.record import markdown
from engine.record.view import Run
from engine.writing.quotes import dated
from engine.writing.verdicts import FAILED
from knowledge.entries import Document, Labels
from knowledge.errors import BadInput
from knowledge.library import Library


def save_answer(library: Library, run: Run) -> Document:
    """Blocks."""
    if run.status != "done" or not run.sentences:
        raise BadInput("Only a finished answer can be saved. Decide its findings first.")
    title = " ".join(run.message.split())[:80] or run.workflow
    cited = [source for source in run.sources if source.cited]
    sections = [section.model_copy(deep=True, update={"notes": []}) for section in run.sections]
    # Saved, a sentence that failed its check would be a source for the next answer.
    for sentence in run.sentences:
        if sentence.verdict in FAILED:
            replace_sentence(sections, sentence.id, [], [])
    text = f"# {title}\n\n{markdown.render(sections, {})}\n\n## References\n\n"
    text += "\n".join(f"- {dated(s)}" + (f", page {s.page}" if s.page else "") for s in cited)
    # Dated by its sources, so that saving it does not make an old fact look new.
    labels = Labels(scope="approved", date=max((s.date for s in cited if s.date), default=None))
    name = "".join(c if c.isalnum() or c in " -" else " " for c in title[:60]).strip() + ".md"
    return library.add(run.owner, name, text.encode(), path=f"approved/{run.id}/{name}", labels=labels)
