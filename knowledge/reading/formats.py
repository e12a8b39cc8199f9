"""Which reader takes which file. Each is imported when it is first needed."""

import re
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import PurePosixPath

from knowledge.reading import dates
from knowledge.reading.limits import MAX_ATTACHMENT_DEPTH
from knowledge.reading.pieces import Piece, Reading
from knowledge.reading.refusals import refusing
from knowledge.reading.wording import refused

_CODE = (
    "py pyi js mjs cjs jsx ts tsx vue java kt scala go rs c h cc cpp hpp cs swift m rb php pl lua r jl dart "
    "ex exs hs sh bash zsh ps1 bat sql css scss tf proto graphql yaml yml toml ini cfg conf tex log"
)
_READERS = {
    f".{suffix}": reader
    for reader, suffixes in {
        "pdf:read_pdf": "pdf",
        "pdf:read_image": "png jpg jpeg tif tiff bmp webp",
        "word:read_word": "docx docm dotx",
        "office:read_slides": "pptx pptm",
        "office:read_book": "epub",
        "tables:read_workbook": "xlsx xlsm xlsb xls ods",
        "tables:read_delimited": "csv tsv",
        "text:read_markdown": "md markdown mdx",
        "text:read_text": "txt text rst adoc org",
        "text:read_code": _CODE,
        "html:read_html": "html htm xhtml",
        "mail:read_message": "eml",
        "mail:read_mailbox": "mbox",
        "records:read_json": "json jsonl ndjson",
        "records:read_xml": "xml rss atom rdf",
    }.items()
    for suffix in suffixes.split()
}
SUFFIXES = frozenset(_READERS)

# Documents that cannot be read as they are, and what to save each as.
CONVERTIBLE = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".pages", ".wps"), "DOCX"),
    **dict.fromkeys((".ppt", ".odp"), "PPTX"),
    ".numbers": "XLSX",
    ".msg": "EML",
}

_FIELD_AND_VALUE = re.compile(r"^[^:;]*: ([^;]*); [^:;]*: ([^;]*)$")


def ocr_installed() -> bool:
    return find_spec("rapidocr") is not None


def may_need_ocr(name: str) -> bool:
    return _READERS.get(PurePosixPath(name).suffix.lower(), "").startswith("pdf:") and ocr_installed()


def read(name: str, data: bytes) -> Reading:
    """Reads a file in this process. Raises Refused, with the cause and the next step."""
    return _read(name, data, depth=0)


def _read(name: str, data: bytes, depth: int) -> Reading:
    path = PurePosixPath(name.replace("\\", "/"))
    with refusing(name, data):
        if depth > MAX_ATTACHMENT_DEPTH:
            raise refused("attached_too_deep", depth=MAX_ATTACHMENT_DEPTH)
        module, _, function = _reader(path.suffix.lower(), data).partition(":")
        reader = getattr(import_module(f"knowledge.reading.{module}"), function)
        reading: Reading = reader(data, partial(_read, depth=depth + 1)) if module == "mail" else reader(data)
        if not reading.pieces:
            raise refused("no_text")
        if function not in ("read_message", "read_mailbox"):
            _date(reading, path.stem, data)
        headings = (piece.heading for piece in reading.pieces[:2] if piece.heading and not piece.record_id)
        named = next(headings, "").partition(" > ")[0] if module != "tables" else ""
        reading.title = reading.title or named or path.stem
        return reading


def _reader(suffix: str, data: bytes) -> str:
    if data.startswith(b"%PDF-"):
        return _READERS[".pdf"]
    if suffix == ".xls" and not data.startswith((b"\xd0\xcf", b"PK")):  # as many systems export "to Excel"
        opening = data[:100_000].replace(b"\0", b"").lower()
        if b"<td" in opening:
            return _READERS[".html"]
        if b"\t" in opening.partition(b"\n")[0]:
            return _READERS[".tsv"]
    if target := CONVERTIBLE.get(suffix):
        raise refused(
            "convert_or_print" if target in ("DOCX", "PPTX") else "convert", suffix=suffix, format=target
        )
    if suffix and suffix not in _READERS:
        raise refused("unsupported", suffix=suffix)
    return _READERS[suffix or ".txt"]


def _statements(piece: Piece) -> str:
    """In a table, dates belong to the rows, unless it is a short list of the document's particulars."""
    if piece.kind == "prose":
        return piece.text
    rows = [_FIELD_AND_VALUE.sub(r"\1: \2", row) for row in piece.text.split("\n")]
    return "\n".join(row for row in rows if len(rows) < 15 and "; " not in row and row.count(" | ") < 2)


def _date(reading: Reading, stem: str, data: bytes) -> None:
    """What the document says of itself comes first, then its name, then its properties."""
    opening = [piece for piece in reading.pieces[:4] if not piece.record_id and piece.kind != "code"]
    date, expires = dates.stated("\n".join(map(_statements, opening))[:1_500])
    reading.date = reading.date or date or dates.in_name(stem)
    reading.expires = reading.expires or expires
    if not reading.date and data.startswith(b"PK\x03\x04"):
        from knowledge.reading.packages import saved_on

        reading.date = saved_on(data)
