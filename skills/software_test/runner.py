"""Runs inside the sandbox: finds the tests, runs them, and reports each as it ends."""

from __future__ import annotations

import ast
import os
import sys
import traceback
import unittest
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any


def written_tests() -> int:
    """Counted before any of the code runs. Raises if the tests are unfit whatever the code does."""
    names = set()
    for path in sorted(Path("tests").glob("test*.py")):
        tree = ast.parse(path.read_bytes(), str(path))
        for node in ast.walk(tree):
            if "pytest" in (getattr(node, "module", None), isinstance(node, ast.alias) and node.name):
                raise ValueError(f"{path} imports pytest. Only unittest is there.")
        classes = [(node.name, node.body) for node in tree.body if isinstance(node, ast.ClassDef)]
        for holder, body in [("", tree.body), *classes]:
            for test in body:
                if isinstance(test, (ast.FunctionDef, ast.AsyncFunctionDef)) and test.name.startswith("test"):
                    if not any(map(may_assert, ast.walk(test))):
                        raise ValueError(f"{test.name} in {path} asserts nothing.")
                    names.add((path, holder, test.name))
    return len(names)


def may_assert(node: ast.AST) -> bool:
    """An assertion, or a call that is handed the test case and so may hold one."""
    if isinstance(node, ast.Call):
        parts = [getattr(node.func, "value", None), *node.args]
        named = getattr(node.func, "attr", "").startswith("assert")
        return named or any(getattr(part, "id", "") == "self" for part in parts)
    return isinstance(node, ast.Assert)


def cases(suite: Any) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from cases(test) if isinstance(test, unittest.TestSuite) else [test]


def functions(holders: set[Any]) -> dict[Any, Any]:
    """Taken before and after, to notice code that swaps an assertion or a test for its own."""
    return {(h, name): value for h in holders for name, value in vars(h).items() if callable(value)}


def main(report: Callable[[Any], None]) -> None:
    class Result(unittest.TestResult):
        def startTest(self, test: Any) -> None:
            report({"started": test.id()})

        def addSuccess(self, test: Any) -> None:
            report({"passed": test.id()})

        def addError(self, test: Any, err: Any) -> None:
            super().addError(test, err)
            report({"failed": test.id(), "detail": self.errors.pop()[1][-2000:]})

        def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
            if err:
                self.addError(test, err)

        def addSkip(self, test: Any, reason: str = "expected to fail") -> None:
            report({"failed": test.id(), "detail": f"Left out ({reason}), which is not a pass."})

        addFailure = addExpectedFailure = addError
        addUnexpectedSuccess = addSkip

    try:
        report({"written": written_tests()})
    except (SyntaxError, ValueError):
        report({"unusable": traceback.format_exc(0)})
        return
    sys.argv[:] = ["unittest"]
    sys.path.append(str(Path.cwd()))
    # Such as an async test in a plain TestCase, which would pass without running.
    warnings.filterwarnings("error", "It is deprecated to return a value")
    before = functions({unittest, unittest.TestCase, unittest.TestSuite, unittest.TestResult})
    suite = unittest.TestLoader().discover("tests", top_level_dir=".")
    report({"collected": suite.countTestCases()})
    before.update(functions({type(case) for case in cases(suite)}))
    suite.run(Result())
    after = functions({holder for holder, _ in before})
    report({"ended": True, "tampered": any(after.get(key) is not value for key, value in before.items())})


if __name__ == "__main__":
    main(globals().pop("report"))
    os._exit(0)  # without waiting for threads that the code left running
