import re
from collections import defaultdict
from datetime import datetime, timedelta

from anyio.to_thread import run_sync

from skills.context import Context, Json
from skills.words import Say, Words

from .commits import Commit, areas_of, commits_of
from .conflicts import Statement, compared

LISTED_COMMITS = 12  # up to this many get a line each; more are told by area
QUOTED = 3  # commits of an area
FOR_A_MODEL = 10
MOST_FIXES = 5
MOST_STATEMENTS = 6  # of one person, in one section
MOST_NAMED = 5


async def run(context: Context, log: Json, notes: list[Json], since: str, until: str, period: str) -> Json:
    say = context.words.phrases(__file__)
    within = context.sources.period(since=since, until=until, during=period, otherwise="7 days")
    parts, conflicts = await run_sync(_parts, context.words, say, log, notes)
    people = len({commit["author"] for commit in log["commits"]})
    counts = [say("commits", commits=len(log["commits"]), people=people)] if log["name"] else []
    counts += [say("notes", count=sum(note["count"] for note in notes))] if notes else []
    counts += [say("conflict_count", count=conflicts)] if conflicts else []
    remarks = [say("gap").join(counts) if parts else say("nothing")]
    remarks += [say("not_whole", count=len(log["commits"]))] * (not log["whole"])
    if outside := [name for note in notes for name in note["outside"]]:
        remarks.append(say("outside", count=len(outside), names=_named(list(dict.fromkeys(outside)))))
    skipped = [reason for note in notes for reason in note["skipped"]]
    remarks += [say("skipped", reason=reason) for reason in skipped[:MOST_NAMED]]
    remarks += [say("more_skipped", count=len(skipped) - MOST_NAMED)] * (len(skipped) > MOST_NAMED)
    context.words.progress(remarks[0])
    last = (datetime.fromisoformat(within["end"] or within["now"]) - timedelta(seconds=1)).date()
    dates = say("from_to" if within["start"] else "up_to", first=(within["start"] or "")[:10], last=last)
    heading = say("heading_of" if log["name"] else "heading", name=log["name"], dates=dates)
    opening = {"id": "opening", "heading": heading, "notes": remarks, "abstained": not parts}
    return {"parts": parts, "opening": [opening]}


def _parts(words: Words, say: Say, log: Json, notes: list[Json]) -> tuple[list[Json], int]:
    commits = [commit for commit in commits_of(log) if _has_words(words, commit)]
    passages = {
        p["id"]: p for p in [*(p for n in notes for p in n["passages"]), *(c.passage for c in commits)]
    }
    given = {(s["passage_id"], s["start"]): s for note in notes for s in note["statements"]}
    said = [Statement(s, s["author"], s["date"], s["kind"]) for s in given.values()]
    done = {
        commit: Statement(commit.excerpt, commit.author, commit.passage["date"], "commit")
        for commit in commits
    }
    conflicts, repeats = compared(words, [*said, *done.values()] if said else [])
    elsewhere = repeats.union(*conflicts)
    said = [statement for statement in said if statement not in elsewhere]
    commits = [commit for commit in commits if done[commit] not in elsewhere]
    changes, fixes = _changes(say, commits)
    outlines = {
        "conflicts": (_conflicts(say, conflicts, passages), []),
        "progress": _by_person(say, said, "progress"),
        "changes": changes,
        "fixes": fixes,
        "problems": _by_person(say, said, "problems"),
        "plans": _by_person(say, said, "plans"),
    }
    parts = []
    for name, (outline, remarks) in outlines.items():
        used = dict.fromkeys(excerpt["passage_id"] for point in outline for excerpt in point["excerpts"])
        part = {"id": name, "heading": say(name), "outline": outline, "notes": remarks}
        parts += [part | {"evidence": {"passages": [passages[key] for key in used]}}] if outline else []
    return parts, len(conflicts)


def _has_words(words: Words, commit: Commit) -> bool:
    """Not if it only addresses a model."""
    return bool(words.sentences([commit.passage | {"text": commit.excerpt["text"], "heading": ""}]))


def _conflicts(say: Say, groups: list[list[Statement]], passages: dict[str, Json]) -> list[Json]:
    """Always quoted, since a writer might smooth them over."""
    points = []
    for group in groups:
        for place, statement in enumerate(group):
            who, name = _escaped(statement.author), passages[statement.excerpt["passage_id"]]["document"]
            source = say("commit", id=name.rpartition("@")[2]) if statement.kind == "commit" else who
            source = say("dated", source=source, date=statement.date) if statement.date else source
            lead = say("conflict.other" if place else "conflict.first", source=source)
            points.append(_point(lead, "", [statement.excerpt], 1))
    return points


def _by_person(say: Say, statements: list[Statement], kind: str) -> tuple[list[Json], list[str]]:
    own = defaultdict[str, list[Json]](list)
    for statement in statements:
        if statement.kind == kind:
            own[statement.author].append(statement.excerpt)
    points = [
        _point(
            say("person", who=_escaped(who)),
            say(f"{kind}.ask", who=who),
            said[:MOST_STATEMENTS],
            MOST_STATEMENTS,
        )
        for who, said in own.items()
    ]
    more = [
        f"{who} ({len(said) - MOST_STATEMENTS})" for who, said in own.items() if len(said) > MOST_STATEMENTS
    ]
    return points, [say("more_in_notes", kind=say(kind), names=_named(more))] if more else []


def _changes(
    say: Say, commits: list[Commit]
) -> tuple[tuple[list[Json], list[str]], tuple[list[Json], list[str]]]:
    """The outline and remarks for what is new, and for fixes."""
    several = len({commit.author for commit in commits}) > 1

    def line(commit: Commit) -> Json:
        lead = say("person", who=_escaped(commit.author)) if several else "\n- "
        return _point(lead, say("commit.ask"), [commit.excerpt], 1)

    def area(name: str, group: list[Commit]) -> Json:
        who = _escaped(_named(list(dict.fromkeys(commit.author for commit in group)), 3)) if several else ""
        count = say("one_commit" if len(group) == 1 else "commit_count", count=len(group))
        label = _escaped(name) or say("elsewhere" if len(areas) > 1 else "everywhere")
        lead = say("area", name=label, about=say("comma").join(filter(None, [count, who])))
        told = [commit for commit in group if commit.weight >= 0] or group[:1]
        excerpts = [commit.excerpt for commit in told[:FOR_A_MODEL]]
        return _point(lead, say("area.ask", name=name or label), excerpts, QUOTED)

    if len(commits) <= LISTED_COMMITS:
        return ([line(c) for c in commits[::-1] if not c.fix], []), (
            [line(c) for c in commits[::-1] if c.fix],
            [],
        )
    fixes = sorted((c for c in commits if c.fix and c.weight >= 0), key=lambda commit: -commit.weight)
    areas = areas_of([commit for commit in commits if not commit.fix or commit.weight < 0])
    changes = [area(name, group) for name, group in areas.items()], [say("largest")]
    more = [say("more_fixes", count=len(fixes) - MOST_FIXES)] * (len(fixes) > MOST_FIXES)
    return changes, ([line(commit) for commit in fixes[:MOST_FIXES]], more)


def _point(lead: str, ask: str, excerpts: list[Json], quoted: int) -> Json:
    return {"lead": lead, "ask": ask, "excerpts": [e | {"best": n < quoted} for n, e in enumerate(excerpts)]}


def _named(names: list[str], most: int = MOST_NAMED) -> str:
    return ", ".join(names[:most]) + ", …" * (len(names) > most)


def _escaped(name: str) -> str:
    """It stands in Markdown."""
    return re.sub(r"\*|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(name.split()))
