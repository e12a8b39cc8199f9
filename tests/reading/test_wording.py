import re
from email.message import EmailMessage
from pathlib import Path

import pytest
import yaml

import knowledge.reading
from knowledge.errors import Refused
from knowledge.reading import in_language, read

PHRASES = yaml.safe_load(Path(knowledge.reading.__file__).with_name("phrases.yaml").read_text("utf-8"))


@pytest.mark.parametrize("key", PHRASES)
def test_every_phrase_is_known_again_once_filled_in(key):
    fields = re.findall(r"\{(\w+)\}", PHRASES[key]["en"])
    values = {field: f"{number},000" for number, field in enumerate(fields, 1)} | {"suffix": ".doc"}
    english, chinese = (
        PHRASES[key][language].format(**values | {"reason": PHRASES["install_ocr"][language]})
        for language in ("en", "zh")
    )
    assert in_language(english, "zh") == chinese
    assert in_language(english, "en") == english


@pytest.mark.parametrize(
    ("name", "data", "chinese"),
    [
        ("Q1: {plan}.txt", b"", "文件是空的。请确认它已完整保存或下载。"),
        ("合同.doc", b"x", "不支持 .doc 文件。请另存为 DOCX 或 PDF 后再添加。"),
        ("a.csv", b'Item,Note\nTea,"oops\n', "文件已损坏：第 2 行的引号没有闭合。请补上或删去这个引号。"),
        ("a.pdf", b"not one", "文件已损坏，或内容与扩展名不符。请打开后另存一份。"),
    ],
)
def test_a_refusal_in_chinese(name, data, chinese):
    with pytest.raises(Refused) as refusal:
        read(name, data)
    assert in_language(str(refusal.value), "zh") == f"无法读取 {name}：{chinese}"


def test_a_note_in_chinese():
    mail = EmailMessage()
    mail["Subject"] = "Plan"
    mail.add_attachment(b"x", "application", "zip", filename="plan.zip")
    [note] = read("a.eml", mail.as_bytes()).notes
    assert in_language(note, "zh").startswith("已略过一个附件。无法读取 plan.zip：不支持 .zip 文件。")


def test_what_the_first_release_stored_is_shown():
    stored = (
        "Cannot read scan.pdf: it has no text layer. "
        "To read it, install OCR with: pip install 'copydesk[ocr]'"
    )
    assert in_language(stored, "zh").startswith("无法读取 scan.pdf：文件没有文字层。如需读取，请安装 OCR")
    assert in_language("The link answered: 404.", "zh") == "The link answered: 404."
