"""Whether the model in use can honestly do a role's job. A small one can write a text, and no more."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from engine.catalog.plan import Node, Plan
from engine.catalog.role import Role
from engine.models import Profile
from engine.models.profiles import builtin_profile
from knowledge.phrases import Phrases

if TYPE_CHECKING:
    from engine.catalog.catalog import Catalog
    from engine.models import Models

refusals = Phrases(Path(__file__).with_name("phrases.yaml"))
_NOTICES: dict[str | None, Literal["none", "small", "language"]] = {
    "needs_model": "none",
    "needs_language": "language",
    None: "small",
}


def unfit(plan: Plan, catalog: "Catalog", models: "Models", language: str) -> str | None:
    """Why a run of this plan is bound to fail, if it is."""
    for node in plan.certain_steps:
        if (role := catalog.roles.get(node.role or "")) and (node.skill or role.method == "deliver"):
            profile = coming_profile(models, role)
            if reason := _reason(plan, node, role, catalog, profile, language):
                return refusals(reason, language, role=role.name_in(language), model=profile.name)
    return None


def notice(plan: Plan, catalog: "Catalog", models: "Models", language: str) -> str:
    """What the workflow says of how it makes do, where a role's model is too weak for its usual way."""
    for node in plan.root.walk() if plan.notices else ():
        role = catalog.roles.get(node.role or "")
        if role and not node.skill and role.method in ("deliver", "plan", "write"):
            profile = coming_profile(models, role)
            if not profile.capable:
                lack = shortfall(role, profile, language, delivers=False)
                wordings = plan.notices.get(_NOTICES[lack]) or plan.notices.get("small", {})
                return wordings.get(language) or wordings.get("en", "")
    return ""


def coming_profile(models: "Models", role: Role) -> Profile:
    """The role's model, even while that is the built-in one and is still loading."""
    settings = models.settings
    if settings.model_for(role.tier) == "builtin" and all(s.stage != "failed" for s in models.states):
        return builtin_profile(settings.builtin_model, settings.builtin_languages)
    return models.profile(role.tier)


def shortfall(role: Role, profile: Profile, language: str, *, delivers: bool = True) -> str | None:
    if profile.kind == "extractive":
        return "needs_model"
    if profile.languages and language not in profile.languages:
        return "needs_language"
    return "needs_structure" if delivers and not profile.capable and role.text_field is None else None


def _reason(
    plan: Plan, node: Node, role: Role, catalog: "Catalog", profile: Profile, language: str
) -> str | None:
    if node.skill:
        skill = catalog.skills.get(node.skill)
        return (
            shortfall(role, profile, language, delivers=False) if skill and skill.kind == "prompt" else None
        )
    reason = shortfall(role, profile, language)
    if reason or profile.supports_tools or not role.max_tool_rounds:
        return reason
    # Without its skills it would make up what they were to tell it, unless the workflow calls them for it.
    handed = any(other.skill for other in plan.root.walk() if other.role == role.role_id)
    needs_tools = any(skill.kind != "instructions" for skill in catalog.skills_of(role))
    return "needs_tools" if needs_tools and not handed else None
