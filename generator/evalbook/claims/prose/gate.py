"""A sentence is a claim when three things hold: something is attained, by the reader, and it is asserted."""

import re
from itertools import pairwise
from typing import NamedTuple

from evalbook.claims.prose.assertion import is_asserted
from evalbook.claims.prose.phrases import Mark, scan
from evalbook.claims.prose.sentence import Sentence, sentence_spans
from evalbook.claims.prose.spelling import Spelling
from evalbook.claims.prose.statement import IN_MIND, Before, statements
from evalbook.claims.prose.subject import is_of_others, subject_of

_MOST_IN_A_SENTENCE = 16
_REACH_OF_A_SIGN = 64
_REACH_TO_PRAISE = 40
_LONGEST_CHEER = 25
_EXCLAMATION = re.compile("[!！]")
# How a prompt gives a model its role.
_ROLE = re.compile(
    r"\W*(you are an? ([\w ,-]{1,60} (in|at|on|who|with|that|tasked)\b|([\w-]+ ){2,}(specialist|professional))"
    r"|你是一[位名个])"
)


class MasteryClaim(NamedTuple):
    """`start` and `end` are offsets into the text, and `reason` is for the author."""

    start: int
    end: int
    reason: str


def find_claims(text: str, before: str = "", *, credited: bool = False) -> list[MasteryClaim]:
    """The mastery claims in a piece of plain text, at most one for each sentence or exclamation.

    `before` holds the passages that the text follows, one a line. `credited` says that the last holds a claim.
    """
    spelling = Spelling(text)
    plain = spelling.text
    claims = []
    credited_until = IN_MIND if credited else 0
    for previous, span in pairwise([(0, 0), *sentence_spans(plain)]):
        attainments = scan("attainment", plain, *span, opaque=("ignore", "status"))
        attainments += statements(plain, *span, Before(before, span[0] < credited_until))
        if not attainments:
            continue
        sentence = Sentence(plain, *span, [*_applause(plain, *previous), *scan("context", plain, *span)])
        first: dict[int, Mark] = {}
        for attainment in attainments[:_MOST_IN_A_SENTENCE]:
            exclamation = len(_EXCLAMATION.findall(plain, sentence.start, attainment.end))
            if exclamation not in first and _credits_reader(sentence, attainment) and is_asserted(sentence, attainment):
                first[exclamation] = attainment
        for _, attainment in sorted(first.items()):
            start, end = spelling.original_span(attainment.start, attainment.end)
            claims.append(MasteryClaim(start, end, _reason(sentence, attainment)))
            credited_until = attainment.end + IN_MIND
    return claims


def _applause(text: str, start: int, end: int) -> list[Mark]:
    """A short cheer, such as "Correct.", bears on the next sentence."""
    cheers = scan("context", text, start, end) if end - start <= _LONGEST_CHEER else []
    return [Mark("applause", end, end) for mark in cheers if mark.kind == "applause"]


def _credits_reader(sentence: Sentence, attainment: Mark) -> bool:
    """The weaker the word and the vaguer the person, the more the words around it have to supply."""
    subject = subject_of(sentence, attainment)
    near = sentence.near(attainment, _REACH_TO_PRAISE if attainment.kind == "compliment" else _REACH_OF_A_SIGN)
    reading = near.has("reading")
    change = near.has("perfect", end=attainment.end) or near.has("change present") or sentence.has("applause")
    degree = near.has("degree", *sentence.clause(attainment))
    occasion = reading or sentence.has("applause")
    signs = reading + change + degree
    if subject == "nobody" and sentence.has("applause") and sentence.has("answer", *sentence.clause(attainment)):
        subject = "reader"
    match attainment.kind, subject:
        case "presupposition", _:
            return True
        case "statement", _:
            return not is_of_others(sentence, attainment)
        case _, "other":
            return False
        case _ if not (reading or change) and _ROLE.match(sentence.text, sentence.start):
            return False
        case ("verdict", _) | ("mastery" | "outcome", "reader"):
            return True
        case "mastery" | "outcome", "group" | "learners":
            return signs >= 1
        case "outcome", _ if change:
            return True
        case "mastery" | "outcome", _:
            denials = sentence.find("negation", *sentence.clause(attainment))
            return occasion and all(attainment.start <= denial.start < attainment.end for denial in denials)
        case _ if sentence.has("business", *sentence.clause(attainment)):
            return False
        case "status", _:
            return reading or (subject != "nobody" and change)
        case "ability", _:
            return occasion
        case "compliment", _:
            if subject == "nobody" or sentence.has("exposure", *sentence.clause(attainment)):
                return False
            return (change or reading) if subject == "reader" else change and (reading or subject == "learners")
        case "understanding", "reader" | "learners":
            return signs >= 1
        case "understanding", "group":
            return signs >= 2
        case _:
            return reading and signs >= 2


def _reason(sentence: Sentence, attainment: Mark) -> str:
    if attainment.kind == "status":
        return "This awards a learning status that no record of attempts supports."
    if sentence.has("reading"):
        return "This credits readers with a skill for reading, and reading is no evidence of skill."
    return "This tells readers what they have attained, which a page cannot know."
