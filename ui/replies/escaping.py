"""Makes a document's or a model's words safe to hand to someone else's Markdown viewer."""

import re

_FENCED = re.compile(r"(`{3,20})[^`\n]*\n(.*)\n *\1", re.DOTALL)
_LOADS = re.compile(r"!\[|\]\(|<[^\s\d=]|<$")
# A code span, or else what could begin a link, an image, a tag or a fence, or join the piece before to one.
_ACTIVE = re.compile(r"(?<!`)(`[^`\n]+`)(?!`)|[`\[]|~(?=~|\Z)|\\(?![^\W_]|\|)|<(?![\s\d=])|\A[(:]")


def harmless(text: str) -> str:
    """Viewers disagree on where code ends, so code stays code only if it would load nothing as prose."""

    def escape(match: re.Match[str]) -> str:
        if match[1]:
            return f"\\`{harmless(match[1][1:-1])}\\`" if _LOADS.search(match[1]) else match[1]
        return "&lt;" if match[0] == "<" else "\\" + match[0]

    return _ACTIVE.sub(escape, text)


def code_block(text: str) -> str | None:
    """The text as a block of code, if it is a harmless one. Its language goes, as viewers draw some."""
    match = _FENCED.fullmatch(text)
    if not match or _LOADS.search(match[2]) or "```" in match[2]:
        return None
    return f"\n\n```\n{match[2]}\n```\n"


def one_line(text: str) -> str:
    return harmless(" ".join(text.split()))
