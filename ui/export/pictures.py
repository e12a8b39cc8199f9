"""A run's images, for the formats that can hold them."""

import contextlib
import io
from collections.abc import Mapping

from engine.draft import Section

Contents = Mapping[str, bytes]  # of a run's images, by file id


def pictures(section: Section, contents: Contents) -> dict[str, bytes]:
    """Those that Word and Excel can show, by file id. A damaged one is left out."""
    from PIL import Image

    found = {}
    for file in section.files:
        with contextlib.suppress(KeyError, OSError, SyntaxError, Image.DecompressionBombError):
            Image.open(io.BytesIO(contents[file.id]), formats=["PNG"]).verify()
            found[file.id] = contents[file.id]
    return found
