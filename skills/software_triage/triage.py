import json
import re
from pathlib import Path

from skills.context import Context, Json

_PROMPT = Path(__file__).with_name("prompt.txt").read_text("utf-8")
_REPLY = re.compile(r"\W*(engineer|architect)[*\s]*[:：]?[*\s]*(.*)", re.IGNORECASE | re.DOTALL)


async def run(context: Context, prd: Json, result: Json) -> Json:
    back_to, fault = await _whose(context, prd, result)
    context.words.progress(context.words.phrases(__file__)(back_to, fault=fault))
    return {"back_to": back_to, "fault": fault}


async def _whose(context: Context, prd: Json, result: Json) -> tuple[str, str]:
    rounds, attempt = result["rounds"], result["latest"]
    # Settled by code alone, so that no model can talk its way to easier tests.
    if rounds[-1]["tests_at_fault"]:
        return "qa", rounds[-1]["summary"]
    facts = {"prd": prd, "design": attempt["design"], "code": attempt["code"], "tests": attempt["tests"]}
    facts |= {"rounds": [one["summary"] for one in rounds], "test_log": result["failure"]}
    reply = await context.ask(_PROMPT + json.dumps(facts, ensure_ascii=False))
    found = _REPLY.match(reply)
    return (found[1].lower(), found[2].strip()) if found else ("engineer", reply.strip())
