"""Scripted replies for the software team, and a small program for it to get wrong."""

import json

from tests.scripted import Scripted

REQUIREMENT = "Split a bill among people, to the cent."
PRD = {
    "title": "Bill splitter",
    "goal": "Splits a bill so that no cent is lost.",
    "criteria": [
        "900 cents among 3 gives 300 each.",
        "Zero people is refused with ValueError.",
        "The shares always add up to the bill, as with 1000 among 3.",
    ],
}
TASKS = {"tasks": [{"module": "bill.py", "task": "Write split.", "criteria": [1, 2, 3]}]}
CHECK = "    if people < 1:\n        raise ValueError('nobody')\n"
ONE_SHARE = "def split(cents, people):\n{}    return cents // people\n"
SHARES = (
    f"def split(cents, people):\n{CHECK}"
    "    return [cents // people + (n < cents % people) for n in range(people)]\n"
)
TESTS = """\
import unittest
from bill import split

class Split(unittest.TestCase):
    def test_even(self):
        self.assertEqual(split(900, 3), {even})

    def test_nobody(self):
        with self.assertRaises(ValueError):
            split(900, 0)

    def test_no_cent_lost(self):
        self.assertEqual({total}, 1000)
"""
SHARES_TESTS = TESTS.format(even="[300] * 3", total="sum(split(1000, 3))")
_JOBS = {
    "You turn a requirement": "prd",
    "You design": "design",
    "You turn a design": "tasks",
    "You write the Python": "code",
    "You write the acceptance": "tests",
    "You are QA": "triage",
}


def design(interface):
    return {
        "approach": "One function.",
        "modules": [{"path": "bill.py", "purpose": "Splits.", "interface": interface}],
    }


def files(content, path="bill.py", more=None):
    return {"files": [{"path": p, "content": text} for p, text in ({path: content} | (more or {})).items()]}


def written(content):
    return files(content, "tests/test_bill.py")


class Team:
    """Each job gives its replies in turn, and then its last again."""

    def __init__(self, **replies):
        self.replies = {
            "prd": [PRD],
            "design": [design("split(cents, people) -> list[int]")],
            "tasks": [TASKS],
            "code": [files(SHARES)],
            "tests": [written(SHARES_TESTS)],
            "triage": ["engineer: the code is wrong."],
        } | replies
        self.asked = {job: [] for job in self.replies}

    def __call__(self, body):
        job = next(job for start, job in _JOBS.items() if body["messages"][0]["content"].startswith(start))
        self.asked[job].append(body["messages"][-1]["content"])
        reply = self.replies[job][min(len(self.asked[job]), len(self.replies[job])) - 1]
        return Scripted(json.dumps(reply), chunk_size=500) if isinstance(reply, dict) else reply


def failure_fix_and_redesign():
    """One share for all cannot add up, however well it is coded."""
    return Team(
        design=[design("split(cents, people) -> int"), design("split(cents, people) -> list[int]")],
        code=[files(ONE_SHARE.format("")), files(ONE_SHARE.format(CHECK)), files(SHARES)],
        tests=[written(TESTS.format(even=300, total="split(1000, 3) * 3")), written(SHARES_TESTS)],
        triage=[
            "engineer: zero people is not refused.",
            "architect: one equal share cannot hold the odd cent.",
        ],
    )
