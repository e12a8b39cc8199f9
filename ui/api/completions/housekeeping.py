"""The prompts that chat front-ends send for themselves. They are no questions, so they start no run."""

import json
import re

from ui.export.record import shorten

TITLE_CHARACTERS = 50
_LIBRECHAT_TITLE = "Provide a concise, 5-word-or-less title for the conversation"
_JSON_FIELD = re.compile(r'\{\s{0,9}"(\w{1,40})":\s{0,9}(["\[])')
_FIRST_QUESTION = re.compile(r"^(?:USER|User): (.*)", re.MULTILINE)


def housekeeping(prompt: str) -> str | None:
    """The reply to such a prompt: the question as the title, and no tags, follow-ups or search queries."""
    if prompt.startswith(_LIBRECHAT_TITLE):
        return _title(prompt)
    # Open WebUI's all open alike, show the JSON that they want, and then quote the chat.
    task, marker, chat = prompt.partition("<chat_history>")
    if not (task.startswith("### Task:") and marker and (wanted := _JSON_FIELD.search(task))):
        return None
    name, opening = wanted.groups()
    value = _title(chat) if name == "title" else [] if opening == "[" else ""
    return json.dumps({name: value}, ensure_ascii=False)


def _title(chat: str) -> str:
    question = _FIRST_QUESTION.search(chat)
    return shorten(question[1] if question else "", TITLE_CHARACTERS) or "Copydesk"
