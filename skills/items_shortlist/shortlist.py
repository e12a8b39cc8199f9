from datetime import datetime

from anyio.to_thread import run_sync

from skills.context import Context, Json
from skills.words import Say

from .items import Item, distinct, items_of
from .rules import BadRule, Rules, read
from .scoring import scored, subjects_of
from .story import outlined, when

USUAL_RULES = "briefing-rules"  # the person's own document, if they have one
MOST_BY_MEANING = 300  # the newest; the rest are judged by their words alone
_OPENING_CHARACTERS = 300


async def run(
    context: Context, feeds: list[Json], topic: str, top: int, since: str, rules: str, again: bool
) -> Json:
    words = context.words
    say, period = words.phrases(__file__), context.sources.period(since=since)
    problems = [feed["problem"] for feed in feeds if "problem" in feed]
    if len(problems) == len(feeds):
        words.fail(" ".join([say("no_feeds"), *problems]))
    chosen_rules = await _rules(context, rules, say)
    everything = await run_sync(lambda: [item for feed in feeds for item in items_of(words, feed)])
    recent = [item for item in everything if not item.old]
    stories = await run_sync(distinct, recent)
    told = set() if again else set(await context.sources.covered([k for s in stories for k in s.all_keys]))
    subjects = subjects_of(words, topic)
    stories.sort(key=lambda story: -story.time.timestamp() if story.time else 0)
    openings = [f"{s.title}\n{s.text}"[:_OPENING_CHARACTERS] for s in stories[:MOST_BY_MEANING] if subjects]
    nearness = dict(zip(stories, await words.nearness(topic, openings) if openings else [], strict=False))
    now = datetime.fromisoformat(period["now"])

    def wanted(story: Item) -> bool:
        return scored(story, subjects, nearness.get(story, 0), chosen_rules, now)

    def choose() -> tuple[dict[str, int], list[Item], list[Json]]:
        on_topic = [story for story in stories if wanted(story)]
        new = [story for story in on_topic if told.isdisjoint(story.all_keys)]
        kept = [story for story in new if story.score >= 0]
        best = _best(kept, [story for story in on_topic if not told.isdisjoint(story.all_keys)], top)
        best = sorted(filter(wanted, best), key=lambda story: -story.score)  # their copies count too
        counts = {
            "repeats": len(recent) - len(stories),
            "off_topic": len(stories) - len(on_topic),
            "covered": len(on_topic) - len(new),
            "ruled_out": len(new) - len(kept),
        }
        return counts, best, outlined(best, subjects, everything, say)

    counts, best, outlines = await run_sync(choose)
    start = period["start"] and when(datetime.fromisoformat(period["start"]), say)
    scope = {"topic": topic[:100], "since": say("since", start=start) if start else ""}
    account = _account(say, len(recent), len(feeds) - len(problems), counts, scope["since"])
    words.progress("\n".join([account, *(_explained(story, say) for story in best)]))
    heading = say("heading_on" if subjects else "heading", topic=topic[:100], date=now.date())
    summary = _summary(say, len(best), top, counts, everything, scope)
    remarks = [say("skipped", problem=problem) for problem in problems]
    remarks += [note for feed in feeds for note in feed.get("notes", [])]
    notes = [*summary, account] if recent else summary
    opening = {
        "id": "opening",
        "heading": heading,
        "notes": [say("gap").join(notes), *remarks],
        "abstained": not best,
    }
    return {"stories": outlines, "opening": [opening]}


async def _rules(context: Context, given: str, say: Say) -> Rules:
    try:
        return read(await context.sources.own_text(given or USUAL_RULES) or given)
    except BadRule as line:
        context.words.fail(say("bad_rule", line=line))


def _best(stories: list[Item], covered: list[Item], top: int) -> list[Item]:
    """Looser likeness is looked for only among those that might be chosen, which keeps it linear."""
    best: list[Item] = []
    waiting = sorted(stories, key=lambda story: -story.score)
    for story in waiting[: 10 * top]:
        copied = any(story in other.copies for other in best)
        if len(best) < top and not copied and not any(story.retells(other) for other in covered):
            story.copies += [copy for o in waiting if story.retells(o) for copy in (o, *o.copies)]
            best.append(story)
    return best


def _summary(
    say: Say, chosen: int, top: int, counts: dict[str, int], items: list[Item], scope: dict[str, str]
) -> list[str]:
    if chosen:
        return [say("fewer", count=chosen)] * (chosen < top)
    if all(item.old for item in items):
        newest = max((item.time for item in items if item.time), default=None)
        return [say("nothing_recent", **scope), *([say("newest", date=newest.date())] if newest else [])]
    why = next((name for name in ("covered", "ruled_out", "off_topic") if counts[name]), "covered")
    return [say(f"nothing.{why}", **scope)]


def _account(say: Say, items: int, feeds: int, counts: dict[str, int], since: str) -> str:
    left_out = say("comma").join(say(name, count=count) for name, count in counts.items() if count)
    return say("account", items=items, feeds=feeds, since=since) + (
        say("left_out", what=left_out) if left_out else ""
    )


def _explained(story: Item, say: Say) -> str:
    parts = ", ".join(f"{name} {points:+.1f}" for name, points in story.points.items() if round(points, 1))
    return say("points", title=story.title[:80], score=story.score, parts=parts or "0")
