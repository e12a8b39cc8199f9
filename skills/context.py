"""All that a skill can reach. The engine narrows it to what the calling role and person may do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from skills.files import Files
from skills.sandbox import Sandbox
from skills.sources import Sources
from skills.tables import Tables
from skills.words import Words

Json = dict[str, Any]


@dataclass(frozen=True)
class Fetched:
    url: str  # after redirects
    name: str  # a file name, with the suffix of its format
    content_type: str
    data: bytes
    charset: str | None = None

    @property
    def text(self) -> str:
        """As the server sent it, markup and all. `Context.parse` gives the readable text."""
        try:
            return self.data.decode(self.charset or "utf-8", "replace")
        except LookupError:
            return self.data.decode("utf-8", "replace")


class Context(Protocol):
    @property
    def files(self) -> Files:
        """Files that the run delivers, such as a chart."""

    @property
    def sandbox(self) -> Sandbox:
        """Where code that a model wrote may run."""

    @property
    def tables(self) -> Tables:
        """Calculations on uploaded CSV files and workbooks."""

    @property
    def sources(self) -> Sources:
        """Feeds, repositories and notes that the person names, and what earlier runs covered."""

    @property
    def words(self) -> Words:
        """Sentences, terms and meaning, and phrases in the person's language."""

    async def search(self, query: str, k: int = 8, history: Sequence[Json] = ()) -> list[Json]:
        """The best passages of the library."""

    async def read(self, document_id: str) -> list[Json]:
        """A document's passages, in order."""

    async def write(self, name: str, text: str, scope: str) -> Json:
        """Saves a Markdown document in a scope of the role's `write_scopes`. Returns its `id` and `name`."""

    async def fetch(self, url: str) -> Fetched:
        """An address that the person typed or the operator listed. The role must hold `web_fetch`."""

    async def look_outside(self, query: str) -> Fetched:
        """What the operator's `outside_source` answers. The role must hold `outside_search`."""

    async def parse(self, name: str, data: bytes) -> Json:
        """The `title` and `passages` of a file in any format that the library reads."""

    async def select(self, question: str, passages: Sequence[Json]) -> Json:
        """The sentences of these passages that answer the question, as `evidence` for a writer."""

    async def ask(self, prompt: str, max_tokens: int = 500) -> str:
        """The reply of the role's chat model."""

    async def call(self, skill_id: str, /, **inputs: Any) -> Any:
        """Another skill, which the manifest lists under `dependencies` and the role may use too."""
