"""Reads pictures of English and Chinese text with RapidOCR, whose models come inside its package."""

import io
from collections.abc import Iterator
from functools import cache
from statistics import median
from typing import Any

from knowledge.reading.characters import one_line
from knowledge.reading.formats import ocr_installed as installed
from knowledge.reading.limits import MAX_OCR_PAGES, MAX_PIXELS
from knowledge.reading.pdf.lines import SOFT_BREAK, Run
from knowledge.reading.wording import refused

__all__ = ["installed", "read_frames", "read_page"]

_LONGER_SIDE = 2_000  # pixels: about 170 dots an inch on A4
_SURE = 0.7


@cache
def _engine() -> Any:
    import onnxruntime
    from rapidocr import RapidOCR

    onnxruntime.disable_telemetry_events()
    return RapidOCR(params={"Global.log_level": "error", "Global.text_score": _SURE})


def read_page(page: Any) -> list[Run]:
    return _runs(page.render(scale=_LONGER_SIDE / max(page.get_size())).to_pil())


def read_frames(data: bytes) -> Iterator[list[Run]]:
    from PIL import Image, ImageOps, ImageSequence

    image = Image.open(io.BytesIO(data))
    if getattr(image, "n_frames", 1) > MAX_OCR_PAGES:
        raise refused("ocr_limit", pages=MAX_OCR_PAGES)
    for frame in ImageSequence.Iterator(image):
        if frame.width * frame.height > MAX_PIXELS:
            raise refused("too_many_pixels", megapixels=MAX_PIXELS // 10**6)
        yield _runs(ImageOps.exif_transpose(frame))


def _runs(image: Any) -> list[Run]:
    from PIL import Image

    paper = Image.new("RGBA", image.size, "white")  # or clear parts would turn black, like the text
    found = _engine()(Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB"))
    lines = [
        (one_line(text), box)
        for text, box in zip(getattr(found, "txts", None) or (), _boxes(found), strict=False)
    ]
    # A box's height depends on which letters are in it, so it says little of the size of the type.
    usual = median(float(box[3][1] - box[0][1]) for _, box in lines) * 0.8 if lines else 0
    runs = []
    for text, box in lines:
        broken = text.endswith("-") and text[-2:-1].isalpha()
        words = text[:-1] + SOFT_BREAK if broken else text
        runs.append(Run(words, float(box[0][0]), float(box[1][0]), float(box[:, 1].mean()), max(usual, 1)))
    return [run for run in runs if run.text]


def _boxes(found: Any) -> Any:
    boxes = getattr(found, "boxes", None)
    return () if boxes is None else boxes
