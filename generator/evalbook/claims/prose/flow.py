"""Reads passages in order, each with what stands before it and with the words that lead into its list."""

from collections.abc import Iterable, Iterator

from evalbook.claims.prose.gate import MasteryClaim, find_claims
from evalbook.claims.prose.statement import IN_MIND
from evalbook.text.markdown.passages import Passage

_OPENING_WORDS = 3
_COLONS = ":： "
_STOPS = tuple(".!?。！？")


def claims_in(passages: Iterable[Passage]) -> Iterator[tuple[Passage, MasteryClaim]]:
    """Offsets count from the start of a passage's lead. Only a title bears on the next text of a file."""
    before, credited, source = "", False, None
    reported: dict[str, set[int]] = {}
    for passage in passages:
        if passage.source is not source:
            last = before.rpartition("\n")[2]
            before, credited, source = "" if last.endswith(_STOPS) else last, False, passage.source
        claims = _claims(passage, before, credited)
        yield from ((passage, claim) for claim in _once(claims, passage, reported))
        credited = bool(claims)
        before = f"{before}\n{passage.text}"[-IN_MIND:]


def _once(claims: list[MasteryClaim], passage: Passage, reported: dict[str, set[int]]) -> list[MasteryClaim]:
    """A claim that begins in a lead is not reported again for each item. `reported` has the starts, by the words."""
    shift, in_lead = len(passage.lead), reported.get(passage.lead.rstrip(_COLONS), set())
    new = [claim for claim in claims if claim.start not in in_lead]
    in_lead.update(claim.start for claim in new if claim.start < shift)
    reported[passage.text.rstrip(_COLONS)] = {claim.start - shift for claim in new}
    return new


def _claims(passage: Passage, before: str, credited: bool) -> list[MasteryClaim]:
    """A claim that needs the lead opens the item, or ends the lead."""
    shift = len(passage.lead)
    claims = find_claims(passage.text, before, credited=credited)
    if passage.lead.endswith(" to "):  # The item's first verb is the lead's: "We do not try to: Make you an expert".
        claims = [claim for claim in claims if claim.start]
    if claims or not shift:
        return [MasteryClaim(start + shift, end + shift, reason) for start, end, reason in claims]
    joined = find_claims(passage.lead + passage.text, before, credited=credited)
    opening = shift + len(" ".join(passage.text.split(" ")[:_OPENING_WORDS]))
    return [claim for claim in joined if claim.start < opening and claim.end >= shift - 1]
