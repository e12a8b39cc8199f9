"""A run in words: its answer, verdicts, sources and footer. Each function returns parts for the screen."""

from collections.abc import Iterator

from ui.cli.client import Json
from ui.cli.layout import laid_out
from ui.cli.screen import Part, line
from ui.cli.wording import place, say

# A verdict has a sign of its own as well as a colour.
SIGNS = {
    "supported": ("✓", "green"),
    "unsupported": ("✗", "red"),
    "contradicted": ("≠", "red"),
    "unverified": ("?", "yellow"),
    "opinion": ("~", "dim"),
    "edited": ("✎", "cyan"),
}
DOUBTED = ("unsupported", "contradicted", "unverified")
_NEAREST = 3


def marked(run: Json) -> Iterator[Part]:
    """The answer so far, with each sentence's sign. Text that awaits its verdict is dim and has none."""
    return laid_out(_marked(run))


def _marked(run: Json) -> Iterator[Part]:
    numbers = {sentence["id"]: sentence["sources"] for sentence in run["sentences"]}
    gap = ""
    for section in run["sections"]:
        if not (section["sentences"] or section["tail"] or section["notes"]):
            continue
        if section["heading"]:
            yield from (gap, (line(section["heading"]), "bold"))
            gap = "\n\n"
        for index, sentence in enumerate(section["sentences"]):
            yield sentence["before"] if index else gap + sentence["before"].lstrip()
            yield sentence["text"], "dim" if sentence["checking"] else ""
            if not sentence["checking"]:
                if cited := numbers[sentence["id"]]:
                    yield " " + "".join(f"[{n}]" for n in cited), "cyan"
                yield from (" ", SIGNS[sentence["verdict"]])
        if section["tail"]:
            yield section["tail"] if section["sentences"] else gap + section["tail"].lstrip(), "dim"
        if section["sentences"] or section["tail"]:
            gap = "\n\n"
        for note in section["notes"]:
            yield gap + note, "italic"
            gap = "\n\n"


def doubts(run: Json) -> Iterator[Part]:
    """Each sentence that the sources do not bear out, unless an open finding speaks of it."""
    open_ids = {finding["sentence_id"] for finding in open_findings(run)}
    for sentence in run["sentences"]:
        verdict = sentence["verdict"]
        if verdict in (*DOUBTED, "edited") and sentence["id"] not in open_ids:
            sign, style = SIGNS[verdict]
            yield f"\n{sign} {_label(f'verdict.{verdict}', run)}", style
            yield line(sentence["text"], 200)
            if sentence["reason"]:
                yield f"\n  {line(sentence['reason'])}", "dim"


def sources(run: Json) -> Iterator[Part]:
    """The cited ones with the words that support the answer, or else the nearest."""
    language = run["language"]
    cited = [source for source in run["sources"] if source["cited"]]
    shown = cited or (run["sources"][:_NEAREST] if run["abstained"] else [])
    if shown:
        yield "\n" + say("sources" if cited else "nearest", language), "bold"
    citations = [citation for sentence in run["sentences"] for citation in sentence["citations"]]
    for source in shown:
        spans = sorted({(c["start"], c["end"]) for c in citations if c["passage_id"] == source["id"]})
        quote = " … ".join(source["text"][start:end] for start, end in spans if start < end)
        yield from ((f"\n[{source['n']}] ", "cyan"), place(source, language))
        yield f"\n    “{line(quote or source['text'], 300)}”", "dim"


def files(run: Json) -> Iterator[Part]:
    if run["files"]:
        yield "\n" + say("files", run["language"]), "bold"
        yield from (f"\n{line(file['name'])} ({file['size'] / 1000:,.1f} kB)" for file in run["files"])
        yield "\n" + say("files.save", run["language"], id=run["id"]), "dim"


def finding(run: Json, one: Json) -> Iterator[Part]:
    yield "\n" + _label("finding", run, id=one["id"]), "bold yellow"
    yield line(one["problem"])
    evidence = one["evidence"] and f"“{line(one['evidence'], 600)}”"
    if evidence and one["evidence_from"]:
        evidence += f" ({one['evidence_from']})"
    proposal = one["proposal"] or (one["sentence_id"] and say("finding.remove", run["language"]))
    for key, text in (("sentence", one["sentence"]), ("evidence", evidence), ("proposal", proposal)):
        if text:
            yield from ((f"\n  {_label(f'finding.{key}', run)}", "dim"), line(text))


def decisions(run: Json) -> Iterator[Part]:
    decided = [one for one in run["findings"] if one["decision"]]
    if decided:
        yield "\n" + say("decisions", run["language"]), "bold"
    for one in decided:
        label = _label(f"decision.{one['decision']}", run)
        yield f"\n{one['id']} {label}{line(one['problem'], 200)}"


def footer(run: Json) -> Iterator[Part]:
    language, steps = run["language"], run["steps"]
    verdicts = [s["verdict"] for s in run["sentences"] if s["verdict"] != "opinion"]
    tokens = sum(step["input_tokens"] + step["output_tokens"] for step in steps)
    cost = sum(step["cost"] or 0 for step in steps)
    facts = [
        verdicts and say("verified", language, supported=verdicts.count("supported"), total=len(verdicts)),
        say("seconds", language, seconds=run["seconds"]),
        tokens and say("tokens", language, count=tokens),
        cost and say("cost", language, cost=cost),
        say("run", language, id=run["id"]),
    ]
    wrote = run["model"] != "extractive" and any(step["model"] for step in steps)
    model = say("model" if wrote else "no_model", language, name=line(run["model"]))
    if wrote or not run["leaves_machine"]:  # a call that failed may have sent text, so nothing is claimed
        model += f" · {say('left' if run['leaves_machine'] else 'stayed', language)}"
    lines = [
        _label(f"path.{run['route']}", run) + line(run["reason"]),
        model,
        " · ".join(fact for fact in facts if isinstance(fact, str)),
    ]
    yield "\n" + "\n".join(lines), "dim"


def legend(run: Json) -> Iterator[Part]:
    used = {sentence["verdict"] for sentence in run["sentences"]}
    for index, verdict in enumerate(verdict for verdict in SIGNS if verdict in used):
        yield from ("  " if index else "\n", SIGNS[verdict])
        yield f" {say(f'verdict.{verdict}', run['language'])}", "dim"


def open_findings(run: Json) -> list[Json]:
    return [one for one in run["findings"] if not one["decision"]]


def _label(key: str, run: Json, **values: object) -> str:
    return say("labelled", run["language"], label=say(key, run["language"], **values))
