"""The README's commands, word for word, and the manual's links."""

import re
import shlex
import subprocess
from pathlib import Path

import docx

from tests.cli.shell import SETTINGS, SMALL_MODELS, Shell
from tests.server import Server

ROOT = Path(__file__).parents[2]


def test_the_readmes_commands_work(tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "settings.yaml").write_text(SETTINGS)
    (folder := tmp_path / "project").mkdir()
    (folder / "sales.csv").write_text("Region,Revenue\nNorth,120\nSouth,80\nNorth,35\n")
    draft = docx.Document()
    draft.add_paragraph("Full-time employees get 99 days of paid annual leave a year.")
    draft.save(folder / "draft.docx")
    git = [
        "git",
        "-c",
        "user.name=tester",
        "-c",
        "user.email=tester@example.org",
        "-c",
        "commit.gpgsign=false",
    ]
    for words in (["init"], ["add", "."], ["commit", "-m", "Add the sales figures"]):
        subprocess.run([*git, *words], cwd=folder, check=True, capture_output=True)
    lines = re.findall(r"(?m)^copydesk .*", (ROOT / "README.md").read_text(encoding="utf-8"))
    shown = ["leave-policy-2026.md", "25 days", "99 days", "155", "Add the sales figures", "16:00"]
    with Server(home, **SMALL_MODELS) as server:
        copydesk = Shell(server.wait_ready().env, folder)
        for line, words in zip(lines, shown, strict=True):
            assert words in copydesk(*shlex.split(line)[1:]).stdout


def test_every_link_in_the_manual_leads_somewhere():
    broken = []
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
            file = page.parent / target if target else page
            headings = (
                re.findall(r"(?m)^#+ (.*)", file.read_text("utf-8")) if anchor and file.exists() else []
            )
            anchors = {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
            if not file.exists() or (anchor and anchor not in anchors):
                broken.append((page.name, target, anchor))
    assert not broken
