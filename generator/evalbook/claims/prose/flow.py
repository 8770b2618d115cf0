"""Reads passages in order, each with what stands before it and with the words that lead into its list."""

from collections.abc import Iterable, Iterator

from evalbook.claims.prose.gate import MasteryClaim, find_claims
from evalbook.claims.prose.statement import IN_MIND
from evalbook.text.markdown.passages import Passage

_OPENING_WORDS = 3
_STOPS = tuple(".!?。！？")


def claims_in(passages: Iterable[Passage]) -> Iterator[tuple[Passage, MasteryClaim]]:
    """Offsets count from the start of a passage's lead. Only a title bears on the next text of a file."""
    before, credited, source = "", False, None
    for passage in passages:
        if passage.source is not source:
            last = before.rpartition("\n")[2]
            before, credited, source = "" if last.endswith(_STOPS) else last, False, passage.source
        claims = _claims(passage, before, credited)
        yield from ((passage, claim) for claim in claims)
        credited = bool(claims)
        before = f"{before}\n{passage.text}"[-IN_MIND:]


def _claims(passage: Passage, before: str, credited: bool) -> list[MasteryClaim]:
    """A claim within the lead is that paragraph's own. One that needs the lead opens the item, or begins before it."""
    shift = len(passage.lead)
    claims = find_claims(passage.text, before, credited=credited)
    if passage.lead.endswith(" to "):  # The item's first verb is the lead's: "We do not try to: Make you an expert".
        claims = [claim for claim in claims if claim.start]
    if claims or not shift:
        return [MasteryClaim(start + shift, end + shift, reason) for start, end, reason in claims]
    own = {claim.start for claim in find_claims(passage.lead, before, credited=credited)}
    joined = find_claims(passage.lead + passage.text, before, credited=credited)
    opening = shift + len(" ".join(passage.text.split(" ")[:_OPENING_WORDS]))
    return [claim for claim in joined if claim.start not in own and claim.start < opening]
