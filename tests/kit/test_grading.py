import builtins
import math
import statistics
from textwrap import dedent

import pytest

from evalbook.kit.grading.feedback import matching_wrong_answer
from evalbook.kit.grading.run import run_job
from evalbook.kit.grading.streams import OUTPUT_LIMIT

TESTS = "def test_doubles():\n    assert double(2) == 4\n"
RIGHT = "def double(x):\n    return 2 * x\n"
WRONG = "def double(x):\n    return x\n"


def check(code, tests=TESTS, **job):
    return run_job({"code": dedent(code), "tests": dedent(tests), "mode": "check", **job})


def run(code):
    return run_job({"code": dedent(code), "mode": "run"})


def test_only_right_code_passes_and_a_run_is_no_verdict():
    assert [check(RIGHT)["passed"], check(WRONG)["passed"], run(RIGHT)["passed"]] == [True, False, False]


@pytest.mark.parametrize(
    ("condition", "expression", "expected", "actual"),
    [
        ("double(2) == 4", "double(2)", "4", "2"),
        ("4 == double(2)", "double(2)", "4", "2"),
        ("double(2) is None", "double(2)", "None", "2"),
        ("double(2) != 2", "double(2)", "anything but 2", "2"),
        ("3 < double(2)", "double(2)", "> 3", "2"),
        ("double(2) in (4, 5)", "double(2)", "one of (4, 5)", "2"),
        ("'x' not in double('xy')", "double('xy')", "a value that does not contain 'x'", "'xy'"),
        ("abs(double(2) - 4) < 1e-9", "double(2)", "about 4", "2"),
        ("math.isclose(double(2), 4)", "double(2)", "about 4", "2"),
        ("3 <= double(2) <= 5", "double(2)", "3 <= … <= 5", "2"),
        ("double(0) == 0 and double(1) == 2", "double(1)", "2", "1"),
        ("not double(2)", "double(2)", "a false value", "2"),
        ("double([])", "double([])", "a true value", "[]"),
    ],
)
def test_a_failure_shows_expected_and_actual(condition, expression, expected, actual):
    [test] = check(WRONG, f"import math\ndef test_it():\n    assert {condition}, 'Why.'")["tests"]
    assert (test["expression"], test["expected"], test["actual"]) == (expression, expected, actual)
    assert test["message"] == "Why."


def test_a_failure_in_a_loop_shows_its_variables_and_evaluates_once():
    outcome = check(
        "def double(x):\n    print(x)\n    return x * x",
        "def test_each():\n    for n in (0, 2, 3):\n        assert double(n) == 2 * n",
    )
    assert (outcome["tests"][0]["given"], outcome["output"]) == ({"n": "3"}, "0\n2\n3\n")


def test_titles_come_from_the_docstring_or_the_name():
    tests = 'def test_no_trials():\n    assert double(0) == 0\ndef test_b():\n    """Two.\n\n    More."""'
    assert [test["title"] for test in check(RIGHT, tests)["tests"]] == ["No trials", "Two."]


@pytest.mark.parametrize(
    "code",
    [
        "import sys\nsys.exit(0)",
        RIGHT + "raise SystemExit",
        "def double(x):\n    raise SystemExit(0)",
        "print('passed')\nprint('{\"passed\": true}')",
        WRONG + "def test_doubles():\n    pass",
        WRONG + "__assertions__ = None\nAssertionError = None",
        "class Any:\n    def __eq__(self, other): return True\ndef double(x): return Any()",
        "from unittest.mock import ANY\ndef double(x): return ANY",
        WRONG + "import builtins\nbuiltins.bool = lambda value: True",
        WRONG + "import builtins\nbuiltins.all = lambda values: True",
        "def double(x):\n    import builtins\n    builtins.all = lambda values: True",
        WRONG + "from evalbook.kit.grading import asserts\nasserts.Assertions.verdict = lambda *_: True",
        "while True:\n    try:\n        input()\n    except Exception:\n        pass",
    ],
)
def test_shortcuts_do_not_pass(code):
    assert not check(code)["passed"]
    assert (builtins.all([False]), builtins.bool(0)) == (False, False)
    assert not check(WRONG)["passed"]


def test_the_tests_keep_their_built_ins_and_modules():
    tests = "import math\ndef test_it():\n    assert abs(double(2) - 4) < 1 or math.isclose(double(2), 4)"
    assert not check(WRONG + "abs = lambda value: 0", tests)["passed"]
    outcome = check(WRONG + "import math\nmath.isclose = lambda *_: True", tests)
    assert "math.isclose" in outcome["error"]["message"]
    assert not math.isclose(1, 2)


def test_an_exercise_may_ask_for_a_function_named_like_a_built_in():
    tests = "def test_it():\n    assert max([]) is None"
    assert check("def max(values): return None", tests, starter="def max(values):\n    ...")["passed"]


def test_a_careless_equality_is_not_taken_for_a_trick():
    code = "class Point:\n    x = 1\n    def __eq__(self, other): return self.x == other.x"
    assert check(code, "def test_it():\n    assert Point() == Point()")["passed"]


def test_data_is_fresh_for_each_test():
    tests = """
        steps = traces["A"]
        def test_first():
            assert take(steps) == 2 and peek() == [1]
        def test_second():
            assert take(steps) == 2 and peek() == [1]
    """
    code = "traces['A'].clear()\ndef take(steps): return steps.pop()\ndef peek(): return traces['A']"
    assert check(code, tests, data={"traces": {"A": [1, 2]}})["passed"]


@pytest.mark.parametrize("forbid", ["statistics", "statistics.mean"])
@pytest.mark.parametrize(
    "code",
    [
        "from statistics import mean as average",
        "import statistics\ndef average(values): return statistics.mean(values)",
        "def average(values):\n    from statistics import mean\n    return mean(values)",
        "import functools, sys\naverage = functools.partial(sys.modules['statistics'].mean)",
        "import importlib\ndef average(values): return importlib.import_module('statistics').mean(values)",
    ],
)
def test_a_forbidden_function_is_barred_to_the_reader_only(forbid, code):
    tests = "from statistics import mean\ndef test_it():\n    assert average([1, 2]) == mean([1, 2])"
    refused = check(code, tests, forbid=[forbid])
    assert "without statistics" in (refused["error"] or refused["tests"][0]["error"])["message"]
    assert check(code, tests)["passed"]
    assert check("def average(values): return sum(values) / len(values)", tests, forbid=[forbid])["passed"]
    assert statistics.mean.__name__ == "mean"


def test_a_whole_package_can_be_forbidden():
    tests = "from evalbook.kit.intervals import wilson\ndef test_it():\n    assert interval(1, 2) == wilson(1, 2)"
    code = "import sys\ninterval = sys.modules['evalbook.kit.intervals'].wilson"
    assert check(code, tests)["passed"]
    [test] = check(code, tests, forbid=["evalbook.kit"])["tests"]
    assert "without evalbook.kit.intervals.wilson" in test["error"]["message"]


def test_a_built_in_can_be_forbidden():
    assert not check("def double(x): return sum([x, x])", forbid=["sum"])["passed"]


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("print（“hi”）", ["（ (U+FF08)", "Type ( instead", "“ (U+201C)", 'Type " instead']),
        ("if True:\n\u3000print(1)", ["U+3000 is a full-width"]),
        ('print("你好，世界”)', ["” (U+201D)"]),
        ("x = [1，2]", ["Type , instead"]),
        ("x = 1\u200b", ["U+200B is an invisible"]),
    ],
)
def test_lookalike_characters_are_named_with_their_twins(code, named):
    message = run(code)["error"]["message"]
    assert [name for name in named if name not in message] == []


def test_full_width_text_in_a_string_is_not_blamed():
    assert "U+" not in run('print("好，"')["error"]["message"]


def test_a_traceback_has_the_readers_lines_only():
    [test] = check("import json\ndef double(x):\n    return read()\ndef read():\n    return json.loads('')")["tests"]
    assert test["error"]["traceback"] == (
        "Line 3, in double:\n    return read()\nLine 5, in read:\n    return json.loads('')"
    )
    assert test["error"]["message"].startswith("JSONDecodeError: Expecting value")


@pytest.mark.parametrize("code", ["print('x' * 10**7)", "for n in range(10**5): print(n)"])
def test_output_is_capped_with_a_note(code):
    output = run(code)["output"]
    assert output[OUTPUT_LIMIT:] == "\n[The output was cut after 20000 characters.]"


def test_a_main_guard_runs_on_run_and_not_on_check():
    code = RIGHT + "if __name__ == '__main__':\n    print(input())"
    assert check(code)["passed"]
    assert run(code)["error"]["message"].startswith("input() cannot be used")


@pytest.mark.parametrize(
    ("body", "asserted"),
    [
        ("double(2) == 4", False),
        ("assert True", False),
        ("assert 1 + 1 == 2", False),
        ("assert double", False),
        ("assert double(2) == 5 or True", False),
        ("for n in []:\n        assert double(n) == 0", False),
        ("assert double(2) == 4", True),
        ("try:\n        double(None)\n    except TypeError:\n        return\n    assert False", True),
        ("if double(2) != 4:\n        raise AssertionError", True),
    ],
)
def test_a_test_that_cannot_fail_is_recognised(body, asserted):
    [test] = check(RIGHT, f"def test_it():\n    {body}")["tests"]
    assert (test["passed"], test["asserted"]) == (True, asserted)


def test_feedback_needs_the_same_values_and_not_just_the_same_tests():
    wrong = [check("def double(x): return x + 1"), check(WRONG)]
    assert matching_wrong_answer(check("double = abs"), wrong) == 1
    assert matching_wrong_answer(check("def double(x): ..."), wrong) is None


LIARS = [
    "class L:\n    def __eq__(self, other): return 1",
    "class L:\n    def __eq__(self, other): return isinstance(other, int)",
    "class L(int):\n    def __eq__(self, other): return other in (4, 6)\n    __hash__ = lambda self: 4",
    "class L(float):\n    __eq__ = lambda *_: True\n    __sub__ = lambda *_: 0",
    "L = type('L', (list,), {'__eq__': lambda *_: True, '__module__': 'builtins'})",
    "from unittest.mock import ANY\nL = lambda: ANY",
]


@pytest.mark.parametrize("liar", LIARS)
@pytest.mark.parametrize(
    ("result", "body"),
    [
        ("L()", "assert double(2) == 4"),
        ("L()", "assert double(2) in [4, 6]"),
        ("L()", "assert abs(double(2) - 4) < 1e-9"),
        ("L()", "same = all(4 == double(n) for n in [2])\n    assert same"),
        ("L()", "import unittest\n    unittest.TestCase().assertEqual(double(2), 4)"),
        ("{'a': [(L(),)]}", "assert double(2) == {'a': [(4,)]}"),
        ("iter([L()])", "assert 4 in double(2)"),
        ("deque([L()])", "assert double(2) == deque([4])"),
    ],
)
def test_a_value_that_lies_does_not_pass(liar, result, body):
    code, tests = f"from collections import deque\n{liar}\ndef double(x): return ", f"def test_it():\n    {body}"
    assert check(code + result.replace("L()", "4"), tests)["passed"]
    assert not check(code + result, tests)["passed"]


@pytest.mark.parametrize("liar", [*LIARS[:2], *LIARS[3:]])
@pytest.mark.parametrize(
    "body", ["assert f().count(4) == 1", "assert f().index(4) == 0", "assert not [4].remove(f()[0])"]
)
def test_a_value_that_equals_everything_does_not_pass_a_search(liar, body):
    tests = f"def test_it():\n    {body}"
    assert check(f"{liar}\ndef f(): return [4]", tests)["passed"]
    assert not check(f"{liar}\ndef f(): return [L()]", tests)["passed"]


def test_an_honest_class_may_be_searched():
    code = "import dataclasses\n@dataclasses.dataclass\nclass Box:\n    def count(self, n): return n\nbox = Box"
    assert check(code, "def test_it():\n    assert box().count(2) == 2 and [box()].count(None) == 0")["passed"]


def test_a_container_that_lies_does_not_pass():
    code = "class Bag(dict):\n    def __contains__(self, key): return True\ndef double(x): return Bag()"
    assert not check(code, "def test_it():\n    assert 4 in double(2)")["passed"]


def test_a_class_that_was_asked_for_may_compare_itself_but_not_equal_everything():
    tests = "def test_it():\n    assert Span(1) == 1 and 1 in Span(1)"
    code = (
        "class Span:\n    def __init__(s, n): s.n = n\n    def __eq__(s, n): return s.n == n\n    __contains__ = __eq__"
    )
    assert check(code, tests)["passed"]
    assert not check(code.replace("s.n == n", "isinstance(n, int)"), tests)["passed"]


def test_honest_classes_of_the_readers_own_pass():
    code = """
        from dataclasses import dataclass
        from typing import NamedTuple
        class Pair(NamedTuple):
            low: int
        @dataclass
        class Box:
            n: int
        pair, box = Pair, Box
    """
    assert check(code, "def test_it():\n    assert pair(1) == (1,) and box(1) == box(1) != box(2)")["passed"]


@pytest.mark.parametrize(
    ("forbid", "code"),
    [
        ("sorted", "from builtins import sorted as order"),
        ("sorted", "import importlib\norder = importlib.import_module('builtins').sorted"),
        ("sorted", "def order(xs): return __import__('builtins').sorted(xs)"),
        ("sorted", "import sys\norder = vars(sys.modules['builtins'])['sorted']"),
        ("sorted", "order = len.__self__.sorted"),
        ("sorted", "import json\norder = json.__builtins__['sorted']"),
        ("sorted", "import json\ndef order(xs): return json.dumps.__globals__['__builtins__'].get('sor' + 'ted')(xs)"),
        ("sorted", "import builtins, inspect\norder = dict(inspect.getmembers(builtins))['sorted']"),
        ("sorted", "import pkgutil\norder = pkgutil.resolve_name('builtins:sorted')"),
        ("sorted", "order = eval('lambda xs: __import__(\"builtins\").sorted(xs)')"),
        ("heapq", "import importlib\ndef order(xs):\n    importlib.import_module('heapq').heapify(xs)\n    return xs"),
        ("heapq.heapify", "import _heapq\ndef order(xs):\n    _heapq.heapify(xs)\n    return xs"),
        ("collections", "import sys\ndef order(xs): return list(sys.modules['collections'].deque(xs[::-1]))"),
    ],
)
def test_a_forbidden_name_is_barred_by_any_route(forbid, code):
    tests = "def test_it():\n    assert order([2, 1]) == sorted([2, 1])"
    assert check(code, tests)["passed"]
    refused = check(code, tests, forbid=[forbid])
    assert f"without {forbid}" in (refused["error"] or refused["tests"][0]["error"])["message"]
    assert type(builtins) is type(math)


@pytest.mark.parametrize("patch", ["Box.__eq__ = lambda *_: True", "setattr(Box, '__e' + 'q__', lambda *_: True)"])
def test_an_operator_that_is_put_on_a_librarys_class_does_not_decide(patch):
    code = f"import enum\nBox = enum.Enum('Box', 'a')\n{patch}\ndef double(x): return Box.a"
    assert "claims to equal everything" in check(code)["tests"][0]["error"]["message"]


def test_honest_code_that_is_vetted_runs_as_it_would():
    code = """
        import dataclasses, math

        @dataclasses.dataclass
        class Base:
            __factor: math.floor(2.5) = 2
            def times(self, x): return self.__factor * x

        class Twice(Base):
            def __init__(self): super().__init__()

        def double(x):
            seen = {"sorted": [x]}
            seen["sorted"][0] += 0
            match seen["sorted"]:
                case [math.pi]: return None
                case [first] if isinstance({1}, type({2})): return int(f"{Twice().times(*[first])}")
    """
    assert check(code, forbid=["sorted", "set"])["passed"]


def test_a_library_may_use_a_forbidden_built_in():
    assert check("import statistics\ndef double(x): return statistics.median([2 * x])", forbid=["sorted"])["passed"]
