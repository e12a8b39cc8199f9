"""People and their tokens."""

from engine.accounts import User
from engine.record.messages import Sent
from ui.api.base import Caller, TheDesk, router

routes = router("users")


class NewUser(Sent):
    name: str
    admin: bool = False


class UserWithToken(User, frozen=True):
    token: str


@routes.post("/users")
async def add(body: NewUser, desk: TheDesk, user: Caller) -> UserWithToken:
    user.require_admin()
    added = await desk.in_thread(desk.accounts.add, body.name, admin=body.admin)
    _, token = await desk.in_thread(desk.accounts.make_token, added.id)
    return UserWithToken(**dict(added), token=token)
