"""Scores the readers on a folder with an expected.jsonl, or tries them on generated files.

    python benchmarks/reading.py [FOLDER]

Each line of expected.jsonl has `file`, and either `must_contain` (a list of `text` and optional `page`)
or `refusal` (`password` or `no-text-layer`; with OCR, finding `ocr_text` counts instead).
"""

import argparse
import io
import json
import random
import sys
import textwrap
import time
import unicodedata
from collections import Counter
from pathlib import Path
from typing import Any

from knowledge.errors import Refused
from knowledge.reading import Reader, read

WORDS = "the of and refund policy customer within days of purchase is a report on revenue in each region"
NAMES = {
    "Simplified": "广州|成都|武汉分公司|刘洋|赵敏|已取消|审核中|打印纸|显示器|人事部|西南|"
    "无|有|换货|米|发票|电缆|南京门店|优先|含税",
    "Traditional": "台中|台南|基隆分公司|劉洋|趙敏|已取消|審核中|影印紙|顯示器|人事部|西南|"
    "無|有|換貨|米|發票|電纜|嘉義門市|優先|含稅",
    "Western": "Köln|Genève|Inés Muñoz|Brasília|Schäfer|Córdoba|pâté|Zoë|Göteborg|Orléans|"
    "€12|£7|don’t|4°C|Straße|9–5|“new”|m²",
}
ENCODED = [
    ("Simplified", "gb18030"),
    ("Simplified", "utf-16-le"),
    ("Traditional", "big5"),
    ("Traditional", "gb18030"),
    ("Western", "cp1252"),
    ("Western", "gb18030"),
]


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def faults(expected: dict[str, Any], data: bytes) -> list[str]:
    try:
        pieces = read(expected["file"], data).pieces
    except Refused as refusal:
        return (
            []
            if "refusal" in expected and letters(expected["refusal"]) in letters(str(refusal))
            else [str(refusal)]
        )
    if "refusal" in expected and "ocr_text" not in expected:
        return ["was not refused"]
    return [
        f"lacks {phrase}"
        for phrase in expected.get("must_contain") or [{"text": expected["ocr_text"]}]
        if not any(
            letters(phrase["text"]) in letters(piece.text) and phrase.get("page", piece.page) == piece.page
            for piece in pieces
        )
    ]


def score(folder: Path) -> bool:
    lines = (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines()
    right = 0
    for expected in map(json.loads, lines):
        started = time.process_time()
        found = faults(expected, (folder / expected["file"]).read_bytes())
        print(f"{expected['file']:40} {time.process_time() - started:6.2f} s  {'; '.join(found) or 'right'}")
        right += not found
    print(f"{right} of {len(lines)} files right")
    return right == len(lines)


def prose(chance: random.Random, sentences: int) -> str:
    return " ".join(
        " ".join(chance.choices(WORDS.split(), k=18)).capitalize() + "." for _ in range(sentences)
    )


def pdf(pages: int, chance: random.Random) -> bytes:
    from reportlab.pdfgen.canvas import Canvas

    file = io.BytesIO()
    canvas = Canvas(file)
    for _ in range(pages):
        text = canvas.beginText(60, 780)
        text.setFont("Helvetica", 10, leading=14)
        text.textLines(textwrap.wrap(prose(chance, 50), 100)[:50])
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def records(count: int, chance: random.Random) -> bytes:
    rows = ({"id": n, "title": f"Record {n}", "text": prose(chance, 5)} for n in range(count))
    return "\n".join(map(json.dumps, rows)).encode()


def table(count: int, chance: random.Random) -> bytes:
    rows = (f"SKU-{n},North,{chance.randrange(9999)},{chance.random():.2f},shipped" for n in range(count))
    return "\n".join(["Item,Region,Units,Share,Status", *rows]).encode()


def sheet(count: int, chance: random.Random) -> bytes:
    import xlsxwriter  # comes with python-pptx

    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        page = book.add_worksheet()
        for x, code in enumerate(["$#,##0.00", "0.0%"], 2):
            page.set_column(x, x, None, book.add_format({"num_format": code}))
        page.write_row(0, 0, ["Item", "Region", "Price", "Share", "Units"])
        for y in range(1, count + 1):
            page.write_row(y, 0, [f"SKU-{y}", "North", chance.random() * 9999, chance.random(), y % 50])
    return file.getvalue()


def encodings(seed: int) -> None:
    """English tables in which only 1, 3 or 8 cells tell the encoding, so the hardest to guess."""
    chance = random.Random(seed)
    print(f"{'':40} right refused wrong")
    for script, encoding in ENCODED:
        outcomes: Counter[str] = Counter()
        for telling in (1, 3, 8) * 40:
            cells = chance.choices(NAMES[script].split("|"), k=telling) + ["London"] * chance.choice([4, 30])
            chance.shuffle(cells)
            text = "Order,Place\n" + "".join(f"A-{n},{cell}\n" for n, cell in enumerate(cells))
            try:
                same = read("a.csv", text.encode(encoding)) == read("a.csv", text.encode())
                outcomes["right" if same else "wrong"] += 1
            except Refused:
                outcomes["refused"] += 1
        print(f"{f'{script} in {encoding}':40}", *(f"{outcomes[k]:5}" for k in ("right", "refused", "wrong")))


def speed() -> None:
    chance = random.Random(0)
    reader = Reader()
    started = time.perf_counter()
    reader.read("first.txt", b"The child has started.")
    print(f"{'starting the child':40} {time.perf_counter() - started:6.2f} s")
    for name, make, count in [
        ("pages.pdf", pdf, 100),
        ("records.jsonl", records, 10_000),
        ("rows.csv", table, 10_000),
        ("rows.xlsx", sheet, 10_000),
    ]:
        for size in (count, count * 10):
            data = make(size, chance)
            started = time.perf_counter()
            pieces = reader.read(name, data).pieces
            print(f"{f'{size:,} {name}':40} {time.perf_counter() - started:6.2f} s  {len(pieces):,} passages")
    reader.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, help="without one, generated files are read")
    if folder := parser.parse_args().folder:
        sys.exit(not score(folder))
    encodings(seed=0)
    speed()
