"""Commands that a manual sets on lines of their own, in the middle or at the end of a sentence."""

import re
from collections.abc import Collection

LINE = re.compile(r"\S(?:.*\S)?")
_LONGEST = 160  # characters
_MOST_LINES = 6  # more make a listing, which is no part of a sentence
_PROMPT = re.compile(r"\$ [\w./]")
_PROGRAM = re.compile(r"(?:[a-z][\w.+-]*|[.~]?/[\w./-]+)(?: |$)")
_SIGN = re.compile(r" --?[a-zA-Z]|[a-z]_[a-z]| [.~]?/\w|[a-z]\.[a-z]{2,4}\b| [<>|] [a-z]|\w {4,}\w")
_WORDY = re.compile(
    r"(?<!\S)(?:the|an?|and|or|of|to|for|is|are|be|with|in|on|by|it|this|that|-)(?!\S)"
    r"|[^\W\x00-\x7f]|[\w)][.,;:?!]$|\w: |^https?:"
)
_CALLS = re.compile(
    r"(?:\b(?:run(?:ning)?|us(?:e|ing)|typ(?:e|ing)|execut(?:e|ing)|enter|commands?|with)|命令|运行|执行|输入)[:：]?$"
)
_ENDED = re.compile(r"[.!?。！？][\"'”’)）]*$")


def commands_in(text: str) -> list[tuple[int, int]]:
    """The start and end of each line that is a command."""
    found: list[tuple[int, int]] = []
    above, in_listing = "", False
    for line in LINE.finditer(text):
        words = line[0]
        called = bool(_CALLS.search(above[-20:])) or (in_listing and " " in words)
        in_listing = len(words) <= _LONGEST and _is_command(words, called)
        found += [line.span()] * in_listing
        above = words
    return found


def _is_command(line: str, called: bool) -> bool:
    if _PROMPT.match(line):
        return True
    if line.startswith("# "):  # root's prompt, or a comment
        line, called = line[2:], True
    return bool(_PROGRAM.match(line) and (called or _SIGN.search(line)) and not _WORDY.search(line))


def flowed(text: str, headings: Collection[str]) -> str:
    """As long as `text`, with each command a plain word on the line of the sentence that it belongs to."""
    commands = dict(commands_in(text))
    if not commands:
        return text
    parts, end, above, run = [], 0, "", 0
    for line in LINE.finditer(text):
        gap, words = text[end : line.start()], line[0]
        if line.start() in commands:
            run += 1
            joins = end > 0 and above not in headings and run <= _MOST_LINES and not _ENDED.search(above[-5:])
            words = "x" * len(words)
        else:
            joins, run = run > 0 and words[0].islower(), 0
        parts += [" " * len(gap) if joins else gap, words]
        end, above = line.end(), words
    return "".join(parts) + text[end:]


def marked(text: str) -> str:
    """With its commands as Markdown code."""
    for start, end in reversed(commands_in(text)):
        if "`" not in text[start:end]:
            text = f"{text[:start]}`{text[start:end]}`{text[end:]}"
    return text
