"""A draft as Markdown with [n] markers."""

import re
from collections.abc import Mapping, Sequence

from engine.draft import Section, Sentence

# Images, HTML and bracketed numbers in a document's words would load, run or pass for a citation.
_CODE = r"(\A(`{3,20})[^`\n]*\n(?:(?!\2)[\s\S])*(?<=\n)\2\Z|(?<![`\\])`[^`\n]+`(?!`))"
_ACTIVE = re.compile(_CODE + r"|`|(?<=!)\[|<(?=[A-Za-z/!?])|\[(?=\d+\])|\\(?=[\\`\[<])")


def inert(text: str) -> str:
    return _ACTIVE.sub(lambda match: match[1] or "\\" + match[0], text)


def cited(sentence: Sentence, numbers: Mapping[str, int]) -> list[int]:
    return sorted({numbers[c.passage_id] for c in sentence.citations if c.passage_id in numbers})


def render(sections: Sequence[Section], numbers: Mapping[str, int]) -> str:
    blocks = []
    for section in sections:
        body = "".join(_marked(sentence, numbers) for sentence in section.sentences) + inert(section.tail)
        if section.heading and (body or section.notes or section.files):
            blocks.append(f"## {inert(section.heading)}")
        blocks.append(body.strip())
        blocks += [f"> {inert(note)}" if body else inert(note) for note in section.notes]
    return "\n\n".join(block for block in blocks if block)


def _marked(sentence: Sentence, numbers: Mapping[str, int]) -> str:
    text = inert(sentence.text)
    markers = "".join(f"[{n}]" for n in cited(sentence, numbers))
    if markers and text.startswith("|") and text.endswith("|"):
        text = f"{text[:-1].rstrip()} {markers} |"
    elif markers:
        text += ("\n" if text.endswith("```") else " ") + markers
    return inert(sentence.before) + text
