"""Every setting, from COPYDESK_ variables and from settings.yaml in the home. Variables win."""

import json
import os
from pathlib import Path
from typing import Annotated, Any, Literal, get_origin

import yaml
from pydantic import AfterValidator, ConfigDict, Field

from engine.addresses import parsed
from engine.catalog.files import read_yaml, validate
from engine.catalog.role import Name
from engine.checking import CheckSettings
from engine.evidence import EvidenceSettings
from engine.home import default_home, write_private
from engine.models import ModelSettings
from engine.people.settings import PeopleSettings
from engine.sandbox.settings import SandboxSettings
from engine.schedules.settings import ScheduleSettings
from engine.skills.servers import ServerSettings
from knowledge.errors import BadInput, Misconfigured
from knowledge.settings import LibrarySettings


def _address(text: str) -> str:
    try:
        parsed(text)
    except BadInput as error:
        raise ValueError(str(error)) from None
    return text


def _search_address(text: str) -> str:
    if text and "{query}" not in parsed(_address(text)).human_repr().split("/", 3)[3]:
        raise ValueError("put {query} in its path or query, as in https://wiki.example.org/search?q={query}")
    return text


Address = Annotated[str, AfterValidator(_address)]
OptionalAddress = Annotated[str, AfterValidator(lambda text: text and _address(text))]


class Settings(
    ModelSettings,
    LibrarySettings,
    EvidenceSettings,
    CheckSettings,
    PeopleSettings,
    SandboxSettings,
    ScheduleSettings,
):
    model_config = ConfigDict(extra="forbid")

    home: Path = Field(default_factory=default_home)
    allowed_hosts: list[str] = []  # names that the server answers to, beside loopback
    public_url: OptionalAddress = ""  # where a browser reaches the server, for links in replies
    runs_a_worker: int = Field(default=32, ge=1, le=1000)  # at once, on a shared database
    stop_seconds: int = Field(default=20, ge=0)  # that a stopping worker gives its runs to finish
    readable_folders: list[Path] = []  # that workflows may read from the chat
    fetch_addresses: list[Address] = []  # prefixes that roles may fetch without the person typing them
    fetch_private: bool = False  # whether fetching may reach this machine and private networks
    fetch_bytes: int = Field(default=20_000_000, gt=0)
    fetch_seconds: float = Field(default=30, gt=0)
    outside_source: Annotated[str, AfterValidator(_search_address)] = ""  # asked when the library has nothing
    mcp_servers: dict[Name, ServerSettings] = {}
    otel_endpoint: OptionalAddress = ""  # OTLP over HTTP
    otel_content: bool = False  # whether spans hold prompts, documents and answers
    log_format: Literal["text", "json"] = "text"
    log_level: Literal["debug", "info", "warning", "error"] = "warning"


def load_settings(home: Path | None = None) -> Settings:
    home = (home or default_home()).resolve()
    path = home / "settings.yaml"
    saved = read_yaml(path) if path.exists() else {}
    return validate(Settings, saved | _variables() | {"home": home}, path, variable_prefix="COPYDESK_")


def save_settings(home: Path, changes: dict[str, Any]) -> None:
    path = home / "settings.yaml"
    saved = read_yaml(path) if path.exists() else {}
    write_private(path, yaml.safe_dump(saved | changes, allow_unicode=True, sort_keys=False))


def _variables() -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, field in Settings.model_fields.items():
        variable = f"COPYDESK_{name.upper()}"
        text = os.environ.get(variable)
        if text is None or (not text and field.annotation is not str):
            continue
        try:
            values[name] = json.loads(text) if get_origin(field.annotation) in (list, dict) else text
        except ValueError as error:
            raise Misconfigured(f'{variable} must be JSON, such as ["a", "b"]: {error}.') from error
    return values
