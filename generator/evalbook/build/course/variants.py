"""A page's questions, with each variant spread out as a block that is checked, proven and drawn like any other."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from evalbook.blocks.shared.question import Question
from evalbook.diagnostics import Diagnostic, Rule
from evalbook.formats.lesson import PageFile, WrittenBlock
from evalbook.formats.loader import Loader
from evalbook.kit.answers import Key, accepted_range
from evalbook.kit.record import VARIANT_MARK

SAME_VARIANT = Rule("same-variant", "Two variants of a question ask the same thing, so the second would not be new.")


def with_variants(file: PageFile, loader: Loader) -> PageFile:
    """The page, in which each question is followed by its variants."""
    blocks: list[WrittenBlock] = []
    for block in file.blocks:
        if isinstance(block, Question):
            blocks.append(block.as_written())
            with loader.guard(block.at()):
                blocks += block.each_variant()
        else:
            blocks.append(block)
    return file.model_copy(update={"blocks": tuple(blocks)})


def check_different(posed: Sequence[tuple[Question, object]]) -> Iterator[Diagnostic]:
    """`posed` has a question and its variants, each with what it asks. Only the first repeat is reported."""
    for index, (variant, asks) in enumerate(posed):
        if twin := next((earlier for earlier, same in posed[:index] if same == asks), None):
            other = f"the variant `{_name(twin)}`" if _name(twin) else "the question as written"
            fix = "Change what it asks. A drawn number must be quoted in the question, as in `[=n]`."
            yield SAME_VARIANT.at(variant.id.place, f"The variant `{_name(variant)}` asks the same as {other}.", fix)
            return


def in_order_of_offer(names: Iterable[str], keys: Mapping[str, Key]) -> list[str]:
    """A variant that accepts an earlier one's number goes last, as the reader may have been shown that number.

    Choices keep their places: were a repeated option put off, the reader could rule it out.
    """
    shown: list[Fraction] = []
    first, last = list[str](), list[str]()
    for name in names:
        key = keys.get(name)
        if key and key["type"] == "number":
            low, high = accepted_range(key)
            if any(low <= number <= high for number in shown):
                last.append(name)
                continue
            shown.append(Fraction(key["value"]))
        first.append(name)
    return first + last


def told_once(found: Iterable[Diagnostic], earlier: Iterable[Diagnostic], block: WrittenBlock) -> list[Diagnostic]:
    """A fault that variants share is reported for the first that has it, and says which that is."""
    if not _name(block):
        return list(found)
    told = {(each.code, each.place, each.language) for each in earlier}
    return [
        replace(each, message=f"{each.message} This is in the variant `{_name(block)}`.")
        for each in found
        if (each.code, each.place, each.language) not in told
    ]


def _name(block: WrittenBlock) -> str:
    return block.id.partition(VARIANT_MARK)[2]
