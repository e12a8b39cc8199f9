from pathlib import Path

from knowledge.phrases import Phrases

say = Phrases(Path(__file__).with_name("phrases.yaml"))
