import base64
import contextlib
import io
import json
import sqlite3
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from engine import run_files
from engine.draft import Section, Sentence
from engine.record.view import Run
from knowledge.errors import BadInput, LimitReached
from tests.server import ok, until
from ui.chat.marking import linked
from ui.cli import answer
from ui.cli.layout import laid_out

SKILL = '''
import io
from PIL import Image

SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="200" height="40" onload="document.title='ran'">
<script>document.title='ran'</script><text y="25">华东</text></svg>"""
CODE = "```sql\\nSELECT `a`, '<b>'\\n  FROM sales\\n```"
HEADER = "\\n\\n| Region | Total |\\n| --- | --- |\\n"


async def run(context, n):
    png = io.BytesIO()
    Image.new("RGB", (300, 60), "teal").save(png, "PNG")
    made = [("chart.png", png.getvalue(), "image/png"), ("图.svg", SVG.encode(), "image/svg+xml")]
    made += [(f"rows-{number}.csv", b"a,b", "text/csv") for number in range(n)]
    files = [await context.files.attach(*file) for file in made + made]
    sentences = [{"id": "a", "text": CODE}, {"id": "b", "before": HEADER, "text": "| 华东 | 1,200 |"}]
    return {"n": 2, "section": {"id": "s", "sentences": sentences, "files": files[: len(made)]}}
'''


@pytest.fixture(scope="module", autouse=True)
def workflow(home):
    home.skill("draw")
    home.write("skills/draw/main.py", SKILL)
    home.role("artist", tools=["draw"])
    node = {"id": "draw", "role": "artist", "skill": "draw", "inputs": {"n": "length(request.message)"}}
    home.workflow(node)


def stored(server, run_id):
    with contextlib.closing(sqlite3.connect(server.home / "runs.db")) as database:
        return database.execute("SELECT count(*) FROM run_files WHERE run_id = ?", [run_id]).fetchone()[0]


def test_a_file_is_kept_once_and_given_to_its_owner_alone(server, person, newcomer):
    run = person.ask("x", workflow="w")
    assert [file["name"] for file in run["files"]] == ["chart.png", "图.svg", "rows-0.csv"], run["error"]
    assert stored(server, run["id"]) == 3
    address = f"/api/runs/{run['id']}/files/{run['files'][2]['id']}"
    response = person.api.get(address)
    assert response.content == b"a,b"
    assert response.headers["content-disposition"].startswith("attachment")
    assert "sandbox" in response.headers["content-security-policy"]
    assert newcomer().api.get(address).status_code == server.api.get(address).status_code == 404
    assert "SELECT `a`, '<b>'" in run["answer"]


def test_a_rehearsal_writes_nothing(server, person, home):
    run = person.ask("x", workflow="w")
    home.write("skills/draw/main.py", SKILL.replace("teal", "red"))
    replayed = ok(person.api.post(f"/api/runs/{run['id']}/replay", json={"step": "draw"}))
    home.write("skills/draw/main.py", SKILL)
    assert replayed["diff"]
    assert stored(server, run["id"]) == 3


def test_limits(server, person):
    run = person.ask("x" * 60, workflow="w")
    assert "A run may deliver 50 files" in run["error"]
    assert stored(server, run["id"]) == 50
    with pytest.raises(LimitReached):
        run_files.describe("r", "a.bin", bytes(run_files.MAX_FILE_BYTES + 1), "application/zip")


@pytest.mark.parametrize(
    "name", ["", "..", "../a", "/a", "a\\b", "C:a", ".profile", "a\n", "a\u202e", "a" * 99]
)
def test_a_name_is_only_a_name(name):
    with pytest.raises(BadInput):
        run_files.describe("r", name, b"", "text/plain")


def test_the_command_line_saves_and_exports_them(copydesk, tmp_path):
    assert "copydesk files " in copydesk("run", "w", "--message", "x")
    saved = json.loads(copydesk("files", "--save", str(tmp_path / "out"), "--json"))["files"]
    assert (tmp_path / "out/rows-0.csv").read_bytes() == b"a,b"
    assert len(saved) == 3
    assert "already exists" in copydesk("files", "--save", str(tmp_path / "out"), code=1)
    png, markdown = (tmp_path / "out/chart.png").read_bytes(), copydesk("export")
    assert base64.b64encode(png).decode() in markdown
    assert "File: rows-0.csv" in markdown


def test_the_chat_shows_them_and_deletes_them_with_the_chat(server, person, visit):
    tab = visit(person.token)
    turn = tab.ask("x", command="w")
    expect(turn.locator("pre")).to_have_text("SELECT `a`, '<b>'\n  FROM sales")
    images = turn.locator(".cd-picture img")
    until(lambda: images.evaluate_all("all => all.map(image => image.naturalWidth)") == [300, 200], 20)
    assert tab.page.title() != "ran"
    with tab.page.expect_download() as download:
        turn.get_by_role("link", name="rows-0.csv").click()
    assert download.value.path().read_bytes() == b"a,b"
    png = tab.page.request.get(server.url + images.first.get_attribute("src")).body()
    for kind in ("docx", "xlsx"):
        address = f"{server.url}/chat/turns/{turn.get_attribute('data-turn')}/answer.{kind}"
        package = zipfile.ZipFile(io.BytesIO(tab.page.request.get(address).body()))
        assert png in map(package.read, package.namelist())
    (run,) = ok(person.api.get("/api/runs"))["runs"]
    assert tab.page.request.delete(f"{server.url}/project/thread", data={"threadId": run["thread"]}).ok
    assert stored(server, run["id"]) == 0


def test_a_terminal_gets_aligned_tables_and_code_without_fences():
    header = "\n\n| Region | Total |\n| --- | ---: |\n"
    sentences = [
        Sentence(id="a", text="```sql\nSELECT 1\n| not a row |\n```", verdict="supported"),
        Sentence(id="b", before=header, text="| 华东 | 1,200.50 |", verdict="supported"),
        Sentence(id="c", before="\n", text="| A\\|B | 7 |"),
    ]
    run = Run(id="r", sections=[Section(id="s", sentences=sentences)]).model_dump()
    text = "".join(part if isinstance(part, str) else part[0] for part in answer.marked(run))
    assert text.splitlines() == [
        "    SELECT 1",
        "    | not a row |",
        "    ✓",
        "",
        "Region     Total",
        "华东    1,200.50 ✓",
        "A|B            7 ?",
    ]


@given(
    st.lists(st.sampled_from(["|", "\n", "\n| --- |\n", "```", " ", "\\", "€", "| € |"]), max_size=14),
    st.integers(0, 14),
)
def test_laying_out_loses_no_words(pieces, cut):
    parts = ["".join(pieces[:cut]), "".join(pieces[cut:])]
    assert "".join(text for text, _ in laid_out(parts)).count("€") == "".join(parts).count("€")


def test_only_a_web_address_in_a_note_is_a_link():
    html = linked('<b> javascript:x https://example.org/a?b=1&c="x">。')
    assert html.startswith(
        '&lt;b&gt; javascript:x <a class="cd-address" href="https://example.org/a?b=1&amp;c=" '
    )
    assert html.endswith("</a>&#34;x&#34;&gt;。")
