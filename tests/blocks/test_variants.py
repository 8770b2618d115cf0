"""A question's variants, from the author's file to the keys and the page."""

import json
import re

import pytest

from evalbook.build.course.compiler import Compiler
from evalbook.cli import main
from evalbook.kit.answers import fingerprint
from support.courses import lesson, problems, write_course
from support.variants import BLOCKS, CHINESE, FILES, HEAD


def pages(root, files, **options):
    course = Compiler(write_course(root, files, **options)).refresh()
    assert not [each for each in course.diagnostics if each.severity == "error"]
    return {page.language: page for result in course.results for page in result.pages if page.outline}


def keys(root, blocks):
    return pages(root, lesson(blocks))["en"].outline.keys


def test_each_draw_meets_the_condition_and_has_its_own_text_and_answer(tmp_path):
    built = pages(tmp_path, FILES, translations=["zh-Hans"])
    drawn = {name: key for name, key in built["en"].outline.keys.items() if name.startswith("failures~")}
    assert len(drawn) == 3
    for name, key in drawn.items():
        c, n = map(int, re.fullmatch(r"failures~c=(\d+),n=(\d+)", name).groups())
        assert c in (1, 2, 30)
        assert max(5, c + 1) <= n <= 40
        assert key["value"] == str(n - c)
        assert f"Of {n} trials, {c} passed." in built["en"].body
        assert f"That leaves {n - c} failures." in built["en"].body
        assert f"在 {n} 次试验中有 {c} 次通过" in built["zh-Hans"].body
    assert "哪个窗口隐藏响应" in built["zh-Hans"].body


def test_only_the_question_as_written_is_shown_and_searched(tmp_path):
    page = pages(tmp_path, lesson(BLOCKS, HEAD))["en"]
    shown = re.sub(r"<template.*?</template>", "", page.body, flags=re.DOTALL)
    for html in (shown, page.searchable):
        assert re.findall(r"Which window (\w+)|Of (\d+) trials", html) == [("shows", ""), ("", "4")]


def test_other_blocks_and_more_draws_change_no_draw(tmp_path):
    before = keys(tmp_path, BLOCKS)
    extra = "- {kind: number, id: more, question: 'Twice [=n]?', answer: 2 * n, values: {n: 1}, draw: {n: 2..9}}"
    after = keys(tmp_path, extra + BLOCKS.replace("draws: 3", "draws: 6"))
    assert before.items() < after.items()


def test_adding_variants_keeps_the_key_of_the_question_as_written(tmp_path):
    plain = keys(tmp_path, "- {kind: number, id: failures, question: 'Of 4, 3 passed. Failed?', answer: 1}")
    assert fingerprint(keys(tmp_path, BLOCKS)["failures"]) == fingerprint(plain["failures"])


def test_a_decimal_range_goes_in_steps_of_its_last_place(tmp_path):
    block = "- {kind: number, id: q, question: 'Twice [=p]?', answer: 2 * p, values: {p: 0.2}, draw: {p: 0.1..0.4}}"
    assert {name: key["value"] for name, key in keys(tmp_path, block).items()} == {
        "q": "2/5",
        "q~p=0.1": "1/5",
        "q~p=0.3": "3/5",
        "q~p=0.4": "4/5",
    }


@pytest.mark.parametrize(("passed", "tolerance"), [(4, 0), (4.04, 0.01)])
def test_a_variant_that_accepts_a_shown_number_is_offered_last(tmp_path, passed, tolerance):
    """1/2 is shown first. 4/8 is the same number, and 4.04/8 = 0.505 is within 0.01 of it."""
    block = f"""
    - kind: number
      id: rate
      question: '[=c] of [=n] passed. What share is that?'
      answer: c / n
      tolerance: {tolerance}
      values: {{c: 1, n: 2}}
      variants:
        - {{id: twin, values: {{c: {passed}, n: 8}}}}
        - {{id: quarter, values: {{n: 4}}}}
        - {{id: fifth, values: {{n: 5}}}}
    """
    body = pages(tmp_path, lesson(block))["en"].body
    assert re.findall(r' id="rate~(\w+)"', body) == ["quarter", "fifth", "twin"]


def test_a_questions_values_do_not_reach_other_blocks(tmp_path):
    blocks = """
    - {kind: number, id: q, question: 'Add [=n].', answer: n + r.answer, values: {n: 1}}
    - {kind: number, id: r, question: How many?, answer: n}
    """.replace("How many?", "Count")
    assert pages(tmp_path, lesson(blocks, "values: {n: 10}"))["en"].outline.keys["q"]["value"] == "11"


@pytest.mark.parametrize(
    ("block", "changed"),
    [
        ("kind: short_answer, question: Name it, accept: [a]", "question: Name another, accept: [b]"),
        ("kind: order, question: Sort, items: [a, b]", "items: [c, d]"),
        ("kind: world_label, world: cup, actions: [take]", "actions: [take, wash]"),
        ("kind: judge_diagnosis, rubric: relevance, judges: [none]", "judges: [none, none]"),
    ],
)
def test_every_graded_kind_takes_a_pool(tmp_path, block, changed):
    files = lesson(f"- {{id: q, {block}, variants: [{{id: b, {changed}}}]}}")
    found = pages(tmp_path, files, shipped=["worlds/cup.yaml", "rubrics/relevance.yaml"])["en"].outline.keys
    assert list(found) == ["q", "q~b"]
    assert found["q"] != found["q~b"]


@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        ("Does Prefix show the task?", "Does  Prefix show step 1?", "same-variant", "`task` asks the same"),
        ("Of [=n] trials, [=c] passed.", "Some passed.", "same-variant", "the question as written"),
        ("{text: Prefix, correct: true}", "{text: Prefix}", "bad-choice", "in the variant `hides`"),
        ("Which window hides", "You have mastered windows. Which hides", "mastery-claim", "mastered"),
        ("{id: task, ", "{", "missing-key", "`id`"),
        ("{id: task, ", "{id: task, qestion: x, ", "unknown-key", "`qestion`"),
        ("[{text: Prefix, correct: true}, {text: Hindsight}]", "[{text: A}]", "bad-value", "At least 2"),
        ("answer: n - c", "answer: n - k", "bad-expression", "`k`"),
        ("draw: {n:", "draw: {k: 1..2, n:", "bad-draw", "`k` is drawn"),
        ("c < n", "c > 99 and n > 1", "bad-draw", "none gave a new question"),
        ("5..40", "40..5", "bad-value", "empty"),
        ("5..40", "[1,000]", "bad-value", "every comma"),
        ("5..40", "[1,500, 2,500]", "bad-value", "every comma"),
        ("5..40", "5-40", "bad-value", "not a range"),
        ("    - {id: task,", "    - {id: task, question: Why}\n    - {id: task,", "duplicate-id", "task"),
    ],
)
def test_a_faulty_variant_is_reported_once(tmp_path, old, new, code, words):
    [found] = problems(write_course(tmp_path, lesson(BLOCKS.replace(old, new), HEAD)))
    assert found.code == code
    assert words in found.message


def test_a_variant_must_be_translated(tmp_path):
    files = FILES | {"lessons/one/lesson.zh-Hans.yaml": CHINESE.partition("    variants:\n      task")[0]}
    found = Compiler(write_course(tmp_path, files, translations=["zh-Hans"])).refresh().diagnostics
    assert any("blocks.later.variants.task.question" in each.message for each in found)


def test_a_variant_of_an_exercise_is_proven(tmp_path):
    blocks = """
    - kind: exercise
      id: q
      prompt: Return 1.
      starter: "def f(): ..."
      solution: "def f(): return 1"
      tests: "def test_f(): assert f() == 1"
      variants:
        - {id: two, prompt: Return 2., tests: "def test_f(): assert f() == 2"}
    """
    assert [each.code for each in problems(write_course(tmp_path, lesson(blocks)))] == ["solution-fails"]


def test_verify_grades_each_variant_by_its_own_key(tmp_path, capsys):
    found = pages(tmp_path, lesson(BLOCKS, HEAD))["en"].outline.keys
    name = next(name for name, key in found.items() if name.startswith("failures~") and key["value"] != "1")

    def verify(answer):
        attempt = {"type": "attempt", "answer": answer, "passed": True, "key": fingerprint(found[name])}
        events = [
            {"type": "shown", "block": "one/failures", "time": "2026-01-05T09:00:00Z"},
            {**attempt, "block": f"one/{name}", "time": "2026-01-05T09:01:00Z"},
        ]
        (tmp_path / "r.json").write_text(json.dumps({"format": 1, "course": "test", "events": events}))
        main(["verify", str(tmp_path / "r.json"), str(tmp_path), "--format", "json"])
        [result] = json.loads(capsys.readouterr().out)
        return result["verdict"], result["statuses"]["one/count"]

    assert verify(found[name]["value"]) == ("consistent", "demonstrated")
    assert verify("1") == ("contradicted", "practiced")
