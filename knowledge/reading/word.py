"""Word documents. What mammoth would drop or misplace is first rewritten as ordinary text."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from lxml import etree

from knowledge.reading import drawings, packages
from knowledge.reading.characters import RAISED, one_line
from knowledge.reading.html import html_blocks
from knowledge.reading.numbering import Lists, W
from knowledge.reading.passages import passages
from knowledge.reading.pieces import Block, Piece, Reading
from knowledge.reading.prose import PAGE_NUMBER
from knowledge.reading.remarks import remark
from knowledge.reading.wording import refused

_BODY = "word/document.xml"
_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_STYLES = "\n".join(
    [
        "p[style-name='Title'] => h1:fresh",
        *(f"p[style-name='Heading {level}'] => h{level + 1}:fresh" for level in range(1, 6)),
        *(f"p[style-name='toc {level}'] => !" for level in range(1, 5)),
        *(
            f"p[style-name='{name}'] => pre:separator('\\n')"
            for name in ("Code", "Source Code", "HTML Preformatted")
        ),
        # Lists already carry Word's own numbers.
        *(f"p:ordered-list({level}) => ul > li:fresh" for level in range(1, 10)),
    ]
)
# Run together, the parts of a formula would read as another number: a half as 12.
_OPERATORS = {"f": "/", "sSup": "^", "sSub": "_", "sSubSup": "_^"}
_CLOCK_FIELD = re.compile(r"\s*(?:DATE|TIME|PRINTDATE)\b")


def read_word(data: bytes) -> Reading:
    import mammoth

    packages.check(data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    names = set(archive.namelist())
    body = _part(data, _BODY)
    _write_out(body, data)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in names:
            if name.endswith((".xml", ".rels")):  # pictures are never opened
                copy.writestr(name, etree.tostring(body) if name == _BODY else archive.read(name))
    converted = mammoth.convert_to_html(
        file, style_map=_STYLES, include_embedded_style_map=False, convert_image=lambda _: []
    )
    pieces = passages(html_blocks(converted.value))
    if not pieces and any("media/" in name for name in names):
        raise refused("only_pictures")
    return Reading(pieces=[*_margin(body, data, "header"), *pieces, *_margin(body, data, "footer")])


def _part(data: bytes, path: str) -> Any:
    """A part of the file, without its hidden, struck-out and deleted text."""
    root = packages.xml(packages.member(data, path) or b"<none/>")
    for mark in list(root.iter(f"{W}vanish", f"{W}dstrike")):
        if mark.get(f"{W}val") not in ("0", "false", "off"):
            for owner in mark.xpath("../parent::*[local-name()='r']"):
                owner.tag = "unseen"
    for change in list(root.iter(f"{W}del", f"{W}moveFrom")):
        if len(change):
            change.tag = "unseen"
        elif next(change.iterancestors()).tag == f"{W}trPr":
            next(change.iterancestors(f"{W}tr")).tag = "unseen"
        else:  # of a paragraph's end, which mammoth knows only as deleted
            change.tag = f"{W}del"
    etree.strip_elements(root, "unseen", f"{W}rt")
    etree.strip_tags(root, f"{W}moveTo")
    return root


def _write_out(body: Any, data: bytes) -> None:
    lists = Lists(data)
    for paragraph in list(body.iter(f"{W}p")):
        deleted = paragraph.find(f"{W}pPr/{W}rPr/{W}del") is not None
        if not deleted and not _is_spare(paragraph) and (label := lists.label(paragraph)):
            paragraph.insert(1, _run(f"{label} "))
    for formula in list(body.iter(f"{_MATH}oMath")):
        formula.getparent().replace(formula, _run(_formula(formula)))
    _place_comments(body, data)
    _place_drawings(body, data)
    for kind in ("footnote", "endnote"):
        _place_notes(body, _part(data, f"word/{kind}s.xml"), kind)
    for shape in body.iter("{urn:schemas-microsoft-com:vml}oval"):
        shape.tag = shape.tag.replace("oval", "shape")
    etree.strip_tags(body, f"{_MATH}oMathPara", *(W + tag for tag in ("fldSimple", "ruby", "rubyBase")))


def _is_spare(element: Any) -> bool:
    """A text box is stored twice."""
    return next(element.iterancestors("{*}Choice"), None) is not None


def _run(text: str) -> Any:
    run = etree.Element(f"{W}r")
    etree.SubElement(run, f"{W}t").text = text
    return run


def _formula(element: Any) -> str:
    tag = etree.QName(element).localname
    if tag == "t":
        return element.text or ""
    parts = [_formula(child) for child in element if not child.tag.endswith("Pr")]
    if tag in _OPERATORS:
        parts = [part if part.isalnum() or part.startswith("(") else f"({part})" for part in parts]
        return "".join(sign + part for sign, part in zip(["", *_OPERATORS[tag]], parts, strict=False))
    if tag in ("d", "rad"):
        return f"({', '.join(parts)})" if tag == "d" else f"{parts[0].translate(RAISED)}√({parts[-1]})"
    return "".join(parts) if tag != "nary" else " ".join([_sign(element), *parts])


def _sign(operation: Any) -> str:
    sign = operation.find(f"{_MATH}naryPr/{_MATH}chr")
    return "∫" if sign is None else str(sign.get(f"{_MATH}val", ""))


def _place_notes(body: Any, notes: Any, kind: str) -> None:
    """A note follows the paragraph or table that it qualifies, not the document's last section."""
    texts = {note.get(f"{W}id"): " ".join(map(_text, note.iter(f"{W}p"))) for note in notes}
    marks = [mark for mark in body.iter(f"{W}{kind}Reference") if not _is_spare(mark)]
    for number, mark in reversed(list(enumerate(marks, 1))):
        if text := texts.get(mark.get(f"{W}id")):
            mark.tag, mark.text = f"{W}t", str(number).translate(RAISED)
            _follow(mark, [f"{mark.text} {text}"])


def _place_comments(body: Any, data: bytes) -> None:
    marks = {mark.get(f"{W}id"): mark for mark in body.iter(f"{W}commentReference")}
    states = _part(data, "word/commentsExtended.xml")
    resolved = {_attribute(state, "paraId") for state in states if _attribute(state, "done") in ("1", "true")}
    for comment in reversed(_part(data, "word/comments.xml")):
        mark, lines = marks.get(comment.get(f"{W}id")), list(comment.iter(f"{W}p"))
        if mark is not None and (text := " ".join(map(_text, lines)).strip()):
            done = _attribute(lines[-1], "paraId") in resolved
            _follow(mark, [remark(text, comment.get(f"{W}author", ""), done)])
    etree.strip_elements(body, f"{W}commentReference")


def _attribute(element: Any, name: str) -> str:
    """Whichever version of Word's namespace it is in."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


def _place_drawings(body: Any, data: bytes) -> None:
    targets = packages.links(data, _BODY)
    for mark in reversed(list(body.iter("{*}chart", "{*}relIds"))):
        part = _part(data, targets.get(_attribute(mark, "dm") or _attribute(mark, "id"), ""))
        if mark.tag.endswith("chart"):
            _follow(mark, [drawings.chart_title(part), *drawings.chart_rows(part)])
        else:
            _follow(mark, drawings.lines_in(part))


def _follow(mark: Any, lines: list[str]) -> None:
    """Puts paragraphs after the paragraph or table that holds the mark."""
    for holder in list(mark.iterancestors(f"{W}p", f"{W}tbl"))[-1:]:
        for line in reversed(lines):
            paragraph = etree.Element(f"{W}p")
            paragraph.append(_run(line))
            holder.addnext(paragraph)


def _text(paragraph: Any) -> str:
    leaves = paragraph.iter(f"{W}t", f"{W}tab", f"{W}ptab", f"{W}br", f"{W}noBreakHyphen")
    own = (leaf for leaf in leaves if next(leaf.iterancestors(f"{W}p")) is paragraph)
    return "".join(
        leaf.text or "" if leaf.tag == f"{W}t" else "-" if leaf.tag.endswith("Hyphen") else "\t"
        for leaf in own
    )


def _margin(body: Any, data: bytes, kind: str) -> list[Piece]:
    """Page headers or footers, once: they may be the only place that names or dates the document."""
    targets = packages.links(data, _BODY)
    shown = ("default", "first") if body.find(f".//{W}titlePg") is not None else ("default",)
    links = (link for link in body.iter(f"{W}{kind}Reference") if link.get(f"{W}type") in shown)
    paths = dict.fromkeys(targets.get(link.get(_RELATION), "") for link in links)
    lines = (line for path in paths for line in _margin_lines(_part(data, path)))
    return passages(Block("prose", line) for line in dict.fromkeys(lines))


def _margin_lines(part: Any) -> Iterator[str]:
    for paragraph in part.iter(f"{W}p"):
        fields = paragraph.xpath(".//*[local-name()='instrText']/text() | .//@*[local-name()='instr']")
        if not any(map(_CLOCK_FIELD.match, fields)):  # it shows the day the file was last opened
            lines = map(one_line, _text(paragraph).split("\t"))
            yield from (line for line in lines if not PAGE_NUMBER.fullmatch(line))
