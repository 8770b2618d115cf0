"""Proofs, and the lines at which they report."""

import pytest

from support.courses import codes, lesson, problems, write_course

EXERCISE = """
- kind: exercise
  id: double
  prompt: Double it.
  starter: |
    def double(x):
        ...
  solution: |
    def double(x):
        return 2 * x
  tests: |
    def test_three():
        assert double(3) == 6
  wrong:
    - code: |
        def double(x):
            return x * x
      feedback: That squares it.
"""
STARTER, SOLUTION, TESTS, WRONG, END = 7, 10, 13, 17, 21


def course(root, old="", new="", more=""):
    return write_course(root, lesson(EXERCISE.replace(old, new) + more))


def test_a_sound_exercise_has_no_problems(tmp_path):
    assert codes(course(tmp_path)) == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("2 * x", "3 * x", ("solution-fails", SOLUTION)),
        ("2 * x", "2 * * x", ("solution-fails", SOLUTION + 2)),
        ("2 * x", "x / 0", ("solution-fails", SOLUTION + 2)),
        ("...", "return x + x", ("starter-passes", STARTER)),
        ("x * x", "x + 3", ("wrong-answer-passes", WRONG)),
        ("assert double(3) == 6", "double(3) == 6", ("empty-test", TESTS + 1)),
        ("assert double(3) == 6", "assert (double(3) == 6, 'Six')", ("empty-test", TESTS + 1)),
        ("== 6", "== double(3)", ("empty-test", TESTS + 1)),
        ("== 6", "== 6\n        def test_zero():\n            assert double(0) == 0", ("bad-tests", TESTS + 3)),
        ("== 6", "== == 6", ("bad-tests", TESTS + 2)),
        ("test_three()", "check_three()", ("bad-tests", TESTS + 1)),
        ("test_three()", "test_three(case)", ("bad-tests", TESTS + 1)),
        ("== 6", "== 6\n    def test_three():\n        assert double(0) == 0", ("bad-tests", TESTS + 3)),
    ],
)
def test_a_fault_is_reported_at_its_line(tmp_path, old, new, expected):
    assert codes(course(tmp_path, old, new)) == [expected]


@pytest.mark.parametrize("line", ["forbid: [statistics.meen]", "test_titles: {test_tree: Three}"])
def test_a_name_that_names_nothing_is_an_error(tmp_path, line):
    assert codes(course(tmp_path, more=f"  {line}")) == [("unknown-name", END)]


def test_an_assert_that_cannot_fail_is_a_warning_beside_one_that_can(tmp_path):
    root = course(tmp_path, "== 6", "== 6\n        assert double(1) == double(1)")
    assert (codes(root), codes(root, "warning")) == ([], [("idle-assert", TESTS + 3)])


@pytest.mark.parametrize("before", ["    def tset_one():", "        return"])
def test_an_assert_that_never_runs_is_a_warning(tmp_path, before):
    root = course(tmp_path, "== 6", f"== 6\n{before}\n        assert double(1) == 99")
    assert (codes(root), codes(root, "warning")) == ([], [("idle-assert", TESTS + 4)])


@pytest.mark.parametrize(
    ("line", "warnings"),
    [
        ("test_one = lambda: double(1) == 99", [("idle-assert", TESTS + 3)]),
        ("test_one = staticmethod(test_three)", [("idle-assert", TESTS + 3)]),
        ("test_rows = list('ab')\n    rows = test_rows", []),
    ],
)
def test_a_test_made_by_assignment_is_a_warning(tmp_path, line, warnings):
    root = course(tmp_path, "== 6", f"== 6\n    {line}")
    assert (codes(root), codes(root, "warning")) == ([], warnings)


def test_a_failing_solution_is_told_with_its_values(tmp_path):
    [problem] = problems(course(tmp_path, "2 * x", "3 * x"))
    assert problem.message == "The solution fails test_three: `double(3)` gave 9, and the test expects 6."


def test_an_endless_solution_is_an_error_and_an_endless_wrong_answer_is_not(tmp_path):
    limit = "  seconds: 0.5"
    assert codes(course(tmp_path, "return 2 * x", "while True: pass", limit)) == [("solution-fails", SOLUTION)]
    assert codes(course(tmp_path, "return x * x", "while True: pass", limit)) == []


def test_code_in_a_file_is_reported_in_that_file(tmp_path):
    course(tmp_path, "|\n    def double(x):\n        return 2 * x", "{file: solution.py}")
    (tmp_path / "content/lessons/one/solution.py").write_text("def double(x):\n\n    return y\n")
    [problem] = problems(tmp_path)
    assert (problem.place.file, problem.place.line) == ("content/lessons/one/solution.py", 3)


def test_exercises_get_the_lessons_traces_and_the_kit(tmp_path):
    block = """
    - kind: exercise
      id: count
      prompt: Count the steps.
      starter: "def count(trace): ..."
      solution: "def count(trace): return len(trace['steps'])"
      forbid: [evalbook.kit.trace]
      tests: |
        from evalbook.kit.trace import from_plain
        def test_a():
            assert count(traces["A"]) == len(from_plain(traces["A"]).steps) == 4
    """
    files = lesson(block, "traces: [cup]")
    assert codes(write_course(tmp_path, files, shipped=["traces/cup.yaml", "worlds/cup.yaml"])) == []


def test_generated_inputs_catch_what_the_tests_miss(tmp_path):
    inputs = "  inputs: |\n    def inputs_for_double(random, size):\n        return (random.randint(0, size),)\n"
    titled = inputs + "  test_titles: {inputs_for_double: Any number}\n"
    assert codes(course(tmp_path / "a", "x * x", "6", titled)) == []
    [problem] = problems(course(tmp_path / "b", more=inputs.replace("0, size", "1, size")))
    assert (problem.code, problem.place.line) == ("bad-inputs", END + 2)
