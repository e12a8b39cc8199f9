import json
import re
import shutil
import sysconfig
from collections import defaultdict

import anyio

from skills.context import Context, Json

# Only what is wrong wherever it stands. A dictionary would flag every name and term of a project.
_SLIPS_IN_CHINESE = """
    按装=安装 布署=部署 既使=即使 必需要=必须要 兼融=兼容 重覆=重复 复盖率=覆盖率 阀值=阈值 做为=作为 的的=的
    迫不急待=迫不及待 再接再励=再接再厉 一愁莫展=一筹莫展 按步就班=按部就班
"""
_CHINESE = dict(pair.split("=") for pair in _SLIPS_IN_CHINESE.split())
_SLIPS = re.compile(
    rf"(?<![叫当目发])(?:{'|'.join(_CHINESE)})(?![确了箱修配备名])"
    r"|\b(?P<twice>the|a|an|to|of|and|for|with|is)(?: (?P=twice)\b)+"
    r"|(?<=\w)(?P<space> +)(?=[,;](?: |$)|\.$)|(?P<marks>[,，。])(?P=marks)+",
    re.IGNORECASE,
)
_VERBATIM = re.compile(r"`[^`]*`|\S*(?:\w[_/.@]\w|[a-z][A-Z])\S*")  # code, paths and addresses
_ABOUT_SPELLING = re.compile(r"\btypos?\b|spell|错别字|拼写", re.IGNORECASE)

Fix = tuple[int, int, str]


async def run(context: Context, sections: list[Json], findings: list[Json]) -> Json:
    say = context.words.phrases(__file__)
    flagged = {finding.get("sentence_id") for finding in findings}
    sentences = [s for section in sections for s in section["sentences"] if s["id"] not in flagged]
    typos = await _typos([sentence["text"] for sentence in sentences])
    found: list[Json] = []
    for number, sentence in enumerate(sentences):
        text = sentence["text"]
        finding: Json = {"id": sentence["id"], "sentence_id": sentence["id"], "sentence": text}
        if not sentence.get("citations"):
            found.append(finding | {"problem": say("uncited")})
        elif fixes := _fixes(text, typos[number]):
            changes = say("comma").join(say("change", old=text[a:b], new=new) for a, b, new in fixes)
            for start, end, new in reversed(fixes):
                text = text[:start] + new + text[end:]
            found.append(
                finding | {"problem": say("spelling", changes=changes), "proposal": text, "cosmetic": True}
            )
    context.words.progress(say("checked", count=len(sentences), found=len(found)))
    return {"findings": [*findings, *found]}


def _fixes(text: str, typos: list[Fix]) -> list[Fix]:
    if _ABOUT_SPELLING.search(text):
        return []
    kept = [match.span() for match in _VERBATIM.finditer(text)] if len(text) < 2_000 else []
    slips = [
        (slip.start(), slip.end(), _CHINESE.get(slip[0]) or slip["twice"] or slip["marks"] or "")
        for slip in _SLIPS.finditer(text)
    ]
    return sorted([*slips, *(fix for fix in typos if not any(a <= fix[0] < b for a, b in kept))])


async def _typos(texts: list[str]) -> dict[int, list[Fix]]:
    """Known misspellings that have one correction, by the text's place in the list."""
    lines = [text.replace("\n", " ").replace("\0", " ").encode(errors="replace") for text in texts]
    program = shutil.which("typos", path=sysconfig.get_path("scripts")) or "typos"
    command = [program, "--isolated", "--format", "json", "-"]
    done = await anyio.run_process(command, input=b"\n".join([*lines, b""]) or b"\n", check=False)
    if done.returncode not in (0, 2):  # 2 means that it found some
        raise RuntimeError(f"the spelling checker ended with code {done.returncode}")
    fixes = defaultdict[int, list[Fix]](list)
    for typo in map(json.loads, done.stdout.splitlines()):
        if typo["type"] == "typo" and len(typo["corrections"]) == 1:
            number, word = typo["line_num"] - 1, typo["typo"]
            start = len(lines[number][: typo["byte_offset"]].decode())
            # A capital after the first word marks a name, and two letters an abbreviation.
            if len(word) > 2 and (word.islower() or (not start and word.istitle())):
                fixes[number].append((start, start + len(word), typo["corrections"][0]))
    return fixes
