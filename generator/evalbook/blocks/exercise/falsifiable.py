"""Which tests no reader could fail. `sandbox/guest/stand_ins.py` finds out."""

import ast
import functools
import json
from collections.abc import Iterator
from typing import NamedTuple

from evalbook.cache import PACKAGE
from evalbook.kit.grading.outcome import Outcome
from evalbook.sandbox.sandbox import Job

_LEAST_SECONDS = 10


class Falsifiability(NamedTuple):
    """An `empty` test cannot fail. `idle` has the lines of single asserts that cannot."""

    empty: bool = False
    idle: tuple[int, ...] = ()


def stand_in_job(solved: Job) -> Job:
    """`solved` is the job that checks the solution."""
    exercise = {"code": solved.code, "tests": solved.tests, "data": dict(solved.data), "prelude": solved.prelude}
    seconds = max(solved.seconds, _LEAST_SECONDS)
    return Job(
        _program(),
        data={"exercise": exercise},
        mode="run",
        wheels=solved.wheels,
        files=solved.files,
        seconds=seconds,
        may_hang=True,
        probing=True,
    )


def read_falsifiability(outcome: Outcome) -> dict[str, Falsifiability]:
    """By the test's name. A test that was not reached in time is left out."""
    printed = map(json.loads, outcome["output"].split("\n")[:-1])
    return {test["name"]: Falsifiability(test["empty"], tuple(test["idle"])) for test in printed}


def asserts_never_run(tests: ast.Module) -> list[int]:
    """The first line of one in each function that is no test and that nothing names, and in what follows a `return`."""
    dead: list[list[ast.stmt]] = []
    named = {node.id for node in ast.walk(tests) if isinstance(node, ast.Name)}
    for function in (node for node in tests.body if isinstance(node, ast.FunctionDef)):
        returns = [place for place, statement in enumerate(function.body) if isinstance(statement, ast.Return)]
        if not (function.name.startswith("test") or function.name in named):
            dead.append(function.body)
        elif returns:
            dead.append(function.body[returns[0] + 1 :])
    found = ([it.lineno for each in body for it in ast.walk(each) if isinstance(it, ast.Assert)] for body in dead)
    return [min(lines) for lines in found if lines]


def assigned_tests(tests: ast.Module) -> Iterator[ast.Name]:
    """Names as in `test_a = lambda: ...` and `test_b = make_test(2)`. One that is used later holds data."""
    read = {node.id for node in ast.walk(tests) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    for statement in tests.body:
        match statement:
            case ast.Assign([ast.Name(name) as target], ast.Lambda() | ast.Call()):
                if name.startswith("test") and name not in read:
                    yield target


@functools.cache
def _program() -> str:
    return (PACKAGE / "sandbox" / "guest" / "stand_ins.py").read_text(encoding="utf-8")
