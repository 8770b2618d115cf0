"""The plain way to make a claim: a subject, its auxiliaries, and a predicate of knowledge or skill.

Any subject goes with any predicate. The weaker the predicate, the more its lead has to say that the time has come:
"you have learned" needs nothing, "you are comfortable" needs a "now", and "you can" a course that brought it about.
"You can now" is most often an instruction. It is a claim only in a recap: under "Summary", or just after a claim.
"""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from evalbook.claims.prose.phrases import Mark, may_hold, scan
from evalbook.claims.prose.sentence import Sentence
from evalbook.claims.prose.spelling import Spelling

IN_MIND = 400
"""For how many characters a heading or a claim bears on what follows."""

_CLAUSE_END = re.compile("[,;:!—，；：！]")
_AFTER_A_WORD = re.compile("(?<=[a-z] )")
_BULLETS = " -✅✓✔☑\ufe0f"
_COMMA_AND_SPACE = 2


class Before(NamedTuple):
    """The passages just before, one a line, and whether the reader has just been credited with something."""

    text: str
    credited: bool


def statements(text: str, start: int, end: int, before: Before) -> Iterator[Mark]:
    """A predicate follows its head, which is the subject or an "and" that carries the subject on."""
    if not _may_state(text, start, end, before):
        return
    leads = Sentence(text, start, end, scan("lead", text, start, end, opaque=("ignore",)))
    subjects = leads.find("you we")
    for subject, limit in zip(subjects, [*(each.start for each in subjects[1:]), end], strict=False):
        for head in (subject, *leads.find("and", subject.end, limit)):
            last = end - len(text[head.end : end].lstrip(_BULLETS))
            for predicate in scan("predicate", text, start, end, opaque=(), beginning=(head.start, last)):
                if _Statement(leads, subject, head, predicate, before).is_claim():
                    yield Mark("statement", (subject if predicate.kind == "learned" else head).start, predicate.end)


def _may_state(text: str, start: int, end: int, before: Before) -> bool:
    """Most sentences end here, for want of a subject, or of the sign that a weak predicate needs."""
    if not may_hold("lead", "you we", text, start, end):
        return False
    signed = before.credited or may_hold("lead", "now occasion course promise aim", text, start, end)
    return may_hold("predicate", None if signed else "learned ready knows", text, start, end)


def _signs_up_to(text: str, end: int) -> set[str]:
    return {mark.kind for mark in scan("milestone", text, max(0, end - IN_MIND), end, opaque=())}


@lru_cache(maxsize=256)
def _signs_in(passage: str) -> set[str]:
    text = Spelling(passage).text
    return _signs_up_to(text, len(text))


class _Statement:
    """One subject with one predicate, and what the words around them say of its time."""

    def __init__(self, leads: Sentence, subject: Mark, head: Mark, predicate: Mark, before: Before) -> None:
        self._leads, self._subject, self._head, self._predicate, self._before = leads, subject, head, predicate, before
        stop = _CLAUSE_END.search(leads.text, predicate.end, leads.end)
        self._end = stop.start() if stop else leads.end
        self._carried = head is not subject
        self._occasion = leads.has("occasion", end=head.start)
        self._aim = leads.has("aim", subject.start, predicate.start + 1)
        self._future = leads.has("future", subject.start, predicate.start + 1)
        # In 你就知道了 the last word says "by then", and not "now".
        self._now = self._occasion or self._says_now(head.end if self._future and not self._aim else self._end)
        self._promised = leads.has("promise", end=head.end)
        self._course = leads.has("course promise", end=None if self._future else head.end)
        self._know_how = leads.has("know-how", predicate.start, self._end)

    def is_claim(self) -> bool:
        kind = self._predicate.kind
        if self._aim and not self._now:
            return self._is_due()
        if self._is_plan():
            return False
        ours = ("learned",) if self._carried else ("learned", "knows", "skill")
        if self._subject.kind == "we" and not (self._know_how and kind in ours):
            return self._promised and (self._future or self._now) and kind != "ready"
        match kind:
            case "learned":
                return self._now or self._recounts_learning()
            case "ready":
                return self._now or self._course or (self._is_main_clause and "premise" not in self._signs)
            case "knows":
                return self._now or self._course or ("promise" in self._signs if self._future else self._in_recap)
            case "skill":
                return self._now or self._course or self._goes_on
            case "able":
                return self._is_new_ability() or self._goes_on or (self._promised and self._is_main_clause)
            case _:
                return self._course and self._future

    def _is_plan(self) -> bool:
        """What a lesson to come will do is no promise, unless the sentence says what reading it brings about."""
        ahead = self._carried or self._leads.has("later", end=self._end)
        return self._future and ahead and not (self._course or self._now)

    def _is_due(self) -> bool:
        """What the reader should have is an aim before a lesson, and a claim in its recap."""
        if self._subject.kind == "we" or not self._in_recap:
            return False
        return not self._course and "setup" not in self._signs

    def _recounts_learning(self) -> bool:
        """Neither "in the last lesson you learned that" nor "what you learned" does more than point back."""
        leads, after = self._leads, self._predicate.end
        if leads.has("earlier", end=self._end) and leads.has("told", after, after + _COMMA_AND_SPACE):
            return False
        relative = any(mark.end + 1 == self._subject.start for mark in leads.find("relative"))
        return self._is_main_clause or (self._know_how and not relative)

    def _is_new_ability(self) -> bool:
        closing = self._occasion or "milestone" in self._signs
        return closing and self._says_now(self._predicate.end) and "setup" not in self._signs

    def _says_now(self, end: int) -> bool:
        """A "now" counts beside the subject or between the head and `end`."""
        beside = self._leads.find("now", end=self._subject.end)
        return self._leads.has("now", self._head.start, end) or any(
            mark.end + _COMMA_AND_SPACE >= self._subject.start for mark in beside
        )

    @property
    def _goes_on(self) -> bool:
        """After a claim, the next sentences may list more in the same breath: "You can also"."""
        if not self._before.credited or self._carried or not self._is_main_clause:
            return False
        end = self._predicate.end
        return self._future or self._leads.has("also", end=end + 1) or self._says_now(end)

    @property
    def _in_recap(self) -> bool:
        closing = self._before.credited or "milestone" in self._signs
        return closing and self._is_main_clause and "premise" not in self._signs

    @cached_property
    def _signs(self) -> set[str]:
        """What the passages and sentences just before say of where the reader stands."""
        return _signs_up_to(self._leads.text, self._subject.end).union(*map(_signs_in, self._before.text.splitlines()))

    @property
    def _is_main_clause(self) -> bool:
        """After most words the clause is a relative one: "the rules you have learned"."""
        start = self._subject.start
        openers = self._leads.find("opener and course promise occasion", end=start)
        return not _AFTER_A_WORD.match(self._leads.text, start) or any(mark.end + 1 == start for mark in openers)
