"""From a model's name and a list of messages to what starts a run."""

from typing import Any

from engine.catalog.catalog import Catalog
from engine.record.messages import MAX_MESSAGE_CHARACTERS, Ask
from knowledge.entries import Turn
from knowledge.errors import BadInput, LimitReached, NotFound
from ui.api.completions.protocol import ChatMessage, ChatModel, ChatRequest, Options
from ui.replies.reply import words_of

AUTOMATIC = "copydesk"
HISTORY_TURNS = 20
_PATHS = ("quick", "team")


def models_in(catalog: Catalog) -> dict[str, ChatModel]:
    catalog.refresh()
    plans = sorted(catalog.workflows.items(), key=lambda item: (item[0] not in _PATHS, item[0]))
    described = {AUTOMATIC: "Chooses the quick path or the team for each message."}
    described |= {f"{AUTOMATIC}-{name}": p.description for name, p in plans if p.command or name in _PATHS}
    return {name: ChatModel(id=name, description=text) for name, text in described.items()}


def model_named(catalog: Catalog, name: str) -> ChatModel:
    models = models_in(catalog)
    if model := models.get(name) or models.get(f"{AUTOMATIC}-{name}"):
        return model
    raise NotFound(f"There is no model '{name[:80]}'. Choose from {', '.join(models)}.")


def ask_for(request: ChatRequest, model: ChatModel) -> Ask:
    """System messages are left out: what the roles are told is the operator's to set, in their files."""
    said = [m for m in request.messages if m.role in ("user", "assistant")]
    if not said or said[-1].role != "user":
        raise BadInput("The last message must be the user's. Copydesk cannot continue an answer: ask again.")
    *earlier, last = said
    if isinstance(last.content, list) and (other := {part.type for part in last.content} - {"text"}):
        raise BadInput(
            f"Copydesk reads only the text of a message, and this one holds '{min(other)[:40]}'. "
            "Add the file to your library in Copydesk, then ask about it."
        )
    if len(last.text) > MAX_MESSAGE_CHARACTERS:
        raise LimitReached(f"A message may hold {MAX_MESSAGE_CHARACTERS:,} characters. Send a shorter one.")
    name = model.id.removeprefix(AUTOMATIC).removeprefix("-")
    chosen: dict[str, Any] = {"route" if name in _PATHS else "workflow": name or None}
    history = [_turn(message) for message in earlier[-HISTORY_TURNS:] if message and message.text]
    return Ask(message=last.text, history=history, **chosen, **dict(request.copydesk or Options()))


def _turn(message: ChatMessage) -> Turn:
    text = message.text[:MAX_MESSAGE_CHARACTERS]
    if message.role == "user":
        return Turn(role="user", content=text)
    return Turn(role="assistant", content=words_of(text))
