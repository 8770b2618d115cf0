"""One spelling of a text for the vocabulary to match, and the way back to the text's own offsets."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cache

_HAN = "[\u4e00-\u9fff]"
_PLAIN = dict(zip("\t\n\r\xa0\u3000’‘‑İ妳您著", "     ''-i你你着", strict=True))
_VARIANT = re.compile(f"[{''.join(_PLAIN)}]")
_MARKUP = re.compile(r"</?(?:a|b|big|del|em|font|i|ins|mark|s|small|span|strong|sub|sup|u)(?: [^<>]{0,200})?>|\*|_")
_WIDE = dict(zip(",;:!?.", "，；：！？。", strict=True))
_NARROW_IN_CHINESE = f"{_HAN}([,;:!?]|[a-z0-9 ()\ufffc-]{{0,30}}[,;:!?.](?![!-~]))|,(?= ?{_HAN})"
_BEAT = re.compile("[.、。，！—～…]")
_STACCATO = r"\. (?:[a-z']+\. ){2,}"
_WIDE_STACCATO = f"{_STACCATO}|[、。，！—～…]{{1,2}}(?:{_HAN}[、。，！—～…]{{1,2}}){{2,}}"
_INVISIBLE = "\xad\u200b-\u200d\u2060"
_FILLER = " (?<=  )"
_WIDE_FILLER = f"[ ．·・{_INVISIBLE}](?:(?<=[{_INVISIBLE}])|(?<=[ ，；：！？。] )|(?<={_HAN}.)(?={_HAN}))"
"""ASCII text needs only the narrow patterns, which are several times faster to compile and to match."""


class Spelling:
    """Lower case, Simplified characters, one 你 and one width of punctuation, without tags or spacing marks."""

    def __init__(self, original: str) -> None:
        text = _VARIANT.sub(lambda variant: _PLAIN[variant[0]], original).lower()
        text = _MARKUP.sub(lambda markup: "\u200b" * len(markup[0]), text)
        text = text if text.isascii() else re.sub(_NARROW_IN_CHINESE, _widened, text)
        text = re.sub(_STACCATO if text.isascii() else _WIDE_STACCATO, lambda it: _BEAT.sub("\u200b", it[0]), text)
        filler = re.compile(_FILLER if text.isascii() else _WIDE_FILLER)
        self._cuts = [found.start() - count for count, found in enumerate(filler.finditer(text))]
        if self._cuts:
            text = filler.sub("", text)
        self.text = _simplifier()(text) if not text.isascii() and re.search(_HAN, text) else text

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """Where the whole words of a stretch of `text` were typed: "re a pro" becomes "you're a pro"."""
        while start and re.match("[a-z']{2}", self.text[start - 1 : start + 1]):
            start -= 1
        return start + bisect_right(self._cuts, start), end + bisect_right(self._cuts, end - 1)


def _widened(clause: re.Match[str]) -> str:
    return clause[0][:-1] + _WIDE[clause[0][-1]]


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert
