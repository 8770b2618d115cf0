"""What an exercise must show in the sandbox: the solution passes, and the starter and each wrong answer fail."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from evalbook.blocks.exercise.falsifiable import (
    Falsifiability,
    asserts_never_run,
    assigned_tests,
    read_falsifiability,
    stand_in_job,
)
from evalbook.blocks.shared.runner import Written, fix_for, prelude_fault
from evalbook.diagnostics import Diagnostic, Place, Rule
from evalbook.kit.grading.feedback import matching_wrong_answer
from evalbook.kit.grading.outcome import Outcome, TestResult
from evalbook.sandbox.sandbox import Job
from evalbook.source.model import suggest

SOLUTION_FAILS = Rule("solution-fails", "An exercise's solution does not run, or does not pass its tests.")
STARTER_PASSES = Rule("starter-passes", "An exercise's starter already passes its tests.")
WRONG_ANSWER_PASSES = Rule("wrong-answer-passes", "An answer that is listed as wrong passes the tests.")
BAD_TESTS = Rule("bad-tests", "An exercise's tests do not parse, hold no test, or have one that would never run.")
BAD_INPUTS = Rule(
    "bad-inputs", "A generator of inputs fails, is not repeatable, or is for no function of the solution."
)
EMPTY_TEST = Rule("empty-test", "A test asserts nothing that could fail.")
IDLE_ASSERT = Rule("idle-assert", "An `assert` holds, is ignored or never runs, whatever the reader writes.", "warning")
UNKNOWN_NAME = Rule("unknown-name", "An exercise's `forbid`, `test_titles` or `test_hints` names nothing.")
UNREACHABLE_FEEDBACK = Rule(
    "unreachable-feedback", "A wrong answer does not run, or fails exactly as an earlier one does.", "warning"
)

_USUAL_CAUSES = (
    "Compare the reader's result with a value that you expect. Put `all(...)` around a list of conditions, "
    "and keep `assert` out of a `try` that catches `Exception`."
)


@dataclass(frozen=True)
class ExerciseProof:
    job: Job
    tests: Written
    solution: Written
    starter: Written
    wrong: tuple[Written, ...]
    forbidden: Mapping[str, Place]
    named_tests: tuple[tuple[str, Place], ...]
    inputs: Written | None = None
    prelude: tuple[Written, ...] = ()

    @property
    def jobs(self) -> list[Job]:
        failing = [replace(self.job, code=code.text, may_hang=True) for code in (self.starter, *self.wrong)]
        solved = replace(self.job, code=self.solution.text)
        blank = [replace(self.job, may_hang=True, probing=True)] if self.prelude else []
        return [solved, stand_in_job(solved), *failing, *blank]

    def judge(self, outcomes: Sequence[Outcome]) -> Iterator[Diagnostic]:
        solution, stand_ins, starter, *wrong = outcomes
        blank_passes = bool(self.prelude) and wrong.pop()["passed"]
        error = solution["error"]
        if error and error["part"] == "prelude":
            yield prelude_fault(error, self.prelude)
        elif blank_passes:
            message = "The tests pass with no code at all, because `setup` or `uses` already gives what they test."
            fix = "Ask for a function under a new name, or add a test that the earlier one fails."
            yield STARTER_PASSES.at(self.starter.at(), message, fix)
        elif error and error["part"] == "tests":
            yield BAD_TESTS.at(self.tests.at(error["line"]), error["message"], "Correct the tests.")
        elif error and error["part"] == "inputs" and self.inputs:
            yield BAD_INPUTS.at(self.inputs.at(error["line"]), error["message"], "Correct the generator.")
        elif error and error["part"] == "forbid":
            fix = "Give a module such as `statistics`, a function such as `statistics.mean`, or a built-in."
            yield UNKNOWN_NAME.at(self.forbidden[error["message"]], f"`{error['message']}` cannot be imported.", fix)
        else:
            yield from self._judge_solution(solution)
            found = read_falsifiability(stand_ins)
            for test in (test for outcome in (starter, *wrong) for test in outcome["tests"]):
                if not test["passed"] and not test["error"] and found.get(test["name"], Falsifiability()).empty:
                    del found[test["name"]]  # Here is a reader whom it fails.
            faults = list(self._judge_tests(solution["tests"], found))
            yield from faults
            if not solution["passed"] or sum(fault.code == EMPTY_TEST.code for fault in faults) < len(
                solution["tests"]
            ):
                yield from self._judge_failures(starter, wrong)

    def _judge_solution(self, outcome: Outcome) -> Iterator[Diagnostic]:
        if outcome["interrupted"] == "time":
            message = f"The solution and its tests did not finish within {self.job.seconds:g} seconds."
            yield SOLUTION_FAILS.at(self.solution.at(), message, "Look for an endless loop, or raise `seconds`.")
        elif outcome["interrupted"]:
            message = "The solution brought Python down."
            yield SOLUTION_FAILS.at(self.solution.at(), message, "Look for runaway memory, recursion or `os._exit`.")
        elif error := outcome["error"]:
            message = f"The solution does not run. {error['message']}"
            yield SOLUTION_FAILS.at(self.solution.at(error["line"]), message, fix_for(message, "Correct it."))
        elif misimport := self._misimport(outcome):
            yield misimport
        elif failed := [test for test in outcome["tests"] if not test["passed"]]:
            line = next((test["error"]["line"] for test in failed if test["error"]), None)
            message = "\n".join(f"The solution fails {test['name']}: {_failure(test)}" for test in failed)
            fix = fix_for(message, "Correct the solution, or the test if it expects the wrong thing.")
            yield SOLUTION_FAILS.at(self.solution.at(line), message, fix)

    def _misimport(self, outcome: Outcome) -> Diagnostic | None:
        """Tests written as for pytest import it, or the solution's file."""
        for error in filter(None, (test["error"] for test in outcome["tests"])):
            module = re.match(r"ModuleNotFoundError: No module named '(\w+)'", error["message"])
            found = module and re.search(rf"^ *(?:from|import) +{module[1]}\b", self.tests.text, re.MULTILINE)
            if module and found:
                line = self.tests.text.count("\n", 0, found.start()) + 1
                fix = (
                    "Tests see the reader's names without an import, and use plain `assert` without pytest. "
                    "List any other package under `packages`."
                )
                return BAD_TESTS.at(self.tests.at(line), f"There is no module `{module[1]}` to import.", fix)
        return None

    def _never_run(self) -> Iterator[Diagnostic]:
        try:
            tree = ast.parse(self.tests.text)
        except SyntaxError:  # The reader's Python may be newer, and accept it.
            return
        for line in asserts_never_run(tree):
            fix = "Put it before any `return`, in a function whose name starts with `test` or that a test calls."
            yield IDLE_ASSERT.at(self.tests.at(line), "This never runs.", fix)
        for target in assigned_tests(tree):
            message = f"{target.id} is assigned, so it does not run as a test."
            yield IDLE_ASSERT.at(self.tests.at(target.lineno), message, f"Write it as `def {target.id}():`.")

    def _judge_tests(self, tests: Sequence[TestResult], found: Mapping[str, Falsifiability]) -> Iterator[Diagnostic]:
        for test in (test for test in tests if test["passed"]):
            empty, idle = found.get(test["name"], Falsifiability())
            if not test["asserted"]:
                message = f"{test['name']} ran no `assert` that could fail."
                fix = "Assert something about the reader's result, such as `assert total([1, 2]) == 3`."
                yield EMPTY_TEST.at(self.tests.at(test["line"]), message, fix)
            elif empty:
                message = f"{test['name']} passes whatever the reader's code returns."
                fix = f"{_USUAL_CAUSES} If some answer does fail this test, list it under `wrong`."
                yield EMPTY_TEST.at(self.tests.at(test["line"]), message, fix)
            else:
                for line in dict.fromkeys(idle):
                    yield IDLE_ASSERT.at(self.tests.at(line), "No reader's code can fail this.", _USUAL_CAUSES)
        yield from self._never_run()
        known = [test["name"] for test in tests]
        for name, place in self.named_tests:
            if known and name not in known:
                yield UNKNOWN_NAME.at(place, f"No test is called `{name}`.", suggest(name, known))

    def _judge_failures(self, starter: Outcome, wrong: list[Outcome]) -> Iterator[Diagnostic]:
        if starter["passed"]:
            fix = "Leave the work to the reader, or add a test that the starter fails."
            yield STARTER_PASSES.at(self.starter.at(), "The starter already passes every test.", fix)
        for index, (code, outcome) in enumerate(zip(self.wrong, wrong, strict=True)):
            if outcome["passed"]:
                fix = "Add a test that catches this mistake."
                yield WRONG_ANSWER_PASSES.at(code.at(), "This wrong answer passes every test.", fix)
            elif (error := outcome["error"]) and error["message"].startswith(("Syntax", "Indentation", "Tab")):
                message = f"This wrong answer does not parse, so it proves nothing. {error['message']}"
                yield UNREACHABLE_FEEDBACK.at(code.at(error["line"]), message, "Correct its syntax.")
            elif (twin := matching_wrong_answer(outcome, wrong[:index])) is not None:
                message = f"This fails exactly as wrong answer {twin + 1} does, so its feedback is never shown."
                yield UNREACHABLE_FEEDBACK.at(code.at(), message, "Add a test that tells them apart, or drop one.")


@dataclass(frozen=True)
class RunAsScript:
    """Run also runs what is under `if __name__ == "__main__":`. What that asks a model must be recorded too."""

    jobs: Sequence[Job]

    def judge(self, outcomes: Sequence[Outcome]) -> Iterable[Diagnostic]:
        return ()


def _failure(test: TestResult) -> str:
    if test["error"]:
        return test["error"]["message"]
    if test["expected"] is None:
        return test["message"] or "an assertion failed."
    return f"`{test['expression']}` gave {test['actual']}, and the test expects {test['expected']}."
