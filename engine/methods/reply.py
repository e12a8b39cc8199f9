"""The librarian: greetings, questions back, and what the library holds. None of it needs research."""

from typing import Any

from engine.draft import Section
from engine.step import Step
from knowledge.health import Health

NAMES_LISTED = 40


async def reply(step: Step, inputs: dict[str, Any]) -> dict[str, Any]:
    desk = step.desk
    documents = [d for d in await desk.in_thread(desk.library.readable, step.owner) if d.status != "refused"]
    notes = [inputs["reply"]] if inputs.get("reply") else []
    if not documents:
        notes.append(step.say("no_documents"))
    elif inputs["kind"] == "library":
        notes.append(
            step.say("holds", count=len(documents), passages=sum(d.passage_count for d in documents))
        )
        names = [f"- {d.name}" + (f" ({d.date})" if d.date else "") for d in documents[:NAMES_LISTED]]
        notes.append("\n".join(names + ["- …"] * (len(documents) > NAMES_LISTED)))
    elif inputs["kind"] == "health":
        health = await desk.in_thread(desk.library.health, step.owner)
        notes.append(_in_words(step, health))
    return {"section": Section(id="answer", notes=notes)}


def _in_words(step: Step, health: Health) -> str:
    def listed(names: list[str]) -> str:
        return (
            ", ".join(names[:NAMES_LISTED]) + "…" * (len(names) > NAMES_LISTED) if names else step.say("none")
        )

    return step.say(
        "health",
        health=health,
        duplicates=listed([" = ".join(group) for group in health.duplicates]),
        expired=listed(health.expired),
        superseded=listed(health.superseded),
        hit_rate="–" if health.hit_rate is None else f"{health.hit_rate:.0%}",
        unanswered=listed([f"“{question}”" for question in health.unanswered[:10]]),
    )
