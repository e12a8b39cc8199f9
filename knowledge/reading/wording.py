"""The wording of refusals and notes.

They are stored, logged and sent over the API in English, and put into a person's language when shown.
"""

import re
from functools import cache
from pathlib import Path

from knowledge.errors import Refused
from knowledge.phrases import Phrases

_FIELD = re.compile(r"\{(\w+)\}")
_LONGEST = 5_000  # a longer one is shown as it stands


class _Wordings(Phrases):
    def patterns(self) -> dict[str, re.Pattern[str]]:
        """What each English phrase looks like once filled in, those with most words of their own first."""
        parts = {key: _FIELD.split(wordings["en"]) for key, wordings in self._wordings.items()}
        # A reason is known by its opening words or extension, since a file's name may hold a colon too.
        reason = "|".join([r"\.\S+ ", *(re.escape(opening) for opening, *_ in parts.values() if opening)])

        def pattern(at: int, part: str) -> str:
            if at % 2 == 0:
                return re.escape(part)
            return f"(?P<reason>(?:{reason}).*)" if part == "reason" else f"(?P<{part}>.+?)"

        order = sorted(parts, key=lambda key: (not parts[key][0], -len("".join(parts[key][::2]))))
        return {key: re.compile("".join(map(pattern, range(99), parts[key])), re.DOTALL) for key in order}


@cache
def _phrases() -> _Wordings:
    return _Wordings(Path(__file__).with_name("phrases.yaml"))


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return _phrases().patterns()


def say(key: str, /, **values: object) -> str:
    return _phrases()(key, "en", **values)


def refused(key: str, /, **values: object) -> Refused:
    return Refused(say(key, **values))


def in_language(message: str, language: str) -> str:
    """A refusal or note as a person reads it. Any other text comes back unchanged."""
    if language == "en" or len(message) > _LONGEST:
        return message
    for key, pattern in _patterns().items():
        if found := pattern.fullmatch(message):
            values = found.groupdict()
            if "reason" in values:
                values["reason"] = in_language(values["reason"], language)
            return _phrases()(key, language, **values)
    return message
