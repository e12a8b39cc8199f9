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
_ENVELOPE = re.compile(r"^(?:From|To|Cc|Date|Subject|Name|Author|日期|姓名|汇报人)[:：].*", re.MULTILINE)
_SIGNED = re.compile(r"^(?:Name|Author|姓名|汇报人)[:：] ?(\w[\w .-]{0,40})$", re.MULTILINE)
_NAME = re.compile(r"[A-Z][\w.-]{0,20}(?: [A-Z][\w.-]{0,20})?|[\u3400-\u9fff]{2,4}")
_TITLE = re.compile(
    r"[^.。]{0,20}(?:\b(?:weekly|status) (?:update|report|notes)|周报)[^.。]{0,25}", re.IGNORECASE
)
_BOXES = {"[ ]": "plans", "[x]": "progress"}
_DATED_HEADING = re.compile(r"(?:^|> )(\d{4}-\d\d-\d\d)")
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
    for text in reversed(_DATED_HEADING.findall(passage["heading"])):
        try:
            return datetime.fromisoformat(text).date().isoformat()
        except ValueError:
            continue
    return str(passage["date"]) if passage["date"] else None


def _statements(words: Words, note: list[Json]) -> Iterator[Json]:
    is_mail = bool(_SENDER.search(note[0]["text"]))
    under, heading = None, None
    for passage, author in zip(note, _authors(note), strict=True):
        headings = passage["heading"].split(" > ")
        if heading != (heading := passage["heading"]):
            under = next(filter(None, map(of_heading, reversed(headings))), None)
        end = _END.search(passage["text"]) if is_mail else None
        envelope = [line.span() for line in _ENVELOPE.finditer(passage["text"])]
        for sentence in words.sentences([passage]):
            start, text = sentence["start"], sentence["text"]
            if (end and start >= end.start()) or any(a <= start < b for a, b in envelope) or text in headings:
                continue
            skip = bullet.end() if (bullet := _BULLET.match(text)) else 0
            if kind := of_heading(text[skip:]):
                under = kind
                continue
            kind = _BOXES.get(text[:skip].strip()[-3:].lower())
            if (label := _LABEL.match(text, skip)) and (named := of_heading(label[1])):
                kind, skip = named, label.end()
            is_title = passage is note[0] and not start and _TITLE.fullmatch(text)
            if text[skip:] and not is_title and not _EMPTY.fullmatch(text[skip:]):
                yield {
                    "passage_id": passage["id"],
                    "start": start + skip,
                    "end": sentence["end"],
                    "text": text[skip:],
                    "author": author,
                    "date": passage["date"],
                    "kind": of_statement(text[skip:], kind or under),
                }
        if end:
            return


def _authors(note: list[Json]) -> list[str]:
    """Each passage's. One file may hold everyone's notes, each under a name."""
    if signed := _SENDER.search(note[0]["text"]) or _SIGNED.search(note[0]["text"]):
        return [signed[1].strip()] * len(note)
    name = _NOT_A_NAME.sub("", note[0]["document"]).strip(" -_/") or note[0]["document"]
    name = name.title() if name.isalpha() and name.islower() else name[:60]
    paths = [passage["heading"].split(" > ") for passage in note]
    titled = len({path[0] for path in paths}) == 1
    names = [
        next((h for h in path[titled:] if _NAME.fullmatch(h) and not of_heading(h)), "") for path in paths
    ]
    several = len(set(names) - {""}) > 1
    return [own if own and several else name for own in names]
