"""Find top-level definitions, and all that they need, by reading source without importing it."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from scripts.site.paths import LIBRARY, ROOT, read


@dataclass(frozen=True)
class Definition:
    """A top-level statement, with the source of its module."""

    module: str
    source: str
    node: ast.stmt


def locate(module: str) -> Path | None:
    """Return the file of a module of the library or the repository, if there is one."""
    base = LIBRARY.parent if module.split(".")[0] == "semigrad" else ROOT
    stem = base.joinpath(*module.split("."))
    return next((p for p in (stem.with_suffix(".py"), stem / "__init__.py") if p.is_file()), None)


def statements(module: str) -> list[Definition]:
    """Return a module's top-level statements."""
    path = locate(module)
    if path is None:
        raise LookupError(f"there is no module {module}")
    return _parse(module, read(path), path)


@lru_cache(maxsize=256)
def _parse(module: str, source: str, path: Path) -> list[Definition]:
    return [Definition(module, source, node) for node in ast.parse(source, path).body]


@lru_cache(maxsize=4096)
def bound(node: ast.stmt) -> set[str]:
    """Return the names that a statement defines, or may change in place."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return set(map(_name, node.names))
    names = [name for name in ast.walk(node) if isinstance(name, ast.Name)]
    stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    if isinstance(node, ast.Assign | ast.AnnAssign) and stored:
        return stored
    return {name.id for name in names}


def needed(roots: list[Definition], text: Callable[[Definition], str]) -> list[Definition]:
    """Return `roots` and all that their `text` refers to, each after what it needs.

    Names imported from the library are followed. Other imports are returned, one name in each.
    """
    seen: set[Definition] = set()
    order: list[Definition] = []
    statements_of = cache(statements)  # for this search only, as a preview's files change

    def visit(definition: Definition) -> None:
        if definition in seen:
            return
        seen.add(definition)
        for name in _names_in(text(definition)):
            for found in _resolve(definition.module, name, statements_of):
                visit(found)
        order.append(definition)

    for root in roots:
        visit(root)
    return order


@lru_cache(maxsize=1024)
def _names_in(code: str) -> list[str]:
    nodes = ast.walk(ast.parse(code))
    return [*dict.fromkeys(node.id for node in nodes if isinstance(node, ast.Name))]


def _resolve(
    module: str, name: str, statements_of: Callable[[str], list[Definition]]
) -> Iterator[Definition]:
    """Yield the statements that give a name its meaning in a module."""
    for definition in (d for d in statements_of(module) if name in bound(d.node)):
        node = definition.node
        if isinstance(node, ast.ImportFrom) and node.module and node.module.startswith("semigrad"):
            yield from _resolve(node.module, name, statements_of)
        else:
            yield _narrowed(definition, name)


def _narrowed(definition: Definition, name: str) -> Definition:
    """Return an import of `name` alone in place of one of several names."""
    if not isinstance(node := definition.node, ast.ImportFrom) or len(node.names) == 1:
        return definition
    alias = next(alias for alias in node.names if name == _name(alias))
    source = ast.unparse(ast.ImportFrom(node.module, [alias], node.level))
    return Definition(definition.module, source, ast.parse(source).body[0])


def _name(alias: ast.alias) -> str:
    return alias.asname or alias.name.split(".")[0]
