"""What a run reads from beyond the library (folders, repositories and notes), and what runs have covered."""

from pathlib import Path

from knowledge.phrases import Phrases

phrases = Phrases(Path(__file__).with_name("phrases.yaml"))
