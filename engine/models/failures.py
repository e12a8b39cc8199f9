"""Sorts a server's errors by who can fix them: time, a shorter prompt, other wording, or the operator."""

import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from typing import Any

from engine.models.calls import ContextOverflow
from engine.models.dialect import step_down
from knowledge.errors import Misconfigured

_OVERFLOW = re.compile(
    r"context[ _](length|size|window)|maximum model length|(prompt|input) is too long|range of input length"
    r"|input token count.{0,30}exceeds|reduce the length|too many (input )?tokens|max_new_tokens. must be",
    re.IGNORECASE,
)
_KEY = re.compile(r"api[ _-]?key|unauthori[sz]ed|authenticat", re.IGNORECASE)
_MODEL = re.compile(
    r"model_not_found|deploymentnotfound|(invalid|unknown|no such) model|supported (api )?model names"
    r"|model.{0,120}(not found|not exist|not a valid)",
    re.IGNORECASE,
)
_UNPAID = re.compile(r"insufficient[_ ](quota|balance)|arrearage", re.IGNORECASE)
# DashScope words its limit on tokens a minute as OpenAI words an empty account, and names no wait.
_THROTTLED, _THROTTLE_SECONDS = re.compile(r"#token-limit|allocated quota exceeded", re.IGNORECASE), 10


class Failure(Exception):
    """Its message ends the sentence "The model ...". Asking this endpoint again would not help."""


class Transient(Failure):
    def __init__(self, what: str, wait: float | None = None) -> None:
        super().__init__(what)
        self.wait = wait


class Unreachable(Transient):
    pass


class Stalled(Transient):
    pass


class Reworded(Failure):
    """The server refused a part of the request that can be put another way."""

    def __init__(self, what: str, change: dict[str, Any]) -> None:
        super().__init__(what)
        self.change = change


def diagnose(
    status: int | None,
    error: object,
    headers: Mapping[str, str],
    body: dict[str, Any],
    names: Mapping[str, str],
    key: str,
) -> Exception:
    """`status` is None for an error inside a stream; `names` are the settings to point at."""
    complaint = _complaint(error)[:2000]
    complaint = complaint.replace(key, "[key]") if len(key) > 5 else complaint
    said = " ".join(complaint.split())[:300].rstrip(".") or "no reason given"
    server = f"The server of the model {body['model']}"
    if status == 429 and _THROTTLED.search(complaint):
        return Transient(f"is busy (HTTP {status}: {said})", _retry_after(headers) or _THROTTLE_SECONDS)
    if status == 402 or _UNPAID.search(complaint):
        return Misconfigured(f"{server} wants payment ({said}). Add credit, or change {names['key']}.")
    if status in (408, 409, 425, 429):
        return Transient(f"is busy (HTTP {status}: {said})", _retry_after(headers))
    if status == 401 or (status in (400, 403) and _KEY.search(complaint)):
        # What it said is left out: servers echo part of the key.
        return Misconfigured(f"{server} {'refused the' if key else 'needs a'} key. Set {names['key']}.")
    if status == 413 or _OVERFLOW.search(complaint):
        return ContextOverflow(f"The prompt is too long for the model {body['model']} ({said}). Send less.")
    if status in (400, 403, 404, 422) and _MODEL.search(complaint):
        return Misconfigured(f"{server} does not offer it ({said}). Check {names['model']}.")
    if status in (404, 405) or (status and 300 <= status < 400):
        return Misconfigured(
            f"{server} has no such address or model (HTTP {status}). "
            f"Check {names['url']}, which usually ends in /v1, and {names['model']}."
        )
    if status == 403:
        return Misconfigured(f"{server} denied access ({said}). Check {names['key']} and {names['model']}.")
    refused = status is not None and status < 500
    # llama.cpp reports what it does not support as its own fault.
    if (refused or re.search("support|requires", complaint)) and (change := step_down(complaint, body)):
        return Reworded(f"refused the request ({said})", change)
    if refused:
        return Failure(f"refused the request (HTTP {status}: {said})")
    return Transient(f"failed ({f'HTTP {status}: ' if status else ''}{said})", _retry_after(headers))


def _complaint(error: object) -> str:
    """The message and its codes, without the copy of the request that some servers send with them."""
    if isinstance(error, dict):
        parts = (error.get(name) for name in ("error", "message", "detail", "loc", "msg", "param", "code"))
        return " ".join(_complaint(part) for part in parts if part and not isinstance(part, int))
    if isinstance(error, list):
        return " ".join(map(_complaint, error))
    text = str(error or "")
    return "" if text.lstrip().startswith("<") else text  # a gateway's page says no more than its status


def _retry_after(headers: Mapping[str, str]) -> float | None:
    try:
        if milliseconds := headers.get("retry-after-ms"):
            return max(0.0, float(milliseconds) / 1000)
        value = headers.get("retry-after", "")
        seconds = parsedate_to_datetime(value).timestamp() - time.time() if ":" in value else float(value)
        return max(0.0, seconds)
    except ValueError:
        return None
