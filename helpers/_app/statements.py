"""Which of a notebook's statements a name relies on. No code is run."""

import ast
import re
import symtable
import warnings
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

MAGIC = re.compile(r"^([ \t]*)[%!](?=[%a-zA-Z]).*", re.MULTILINE)
CHANGES = re.compile(r"^\s*(\w+)(?:\[.*\] *\S?=|\.(?:append|extend|update)\()", re.MULTILINE)


class Statement(NamedTuple):
    text: str
    binds: set[str]  # the notebook's names that it sets or changes
    reads: set[str]
    replaces: bool  # whatever its names stood for before no longer matters
    is_import: bool


def statements(cell: str) -> list[Statement]:
    """Return a code cell's statements. A broken cell has none."""
    for source in cell, MAGIC.sub(r"\1pass", cell):
        with (
            suppress(SyntaxError, ValueError, RecursionError, MemoryError),
            warnings.catch_warnings(action="ignore"),
        ):
            return [_statement(node, source.split("\n")) for node in ast.parse(source).body]
    return []


def relied_on(names: set[str], found: Sequence[Statement], known: Container[str] = ()) -> list[int]:
    """Return the places of the statements that made these names what they are, in order."""
    kept, wanted, seen = set[int](), set(names), set[str]()
    while wanted:
        seen.add(name := wanted.pop())
        for i, each in reversed(list(enumerate(found))):
            if name in each.binds and name not in known:
                kept.add(i)
                wanted |= each.reads - seen
                if each.replaces:
                    break
    return sorted(kept)


def _statement(node: ast.stmt, lines: list[str]) -> Statement:
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
    text = "\n".join(lines[first - 1 : node.end_lineno])
    top = symtable.symtable(ast.unparse(node), "<cell>", "exec")
    binds = {each.get_name() for each in top.get_symbols() if each.is_local()}
    used = {each.get_name() for each in top.get_symbols() if each.is_referenced()}
    is_plain = isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Assign)
    return Statement(
        text,
        binds | (used & set(CHANGES.findall(text))),
        set(_global_names(top)),
        is_plain and bool(binds) and not binds & used,
        isinstance(node, ast.Import | ast.ImportFrom),
    )


def _global_names(scope: symtable.SymbolTable) -> Iterator[str]:
    """Yield the notebook's names that are read in this scope, or in one inside it."""
    yield from (s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced())
    for inner in scope.get_children():
        yield from _global_names(inner)
