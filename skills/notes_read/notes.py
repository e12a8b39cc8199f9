import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import groupby

from anyio.to_thread import run_sync

from skills.context import Context, Json
from skills.words import Words

from .kinds import of_heading, of_statement

MOST_STATEMENTS = 5_000
_SENDER = re.compile(r'^From: "?([^<;"\n]{1,80})', re.MULTILINE)
_ENVELOPE = re.compile(r"^(?:From|To|Cc|Date|Subject|日期)[:：].*", re.MULTILINE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_NOT_A_NAME = re.compile(r"\.\w+$|\d{4}[-_]?(?:\d\d[-_]?\d\d|[wW]\d\d?)")
# What follows in a mail is a signature, or the mail that it answers.
_END = re.compile(
    r"^(?:-- ?|(?:best|(?:kind |best )?regards|(?:many )?thanks|cheers|谢谢|祝好|此致)[,.!，。！]?"
    r"(?-i:(?: [A-Z\u3400-\u9fff]\w*){0,3})|on .{5,200} wrote:.*"
    r"|-+ ?(?:original message|原始邮件) ?-+|在.{5,200}写道[:：].*)$",
    re.IGNORECASE | re.MULTILINE,
)
_EMPTY = re.compile(
    r"(?:(?:hi|hello|hey|dear|good morning)\b.{0,25}|.{0,8}[你您家位]好.?|none\.?|n/a|nothing\.?"
    r"|no blockers\.?"
    r"|暂?无。?|here(?: is|['’]s) my .{0,30})",
    re.IGNORECASE,
)
_BULLET = re.compile(r"(?:[-*•·]\s+|\d{1,2}(?:[.)]\s+|、))?(?:\[[xX ]\]\s+)?")
_LABEL = re.compile(r"([^:：]{1,40})[:：]\s*")


async def run(context: Context, source: str, since: str, until: str, period: str) -> Json:
    say = context.words.phrases(__file__)
    within = context.sources.period(since=since, until=until, during=period, otherwise="7 days")
    first = (within["start"] or "")[:10]
    last = (datetime.fromisoformat(within["end"] or within["now"]) - timedelta(seconds=1)).date().isoformat()
    read = await context.sources.notes(source)
    notes: list[list[Json]] = []
    outside: list[str] = []
    for (name, _), group in groupby(read["passages"], lambda p: (p["document"], p["record_id"])):
        passages = [passage | {"date": _date(passage)} for passage in group]
        if kept := [p for p in passages if not p["date"] or first <= p["date"] <= last]:
            notes.append(kept)
        else:
            outside.append(name)
    statements = await run_sync(lambda: [s for note in notes for s in _statements(context.words, note)])
    if len(statements) > MOST_STATEMENTS:
        context.words.fail(say("too_many", source=source[:200], limit=MOST_STATEMENTS))
    context.words.progress(say("read", count=len(notes), statements=len(statements)))
    used = {statement["passage_id"] for statement in statements}
    return {
        "statements": statements,
        "passages": [passage for note in notes for passage in note if passage["id"] in used],
        "count": len(notes),
        "outside": outside,
        "skipped": read["skipped"],
    }


def _date(passage: Json) -> str | None:
    """A running log dates its parts by their headings."""
    for text in reversed(_DATE.findall(passage["heading"])):
        try:
            return datetime.fromisoformat(text).date().isoformat()
        except ValueError:
            continue
    return str(passage["date"]) if passage["date"] else None


def _statements(words: Words, note: list[Json]) -> Iterator[Json]:
    sender = _SENDER.search(note[0]["text"])
    name = note[0]["document"]
    author = sender[1].strip() if sender else _NOT_A_NAME.sub("", name).strip(" -_/") or name
    author = author.title() if author.isalpha() and author.islower() else author
    titles = {passage["heading"].partition(" > ")[0] for passage in note}
    under, heading = None, None
    for passage in note:
        parts = passage["heading"].split(" > ")
        if heading != (heading := passage["heading"]):
            under = next(filter(None, map(of_heading, reversed(parts))), None)
        # One file may hold everyone's notes, each under a heading.
        own = [p for p in parts[len(titles) == 1 :] if p and not of_heading(p) and not _DATE.search(p)]
        end = _END.search(passage["text"]) if sender else None
        envelope = [line.span() for line in _ENVELOPE.finditer(passage["text"])]
        for sentence in words.sentences([passage]):
            start, text = sentence["start"], sentence["text"]
            if (end and start >= end.start()) or any(a <= start < b for a, b in envelope) or text in parts:
                continue
            skip = bullet.end() if (bullet := _BULLET.match(text)) else 0
            if kind := of_heading(text[skip:]):
                under = kind
                continue
            label = _LABEL.match(text, skip)
            if label and (kind := of_heading(label[1])):
                skip = label.end()
            elif "[ ]" in text[:skip]:
                kind = "plans"
            if text[skip:] and not _EMPTY.fullmatch(text[skip:]):
                yield {
                    "passage_id": passage["id"],
                    "start": start + skip,
                    "end": sentence["end"],
                    "text": text[skip:],
                    "author": (own[0] if own and not sender else author)[:60],
                    "date": passage["date"],
                    "kind": of_statement(text[skip:], kind or under),
                }
        if end:
            return
