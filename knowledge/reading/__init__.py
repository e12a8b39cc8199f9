"""Files in, passages out. docs/formats.md says what is read and how."""

from knowledge.reading.folders import files_under
from knowledge.reading.formats import SUFFIXES, read
from knowledge.reading.limits import MAX_FILE_BYTES
from knowledge.reading.pieces import Piece, Reading
from knowledge.reading.reader import Reader
from knowledge.reading.wording import in_language

__all__ = ["MAX_FILE_BYTES", "SUFFIXES", "Piece", "Reader", "Reading", "files_under", "in_language", "read"]
