"""What people are told about signing in, limits and sharing."""

from pathlib import Path

from knowledge.phrases import Phrases

phrases = Phrases(Path(__file__).with_name("phrases.yaml"))
