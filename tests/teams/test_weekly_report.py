import os
import random
import re
import subprocess
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from tests.server import Person, ok
from tests.teams.digests import allowed, at_command_line, model, person, sections, server, writes_with

__all__ = ["allowed", "model", "person", "server", "writes_with"]

CHANGES = "Changes in the repository"
CLOSED = "not in a folder that the operator allows"


def git(folder, *words, **options):
    env = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
    return subprocess.run(["git", "-C", folder, *words], check=True, capture_output=True, env=env, **options)


def repository(folder, *commits):
    """Each commit is its subject, and perhaps a file and a time. They are from an hour ago, oldest first."""
    folder.mkdir(exist_ok=True)
    git(folder, "init", "-b", "main")
    stream = b""
    for number, commit in enumerate(commits):
        subject, name, moment = (*commit, None)[:3] if isinstance(commit, tuple) else (commit, "a.py", None)
        stamp = int(datetime.fromisoformat(moment).timestamp() if moment else time.time() - 3600 + number)
        stream += (
            f"commit refs/heads/main\ncommitter Build team <b@example.org> {stamp} +0000\n"
            f"data {len(subject.encode())}\n{subject}\nM 644 inline {name}\ndata <<END\n{number}\nEND\n"
        ).encode()
    git(folder, "fast-import", input=stream)
    return folder


def mail(sender, text, days=1):
    date = format_datetime(datetime.now(UTC) - timedelta(days=days))
    head = f"From: {sender} <x@example.org>\nSubject: My week\nDate: {date}"
    return f"{head}\n\nHi all,\n\n{text}\n\nThanks,\nSam\n"


@pytest.fixture
def report(person):
    return lambda words="", **options: person.ask(words, workflow="weekly-report", thread="chat", **options)


def test_commits_and_notes_become_one_report_in_which_each_line_cites(report, allowed):
    repo = repository(allowed / "shop", "feat: add CSV export", "Fix the totals", "Add gift cards")
    (notes := allowed / "notes").mkdir()
    (notes / "design.md").write_text("## Done\n- Added gift cards.\n\nNext week:\n- Draw the banner.\n")
    (notes / "qa.eml").write_text(mail("QA", "The CSV export is not done yet. We are waiting for phones."))
    (notes / "old.eml").write_text(mail("QA", "We moved desks.", days=30))
    (notes / "minutes.doc").write_text("?")
    run = report(f"repo={repo} notes={notes}")
    assert run["status"] == "done"
    assert sections(run) == {
        "Conflicts": ["The CSV export is not done yet.", "Add CSV export."],
        "Progress": ["Added gift cards."],
        "Fixes": ["Fix the totals."],
        "Problems and risks": ["We are waiting for phones."],
        "Next": ["Draw the banner."],
    }
    assert all(sentence["sources"] and sentence["verdict"] == "supported" for sentence in run["sentences"])
    fixed = git(repo, "rev-parse", "--short=7", "HEAD~", text=True).stdout.strip()
    assert f"shop@{fixed}" in [source["document"] for source in run["sources"]]
    assert "outside the period: 1 (old.eml)" in run["answer"]
    assert "minutes.doc" in run["answer"]
    assert {step["role"] for step in run["steps"]} == {
        "researcher",
        "analyst",
        "writer",
        "formatter",
        "reviewer",
    }


@pytest.mark.parametrize(
    ("one", "other", "conflict"),
    [
        ("The release is planned for 8 January.", "We moved the release to 15 January.", True),
        ("The demo is on Monday.", "The demo is on Thursday.", True),
        ("The login bug is fixed.", "The login bug is still open.", True),
        ("Search now takes 40 ms.", "Search takes 90 ms.", True),
        ("The data migration is finished.", "The data migration is blocked on credentials.", True),
        ("Shipped the new signup flow (PR #4).", "The signup flow hasn't shipped, design wants more.", True),
        ("The launch date is March 3.", "Launch is on March 10, per marketing.", True),
        ("数据库迁移已经完成。", "数据库迁移还没有完成。", True),
        ("新版本将在1月8日发布。", "新版本将在1月15日发布。", True),
        ("The budget is $2 million.", "The budget is $2,000,000.", False),
        ("I reviewed 3 pull requests.", "I reviewed 5 pull requests.", False),
        ("The login page is finished.", "The signup page is not finished.", False),
        ("Closed ticket 123 on the importer.", "Closed ticket 456 on the importer.", False),
        ("Wrote the search docs.", "Wrote the chat docs.", False),
        ("Worked on the importer.", "The importer is not finished.", False),
        ("登录页面已完成。", "注册页面还没有完成。", False),
    ],
)
def test_conflicts_are_marked_and_lookalikes_are_not(report, allowed, one, other, conflict):
    (allowed / "a.txt").write_text(one)
    (allowed / "b.txt").write_text(other)
    run = report(f"notes={allowed}")
    assert (sections(run).get("Conflicts") == [one, other]) is conflict
    assert ("**Conflict:**" in run["answer"]) is conflict


def test_three_hundred_commits_make_a_page(report, allowed):
    chance = random.Random(1)
    folders = [f"src/shop/{name}" for name in "abcdefghijklmn"] + ["docs"]
    verbs = ["Add", "Fix", "Rework", "wip", "Bump"]
    commits = [(f"{chance.choice(verbs)} part {n}", f"{chance.choice(folders)}/x.py") for n in range(300)]
    run = report(str(repository(allowed / "shop", *commits)))
    assert "Commits: 300." in run["answer"]
    assert 10 < len(run["sentences"]) <= 32
    assert "**src/shop/" in run["answer"]
    assert not re.search("wip|Bump", run["answer"], re.IGNORECASE)
    by_area = sum(map(int, re.findall(r"\((\d+) commits?\)", run["answer"])))
    assert by_area + sum(subject.startswith("Fix") for subject, _ in commits) == 300


def test_what_was_reverted_is_not_reported_as_done(report, allowed):
    run = report(str(repository(allowed / "shop", "Add dark mode", 'Revert "Add dark mode"')))
    assert sections(run) == {CHANGES: ['Revert "Add dark mode".']}


def test_days_begin_and_end_in_the_persons_zone(report, allowed):
    moments = ["2025-03-02T15:59Z", "2025-03-02T16:00Z", "2025-03-09T15:59Z", "2025-03-09T16:00Z"]
    repo = repository(allowed / "shop", *[(f"Add part {n}", "a.py", at) for n, at in enumerate(moments)])
    run = report(f"{repo} 2025年3月3日至2025年3月9日", timezone="Asia/Shanghai")
    assert sections(run) == {"代码变更": ["Add part 1.", "Add part 2."]}
    assert "shop 周报（2025-03-03 至 2025-03-09）" in run["answer"]
    run = report(f"repo={repo} since=2025-03-03 until=9 March 2025 timezone=UTC")
    assert sections(run) == {CHANGES: ["Add part 2.", "Add part 3."]}
    quiet = report(str(repo))
    assert quiet["abstained"]
    assert "Nothing to report" in quiet["answer"]


def test_a_spelling_fix_waits_for_the_person_and_keeps_the_citation(report, person, allowed):
    run = report(str(repository(allowed / "shop", "Let the shop recieve refunds")))
    assert run["status"] == "awaiting_approval"
    ok(person.decide(run, run["findings"][0], "accept"))
    [sentence] = person.run(run)["sentences"]
    assert (sentence["text"], sentence["sources"]) == ("Let the shop receive refunds.", [1])


def test_notes_may_be_attached_or_in_the_library_but_not_anothers(report, person, server):
    team = "# Stand-up\n\n## Design\n\nDrew the icons.\n\n## Support\n\nClosed the backlog.\n"
    attached, _ = person.add({"qa.eml": mail("QA", "Tested the checkout."), "team.md": team})
    run = report("notes=team.md", attached=[attached["id"]])
    assert re.findall(r"- \*\*(\w+)", run["answer"]) == ["Design", "Support", "QA"]
    assert run["sources"][-1]["document_id"] == attached["id"]
    stranger = server.person("stranger").ask(f"notes={attached['id']}", workflow="weekly-report")
    assert stranger["status"] == "failed"


def test_a_strong_model_words_the_lines_and_is_checked(report, allowed, writes_with):
    def answer(prompt):
        if "<draft>" in prompt:
            return "{}"
        return "1. The cache now holds 90 pages. [1]" if "cache" in prompt else "NOT FOUND"

    writes_with("strong", answer)
    repo = repository(allowed / "shop", "The cache now holds 50 pages", "Add gift cards", "Fix the totals")
    run = report(str(repo))
    assert [finding["proposal"] for finding in run["findings"]] == ["The cache now holds 50 pages."]
    assert sections(run) == {
        CHANGES: ["The cache now holds 90 pages.", "Add gift cards."],
        "Fixes": ["Fix the totals."],
    }


def test_the_owner_reads_any_folder_at_the_command_line_and_no_other_way(server, person, tmp_path):
    repo = repository(tmp_path / "shop", "Add gift cards")
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "design.txt").write_text("Drew the icons.")
    run = at_command_line(server, repo, "weekly-report", "repo=.", "notes=../notes")
    assert sections(run) == {"Progress": ["Drew the icons."], CHANGES: ["Add gift cards."]}
    token = person.api.headers["Authorization"].split()[1]
    assert (
        CLOSED in at_command_line(server, repo, "weekly-report", "repo=.", COPYDESK_API_TOKEN=token)["error"]
    )
    in_chat = Person(server.api).ask(f"repo={repo}", workflow="weekly-report", thread="chat")
    assert CLOSED in in_chat["error"]
    steps = ok(server.api.get(f"/api/runs/{in_chat['id']}/trace"))["steps"]
    assert [denial["needed"] for step in steps for denial in step["denials"]] == [
        "a folder in readable_folders"
    ]


def test_nothing_in_an_allowed_folder_leads_out_of_it(report, server, allowed, tmp_path):
    secret = repository(tmp_path / "secret", "Add the secret")
    (tmp_path / "secret.txt").write_text("The secret is out.")
    (allowed / "link").symlink_to(secret)
    (allowed / "pointer").mkdir()
    (allowed / "pointer" / ".git").write_text(f"gitdir: {secret}/.git\n")
    git(allowed, "clone", "--shared", secret, "borrower")
    for path in ("link", "pointer", "borrower", os.path.relpath(secret, allowed)):
        assert CLOSED in report(f"repo={allowed}/{path}")["error"], path
    assert CLOSED in report(f"notes={server.home}/token")["error"]
    (notes := allowed / "notes").mkdir()
    (notes / "a.txt").symlink_to(tmp_path / "secret.txt")
    assert CLOSED in report(f"notes={notes}/a.txt")["error"]
    assert report(f"notes={notes}")["abstained"]


def test_a_repositorys_config_starts_nothing_and_a_branch_is_only_a_name(report, allowed):
    repo, mark = repository(allowed / "shop", "Add gift cards"), allowed / "ran"
    for key in ("core.pager", "core.fsmonitor", "diff.external", "gpg.program"):
        git(repo, "config", key, f"touch {mark}")
    git(repo, "config", "log.showSignature", "true")
    assert sections(report(f"repo={repo} branch=main")) == {CHANGES: ["Add gift cards."]}
    assert "has no branch" in report(f"repo={repo} branch=--output={mark}")["error"]
    assert not mark.exists()


def test_empty_shallow_and_missing_repositories(report, allowed):
    assert report(str(repository(allowed / "empty")))["abstained"]
    repo = repository(allowed / "shop", "Add refunds", "Add gift cards")
    git(allowed, "clone", "--depth=1", f"file://{repo}", "shallow")
    assert sections(report(f"{allowed}/shallow")) == {CHANGES: ["Add gift cards."]}
    assert "not a git repository" in report(str(allowed))["error"]
    assert "There is no" in report(f"{allowed}/gone")["error"]


def test_notes_in_other_layouts_keep_their_authors_and_kinds(report, allowed):
    (allowed / "design").mkdir()
    (allowed / "design" / f"{datetime.now(UTC) - timedelta(days=1):%Y-%m-%d}.md").write_text(
        "Weekly update - design\n\n**What I did**\n* drew the icons\n\n**Blockers**: none\n\n"
        "**Plans**\n- [ ] draw the banner\n- [x] book the room\n"
    )
    (allowed / "b.txt").write_text("Name: Support\n\nIssues:\n- The phones ring twice\n")
    (allowed / "测试组.txt").write_text("一、本周工作\n1、完成订单导出。\n二、存在问题\n环境不稳定。\n")
    answer = re.sub(r" \[\d+\]", "", report(f"notes={allowed}")["answer"])
    assert answer.partition("## Progress")[2].split("\n\n")[1::2] == [
        "- **测试组**: 完成订单导出。\n- **Design**: Drew the icons. Book the room.",
        "- **Support**: The phones ring twice.\n- **测试组**: 环境不稳定。",
        "- **Design**: Draw the banner.",
    ]
