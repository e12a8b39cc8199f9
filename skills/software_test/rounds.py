"""One round: puts the project together, tests it, and keeps the best attempt so far."""

import sys
from pathlib import Path

from skills.context import Context, Json
from skills.sandbox import fits

from .verdict import Verdict, judge

_RUNNER = Path(__file__).with_name("runner.py").read_text("utf-8")
_PACKAGE = {"tests/__init__.py": ""}
# A module of such a name would stand in for the tests, or for what they rely on.
_TAKEN = {"tests", "sitecustomize", *map(str.casefold, sys.stdlib_module_names)}
_NO_PROOF = ("unusable", "uncollected", "vacuous")


async def run(context: Context, earlier: Json | None = None, **new: list[Json] | Json) -> Json:
    rounds = earlier["rounds"] if earlier else []
    attempt, refused = _assembled(earlier["latest"] if earlier else {}, new)
    attempt["round"] = len(rounds) + 1
    code, tests = _by_path(attempt["code"]), _by_path(attempt["tests"]) | _PACKAGE
    ran = await context.sandbox.python(_RUNNER, code | tests)
    say = context.words.phrases(__file__)
    if ran.unavailable and earlier:
        context.words.fail(say("unavailable", why=ran.unavailable))
    if ran.unavailable:
        context.words.progress(say("unavailable", why=ran.unavailable))
        untested = {"failure": "", "rounds": [], "latest": attempt, "best": attempt}
        return untested | {"status": "not_tested", "unavailable": ran.unavailable}
    verdict = judge(ran)
    if not verdict.problem and not judge(await context.sandbox.python(_RUNNER, tests)).problem:
        verdict.problem, verdict.passed = "vacuous", []
    verdict.remarks += [
        f"Left out {path!r:.100}: not a plain path, or under tests/, or a standard module's name."
        for path in refused
    ]
    by = "architect" if "design" in new else "engineer" if "code" in new else "qa"
    rounds = [*rounds, _round(attempt["round"], by if earlier else "", verdict)]
    context.words.progress(say("failed" if verdict.problem else "passed", **rounds[-1]))
    better = not earlier or _score(rounds[-1]) >= _score(rounds[earlier["best"]["round"] - 1])
    return {
        "status": "failed" if verdict.problem else "passed",
        "failure": f"{verdict.summary}\n{verdict.details}" if verdict.problem else "",
        "rounds": rounds,
        "latest": attempt,
        "best": earlier["best"] if earlier and not better else attempt,
    }


def _assembled(last: Json, new: Json) -> tuple[Json, list[str]]:
    """The attempt, and the paths that were refused. Only QA's files go under tests/."""
    attempt, code, refused = last | new, _by_path(last.get("code", [])), []
    if "design" in new:
        paths = {module["path"] for module in new["design"]["modules"]}
        code = {path: text for path, text in code.items() if path in paths or path.endswith("__init__.py")}
    tests = dict(_PACKAGE)
    for path, content in _by_path(attempt["tests"]).items():
        if path.startswith("tests/") and fits(path, tests):
            tests[path] = content
        else:
            refused.append(path)
    for path, content in _by_path(new.get("code", [])).items():
        taken = path.partition("/")[0].removesuffix(".py").casefold() in _TAKEN
        if not taken and (path in code or fits(path, [*code, *tests])):
            code[path] = content
        else:
            refused.append(path)
    del tests["tests/__init__.py"]
    return attempt | {"code": _listed(code), "tests": _listed(tests)}, refused


def _round(number: int, by: str, verdict: Verdict) -> Json:
    return {
        "round": number,
        "by": by,
        "passed": len(verdict.passed),
        "total": verdict.total,
        "problem": verdict.problem,
        "tests_at_fault": verdict.problem in _NO_PROOF,
        "failing": list(verdict.failed)[:100],
        "summary": verdict.summary,
        "details": "\n".join([*(f"ok {name}" for name in verdict.passed[:500]), verdict.details]).strip(),
    }


def _score(one: Json) -> tuple[bool, float]:
    return not one["problem"], one["passed"] / max(one["total"], 1)


def _by_path(files: list[Json]) -> dict[str, str]:
    return {file["path"].removeprefix("./"): file["content"] for file in files}


def _listed(files: dict[str, str]) -> list[Json]:
    return [{"path": path, "content": content} for path, content in files.items()]
