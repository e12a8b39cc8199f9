"""The interface's words, in the browser's language."""

from pathlib import Path

import structlog

from knowledge.disks import disk_trouble
from knowledge.errors import CopydeskError
from knowledge.language import Language
from knowledge.phrases import Phrases

_phrases = Phrases(Path(__file__).with_name("phrases.yaml"))


def say(key: str, language: Language, /, **values: object) -> str:
    """A phrase with a count keeps its English singular under `one`."""
    return _phrases(key, "one" if language == "en" and values.get("count") == 1 else language, **values)


def explained(error: Exception, language: Language) -> str:
    """What a person is told of a failure. One that nobody foresaw goes to the log."""
    if known := str(error) if isinstance(error, CopydeskError) else disk_trouble(error):
        return known
    structlog.get_logger().error("chat_failed", exc_info=error)
    return say("turn.broke", language)


def language_from(preference: str) -> Language:
    """From a language tag, or an Accept-Language header."""
    return "zh" if preference.strip().lower().startswith("zh") else "en"
