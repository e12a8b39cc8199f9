"""The team's settings. A limit applies to each user but the home's owner, and 0 turns it off."""

import re
from typing import Annotated

from pydantic import AfterValidator, BaseModel, NonNegativeInt


def _joiner(text: str) -> str:
    if not re.fullmatch(r"\*|[^@\s*]*@[^@\s*]+", text):
        raise ValueError("give an email address, a domain such as @example.org, or *")
    return text.lower()


class PeopleSettings(BaseModel):
    oidc_join: list[Annotated[str, AfterValidator(_joiner)]] = []  # who gets an account by signing in
    user_runs_at_once: NonNegativeInt = 50
    user_runs_a_minute: NonNegativeInt = 120
    user_searches_a_minute: NonNegativeInt = 600
    user_claims_a_minute: NonNegativeInt = 4_000
    user_files_a_minute: NonNegativeInt = 6_000
    user_tokens_a_day: NonNegativeInt = 5_000_000
