from datetime import datetime

from skills.context import Context, Json

MOST_ITEMS = 200
MOST_OLD = 30  # kept as background
CHARACTERS = {False: 3_000, True: 400}  # of an item's text, by whether it is old


async def run(context: Context, source: str, since: str) -> Json:
    say, period = context.words.phrases(__file__), context.sources.period(since=since)
    feed = await context.sources.feed(source)
    if "problem" in feed:
        context.words.progress(feed["problem"])
        return feed | {"items": []}
    name = " ".join(feed["title"].split())[:100] or feed["name"]
    start, end = _moment(period["start"], float("-inf")), _moment(period["end"], float("inf"))
    dated = [(_moment(item["time"], 0), item) for item in feed["items"] if item["title"] or item["text"]]
    dated.sort(key=lambda pair: -pair[0])
    # An item with no date may be new, and is told only once in any case.
    recent = [item for moment, item in dated if not item["time"] or start <= moment < end]
    old = [item for moment, item in dated if item["time"] and moment < start]
    notes = [say("broken_off", name=name)] * (not feed["whole"])
    notes += [say("too_many", name=name, count=len(recent), limit=MOST_ITEMS)] * (len(recent) > MOST_ITEMS)
    context.words.progress(say("read", name=name, count=len(dated), recent=len(recent)))
    items = [_cut(item, False) for item in recent[:MOST_ITEMS]] + [
        _cut(item, True) for item in old[:MOST_OLD]
    ]
    return {"name": name, "items": items, "notes": notes}


def _moment(time: str | None, otherwise: float) -> float:
    return datetime.fromisoformat(time).timestamp() if time else otherwise


def _cut(item: Json, old: bool) -> Json:
    text = item["text"][: CHARACTERS[old]]
    title = item["title"][:300] or text.partition("\n")[0][:100]
    return item | {"title": title, "text": text, "cut": text != item["text"], "old": old}
