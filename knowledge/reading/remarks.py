"""Comments in Office files. Each is labelled, since it is somebody's remark and not the document's word."""

import re

from knowledge.reading.characters import WIDE, one_line

_WIDE = re.compile(f"[{WIDE}]")


def remark(text: str, author: str = "", resolved: bool = False) -> str:
    """In the comment's own language, as the rest of a passage is in the document's."""
    author = one_line(author)
    if _WIDE.search(text):
        return f"{'已解决的' * resolved}批注{f'（{author}）' * bool(author)}：{one_line(text)}"
    return (
        f"{'Resolved comment' if resolved else 'Comment'}{f' by {author}' * bool(author)}: {one_line(text)}"
    )
