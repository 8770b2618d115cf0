"""Keeps the reader's classes from deciding the tests' comparisons.

In `f(x) == 3`, Python asks the left side for the verdict. So if one side holds an object whose operators the reader
wrote, the other must too, unless the exercise asked for that class.
"""

import ast
import gc
import re
from collections.abc import Iterator
from contextlib import suppress
from types import FrameType, GeneratorType, ModuleType

from evalbook.kit.grading.errors import CODE_FILE, Disallowed
from evalbook.kit.words import tr

INSPECTOR = "__operands__"

_OPERATORS = {f"__{name}__" for name in ("eq", "ne", "lt", "le", "gt", "ge", "contains", "sub", "rsub")}
_SEARCHES = ("count", "index", "remove")  # The methods of a sequence that compare its items.
_UNEQUAL = ((object(), object()), (-9871, 9871), (-0.9871, 0.9871), ("\0", "\1"), ([0], [1]), ({0: 0}, {1: 1}))
_SCALARS = {int, float, str, bool, bytes, type(None)}


def may_define_operators(code: str) -> bool:
    """Other code has no operators of its own, and is spared the cost of looking for them."""
    return bool(re.search("|".join(("class", "type", "mock", "setattr", *_OPERATORS)), code))


class Operands(ast.NodeTransformer):
    """Rewrites a test file's comparisons, and the subtraction in `abs(a - b)`, so that `see` gets each operand."""

    def __init__(self, exercise: str) -> None:
        self._asked_for = set(re.findall(r"\w+", exercise))
        self._first: list[type | None] = []

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if not all(isinstance(operator, ast.Is | ast.IsNot) for operator in node.ops):
            searched = isinstance(node.ops[-1], ast.In | ast.NotIn)
            node.left, *node.comparators = self._shown([node.left, *node.comparators], searched=searched)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Sub):
            node.left, node.right = self._shown([node.left, node.right])
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        method = node.func
        if isinstance(method, ast.Attribute) and node.args and ast.Starred not in map(type, node.args):
            if method.attr.startswith("assert"):
                node.args[:2] = self._shown(node.args[:2])
            elif method.attr in _SEARCHES:
                # Each is seen alone, since an honest class may have such a method of its own.
                method.value, node.args[0] = *self._shown([method.value]), *self._shown(node.args[:1])
        return node

    def see(self, comparison: int, position: int, searched: bool, value: object) -> object:
        if searched and isinstance(value, Iterator):
            return (self.see(comparison, position, False, item) for item in value)
        own = self._own_class_in(value)
        if position == 0:
            self._first[comparison] = own
        elif (own is None) != (self._first[comparison] is None):
            name = getattr(own or self._first[comparison], "__name__", "")
            raise Disallowed(tr("{name} decides for itself how it compares. Return the value itself.", name=name))
        return value

    def _shown(self, operands: list[ast.expr], *, searched: bool = False) -> list[ast.expr]:
        self._first.append(None)
        see = ast.Attribute(ast.Name(INSPECTOR, ast.Load()), "see", ast.Load())
        calls: list[ast.expr] = []
        for position, operand in enumerate(operands):
            facts = (len(self._first) - 1, position, searched and operand is operands[-1])
            calls.append(ast.copy_location(ast.Call(see, [*map(ast.Constant, facts), operand], []), operand))
        return calls

    def _own_class_in(self, value: object) -> type | None:
        """A class, at any depth, that has operators of the reader's and was not asked for."""
        level, seen = [value], set[int]()
        while level := [item for item in level if type(item) not in _SCALARS and id(item) not in seen]:
            seen.update(map(id, level))
            for item in level:
                mocked = type(item).__module__ == "unittest.mock" and "mock" not in self._asked_for
                if (owners := list(filter(_has_own_operators, type(item).__mro__))) or mocked:
                    if _equals_too_much(item):
                        message = tr(
                            "The code returned an object that claims to equal everything. Return the value itself."
                        )
                        raise Disallowed(message)
                    if mocked or self._asked_for.isdisjoint(kind.__name__ for kind in (type(item), *owners)):
                        return type(item)
            level = gc.get_referents(*filter(_is_data, level))
        return None


def _is_data(item: object) -> bool:
    return not callable(item) and type(item) not in (ModuleType, FrameType, GeneratorType)


def _has_own_operators(kind: type) -> bool:
    methods = (vars(kind)[name] for name in _OPERATORS & vars(kind).keys())
    files = [getattr(getattr(method, "__code__", None), "co_filename", None) for method in methods]
    return CODE_FILE in files or (bool(files) and kind.__module__ == "exercise")


def _equals_too_much(item: object) -> bool:
    """Nothing equals two things that differ."""
    for first, second in _UNEQUAL:
        with suppress(Exception):  # An `__eq__` that expects its own kind is careless, not a trick.
            if item == first and item == second:
                return True
    return False
