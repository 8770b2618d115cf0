"""Who is spoken of: the reader, learners at large, a "we" that includes the reader, someone else, or nobody."""

import re
from typing import Literal

from evalbook.claims.prose.phrases import Mark
from evalbook.claims.prose.sentence import Sentence

Subject = Literal["reader", "learners", "group", "other", "nobody"]

_WORD = re.compile(r"[a-z0-9']+|[\u4e00-\u9fff]{1,3}")
_WE = ("we", "us", "our", "我们", "咱")
# After a machine that is an item of a list, or an object as in 有了一个.
_NO_SUBJECT = re.compile("[和与、，]|(?<=一[个款台])")
_REACH_WITHIN_CLAUSE = 9
_REACH_INTO_CLAUSE = 4
_NEXT_TO = 2


def subject_of(sentence: Sentence, attainment: Mark) -> Subject:
    """The nearest party before the attainment, unless so many words lie between that another may be meant."""
    if sentence.has("recipient", attainment.start, sentence.clause_end(attainment)):
        return "reader"
    if attainment.kind == "status" and sentence.has("reader reading") and sentence.has("change"):
        return "reader"
    loose = attainment.kind in ("outcome", "status")
    machine_acts = not loose and sentence.has("machine", sentence.clause_start(attainment), attainment.start)
    if sentence.has("reader", attainment.start, attainment.end) and not machine_acts:
        return "reader"
    before = sentence.find("reader recipient group person machine", end=attainment.start)
    if not before:
        return _unstated_subject(sentence, attainment, loose)
    party = before[-1]
    if party.kind in ("person", "group") and _reader_leads(sentence, party, attainment):
        return "reader"
    if party.kind == "person" and sentence.has("reading") and sentence.has("change present"):
        return "group"
    if party.kind in ("person", "machine"):
        return "other"
    if not loose and not _reaches(sentence, party, attainment):
        return "nobody"
    if party.kind == "group":
        return "group" if sentence.text.startswith(_WE, party.start) else "learners"
    return "reader"


def is_of_others(sentence: Sentence, statement: Mark) -> bool:
    """Its subject is only some learners, and nothing makes them this text's: "Most students now know"."""
    some = any(mark.start < statement.start < mark.end for mark in sentence.find("person"))
    return (some and not sentence.has("reading")) or _changes_subject(sentence, statement)


def _changes_subject(sentence: Sentence, statement: Mark) -> bool:
    """A machine opens a Chinese clause on the way to the predicate: 我们只给了奖励，模型自己摸索，学会了倒车."""
    others = sentence.find("machine", statement.start + 1, statement.end)
    return any(
        sentence.text[other.start - 1] == "，" and not _NO_SUBJECT.match(sentence.text, other.end) for other in others
    )


def _reader_leads(sentence: Sentence, party: Mark, attainment: Mark) -> bool:
    """A clause that opens "you now" stays about the reader, whomever it goes on to name."""
    readers = sentence.find("reader", sentence.clause_start(attainment), party.start)
    changes = sentence.find("change present", end=party.start)
    return any(0 <= change.start - reader.end <= 1 for reader in readers for change in changes)


def _unstated_subject(sentence: Sentence, attainment: Mark, loose: bool) -> Subject:
    if sentence.has("group", attainment.start, attainment.end):
        return "group"
    if sentence.is_given(attainment) and _words(sentence, sentence.clause_start(attainment), attainment) <= 1:
        return "group"
    later = sentence.find("reader group person machine", attainment.end)
    if attainment.kind == "compliment" and sentence.has("reader", attainment.end, attainment.end + _NEXT_TO):
        return "reader"
    if later and later[0].kind in ("person", "machine") and not sentence.has("reading"):
        return "other"
    return "reader" if loose and sentence.has("reader") else "nobody"


def _reaches(sentence: Sentence, party: Mark, attainment: Mark) -> bool:
    clause = sentence.clause_start(attainment)
    reach = _REACH_WITHIN_CLAUSE if party.end >= clause else _REACH_INTO_CLAUSE
    return _words(sentence, max(party.end, clause), attainment) <= reach


def _words(sentence: Sentence, start: int, attainment: Mark) -> int:
    return len(_WORD.findall(sentence.text, start, attainment.start))
