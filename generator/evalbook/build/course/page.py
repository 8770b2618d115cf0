"""Compile one lesson or plain page: check it and render it, in every language."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any

from evalbook.blocks.shared.base import Block
from evalbook.blocks.shared.question import Question
from evalbook.blocks.text import TextBlock
from evalbook.build.checks.structure import DUPLICATE_ID, check_length, check_unique
from evalbook.build.course.variants import check_different, in_order_of_offer, told_once, with_variants
from evalbook.build.records.published import next_edition, read_editions, with_wording
from evalbook.build.render import fill
from evalbook.build.render.blocks import file_of, render_block, searchable_html
from evalbook.cache import digest
from evalbook.claims.objectives import settle_objectives
from evalbook.claims.prose.check import check_prose
from evalbook.diagnostics import Place, Refusal
from evalbook.formats.documents import document_class
from evalbook.formats.lesson import LessonFile, PageFile, WrittenBlock
from evalbook.formats.library import Library
from evalbook.formats.loader import Loader
from evalbook.kit.record import question_of
from evalbook.kit.words import tr
from evalbook.page.asked import Asked
from evalbook.page.context import Context
from evalbook.page.recorded import Recordings
from evalbook.page.references import References
from evalbook.page.results import Compiled, Outline, Page
from evalbook.page.typesetter import Typesetter
from evalbook.page.values import Calculator
from evalbook.sandbox.data import DATA_FOLDER
from evalbook.source.fields import Text
from evalbook.source.model import texts

OBJECTIVES_SCRIPT = "web/record/objectives.js"


def compile_page(library: Library, kind: type[PageFile], source: str, path: str) -> Compiled:
    result, needed = Compiled(), set[Place]()
    loaders = [Loader(library, language, result) for language in library.languages]
    with loaders[0].guard(Place(source)):
        files = [with_variants(loader.load_path(kind, source), loader) for loader in loaders]
        keys: dict[str, dict[str, Any]] = {}
        recordings, original = Recordings(loaders[0], path, result), None
        for loader in loaders:
            with loader.speaking():
                untranslated = bool(library.load(kind, source, loader.language).missing)
                compilation = _Compilation(files, path, keys, loader, result, recordings, original)
                original = original or compilation.context
                result.pages.append(compilation.run(needed, untranslated))
    library.forget(kind, source)
    return result


class _Compilation:
    """One page in one language. `keys` is filled in by the original language, and serves the others."""

    def __init__(
        self,
        files: list[PageFile],
        path: str,
        keys: dict[str, dict[str, Any]],
        loader: Loader,
        result: Compiled,
        recordings: Recordings,
        original: Context | None,
    ) -> None:
        file = files[loader.languages.index(loader.language)]
        self.file, self.path, self.keys, self.loader, self.result = file, path, keys, loader, result
        last = {str(block.id): block for block in file.blocks}  # A repeated id is reported, and one block goes on.
        self.askings: dict[str, list[Block]] = {}
        """Each block, followed by its variants."""
        for name, block in last.items():
            if isinstance(block, Block):
                self.askings.setdefault(question_of(name), []).append(block)
        self.blocks = [first for first, *_ in self.askings.values()]
        last = {name: block for name, block in last.items() if question_of(name) == name}
        self.failed = {str(block.id) for block in file.blocks if not isinstance(block, Block)}
        names = {name.replace("-", "_"): partial(self._compute, part) for name, part in (last | file.values).items()}
        self.calculator = Calculator(names)
        self.references = References(loader, result, path, last, self.calculator)
        self.typesetter = Typesetter(self.references)
        self.recordings = recordings
        self.context = Context(files, loader, self.calculator, self.references, self.typesetter, recordings, original)
        objectives = file.objectives if isinstance(file, LessonFile) else ()
        self.reviews = {name for objective in objectives for name in objective.review}
        self.counted = self.reviews | {name for objective in objectives for name in objective.evidence}
        self.first_read = [block for block in self.blocks if block.id not in self.reviews]
        self.labels = _labels(self.blocks)
        self.asked: dict[str, Asked] = {}

    def run(self, needed: set[Place], untranslated: bool) -> Page:
        file, typesetter, references = self.file, self.typesetter, self.references
        self._check_head()
        self._typeset_questions()
        check_prose(file, self.loader, typesetter, needed)
        rendered = [self._with_variants(askings) for askings in self.askings.values()]
        outline = self._outline(file) if isinstance(file, LessonFile) else None
        scripts = [OBJECTIVES_SCRIPT] if outline and outline.goals else []
        scripts += filter(None, (file_of(block, "element.js") for block in self.blocks))
        lead = typesetter.html(file.summary)
        parts = {"outline": outline, "blocks": rendered, "progress_url": references.page_url("progress/")}
        body = fill(
            "build/render/templates/body.html", file=file, typesetter=typesetter, cited=references.cited, **parts
        )
        return Page(
            path=self.path,
            language=self.loader.language,
            title=typesetter.plain(file.title),
            heading=str(typesetter.html(file.title)),
            summary=typesetter.plain(file.summary),
            lead=str(lead),
            body=str(body),
            sections=tuple(section for block in self.blocks for section in self._sections(block)),
            anchors=frozenset(references.anchors),
            modules=tuple(dict.fromkeys(scripts)),
            searchable=f"<p>{lead}</p>" + "".join(searchable_html(block, typesetter) for block in self.first_read),
            draft=file.draft,
            converted=self.loader.converted,
            untranslated=untranslated,
            outline=outline,
        )

    def _compute(self, part: WrittenBlock | Text) -> object:
        """What an expression gets for the name of a block or a value."""
        if isinstance(part, Text):
            return self.calculator.value(part)
        if not isinstance(part, Block):
            raise Refusal  # Its errors have been reported.
        with self._within(part):
            return part.quotable(self.context)

    def _within(self, block: Block) -> AbstractContextManager[None]:
        """A question can use its own values, and in a variant the question's id names that variant."""
        if not isinstance(block, Question):
            return self.calculator.given({})
        itself = {question_of(block.id).replace("-", "_"): partial(block.quotable, self.context)}
        return self.calculator.given(block.values, **itself)

    def _typeset_questions(self) -> None:
        """Each text is typeset once, so those that quote a question's own values must be done with them at hand."""
        for askings in self.askings.values():
            for block in askings:
                if isinstance(block, Question) and (block.values or len(askings) > 1):
                    with self._within(block), self._told_once(block):
                        for _, text in texts(block):
                            self.typesetter.rendered(text)

    @contextmanager
    def _told_once(self, block: Block) -> Iterator[None]:
        found, start = self.result.diagnostics, len(self.result.diagnostics)
        yield
        found[start:] = told_once(found[start:], found[:start], block)

    def _with_variants(self, askings: list[Block]) -> str:
        html, posed = dict[str, str](), []
        for block in askings:
            with self._within(block), self._told_once(block):
                html[str(block.id)] = self._block(block)
                if len(askings) > 1 and isinstance(block, Question) and block.id not in self.failed:
                    posed.append((block, block.posed(self.context)))
        for repeat in check_different(posed):
            self.loader.report(repeat)
        if len(askings) == 1:
            return html[askings[0].id]
        drawn = [html[name] for name in in_order_of_offer(html, self.keys)]
        return fill("build/render/templates/variants.html", question=askings[0].id, drawn=drawn)

    def _check_head(self) -> None:
        file, loader = self.file, self.loader
        self.result.diagnostics += check_unique((block.id for block in file.blocks), "block id")
        for name in file.traces:
            with loader.guard(name.place):
                if not self.context.player(name):
                    loader.load(document_class("traces"), name)
        taken = {block.id.replace("-", "_"): "block" for block in file.blocks}
        for key, text in file.values.items():
            if other := taken.get(quoted := key.replace("-", "_")):
                message = f"`[={quoted}]` could mean this value, or the {other} of the same name."
                loader.report(DUPLICATE_ID.at(text.place, message, "Rename this value."))
            taken.setdefault(quoted, "value")
            with loader.guard(text.place):
                self.calculator.value(text)

    def _block(self, block: Block) -> str:
        context, name = self.context, str(block.id)
        self.failed.add(name)
        with self.loader.guard(block.at()):
            block.check(context)
            if context.is_original:
                if key := block.answer_key(context):
                    self.keys[name] = self._remembered(name, block, key)
                    self.asked[name] = block.asked(context)
                self.result.proofs += self.recordings.answered(block, block.proofs(context))
                self.result.audits += self.recordings.answered(
                    block, block.audits(context) if name in self.counted else ()
                )
            self.failed.remove(name)
            question = question_of(name)
            key, is_review, counts = self.keys.get(name), question in self.reviews, question in self.counted
            return render_block(block, key, self.labels[question], context, self.typesetter, is_review, counts)
        return ""

    def _remembered(self, name: str, block: Block, key: dict[str, Any]) -> dict[str, Any]:
        """The key, with what became of the options that readers had before. A draft has had no readers."""
        if key["type"] == "self" or not isinstance(self.file, LessonFile):
            return key
        locked = self.loader.shared(read_editions) or {}
        question = f"{self.path.split('/')[1]}/{name}"
        edition = next_edition(locked.get(question), key, block.worded_options(self.context))
        if question in locked or not self.file.draft:
            self.result.editions[question] = edition, block.at("id")
        return with_wording(key, edition)

    def _outline(self, lesson: LessonFile) -> Outline:
        self.result.diagnostics += check_unique((objective.id for objective in lesson.objectives), "objective id")
        goals = settle_objectives(lesson, self.keys, self.failed, self.context)
        if self.loader.is_original and not self.result.failed:
            self.result.diagnostics += check_length(lesson, self.first_read)
        answered = (block for block in self.blocks if block.id in self.keys)
        roles = [(goal.id, goal.evidence, goal.review) for goal in goals]
        return Outline(
            id=self.path.split("/")[1],
            minutes=lesson.minutes,
            prerequisites=tuple((str(name), name.place) for name in lesson.prerequisites),
            goals=goals,
            keys=self.keys,
            names={str(each.id): self.typesetter.plain(each.title) or self.labels[each.id] for each in answered},
            replies={
                name: self.recordings.replies(self.context.blocks[name])
                for name, key in self.keys.items()
                if "recordings" in key.get("job", ())
            },
            data={
                path: content
                for path, content in self.result.files.items()
                if path.startswith(DATA_FOLDER) and isinstance(content, bytes)
            },
            asked=self.asked,
            stamp=digest(json.dumps([roles, self.keys]))[:8] if goals else "",
        )

    def _sections(self, block: Block) -> list[tuple[str, str]]:
        if not isinstance(block, TextBlock):
            return []
        titled = [(str(block.id), self.typesetter.plain(block.title))] if block.title else []
        headings = self.typesetter.rendered(block.body).headings
        return titled + [(heading.anchor, heading.text) for heading in headings if heading.level == 2]


def _labels(blocks: list[Block]) -> dict[str, str]:
    """Each block's kind, numbered where the page has several of it, as in "Question 2"."""
    totals, seen, labels = Counter(block.label for block in blocks), Counter[str](), {}
    for block in blocks:
        seen[block.label] += 1
        labels[str(block.id)] = tr(block.label) + (f" {seen[block.label]}" if totals[block.label] > 1 else "")
    return labels
