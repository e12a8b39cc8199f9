"""What all routes share: the caller, the desk, strict JSON, and errors as plain messages."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from pydantic_core import from_json
from sqlalchemy.exc import DBAPIError
from starlette.exceptions import HTTPException

from engine.accounts import User
from engine.desk import Desk
from engine.people.tallies import Throttled
from knowledge import errors
from knowledge.disks import disk_trouble

_STATUSES: dict[type[Exception], int] = {
    Throttled: 429,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.BadInput: 400,
    errors.Denied: 403,
    errors.LimitReached: 413,
    errors.Misconfigured: 422,
}
RUN_FAILED = 424  # clients repeat a request after a 5xx, and the run has had its own retries
_NO_SPOOL = "The temporary folder cannot hold the upload. Free some space there, or set TMPDIR."
_OPENAI_TYPES = {
    401: "authentication_error",
    403: "permission_error",
    RUN_FAILED: "server_error",
    429: "rate_limit_error",
}


async def desk_of(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


async def caller_of(request: Request) -> User:
    """The guard has already checked the token, before any of the body was read."""
    user: User = request.scope["user"]
    return user


TheDesk = Annotated[Desk, Depends(desk_of)]
Caller = Annotated[User, Depends(caller_of)]


class StrictRequest(Request):
    def form(self, **limits: Any) -> Any:
        # Starlette allows as many fields as files, which leaves none for labels when each file has its path.
        return super().form(**{"max_fields": 2000} | limits)

    async def json(self) -> Any:
        # Unlike json.loads, this refuses half a surrogate pair, NaN and bottomless nesting.
        try:
            return from_json(await self.body(), allow_inf_nan=False)
        except ValueError as error:
            raise HTTPException(400, f"The body is not valid JSON in UTF-8: {error}.") from error


class _StrictRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def strictly(request: Request) -> Response:
            return await handle(StrictRequest(request.scope, request.receive))

        return strictly


def router(name: str, prefix: str = "/api") -> APIRouter:
    return APIRouter(prefix=prefix, tags=[name], route_class=_StrictRoute)


def link_to(request: Request, run_id: str) -> str:
    """The address that opens a run in the chat."""
    base = request.app.state.desk.settings.public_url or str(request.base_url)
    return f"{base.rstrip('/')}/runs/{run_id}"


def openai_error(status: int, message: str, code: str | None = None) -> dict[str, Any]:
    kind = _OPENAI_TYPES.get(status, "invalid_request_error" if status < 500 else "server_error")
    return {"error": {"message": message, "type": kind, "param": None, "code": code}}


def refused(path: str, status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    """An error, in the shape that the clients of that path read."""
    body = openai_error(status, message) if path.startswith("/v1/") else {"detail": message}
    return JSONResponse(body, status, headers)


def problems_in(found: Sequence[Any], skip: int = 0) -> str:
    """Pydantic's errors in a line. `skip` leaves out the start of each one's place."""
    return "; ".join(f"{'.'.join(map(str, e['loc'][skip:])) or 'body'}: {e['msg']}" for e in found[:5]) + "."


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(errors.CopydeskError)
    async def known(request: Request, error: Exception) -> Response:
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 503)
        headers = {"Retry-After": str(error.retry_after)} if isinstance(error, Throttled) else None
        return refused(request.scope["path"], status, str(error), headers)

    @app.exception_handler(DBAPIError)
    @app.exception_handler(OSError)
    @app.exception_handler(MemoryError)
    async def storage(request: Request, error: Exception) -> Response:
        cause = error.orig if isinstance(error, DBAPIError) else getattr(error, "strerror", None) or error
        message = disk_trouble(error) or f"A store cannot be used: {cause}. Check it, and try again."
        return refused(request.scope["path"], 503, message)

    @app.exception_handler(HTTPException)
    async def plain(request: Request, error: HTTPException) -> Response:
        if isinstance(error.__cause__, OSError):  # a large upload is spooled as it is parsed
            return refused(request.scope["path"], 503, _NO_SPOOL)
        return refused(request.scope["path"], error.status_code, error.detail, error.headers)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        path = request.scope["path"]
        return refused(path, 400 if path.startswith("/v1/") else 422, problems_in(error.errors(), skip=1))
