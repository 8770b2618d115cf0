"""The check for claims of mastery reaches all that the author says to readers, and exemptions stay narrow."""

import pytest

from evalbook.text.languages.catalogue import LOCALES
from support.courses import REPOSITORY, codes, lesson, problems, write_course

TEXT = "- {kind: text, body: Hello}"


@pytest.mark.parametrize(
    ("lead", "item", "expected"),
    [
        ("After this lesson you will:", "have mastered windows", [("mastery-claim", 9)]),
        ("读完本课，你将：", "彻底掌握信息窗口", [("mastery-claim", 9)]),
        ("After this lesson you will not:", "have mastered windows", []),
        ("Now that you've seen a trace:", "Read the guide - Understand its steps", []),
        ("This lesson assumes that:", "You know how to read JSON", []),
        ("This lesson does not try to:", "Make you an expert", []),
        ("This lesson is sure to:", "Make you an expert", [("mastery-claim", 9)]),
        ("完成本课后，你可以：", "切分任意轨迹", [("mastery-claim", 8)]),
        ("After completing Part 2, you will:", "know how to cut a window\n    - know why", [("mastery-claim", 9)]),
        ("You can now score a trace. You have mastered:", "drift", [("mastery-claim", 6)]),
        ("You have now mastered:", "windows", [("mastery-claim", 6)]),
        ("You will:", "You have mastered windows", [("mastery-claim", 9)]),
    ],
)
def test_a_list_item_is_read_with_the_words_that_lead_into_it(tmp_path, lead, item, expected):
    block = f"- kind: text\n  body: |\n    {lead}\n\n    - x\n    - {item}"
    assert codes(write_course(tmp_path, lesson(block))) == expected


@pytest.mark.parametrize(("heading", "expected"), [("Summary", [("mastery-claim", 8)]), ("Scoring", [])])
def test_a_paragraph_is_read_with_the_heading_before_it(tmp_path, heading, expected):
    block = f"- kind: text\n  body: |\n    ## {heading}\n\n    You can now score a long trace."
    assert codes(write_course(tmp_path, lesson(block))) == expected


def test_a_claim_bears_on_the_next_paragraph_and_not_on_the_next_block(tmp_path):
    claim, sequel = "You have mastered windows.", "You will also be able to rank models."
    blocks = f"- kind: text\n  body: |\n    {claim}\n\n    {sequel}\n- kind: text\n  body: {sequel}"
    assert codes(write_course(tmp_path, lesson(blocks))) == [("mastery-claim", 6), ("mastery-claim", 8)]


def test_an_exemption_does_not_cover_the_claim_after_its_exclamation_mark(tmp_path):
    blocks = "- kind: text\n  body: You have mastered chess! You are a rubric expert now."
    head = "exemptions: [{text: You have mastered chess, reason: A line of the game}]"
    assert codes(write_course(tmp_path, lesson(blocks, head))) == [("mastery-claim", 6)]


def test_what_tests_say_is_read_and_their_data_is_not(tmp_path):
    block = '''
    - kind: exercise
      id: add
      prompt: Set x.
      starter: x = 0
      solution: x = 1
      tests: |
        def test_x():
            """You have mastered variables."""
            assert x == 1, "You have mastered the rest, so look again."
            assert len(["a", "You have mastered this."]) == 2 * x
    '''
    assert codes(write_course(tmp_path, lesson(block))) == [("mastery-claim", 11), ("mastery-claim", 12)]


@pytest.mark.parametrize(
    "file",
    [
        {"locales/en.yaml": "Glossary: Terms\nSources: You have mastered evals."},
        {"../site_overrides/main.html": "{% block announce %}\n<p>You&#39;ve <b>mastered</b> evals.</p>{% endblock %}"},
    ],
)
def test_a_course_s_own_interface_is_read(tmp_path, file):
    assert codes(write_course(tmp_path, lesson(TEXT) | file)) == [("mastery-claim", 2)]


def test_a_faithful_catalogue_makes_no_claim(tmp_path):
    files = lesson(TEXT) | {"text/locales/zh-Hant.yaml": (LOCALES / "zh-Hans.yaml").read_bytes()}
    assert codes(write_course(tmp_path, files, translations=["zh-Hant"])) == []


def test_an_exemption_lets_one_sentence_through(tmp_path):
    said = ("rubrics", "evals", "rubrics")
    blocks = "\n".join(f"- {{kind: text, body: Part {n}. You have mastered {each}.}}" for n, each in enumerate(said))
    head = "exemptions: [{text: You have mastered, reason: Said to a model}]"
    assert codes(write_course(tmp_path, lesson(blocks, head))) == [("mastery-claim", 6)]


def test_an_exemption_that_only_a_translation_needs_is_in_use(tmp_path):
    head = "exemptions:\n- {text: 你已经掌握了评测, reason: Said to a model}\n- {text: Nobody says this, reason: None}"
    files = lesson(TEXT, head) | {"lessons/one/lesson.zh-Hans.yaml": "title: 一\nblocks: [{body: 你已经掌握了评测。}]"}
    root = write_course(tmp_path, files, translations=["zh-Hans"])
    assert (codes(root), [line for code, line in codes(root, "warning") if code == "unused-exemption"]) == ([], [5])


def test_a_document_named_like_a_translation_does_not_escape_its_checks(tmp_path):
    rubric = next((REPOSITORY / "generator/evalbook/cli/scaffold").rglob("rubrics/*")).read_text("utf-8")
    files = lesson("- {kind: rubric, id: r, rubric: tone.new}")
    files["rubrics/tone.new.yaml"] = rubric.replace("boundary: true", "boundary: false")
    assert codes(write_course(tmp_path, files)) == [("unknown-reference", 4)]


@pytest.mark.parametrize("values", ["{my_count: 9}", "{my-count: 9}", "{a-b: 1, a_b: 2}"])
def test_a_value_cannot_stand_in_for_a_block_or_another_value(tmp_path, values):
    files = lesson("- {kind: number, id: my-count, question: Count., answer: 2}", f"values: {values}")
    assert codes(write_course(tmp_path, files)) == [("duplicate-id", 3)]


@pytest.mark.parametrize(
    ("blocks", "line"),
    [
        ("- kind: text\n  body: |\n    Fine.\n\n    Also fine.\n    You have now **mastered** [windows](/).", 9),
        ("- kind: text\n  body: >\n    Fine so far.\n    You have now mastered\n    windows.", 7),
        ("- kind: text\n  title: 你已经掌握了评测\n  body: Hi", 5),
        ("- kind: text\n  body: |\n    | a |\n    |---|\n    | 你已經精通評測了 |", 8),
        (
            "- kind: choice\n  id: c\n  question: Q\n  options:\n  - text: A\n"
            "  - text: B\n    correct: true\n    feedback: You have mastered it.",
            11,
        ),
    ],
)
def test_a_claim_is_blocked_at_its_line(tmp_path, blocks, line):
    assert codes(write_course(tmp_path, lesson(blocks))) == [("mastery-claim", line)]


def test_a_claim_in_a_translation_is_reported_once_in_that_file(tmp_path):
    files = {
        **lesson("- {kind: text, id: a, body: Hi}"),
        "lessons/one/lesson.zh-Hans.yaml": "title: 一\nblocks:\n  a:\n    body: 你已经掌握了评测。",
    }
    [found] = problems(write_course(tmp_path, files, translations=["zh-Hans", "zh-Hant"]))
    assert (found.code, found.place.file, found.place.line) == (
        "mastery-claim",
        "content/lessons/one/lesson.zh-Hans.yaml",
        4,
    )


def test_a_claim_in_the_site_settings_is_blocked(tmp_path):
    files = {
        **lesson("- {kind: text, body: Hi}"),
        "../mkdocs.yml": "site_name: A\nsite_description: You have mastered evals.",
    }
    assert codes(write_course(tmp_path, files)) == [("mastery-claim", 2)]


def test_code_is_exempt(tmp_path):
    blocks = (
        "- kind: text\n  body: |\n    It printed `You have mastered it`.\n\n    ```\n    You have mastered it.\n    ```"
    )
    assert codes(write_course(tmp_path, lesson(blocks))) == []


def test_an_exemption_needs_a_reason_and_covers_only_its_own_words(tmp_path):
    blocks = "- {kind: text, body: You have mastered rubrics.}\n- {kind: text, body: You have mastered evals.}"
    exemption = "exemptions: [{text: You have mastered rubrics%s}]"
    assert codes(write_course(tmp_path / "a", lesson(blocks, exemption % ", reason: Said to a model"))) == [
        ("mastery-claim", 6)
    ]
    for index, reason in enumerate(("", ', reason: " "')):
        assert codes(write_course(tmp_path / str(index), lesson(blocks, exemption % reason)))[0][1] == 3
