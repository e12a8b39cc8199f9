"""From what a person sent to the order for a run: the request understood, and the workflow that takes it."""

import contextlib
import re
from typing import TYPE_CHECKING, Any

from engine.catalog.expressions import holds
from engine.catalog.fitness import notice
from engine.catalog.plan import Plan
from engine.inputs import inputs_for, language_for
from engine.record.messages import Ask, Requested
from engine.requests import Request, named_documents, understand
from engine.requests.cues import phrases as phrases_of_requests
from engine.step import phrases
from knowledge.entries import Rights
from knowledge.errors import BadInput, Misconfigured
from knowledge.language import language_of

if TYPE_CHECKING:
    from engine.desk import Desk

MAX_SUMMARISED = 8
_EN_FILE = r"\b(?:this|these|the attached|the uploaded) (?:file|document|doc|pdf|attachment|sheet|paper)s?\b"
_ZH_FILE = r"[这该本此][个份些篇]?(?:文件|文档|附件)"
_THIS_FILE = re.compile(f"{_EN_FILE}|{_ZH_FILE}", re.IGNORECASE)
_IN_THIS_FILE = re.compile(
    rf" ?\b(?:in|from|according to) {_EN_FILE},?|(?:在|根据)?{_ZH_FILE}(?:[里中][的，]?|[的，])",
    re.IGNORECASE,
)
_NO_RESEARCH = ("greeting", "vague", "library", "health")


async def order_for(desk: "Desk", owner: str, run_id: str, ask: Ask) -> dict[str, Any]:
    """The order holds its own copy of the plan, so that editing a workflow cannot derail a waiting run."""
    if not ask.message.strip() and not ask.workflow:
        raise BadInput("The message is empty. Ask a question, or name a workflow.")
    desk.catalog.refresh()
    # A short message takes under a millisecond, which is less than handing it to a thread.
    short = len(ask.message) < 500 and not ask.history
    request = _understood(ask) if short else await desk.in_thread(_understood, ask)
    documents = ask.documents
    if documents is None and ask.attached and not ask.workflow and _THIS_FILE.search(ask.message):
        documents = ask.attached
        if request.kind == "question":  # those words chose the file, and no passage holds them
            request.question = _unplaced(request.question)
            for part in request.parts:
                part.question = _unplaced(part.question)
    tables, table_turns = await _tables(desk, owner, ask, request, documents)
    summarise = await _to_summarise(desk, owner, ask, request) if request.kind == "summary" else []
    if summarise:
        request.route = "team"
    elif ask.route and request.kind not in _NO_RESEARCH:
        request.route, request.reason = ask.route, phrases(f"forced_{ask.route}", request.language)
    asked = [turn.content[:500] for turn in ask.history if turn.role == "user"][-2:]
    given = request.model_dump() | {
        "forced": bool(ask.route),
        "history": [{"role": t.role, "content": t.content[:1000]} for t in ask.history[-6:]],
        "context": " / ".join([*asked, request.text]) if request.follow_up else request.text,
        "documents": documents,
        "attached": ask.attached,
        "summarise": summarise,
        "tables": tables,
        "table_turns": table_turns,
    }
    plan = desk.catalog.workflow(ask.workflow) if ask.workflow else desk.catalog.workflow_for(given)
    if ask.workflow:
        request.language = given["language"] = language_for(plan, ask, request.language)
        request.route = "quick" if _takes_quick(plan) else "team"
        request.reason = phrases("chosen_workflow", request.language, workflow=ask.workflow)
    elif tables and not _takes_quick(plan):
        request.reason = phrases_of_requests("table", request.language)
    if said := notice(plan, desk.catalog, desk.models, request.language):
        request.reason += f" {said}"
    profile = desk.models.profile("standard")
    requested = Requested(
        owner=owner,
        ask=ask.model_copy(update={"history": ask.history[-6:]}),
        workflow=plan.workflow_id,
        route=request.route,
        reason=request.reason,
        language=request.language,
        model=profile.name,
        leaves_machine=any(
            desk.models.profile(tier).leaves_machine for tier in ("fast", "standard", "strong")
        ),
    )
    return {
        "id": run_id,
        "requested": requested.model_dump(mode="json", exclude_defaults=True),
        "request": given,
        "inputs": inputs_for(plan, ask),
        "plan": plan.as_json,
    }


def _takes_quick(plan: Plan) -> bool:
    """Whether it is where any quick question would be routed."""
    with contextlib.suppress(Misconfigured):
        return bool(plan.takes and holds(plan.takes, {"request": {"route": "quick", "kind": "question"}}))
    return False


async def _tables(
    desk: "Desk", owner: str, ask: Ask, request: Request, documents: list[str] | None
) -> tuple[list[str], list[str]]:
    """The tables that the message asks about, and its turns. Someone who has none pays one look in memory."""
    shelf = desk.library.tables
    if (
        ask.workflow
        or ask.route == "team"
        or request.kind in ("library", "health")
        or not shelf.may_hold(owner)
    ):
        return [], []
    from engine.analysis.routing import tables_asked

    rights = Rights(owner=owner, documents=None if documents is None else frozenset(documents))
    tables, turns = await desk.in_thread(tables_asked, shelf, rights, ask, request)
    if tables and request.kind != "question":  # "yes" and "2" are replies here, not small talk
        request.kind, request.route, request.reply = "question", "quick", ""
    if tables and len(turns) > 1 and not re.search(r"[^\W\d]{2}", ask.message):
        request.language = language_of(" ".join(turns))
    return tables, turns


def _unplaced(question: str) -> str:
    return _IN_THIS_FILE.sub("", question).strip() or question


def _understood(ask: Ask) -> Request:
    """A wish about form ("shorter") is the request before it, made again in that form."""
    request = understand(ask.message, ask.history)
    if request.kind == "restyle":
        turns = reversed([index for index, turn in enumerate(ask.history) if turn.role == "user"][-10:])
        earlier = (understand(ask.history[index].content, ask.history[:index]) for index in turns)
        original = next((r for r in earlier if r.kind != "restyle"), None)
        request.kind = original.kind if original and original.kind in ("report", "summary") else "question"
        if original:
            request.text, request.subject = original.text, original.subject
    return request


async def _to_summarise(desk: "Desk", owner: str, ask: Ask, request: Request) -> list[str]:
    """The ids of the documents meant. Where there are none, `request` becomes a report or a question back."""
    held = [d for d in await desk.in_thread(desk.library.readable, owner) if d.status != "refused"]
    names = named_documents(request.question, [document.name for document in held])
    meant = [document.id for document in held if document.name in names]
    if not meant and not request.subject:
        meant = ask.attached or ask.documents or ([held[0].id] if len(held) == 1 else [])
    if 0 < len(meant) <= MAX_SUMMARISED:
        return meant
    if meant:
        request.kind = "vague"
        request.reply = phrases(
            "too_many_documents", request.language, limit=MAX_SUMMARISED, count=len(meant)
        )
    elif request.subject:
        request.kind = "report"
    else:
        request.kind, request.reply = "vague", phrases("which_document", request.language) if held else ""
    return []
