"""The answer. What it says of the tests is worded here, from their log, and never by a model."""

from skills.context import Context, Json
from skills.words import Say

from .archive import archive

_NAMED_FAILURES = 5


async def run(context: Context, prd: Json, result: Json) -> Json:
    say = context.words.phrases(__file__)
    best, rounds = result["best"], result["rounds"]
    outcome = _outcome(result, say)
    stated = [sentence["text"] for sentence in outcome["sentences"]] + outcome["notes"]
    summary = "\n\n".join([f"# {outcome['heading']}", *stated, say("how")]) + "\n"
    log = "\n".join(f"{_source(one)['text']}\n" for one in rounds)
    data = archive(prd, best, summary, log, say)
    outcome["files"] = [await context.files.attach("software.zip", data, "application/zip")]
    paths = say("comma").join(file["path"] for file in best["code"] + best["tests"])
    outcome["notes"].append(say("contents", paths=paths))
    # What the program should do, as the product manager sees it: no claim that it does.
    criteria = [
        {"id": f"criterion-{n}", "before": f"\n{n}. ", "text": " ".join(text.split()), "verdict": "opinion"}
        for n, text in enumerate(prd["criteria"], 1)
    ]
    context.words.progress(outcome["heading"])
    sections = [outcome, {"id": "criteria", "heading": say("heading.criteria"), "sentences": criteria}]
    return {"sections": sections + ([_history(rounds, say)] if len(rounds) > 1 else [])}


def _outcome(result: Json, say: Say) -> Json:
    if result["status"] == "not_tested":
        note = say("not_tested", why=result["unavailable"])
        return {"id": "result", "heading": say("heading.not_tested"), "sentences": [], "notes": [note]}
    best = result["rounds"][result["best"]["round"] - 1]
    key = "failed" if best["problem"] else "passed"
    sentences = [_cited("result", "", say(key, **best), best)]
    if problem := _problem(best, say):
        sentences.append(_cited("problem", say("space"), problem, best))
    if failing := best["failing"]:
        names = [f"`{name.removeprefix('tests.').replace('`', '')}`" for name in failing[:_NAMED_FAILURES]]
        text = say("failing", names=say("comma").join(names + ["…"] * (len(failing) > len(names))))
        sentences.append(_cited("failing", say("space"), text, best, f"FAILED {failing[0]}"))
    section = {"id": "result", "heading": say(f"heading.{key}"), "sentences": sentences}
    return section | {"sources": [_source(best)], "notes": [say("stopped")] * (result["status"] == "stopped")}


def _history(rounds: list[Json], say: Say) -> Json:
    rows: list[Json] = []
    for one in rounds:
        count = f"{say('count', **one)} · {_problem(one, say)}".strip(" ·")
        before = "\n" if rows else f"{say('columns')}\n| --- | --- | --- |\n"
        text = f"| {one['round']} | {say('by.' + one['by'])} | {count} |"
        rows.append(_cited(f"round-{one['round']}", before, text, one))
    sources = list(map(_source, rounds))
    return {"id": "rounds", "heading": say("heading.rounds"), "sentences": rows, "sources": sources}


def _problem(one: Json, say: Say) -> str:
    return "" if one["problem"] in ("", "failing") else say(f"problem.{one['problem']}")


def _source(one: Json) -> Json:
    heading = f"Round {one['round']}"
    passage = {"id": f"test-log-{one['round']}", "document_id": "", "document": "test.log"}
    return passage | {
        "heading": f"Tests > {heading}",
        "text": f"{heading}: {one['summary']}\n{one['details']}",
    }


def _cited(sentence_id: str, before: str, text: str, one: Json, words: str = "") -> Json:
    """Cited to those words in the round's log, or to its first line."""
    source = _source(one)
    words = words or source["text"].partition("\n")[0]
    start = source["text"].index(words)
    citation = {"passage_id": source["id"], "start": start, "end": start + len(words)}
    return {
        "id": sentence_id,
        "before": before,
        "text": text,
        "verdict": "supported",
        "citations": [citation],
    }
