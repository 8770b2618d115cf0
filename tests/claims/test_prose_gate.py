import re

import pytest
from bench.claims import SENTENCES, is_blocked, sentences
from hypothesis import given, settings
from hypothesis import strategies as st

from evalbook.claims.prose import find_claims
from evalbook.claims.prose.clues import Clues
from evalbook.claims.prose.notation import VOCABULARY, Phrase, read_phrases
from evalbook.claims.prose.spelling import Spelling

ENGLISH_TOPICS = ["false positives", "no-reference scoring", "reward models", "claim verification", "stop conditions"]
CHINESE_TOPICS = ["测试隔离", "不稳定测试", "假设检验", "先验概率", "目标漂移", "越狱测试", "安全对齐", "评审模型"]


def flagged(text):
    return [text[claim.start : claim.end] for claim in find_claims(text)]


@pytest.mark.parametrize(("label", "blocked"), [("block", True), ("allow", False)])
def test_the_gate_is_wrong_on_the_known_faults_and_no_others(label, blocked):
    tuned = [path.stem for path in SENTENCES.glob("*.txt") if not path.stem.startswith(("held-out", "known-faults"))]
    wrong = {sentence for name in tuned for sentence in sentences(name, label) if is_blocked(sentence) != blocked}
    assert wrong == set(sentences("known-faults", label))


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("held-out", [77, 1]),
        ("held-out-courses", [132, 0]),
        ("held-out-voices", [130, 3]),
        ("held-out-inventive", [549, 7]),
        ("held-out-plain", [232, 1]),
    ],
)
def test_the_held_out_figures_are_those_in_the_docs(name, counts):
    """Counted and not listed, so that nobody sees a miss and tunes on it."""
    assert [sum(map(is_blocked, sentences(name, label))) for label in ("block", "allow")] == counts


@pytest.mark.parametrize(
    "claim",
    [
        "Now you know how to cut a window.",
        "You've learned how to score a judge.",
        "You have built a solid foundation.",
        "You have now mastered how to spot a false claim.",
        "By the end of this lesson you will be able to score a judge.",
        "你已经知道如何切分窗口。",
        "你已經學會了如何為評審打分。",
        "你已经打下了坚实的基础。",
    ],
)
def test_the_commonest_forms_are_claims(claim):
    assert is_blocked(claim)


@pytest.mark.parametrize(
    "sentence",
    [
        "We can tune them on logs that we read, and they become very good at imitating the agent.",
        "Make the rubric your own!",
        "> You are an expert in fact checking.",
        "By the end of this lesson you should be able to score a judge.",
        "You have built a judge.",
    ],
)
def test_an_aim_a_thing_built_and_a_role_are_no_claims(sentence):
    assert not is_blocked(sentence)


@pytest.mark.parametrize(
    ("lead", "claims"),
    [
        ("You", 1),
        ("Now you", 3),
        ("By now you", 4),
        ("Congratulations, you", 3),
        ("After this lesson, readers", 3),
        ("By the end you", 4),
        ("If you", 0),
        ("By the end you should", 0),
        ("I hope you now", 0),
        ("The judge will now", 0),
    ],
)
def test_the_weaker_the_predicate_the_stronger_a_lead_it_needs(lead, claims):
    predicates = [
        "know how to cut a window",
        "are comfortable with windows",
        "can explain a window",
        "can cut a window",
    ]
    caught = [predicate for predicate in predicates if flagged(f"{lead} {predicate}.")]
    assert caught == predicates[:claims]


@pytest.mark.parametrize(
    ("lead", "claims"),
    [("你", 1), ("现在你", 3), ("学完本章，你", 4), ("如果你已经", 0), ("希望你已经", 0), ("模型已经", 0)],
)
def test_chinese_predicates_need_the_same_leads(lead, claims):
    predicates = ["学习了如何切分窗口", "熟悉窗口", "能够解释窗口", "能切分窗口"]
    caught = [predicate for predicate in predicates if flagged(f"{lead}{predicate}。")]
    assert caught == predicates[:claims]


@pytest.mark.parametrize(
    ("before", "sentence", "blocked"),
    [
        ("Windows", "You can now score a long trace.", False),
        ("Summary", "You can now score a long trace.", True),
        ("Summary", "You can now download the trace.", False),
        ("You have finished this lab, and set up the proxy.", "You can now route a long trace.", False),
        ("Windows", "You should be comfortable with rubrics.", False),
        ("Summary\nWindows hide steps.", "You should be comfortable with rubrics.", True),
        ("Summary", "After this lesson you should be able to explain a window.", False),
        ("Summary", "You can now send the trace to your reviewer.", False),
        ("Awesome!", "Now you can score long traces.", True),
        ("Windows", "You know how to read JSON.", True),
        ("Prerequisites", "You know how to read JSON.", False),
        ("窗口", "现在你可以给长轨迹打分。", False),
        ("小結", "現在你可以給長軌跡打分。", True),
    ],
)
def test_what_comes_just_before_tells_a_claim_from_an_instruction(before, sentence, blocked):
    assert bool(find_claims(sentence, before)) == blocked


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("You will also be able to rank models.", 0),
        ("You now know what a window is. You will also be able to rank models.", 2),
        ("You now know what a window is. You should be comfortable with rubrics.", 2),
        ("You now know what a window is. You can also open the next lesson.", 1),
        ("You have mastered windows! You are a rubric expert now.", 2),
        ("In the last lesson you learned that judges drift.", 0),
        ("In the last lesson you learned how to spot drift.", 1),
        ("Let's use what we have learned to grade a trace.", 0),
    ],
)
def test_each_claim_of_a_recap_is_found_and_a_look_back_is_none(text, claims):
    assert len(flagged(text)) == claims


@pytest.mark.parametrize(
    ("text", "blocked"),
    [
        ("Correct. You have a real talent for this.", True),
        ("Correct. The sample is small. You have a real talent for this.", False),
        ("Correct, the larger of the two samples wins. You have a real talent for this.", False),
        ("Yes! That's expert-level thinking.", True),
        ("That's expert-level thinking.", False),
        ("This badge shows that you can cut a window.", True),
        ("This log shows that you can cut a window.", False),
        ("By the end of this chapter, we will be able to cut a window.", True),
        ("We will be able to cut a window.", False),
        ("You should be an expert by now.", True),
        ("You should be an expert.", False),
    ],
)
def test_a_cheer_an_award_or_a_promise_makes_a_claim_of_weak_words(text, blocked):
    assert bool(flagged(text)) == blocked


@pytest.mark.parametrize(
    ("text", "blocked"),
    [
        ('The bot wrote: "Nice. You have mastered it. Go on."', False),
        ('The bot wrote: "Nice." You have mastered it. It wrote: "Go on."', True),
        ('Use a 13" screen. You have mastered it. Or use a 15" one.', True),
        ("It dates from the '90s. You have mastered it. Read the judges' notes.", True),
        ("It began “Nice. You have mastered it. Then came “Go on”.", True),
    ],
)
def test_a_quotation_may_hold_several_sentences_and_a_stray_mark_opens_none(text, blocked):
    assert bool(flagged(text)) == blocked


@pytest.mark.parametrize(
    ("frame", "blocked"),
    [
        ("As we said, {en}.", True),
        ("That said, {en}.", True),
        ("As promised, {en}.", True),
        ("In other words, {en}.", True),
        ("The advert said, {en}.", False),
        ("I doubt {en}.", False),
        ("正如上面所说，{zh}。", True),
        ("不管怎么说，{zh}。", True),
        ("他说，{zh}。", False),
        ("{zh}，那么什么时候该用它呢？", True),
        ("如果你能独立做出这道题，那么{zh}。", False),
        ("因为本书的目标是让{zh}，所以例子很多。", False),
    ],
)
def test_what_stands_round_a_claim_decides_whatever_the_claim_is(frame, blocked):
    english = ["you have mastered windows", "you now know how to cut a window", "you learned about drift"]
    chinese = ["你已经精通了窗口", "你已经知道如何切分窗口", "你对漂移有了深入的理解"]
    texts = [frame.format(en=en, zh=zh) for en, zh in zip(english, chinese, strict=True)]
    assert [text for text in texts if bool(flagged(text)) != blocked] == []


@pytest.mark.parametrize(
    ("text", "blocked"),
    [
        ("你装好了 Python，并熟悉了基本语法。", True),
        ("请确保你装好了 Python，跑通了示例，并掌握了基本语法。", False),
        ("Our students now know how to cut a window.", True),
        ("Most students now know how to cut a window.", False),
        ("Most students who finish this course know how to cut a window.", True),
        ("同学们已经学会了如何切分窗口。", True),
        ("学过 Java 的同学已经学会了如何写循环。", False),
        ("学完本章的同学已经学会了如何写循环。", True),
    ],
)
def test_a_prerequisite_and_some_other_learners_are_not_the_reader(text, blocked):
    assert bool(flagged(text)) == blocked


@pytest.mark.parametrize("space", ["", " "])
def test_chinese_typed_with_ascii_punctuation_reads_the_same(space):
    narrow = str.maketrans({wide: mark + space for wide, mark in zip("，；：！？", ",;:!?", strict=True)})
    texts = [text for label in ("block", "allow") for text in sentences("plain", label) if "，" in text]
    assert len(texts) > 100
    assert [text for text in texts if bool(flagged(text)) != bool(flagged(text.translate(narrow)))] == []


def test_a_sentence_without_clues_compiles_no_phrase(monkeypatch):
    monkeypatch.setattr(Phrase, "pattern", property(lambda phrase: pytest.fail(phrase.source)))
    assert not find_claims("Each window holds ten steps. 每个窗口包含十步。")


@pytest.mark.parametrize(
    ("frame", "topics"),
    [
        ("You have now mastered {}.", ENGLISH_TOPICS),
        ("You've got {} down pat.", ENGLISH_TOPICS),
        ("When it comes to {}, you're a pro now.", ENGLISH_TOPICS),
        ("{}你已经完全掌握了。", CHINESE_TOPICS),
        ("你对{}已经了如指掌。", CHINESE_TOPICS),
        ("你现在是{}的专家了。", CHINESE_TOPICS),
    ],
)
def test_a_topic_that_holds_a_negation_a_hedge_or_a_machine_hides_no_claim(frame, topics):
    assert [topic for topic in topics if not flagged(frame.format(topic))] == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Judges drift. You have MASTERED drift. Have you mastered bias? You’re a pro.", ["MASTERED", "You’re a pro"]),
        ("İİ 😀  two  spaces, and you have\nmas\u00adtered it.", ["mas\u00adtered"]),
        ("評審會漂移。你 已 經 精 通 校準。", ["精 通"]),
        ("You have mastered \ufffc.", ["mastered"]),
        ("You have \ufffc it.", []),
        ("您已經精通了。", ["精通"]),
        ("你已<b>精</b>通了。", ["精</b>通"]),
        ("", []),
    ],
)
def test_offsets_point_at_the_words_as_typed(text, words):
    assert flagged(text) == words


def test_the_reason_names_the_fault():
    (reading,) = find_claims("Read this page and you will be proficient.")
    (status,) = find_claims("Your status is now marked as mastered.")
    assert "reading is no evidence" in reading.reason
    assert "learning status" in status.reason


def test_a_claim_is_found_at_the_end_of_an_endless_paragraph():
    assert flagged("you are a " * 3000 + ". You have mastered it.") == ["mastered"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(alphabet="aİß 評．著\u200b\n😀.?\0"))
def test_text_before_a_claim_never_shifts_it(before):
    assert flagged(before + "。You have mastered it.") == ["mastered"]


@pytest.mark.parametrize("path", sorted(VOCABULARY.glob("*.txt")), ids=lambda path: path.stem)
def test_every_phrase_compiles_is_bounded_and_is_spelt_as_text_will_be(path):
    for phrase in read_phrases(path):
        assert not phrase.pattern.match("")
        assert not re.search(r"(?<!\\)[*+]|,\}", phrase.pattern.pattern)
        assert not re.search(r"(?<!\\)\[[^]]*\[ -]", phrase.pattern.pattern), "In a class, write a space as \\s"
        assert Spelling(han := "/".join(re.findall("[\u4e00-\u9fff]+", phrase.pattern.pattern))).text == han


@pytest.mark.parametrize(
    ("phrase", "clues"),
    [
        ("(got|have) the hang", [{"got ", "have "}, {"the "}, {"hang "}]),
        ("(truly )?an? {role}", [{"truly ", "a ", "an "}, {"pro ", "pros ", "old "}]),
        ("read\\w{0,3} (it|\\w{1,9})", [{"read", "read "}]),
        ("(学|练)[得到]很?熟练", [{"学", "练"}, {"得", "到"}, {"熟练"}]),
    ],
)
def test_clues_are_what_every_match_must_hold(phrase, clues):
    found = Clues({"{role}": "(pros?|old hand)"}).of(phrase)
    assert found[0] == clues[0]
    assert all(clue in found for clue in clues)


@pytest.mark.parametrize("path", sorted(VOCABULARY.glob("*.txt")), ids=lambda path: path.stem)
def test_clues_never_dismiss_a_phrase_that_matches(path):
    lines = [line for each in sorted(SENTENCES.glob("*.txt")) for line in each.read_text("utf-8").splitlines()]
    text = Spelling("。".join(lines[::3])).text
    for phrase in read_phrases(path):
        for match in phrase.pattern.finditer(text):
            if not re.match("[a-z0-9]{2}|. ", text[match.start() - 1 : match.start() + 1]):
                words = re.sub("(?<=[a-z0-9])(?![a-z0-9])", " ", match[0]) + match[0] + text[match.end()]
                assert all(any(each in words for each in clue) for clue in phrase.clues), (phrase.source, match[0])
