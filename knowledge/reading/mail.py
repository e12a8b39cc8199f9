"""Mail messages and mailboxes, with their attachments."""

import email.policy
import mimetypes
import re
from collections.abc import Callable, Iterator
from email.message import EmailMessage

from knowledge.errors import Refused
from knowledge.reading.characters import decode, one_line
from knowledge.reading.html import html_blocks
from knowledge.reading.passages import passages
from knowledge.reading.pieces import Block, Reading
from knowledge.reading.plain import text_blocks
from knowledge.reading.wording import refused, say

ReadAttachment = Callable[[str, bytes], Reading]

_SEPARATOR = re.compile(rb"^From \S+ [^\n]{0,80}\d\d:\d\d[^\n]{0,80}\n", re.MULTILINE)
_QUOTING = re.compile(r"^(?:> ?)+", re.MULTILINE)
_LINK_TARGET = re.compile(r" ?<(?:https?|mailto):[^<>\s]{1,2000}>|\[cid:[^\]\s]{1,200}\]")


def read_mailbox(data: bytes, attachment: ReadAttachment) -> Reading:
    """Each message is a record, and the mailbox is as recent as its newest."""
    reading = Reading()
    for number, raw in enumerate(
        filter(bytes.strip, _SEPARATOR.split(data.removeprefix(b"\xef\xbb\xbf"))), 1
    ):
        try:
            message = read_message(re.sub(rb"(?m)^>(>*From )", rb"\1", raw), attachment)
        except Refused as reason:
            reading.notes.append(say("message_left_out", number=number, reason=reason))
            continue
        for piece in message.pieces:
            piece.record_id, piece.date = str(number), message.date
        reading.pieces += message.pieces
        reading.notes += message.notes
    reading.date = max((piece.date for piece in reading.pieces if piece.date), default=None)
    return reading


def read_message(data: bytes, attachment: ReadAttachment) -> Reading:
    message = email.message_from_bytes(data.lstrip(b"\xef\xbb\xbf\r\n"), policy=email.policy.default)
    if not any(name in message for name in ("from", "to", "subject", "date", "content-type")):
        raise refused("not_mail")
    if message.get_content_type() == "multipart/encrypted":
        raise refused("encrypted_mail")
    subject = _header(message, "Subject")
    sent = getattr(message["date"], "datetime", None)
    date = sent.date() if sent else None
    fields = [*((name, _header(message, name)) for name in ("From", "To", "Cc")), ("Date", date)]
    envelope = "; ".join(f"{name}: {value}" for name, value in fields if value)
    parts = list(_parts(message))
    bodies = [block for part in parts if _is_body(part) for block in _body(part)]
    reading = Reading(
        subject, date, pieces=passages([Block("heading", subject), Block("prose", envelope), *bodies])
    )
    for part in parts:
        if not _is_body(part) and not _is_decoration(part):
            _attach(reading, part, attachment)
    return reading


def _header(message: EmailMessage, name: str) -> str:
    raw = next((value for key, value in message.raw_items() if key.lower() == name.lower()), "")
    if not raw.isascii():  # written in the sender's own encoding, against the standard
        raw = decode(raw.encode(errors="surrogateescape"))
    # Read as free text, since the parser of addresses fails on malformed ones.
    return one_line(email.policy.default.header_factory("subject", one_line(raw)))


def _parts(part: EmailMessage) -> Iterator[EmailMessage]:
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    inner = [other for other in part.iter_parts() if isinstance(other, EmailMessage)]
    if part.get_content_subtype() == "alternative":
        # HTML keeps tables and headings, so it wins unless it leaves out much of the text.
        versions = [list(_parts(version)) for version in inner]
        yield from max(versions, key=_worth, default=[])
    else:
        for other in inner:
            yield from _parts(other)


def _worth(parts: list[EmailMessage]) -> int:
    return sum(
        sum(len(block.text) for block in _body(part)) * (2 if part.get_content_subtype() == "html" else 1)
        for part in parts
        if _is_body(part)
    )


def _is_body(part: EmailMessage) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not part.get_filename()


def _is_decoration(part: EmailMessage) -> bool:
    logo = part.get_content_maintype() == "image" and not part.is_attachment()
    return logo or part.get_content_subtype().endswith("signature")


def _bytes(part: EmailMessage) -> bytes:
    if part.is_multipart():
        return b"".join(inner.as_bytes() for inner in part.get_payload() if isinstance(inner, EmailMessage))
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _body(part: EmailMessage) -> list[Block]:
    try:
        text = _bytes(part).decode(part.get_content_charset("utf-8")).replace("\r\n", "\n")
    except (UnicodeError, LookupError):  # mail programs call GB18030 "gb2312", or name no charset
        text = decode(_bytes(part))
    if part.get_content_subtype() == "html":
        return html_blocks(text)
    return text_blocks(_LINK_TARGET.sub("", _QUOTING.sub("", text)))


def _attach(reading: Reading, part: EmailMessage, attachment: ReadAttachment) -> None:
    suffix = ".eml" if part.is_multipart() else mimetypes.guess_extension(part.get_content_type()) or ".bin"
    name = one_line(part.get_filename() or f"attachment{suffix}")
    try:
        attached = attachment(
            name + suffix if part.is_multipart() and not name.endswith(suffix) else name, _bytes(part)
        )
    except Refused as reason:
        reading.notes.append(say("attachment_left_out", reason=reason))
        return
    for piece in attached.pieces:
        piece.heading = " > ".join(filter(None, [reading.title, name, piece.heading]))
    reading.pieces += attached.pieces
    reading.notes += [say("in_attachment", name=name, reason=note) for note in attached.notes]
