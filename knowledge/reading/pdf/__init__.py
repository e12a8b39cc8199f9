"""PDF files and scans."""

import threading
from contextlib import closing
from typing import Any

import pypdfium2

from knowledge.reading.characters import garbled
from knowledge.reading.limits import MAX_OCR_PAGES, MAX_PAGES
from knowledge.reading.passages import passages
from knowledge.reading.pdf import ocr, outline
from knowledge.reading.pdf.flow import Flow
from knowledge.reading.pdf.lines import Run, page_text, runs_of
from knowledge.reading.pieces import Reading
from knowledge.reading.wording import refused, say

_PDFIUM = threading.Lock()  # it is not safe in two threads at once, even on different files
_SCANNED = "scanned"
_GARBLED = "garbled"


def read_pdf(data: bytes) -> Reading:
    with _PDFIUM, closing(_open(data)) as document:
        if len(document) > MAX_PAGES:
            raise refused("too_many_pages", pages=f"{MAX_PAGES:,}")
        pages: dict[int, list[Run]] = {}
        unread: dict[int, str] = {}
        marks, respace = outline.bookmarks(document), _by_groff(document)
        for number in range(1, len(document) + 1):
            with closing(document[number - 1]) as page:
                pages[number], fault = _page(page, respace)
            if fault:
                unread[number] = fault
        advice = say("install_ocr")
        if ocr.installed():
            advice = say("ocr_limit", pages=MAX_OCR_PAGES)
            if len(unread) <= MAX_OCR_PAGES:
                advice = say("ocr_found_nothing")
                for number in list(unread):
                    if runs := ocr.read_page(document[number - 1]):
                        pages[number] = runs
                        del unread[number]
    faults = "_".join(sorted(set(unread.values())))
    if unread and not any(runs for number, runs in pages.items() if number not in unread):
        raise refused(faults, reason=advice)
    listed = ", ".join(map(str, list(unread)[:20])) + ("…" if len(unread) > 20 else "")
    notes = [say(f"{faults}_pages", pages=listed, reason=advice)] if unread else []
    blocks = Flow(pages).blocks()
    outline.rank(blocks, marks)
    return Reading(pieces=passages(blocks), notes=notes)


def read_image(data: bytes) -> Reading:
    if not ocr.installed():
        raise refused("picture", reason=say("install_ocr"))
    pieces = passages(Flow(dict(enumerate(ocr.read_frames(data), 1))).blocks())
    if not pieces:
        raise refused("blank_picture")
    return Reading(pieces=pieces)


def _open(data: bytes) -> Any:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise refused("locked") from error
        raise


def _by_groff(document: Any) -> bool:
    """It kerns with spaces, and parts words without them. To measure every file's letters is too slow."""
    try:
        return "groff" in document.get_metadata_value("Creator")
    except UnicodeError:
        return False


def _page(page: Any, respace: bool) -> tuple[list[Run], str]:
    """Its text, and why that is not all there is to read, if so."""
    with closing(page.get_textpage()) as layer:
        text = page_text(layer)
        probes = range(0, len(text), len(text) // 20 + 1)
        unmapped = sum(pypdfium2.raw.FPDFText_HasUnicodeMapError(layer.raw, at) == 1 for at in probes)
        if garbled(text, unmapped > len(probes) * 0.6):
            return [], _GARBLED
        # A scan often carries a few words of real text, such as a stamp or a page number.
        scanned = len(text.strip()) < 100 and _pictured(page, share=0.7 if text.strip() else 0)
        return runs_of(layer, text, respace), _SCANNED if scanned else ""


def _pictured(page: Any, share: float) -> bool:
    """Whether a picture covers this share of the page. With no share, any drawing at all counts."""
    if not share:
        return next(page.get_objects(), None) is not None
    width, height = page.get_size()
    bounds = (image.get_bounds() for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    return any(
        (right - left) * (top - bottom) > width * height * share for left, bottom, right, top in bounds
    )
