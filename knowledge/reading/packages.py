"""The ZIP container of Office files and e-books."""

import datetime
import io
import posixpath
import zipfile

from lxml import etree

from knowledge.reading import dates
from knowledge.reading.limits import MAX_PACKED_FILES, MAX_UNPACKED_BYTES
from knowledge.reading.wording import refused

_OLE = b"\xd0\xcf\x11\xe0"


def check(data: bytes) -> bool:
    """Whether this is a ZIP file. Refuses a locked or oversized one before anything is unpacked."""
    if data.startswith(_OLE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise refused("locked")
    if not data.startswith(b"PK"):
        return False
    members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    if any(member.flag_bits & 1 for member in members):
        raise refused("locked")
    if len(members) > MAX_PACKED_FILES or sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise refused(
            "unpacks_too_large", megabytes=MAX_UNPACKED_BYTES // 10**6, parts=f"{MAX_PACKED_FILES:,}"
        )
    return True


def member(data: bytes, path: str) -> bytes:
    archive = zipfile.ZipFile(io.BytesIO(data))
    return archive.read(path) if path in archive.namelist() else b""


def xml(data: bytes) -> etree._Element:
    parser = etree.XMLParser(resolve_entities="internal", remove_comments=True, remove_pis=True)
    return etree.fromstring(data.lstrip(), parser)


def links(data: bytes, part: str) -> dict[str, str]:
    """The paths of the parts that a part refers to, by the ids it uses for them."""
    folder, name = posixpath.split(part)
    relations = xml(member(data, f"{folder}/_rels/{name}.rels") or b"<none/>")
    paths = {link.get("Id", ""): posixpath.join(folder, link.get("Target", "")) for link in relations}
    return {key: posixpath.normpath(path).lstrip("/") for key, path in paths.items()}


def saved_on(data: bytes) -> datetime.date | None:
    """When an Office file was last saved, by its own properties."""
    if not data.startswith(b"PK") or not (core := member(data, "docProps/core.xml")):
        return None
    try:
        properties = xml(core)
    except etree.XMLSyntaxError:
        return None
    stamps = (properties.findtext(f"{{*}}{event}") or "" for event in ("modified", "created"))
    return next(filter(None, map(dates.saved, stamps)), None)
