"""Find top-level definitions, and all that they need, by reading source without importing it."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import resolve_name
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


def needed(
    roots: list[Definition],
    packages: list[str],
    view: Callable[[Definition], ast.AST] = lambda definition: definition.node,
) -> list[Definition]:
    """Return `roots` and all that they refer to, each after what it needs.

    Imports from `packages` are followed, and others are returned, one name in each.
    Only the part of a definition that `view` returns is searched for references.
    """
    seen: set[Definition] = set()
    order: list[Definition] = []

    def visit(definition: Definition) -> None:
        if definition in seen:
            return
        seen.add(definition)
        references, imports = _uses(view(definition))
        scope = statements(definition.module)
        scope = scope + [Definition(definition.module, definition.source, n) for n in imports]
        for name, attributes in references.items():
            for found in resolve(scope, name, attributes):
                visit(found)
        order.append(definition)

    def resolve(scope: list[Definition], name: str, attributes: set[str]) -> Iterator[Definition]:
        for definition in (d for d in scope if name in bound(d.node)):
            origin = _origin(definition, name)
            if not any(f"{origin}.".startswith(f"{package}.") for package in packages):
                yield _narrowed(definition, name)
            elif not locate(origin):  # a name in a module
                module, _, original = origin.rpartition(".")
                yield from resolve(statements(module), original, attributes)
            elif "" in attributes:  # a module, used whole
                yield from statements(origin)
            else:
                for attribute in sorted(attributes):
                    yield from resolve(statements(origin), attribute, {""})

    for root in roots:
        visit(root)
    return order


@lru_cache(maxsize=4096)
def _uses(tree: ast.AST) -> tuple[dict[str, set[str]], list[ast.ImportFrom]]:
    """Return the attributes read from each name ("" where it stands alone), and the imports."""
    nodes = list(ast.walk(tree))
    attribute = {n.value: n.attr for n in nodes if isinstance(n, ast.Attribute)}
    references = defaultdict(set)
    for node in nodes:
        if isinstance(node, ast.Name):
            references[node.id].add(attribute.get(node, ""))
    return references, [n for n in nodes if isinstance(n, ast.ImportFrom)]


def _origin(definition: Definition, name: str) -> str:
    """Return the dotted path from which a statement imports `name`, or "" if it is no import."""
    node = definition.node
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return ""
    alias = next(alias for alias in node.names if name == _name(alias))
    if isinstance(node, ast.Import):
        return alias.name if alias.asname else name
    package = definition.module.rpartition(".")[0]
    return f"{resolve_name('.' * node.level + (node.module or ''), package)}.{alias.name}"


def _narrowed(definition: Definition, name: str) -> Definition:
    """Return an import of `name` alone in place of one of several names."""
    if not isinstance(node := definition.node, ast.ImportFrom) or len(node.names) == 1:
        return definition
    alias = next(alias for alias in node.names if name == _name(alias))
    source = ast.unparse(ast.ImportFrom(node.module, [alias], node.level))
    return Definition(definition.module, source, ast.parse(source).body[0])


def _name(alias: ast.alias) -> str:
    return alias.asname or alias.name.split(".")[0]
