"""One sentence, seen as a row of marked phrases."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from evalbook.claims.prose.phrases import Mark

_FULL_STOP = re.compile(r"[.?。？](?:[\"'”」』）)]|(?<![.?])|(?![!-~]))(?<!e\.g\.)(?<!i\.e\.)")
_LONGEST = 600


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """An exclamation mark ends none, as "Well done!" bears on what follows. Endless sentences are cut up."""
    start = 0
    for end in [*(stop.end() for stop in _FULL_STOP.finditer(text)), len(text)]:
        for piece in range(start, end, _LONGEST):
            yield piece, min(piece + _LONGEST, end)
        start = end


class Sentence(NamedTuple):
    """A `pause`, such as a comma, ends a clause. A `turn`, such as "but" or a semicolon, ends a statement too."""

    text: str
    start: int
    end: int
    marks: list[Mark]

    def find(self, kinds: str, start: int = 0, end: int | None = None) -> list[Mark]:
        """The marks of some kinds, named with spaces between them, that begin within a stretch of the text."""
        wanted, limit = kinds.split(), self.end if end is None else end
        return [mark for mark in self.marks if mark.kind in wanted and start <= mark.start < limit]

    def has(self, kinds: str, start: int = 0, end: int | None = None) -> bool:
        return bool(self.find(kinds, start, end))

    def near(self, phrase: Mark, reach: int) -> "Sentence":
        """With only the marks that come within so many characters of the phrase, or half as many in Chinese."""
        reach = reach if self.text[phrase.start].isascii() else reach // 2
        start, end = phrase.start - reach, phrase.end + reach
        return self._replace(marks=[mark for mark in self.marks if mark.end > start and mark.start < end])

    def is_given(self, phrase: Mark) -> bool:
        """Whether the phrase's clause is taken for granted, as after "now that"."""
        opens = self.clause_start(phrase)
        return any(mark.end == opens or phrase.start <= mark.start < phrase.end for mark in self.find("given"))

    def clause(self, phrase: Mark) -> tuple[int, int]:
        return self.clause_start(phrase), self.clause_end(phrase)

    def clause_start(self, phrase: Mark) -> int:
        return self._after_last("pause turn given", phrase)

    def clause_end(self, phrase: Mark) -> int:
        return self._before_next("pause turn", phrase)

    def statement_start(self, phrase: Mark) -> int:
        return self._after_last("turn", phrase)

    def statement_end(self, phrase: Mark) -> int:
        return self._before_next("turn", phrase)

    def _after_last(self, kinds: str, phrase: Mark) -> int:
        return max((mark.end for mark in self.find(kinds, end=phrase.start)), default=self.start)

    def _before_next(self, kinds: str, phrase: Mark) -> int:
        return min((mark.start for mark in self.find(kinds, phrase.end)), default=self.end)
