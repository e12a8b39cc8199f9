"""The account panel: one's name, password and API tokens."""

from typing import Annotated, Any

from fastapi import APIRouter, Body
from pydantic import BaseModel, SecretStr

from engine.people.passwords import SHORTEST
from knowledge.errors import BadInput
from ui.chat.access import SignedInRoute, You

router = APIRouter(route_class=SignedInRoute)

Name = Annotated[str, Body(embed=True, max_length=100)]


class PasswordForm(BaseModel):
    current: SecretStr = SecretStr("")
    password: SecretStr
    again: SecretStr


@router.get("/account")
async def show(you: You) -> dict[str, str]:
    desk = you.desk
    html = you.draw(
        "account.panel",
        account=await desk.team.find(you.user, None),
        allowance=await desk.in_thread(desk.limits.allowance, you.owner),
        tokens=await desk.in_thread(desk.accounts.tokens, you.owner),
        shortest=SHORTEST,
    )
    return {"html": html}


@router.post("/account/name")
async def rename(you: You, name: Name) -> dict[str, str]:
    await you.desk.team.change(you.user, you.user.name, name.strip(), None, None)
    return {"message": you.say("saved")}


@router.post("/account/password")
async def set_password(you: You, form: PasswordForm) -> dict[str, Any]:
    if form.password != form.again:
        raise BadInput(you.say("account.differ"))
    new, current = form.password.get_secret_value(), form.current.get_secret_value()
    await you.desk.team.set_password(you.user, None, new, current, session=you.session, language=you.language)
    return {"message": you.say("account.changed"), "reset": True}


@router.post("/account/tokens")
async def make_token(you: You, name: Name = "") -> dict[str, Any]:
    _, secret = await you.desk.team.make_token(you.user, None, name)
    return {"message": you.say("tokens.made", token=secret), "reset": True}


@router.post("/account/tokens/{token_id}/revoke")
async def revoke(you: You, token_id: str) -> None:
    await you.desk.team.revoke(you.user, None, token_id)
