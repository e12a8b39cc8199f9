"""What the runner's reports amount to. Nothing that the code prints, and no exit status, counts."""

from dataclasses import dataclass

from skills.sandbox import Ran

PROBLEMS = {
    "": "",
    "failing": "",
    "unusable": "The tests cannot be used.",
    "uncollected": "No tests were found, or not all. Each must be a method of a unittest.TestCase.",
    "vacuous": "The tests pass without the code too, so they show nothing.",
    "tampered": "The code changed the tests or the test framework as it ran.",
    "exited": "The program ended before the tests did.",
    "time": "It was stopped at the time limit.",
    "memory": "It was stopped at the memory limit.",
    "output": "It was stopped for printing too much.",
}
_SHOWN_FAILURES = 10
_SHOWN_OUTPUT = 3000


@dataclass
class Verdict:
    passed: list[str]
    failed: dict[str, str]  # by test, its traceback
    total: int
    problem: str  # a key of PROBLEMS; empty for a pass
    remarks: list[str]

    @property
    def summary(self) -> str:
        return f"{len(self.passed)} of {self.total} tests passed. {PROBLEMS[self.problem]}".strip()

    @property
    def details(self) -> str:
        failures = [f"FAILED {name}\n{detail.rstrip()}" for name, detail in self.failed.items()]
        rest = [f"FAILED {name}" for name in list(self.failed)[_SHOWN_FAILURES:100]]
        return "\n".join([*failures[:_SHOWN_FAILURES], *rest, *self.remarks])


def judge(ran: Ran) -> Verdict:
    reports = [report for report in ran.reports if isinstance(report, dict)]
    last = {key: value for report in reports for key, value in report.items()}
    failed = {report["failed"]: report["detail"] for report in reports if "failed" in report}
    passed = list(dict.fromkeys(r["passed"] for r in reports if "passed" in r and r["passed"] not in failed))
    total = max(last.get("written", 0), last.get("collected", 0))
    remarks = [last["unusable"].strip()] if "unusable" in last else []
    if remarks:
        problem = "unusable"
    elif not last.get("ended"):
        problem = ran.stopped or "exited"
        if "started" in last and last["started"] not in passed:
            failed.setdefault(last["started"], "It never ended.")
    elif last["tampered"]:
        problem, passed = "tampered", []
    elif failed:
        problem = "failing"
    else:
        problem = "" if len(passed) == total > 0 else "uncollected"
    if printed := ran.output.strip()[-_SHOWN_OUTPUT:]:
        # Marked line by line, so that the program cannot write a line of the log's own.
        remarks += ["The program printed:", *(f"> {line}" for line in printed.splitlines())]
    return Verdict(passed, failed, total, problem, remarks)
