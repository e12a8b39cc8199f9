"""The deliverables as one ZIP file. The same work gives the same bytes."""

import io
import zipfile

from skills.context import Json
from skills.sandbox import fits
from skills.words import Say


def archive(prd: Json, attempt: Json, result: str, log: str, say: Say) -> bytes:
    files = {"RESULT.md": result, "PRD.md": _prd(prd, say), "DESIGN.md": _design(attempt["design"], say)}
    files["TASKS.md"] = _tasks(attempt["tasks"], say)
    if log:
        files["test.log"] = log
    project: dict[str, str] = {}
    for file in [{"path": "tests/__init__.py", "content": ""}, *attempt["tests"], *attempt["code"]]:
        if not fits(file["path"], project):
            raise ValueError(f"{file['path']!r:.80} cannot go in an archive")
        project[file["path"]] = file["content"]
    files |= {f"project/{path}": content for path, content in project.items()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as package:
        for path, text in files.items():
            entry = zipfile.ZipInfo(f"software/{path}")
            entry.external_attr = 0o100644 << 16
            package.writestr(entry, text.encode(errors="replace"), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def numbered(items: list[str]) -> str:
    return "\n".join(f"{number}. {' '.join(item.split())}" for number, item in enumerate(items, 1))


def _prd(prd: Json, say: Say) -> str:
    blocks = [f"# {prd['title']}", prd["goal"]]
    for key in ("criteria", "assumptions"):
        blocks += [f"## {say(f'heading.{key}')}", numbered(prd[key])] if prd.get(key) else []
    return "\n\n".join(blocks) + "\n"


def _design(design: Json, say: Say) -> str:
    blocks = [f"# {say('heading.design')}", design["approach"]]
    for module in design["modules"]:
        blocks += [f"## {module['path']}", module["purpose"], f"````\n{module['interface']}\n````"]
    return "\n\n".join(blocks) + "\n"


def _tasks(tasks: list[Json], say: Say) -> str:
    lines = []
    for task in tasks:
        numbers = say("comma").join(map(str, task["criteria"]))
        lines.append(f"`{task['module']}` {task['task']}{say('serves', numbers=numbers) if numbers else ''}")
    return f"# {say('heading.tasks')}\n\n{numbered(lines)}\n"
