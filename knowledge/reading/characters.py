"""Bytes to text, and text fit to quote."""

import re
import unicodedata

from knowledge.reading.wording import refused

# Each further candidate makes the guess worse on short files.
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 gb18030 big5 cp932 cp1252"
_NOT_ASCII = re.compile(rb"[\x80-\xff][^\s,;]*")
_ACCENTS_AS_BIG5 = "áàéèêíìóòúùü’".encode("gb18030").decode("big5")
# What a wrong encoding leaves in a word, and people do not write.
_MOJIBAKE = re.compile(
    r"[\ue000-\uf8ff\ufffd\U00020000-\U0002ffff]"  # bytes that the encoding has no everyday use for
    r"|¨\S|ƒ.ƒ|[ÂÃ][\xa0-\xbf]|â€|[\xa1-\xff]{5}"  # other scripts, or UTF-8, as Windows-1252
    r"|[\u50b8-\u513e]{3}"  # katakana as GB18030
    rf"|[a-z][{_ACCENTS_AS_BIG5}]$|[A-Za-z][\u4e00-\u9fff＊][a-z]"  # accented letters as Chinese
)
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff\u202a-\u202e]"
)
_COLOURS = re.compile(r"\x1b\[[\d;]{0,20}m")  # a terminal's, in logs and pasted output
# Ligatures, and the radicals that PDF fonts give in place of the characters they look like.
_LOOKALIKES = re.compile("[\ufb00-\ufb06\u2f00-\u2fd5\uf900-\ufaff]")
_NOISE = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_BULLETS = re.compile("[·\uf06c\uf06e\uf076\uf0a7\uf0b7\uf0d8\uf0fc]")  # those of Word's symbol fonts
_ACCENTED = re.compile("[\xa1-\u024f]")
_LETTER = re.compile("[A-Za-z]")
_VOWEL = re.compile("[aeiouyAEIOUY]")

RAISED = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")
WIDE = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"  # scripts that are written without spaces


def decode(data: bytes) -> str:
    import chardet

    # ASCII reads the same in every candidate but UTF-16 and -32, and would drown the few words that tell.
    # A little of it stays: to show that a word is whole, and to give a lone £ a score as Windows-1252.
    spans = (word.span() for word in _NOT_ASCII.finditer(data))
    words = (data[max(start - 1, 0) : end] + b" in " * (end < len(data)) for start, end in spans)
    telling = data if b"\0" in data else b"".join(words)
    found = chardet.detect(
        telling,
        max_bytes=len(data) + 1,
        include_encodings=_ENCODINGS.split(),
        prefer_superset=True,
        compat_names=False,
        no_match_encoding="gb18030",
    )
    encoding = found["encoding"] or "utf-8"  # a few control codes make it say None
    text = data.decode(encoding, errors="replace")
    if _noisy(text):
        raise refused("not_text")
    if not encoding.startswith("utf"):
        _check_words(telling[:100_000].decode(encoding, errors="replace"))
    return text.removeprefix("\ufeff").replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")


def _check_words(text: str) -> None:
    """One odd word among many is the author's; more are the mark of a wrong encoding."""
    words = [word for word in re.split(r"(?a)[\s,;]", text) if not word.isascii()]
    odd = list(filter(_MOJIBAKE.search, words))
    if len(odd) > len(words) * 0.3:
        raise refused("unsure_encoding", word=visible(odd[0][:20]))


def visible(text: str) -> str:
    text = _UNSEEN.sub("", _COLOURS.sub("", text) if "\x1b" in text else text)
    if text.isascii():
        return text
    text = _LOOKALIKES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return unicodedata.normalize("NFC", text)


def one_line(text: str) -> str:
    if text.isascii() and text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join(visible(text).split())


def size(text: str) -> float:
    """Length in English characters: 450 Chinese ones, of three bytes each, come to 1,000."""
    if text.isascii():
        return len(text)
    return len(text) + (len(text.encode(errors="replace")) - len(text)) * 0.611


def _noisy(text: str) -> bool:
    sample = text[:2_000] + text[-2_000:]
    return len(_NOISE.findall(sample)) > len(sample) * 0.08


def garbled(text: str, unmapped: bool) -> bool:
    """A font with no map to Unicode gives control codes, a soup of accents, or letters with no vowels.

    `unmapped` says that the map is known to be missing: the text is then trusted only if it reads as words.
    """
    sample = _BULLETS.sub("", text[:800])
    letters, vowels = len(_LETTER.findall(sample)), len(_VOWEL.findall(sample))
    return (
        _noisy(sample)
        or (unmapped and not (letters > len(sample) * 0.4 and vowels > letters * 0.3))
        or len(_ACCENTED.findall(sample)) > max(20, len(sample) * 0.45)
        or (letters > max(150, len(sample) * 0.7) and vowels < letters * 0.22)
    )
