"""Searching and checking on their own, outside a run."""

from typing import Annotated

from pydantic import BaseModel, Field

from engine.record.messages import MAX_MESSAGE_CHARACTERS, Sent
from knowledge.entries import Passage, Turn
from ui.api.base import Caller, TheDesk, router

routes = router("search and check")

Words = Annotated[str, Field(pattern=r"\S", max_length=MAX_MESSAGE_CHARACTERS)]


class Search(Sent):
    query: Words
    k: int = Field(default=8, ge=1, le=100)
    role: str | None = None
    history: list[Turn] = Field(default=[], max_length=1000)


class Found(BaseModel):
    results: list[Passage]


class Claim(BaseModel):
    claim: Annotated[str, Field(pattern=r"\S", max_length=5_000)]
    evidence: list[Annotated[str, Field(max_length=MAX_MESSAGE_CHARACTERS)]] = Field(max_length=100)


class Claims(Sent):
    claims: list[Claim] = Field(max_length=2_000)


class Checked(BaseModel):
    supported: bool
    verdict: str
    reason: str
    quotes: list[str]  # what supports the claim; otherwise, what conflicts with it or comes nearest
    correction: str | None


class Checks(BaseModel):
    results: list[Checked]


@routes.post("/search")
async def search(body: Search, desk: TheDesk, user: Caller) -> Found:
    await desk.limits.admit(user.id, "searches")
    rights = desk.rights_of(user.id, body.role or "researcher")
    return Found(results=await desk.search(body.query, rights, k=body.k, history=body.history))


@routes.post("/check")
async def check(body: Claims, desk: TheDesk, user: Caller) -> Checks:
    await desk.limits.admit(user.id, "claims", len(body.claims))
    results = []
    for item in body.claims:
        found = await desk.check(item.claim, item.evidence)
        results.append(
            Checked(
                supported=found.verdict == "supported",
                verdict=found.verdict,
                reason=found.reason,
                quotes=[item.evidence[index][start:end] for index, start, end in found.spans],
                correction=found.correction,
            )
        )
    return Checks(results=results)
