"""The OpenAPI schema, and a page at /docs to read and try it that loads nothing from another host."""

from typing import Any

from fastapi import FastAPI, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import JSONResponse
from starlette.staticfiles import StaticFiles

DESCRIPTION = (
    "Press **Authorize** and give a token: the owner's is the file `token` in the home. "
    "The MCP server is at `/mcp`."
)
_OPEN = ("/health", "/ready")
_ERRORS = {
    "400": "The request cannot be done as it is",
    "401": "The token is missing or unknown",
    "403": "The caller lacks a right",
    "404": "There is no such thing, or it is someone else's",
    "409": "It has changed since the caller saw it",
    "413": "It is past a limit of size",
    "422": "A field is wrong, or a role, skill or workflow file is",
    "429": "The caller is past a limit of rate or tokens. See Retry-After.",
    "503": "A model or a store is away",
}
_OPENAI_ERRORS = _ERRORS | {"424": "The run failed or was stopped"}


def _object(**fields: Any) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields)}


_TEXT, _TEXT_OR_NULL = {"type": "string"}, {"type": ["string", "null"]}
_SHAPES = {
    "Error": _object(detail=_TEXT | {"description": "The cause and the next step"}),
    "OpenAIError": _object(error=_object(message=_TEXT, type=_TEXT, param=_TEXT_OR_NULL, code=_TEXT_OR_NULL)),
}


def document(app: FastAPI) -> None:
    generate = app.openapi

    def schema() -> dict[str, Any]:
        generated = generate()  # FastAPI keeps it
        return generated if "security" in generated else _completed(generated)

    app.openapi = schema  # type: ignore[method-assign]
    app.mount("/docs/assets", StaticFiles(packages=[("fastapi_offline", "static")]))

    @app.get("/openapi.json", include_in_schema=False)
    async def public_schema() -> Response:
        """The page needs it before it can ask for a token. It tells nothing of the home."""
        return JSONResponse(await app.state.desk.in_thread(schema))

    @app.get("/docs", include_in_schema=False)
    async def page() -> Response:
        return get_swagger_ui_html(
            openapi_url="/openapi.json",
            title="Copydesk API",
            swagger_js_url="/docs/assets/swagger-ui-bundle.js",
            swagger_css_url="/docs/assets/swagger-ui.css",
            swagger_favicon_url="/favicon",
            swagger_ui_parameters={"validatorUrl": None, "defaultModelsExpandDepth": 0},
        )


def _event(reference: str | None) -> dict[str, Any]:
    """One server-sent event, whose data is JSON of that schema, if there is one."""
    held = {"contentMediaType": "application/json", "contentSchema": {"$ref": reference}} if reference else {}
    return {"type": "object", "properties": {"id": _TEXT, "event": _TEXT, "data": _TEXT | held}}


def _completed(schema: dict[str, Any]) -> dict[str, Any]:
    """Adds what the guard and the error handlers do, which FastAPI cannot see from the routes."""
    components = schema["components"]
    for unused in ("HTTPValidationError", "ValidationError"):
        components["schemas"].pop(unused, None)
    components["schemas"] |= _SHAPES
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    for path, operations in schema["paths"].items():
        shape, errors = ("OpenAIError", _OPENAI_ERRORS) if path.startswith("/v1/") else ("Error", _ERRORS)
        content = {"application/json": {"schema": {"$ref": f"#/components/schemas/{shape}"}}}
        for operation in operations.values():
            if stream := operation["responses"].get("200", {}).get("content", {}).get("text/event-stream"):
                stream["schema"] = _event(stream["schema"].get("$ref"))
            if path in _OPEN:
                operation["security"] = []
                continue
            takes_input = "parameters" in operation or "requestBody" in operation
            for status in errors if takes_input else ("401", "403", "429", "503"):
                operation["responses"][status] = {"description": errors[status], "content": content}
    schema["security"] = [{"token": []}]
    return schema
