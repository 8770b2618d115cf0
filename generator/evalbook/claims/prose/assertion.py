"""Whether an attainment is asserted, or only denied, asked about, hoped for, required or quoted."""

import re
from bisect import bisect_left
from functools import lru_cache

from evalbook.claims.prose.phrases import Mark, scan
from evalbook.claims.prose.sentence import Sentence

_QUOTATION = re.compile(
    r'(?<![a-z0-9])"(?! )[^"]{1,400}"|“[^“”]{1,400}”|「[^「」]{1,400}」|『[^『』]{1,400}』|《[^《》]{1,400}》'
    r"|(?<![a-z])'((?!\. ).){1,200}?'(?![a-z])"
)
_OBJECT = re.compile(r" (how|the|\w+ing)\b|了?(如何|怎[么样])")
_NOW = re.compile(r"\bnow\b|也已")
_DONE = re.compile("了(?!解)")
_NEXT_WORD = 2
_SHORT_OBJECT = 30
_QUESTION_MARK = re.compile("[?？]")


def is_asserted(sentence: Sentence, attainment: Mark) -> bool:
    if attainment.kind == "presupposition":
        return not _is_mentioned(sentence, attainment) and not _is_conditional(sentence, attainment)
    withholding = (
        _is_mentioned,
        _is_relayed,
        _is_denied,
        _is_asked,
        _is_joined,
        _is_supposed,
        _is_framed,
        _is_conditional,
    )
    return not any(withholds(sentence, attainment) for withholds in withholding)


def _is_mentioned(sentence: Sentence, attainment: Mark) -> bool:
    """The sentence is about such claims, or quotes one. Quotes around the attainment alone only stress it."""
    if sentence.has("commentary label shoptalk", end=attainment.start):
        return True
    if not _is_whole(attainment) and (
        sentence.has("commentary", _end_of_object(sentence, attainment))
        or sentence.has("shoptalk", sentence.clause_end(attainment))
    ):
        return True
    edges = _edges_of_quotations(sentence.text)
    passed = bisect_left(edges, attainment.start)
    if passed % 2 == 0:
        return False
    start = edges[passed - 1]
    stressed = attainment.kind == "status" or sentence.has("reader", end=start)
    return not stressed or sentence.text[start] == "《" or sentence.has("reader", start, attainment.start)


@lru_cache(maxsize=1)
def _edges_of_quotations(text: str) -> list[int]:
    """The places of the opening and closing marks. A quotation may hold several sentences."""
    return [edge for quotation in _QUOTATION.finditer(text) for edge in (quotation.start(), quotation.end() - 1)]


def _is_whole(attainment: Mark) -> bool:
    """What follows a whole statement is its subject matter: "You now know how to stop when a test fails"."""
    return attainment.kind == "statement"


def _end_of_object(sentence: Sentence, attainment: Mark) -> int:
    """What was attained may hold any word: "You have mastered how to spot a false claim"."""
    has_object = _OBJECT.match(sentence.text, attainment.end)
    return sentence.clause_end(attainment) if has_object else attainment.start


def _is_relayed(sentence: Sentence, attainment: Mark) -> bool:
    """A machine opens the clause and the reader follows, so whatever verb lies between, the machine is speaking."""
    parties = sentence.find("machine reader", sentence.clause_start(attainment), attainment.start)
    if [party.kind for party in parties[:2]] != ["machine", "reader"]:
        return False
    return parties[0].end < parties[1].start and not sentence.has("reading", end=attainment.start)


def _is_denied(sentence: Sentence, attainment: Mark) -> bool:
    if sentence.has("negation", sentence.clause_start(attainment), attainment.start):
        return True
    sequels = scan("sequel", sentence.text, attainment.end, sentence.end, opaque=("ignore",))
    clause_end = sentence.clause_end(attainment)
    if _is_whole(attainment):
        next_word = min(attainment.end + _NEXT_WORD, clause_end)
        return any(
            each.start < (attainment.end + _SHORT_OBJECT if each.kind == "retraction" else next_word)
            or (each.kind == "subordinator" and each.end == clause_end)
            for each in sequels
        )
    return any(sequel.kind == "retraction" or sequel.start < clause_end for sequel in sequels)


def _is_asked(sentence: Sentence, attainment: Mark) -> bool:
    """A question takes some things for granted: "Now that you are an expert, what next?" asserts."""
    asks = _QUESTION_MARK.search(sentence.text, attainment.end, sentence.statement_end(attainment))
    return bool(asks) and not sentence.is_given(attainment)


def _is_joined(sentence: Sentence, attainment: Mark) -> bool:
    """What withholds a subject withholds all that is joined on to it: 请确保你装好了 Python，并熟悉了语法."""
    subjects = sentence.find("reader group", sentence.statement_start(attainment), attainment.start + 1)
    if not subjects or not sentence.has("conjunction", subjects[-1].end, attainment.start + _NEXT_WORD):
        return False
    return sentence.has("hedge negation", sentence.clause_start(subjects[-1]), subjects[-1].start)


def _is_supposed(sentence: Sentence, attainment: Mark) -> bool:
    """It is an aim, a requirement or a possibility. "By now you should be" is no aim."""
    if sentence.has("hedge", _start_of_mood(sentence, attainment), attainment.start):
        return True
    due = sentence.has("present", end=sentence.clause_end(attainment))
    return sentence.has("expectation", sentence.clause_start(attainment), attainment.start) and not due


def _start_of_mood(sentence: Sentence, attainment: Mark) -> int:
    """A Chinese clause with no subject or time of its own borrows both: 你需要掌握广播，并对梯度有所了解."""
    start = sentence.clause_start(attainment)
    if sentence.text[start].isascii() or _DONE.search(sentence.text, start, attainment.end + _NEXT_WORD):
        return start
    subjects = sentence.find("reader group", sentence.statement_start(attainment), attainment.end)
    borrows = subjects and not sentence.has("change present reading", subjects[-1].start, attainment.end)
    return sentence.clause_start(subjects[-1]) if borrows else start


def _is_framed(sentence: Sentence, attainment: Mark) -> bool:
    """Somebody says or hopes it. A given clause is framed only before its subject: "Since our goal is that you"."""
    if not sentence.is_given(attainment):
        return sentence.has("frame", sentence.statement_start(attainment), attainment.start)
    clause = sentence.clause_start(attainment)
    subjects = sentence.find("reader group", clause, attainment.end)
    return bool(subjects) and sentence.has("frame", clause, subjects[0].start)


def _is_conditional(sentence: Sentence, attainment: Mark) -> bool:
    """It is itself a condition, or it depends on one. Mere reading is no condition."""
    clause = sentence.clause_start(attainment)
    reach = attainment.start if _is_whole(attainment) else sentence.clause_end(attainment)
    if sentence.has("evidence", sentence.statement_start(attainment), reach):
        return True
    done = _is_whole(attainment) and _NOW.search(sentence.text, clause, attainment.end)
    for condition in sentence.find("condition", sentence.statement_start(attainment), attainment.start):
        if condition.start < clause and (sentence.is_given(attainment) or done):
            continue
        if not sentence.has("reading", condition.start, attainment.start):
            return True
        goes_on = condition.start >= clause or not sentence.has("reader group", clause, attainment.end)
        if goes_on and sentence.has("conjunction", condition.end, attainment.start + 1):
            return True
    return False
