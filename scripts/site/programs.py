"""Complete programs: a file of docs/programs, with what it takes from the library written in."""

import ast
import sys
from collections.abc import Iterator
from functools import cache, partial
from importlib.metadata import version
from inspect import getsource
from typing import NamedTuple

from scripts.site.cache import Job, digest
from scripts.site.definitions import Definition, bound, needed, statements
from scripts.site.examples import python
from scripts.site.excerpts import first_line, plain, summary

MAX_LINES = 220


class Part(NamedTuple):
    """Some of a program. A part with a name is shown folded, under that and its summary."""

    code: str
    name: str = ""
    summary: str = ""


def assemble(name: str) -> str:
    """Return the program's text, which imports only NumPy and the standard library."""
    imports_first = sorted(parts(name), key=lambda part: part.name != "import")
    return "\n\n\n".join(part.code for part in imports_first)


def parts(name: str) -> list[Part]:
    """Return the algorithm, then the imports, the task and the helpers, then the lines that run it.

    The algorithm is the one that the program is named after, or else the first that it imports.
    """
    file = statements(f"docs.programs.{name}")
    own = [d for d in file if not _is_import(d)]
    texts = _inline(
        [d for d in own if not isinstance(getattr(d.node, "value", None), ast.Constant)]
    )
    borrowed = [d for d in texts if not _is_import(d) and d not in own]
    algorithm = _algorithm(name, file)
    library = list(_library_parts(borrowed, texts))
    result = [
        *(Part(part.code) for part in library if part.name == algorithm),
        *_import_part({texts[d] for d in texts if _is_import(d)}),
        *(part for part in library if part.name != algorithm),
        *_own_parts(file, name),
    ]
    _check("\n\n".join(part.code for part in result), borrowed)
    return result


def job(name: str) -> Job:
    """Run the assembled text, for what it prints."""
    program = assemble(name)
    key = digest(program, getsource(python), version("numpy"))
    return Job(f"programs/{name}", key, partial(python, "-I", "-c", program))


def _inline(main: list[Definition]) -> dict[Definition, str]:
    """Return the text of all that `main` needs. A class keeps the members that something reads."""
    attributes: set[str] = set()

    def is_read(member: ast.stmt) -> bool:
        names = bound(member)
        field, special = isinstance(member, ast.AnnAssign), any("__" in name for name in names)
        return field or special or bool(names & attributes)

    def text(definition: Definition) -> str:
        return (
            plain(definition) if definition in main else plain(definition, is_read, summaries=True)
        )

    while True:  # a member that is kept may read more members
        text_now = cache(text)
        texts = {definition: text_now(definition) for definition in needed(main, text_now)}
        nodes = ast.walk(ast.parse("\n".join(texts.values())))
        read = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        if read <= attributes:
            return texts
        attributes |= read


def _algorithm(name: str, file: list[Definition]) -> str:
    imports = (d.node for d in file if isinstance(d.node, ast.ImportFrom))
    names = [
        a.name for node in imports if ".algorithms." in (node.module or "") for a in node.names
    ]
    is_named = any(name in bound(d.node) for d in file if _is_import(d) or _is_callable(d))
    return name if is_named or not names else names[0]


def _import_part(imports: set[str]) -> Iterator[Part]:
    lines = sorted(imports, key=lambda line: ("numpy" in line, line[0] == "f", line))
    if lines:
        yield Part("\n".join(lines), "import", "NumPy and the standard library, and nothing else.")


def _library_parts(borrowed: list[Definition], texts: dict[Definition, str]) -> Iterator[Part]:
    """Yield each function and class, under the constants that it is the first to need."""
    constants = [d for d in borrowed if not _is_callable(d)]
    for definition in sorted(filter(_is_callable, borrowed), key=_reading_order):
        (name,) = bound(definition.node)
        used = needed([definition], lambda d: texts.get(d, ""))
        mine = [d for d in constants if d in used]
        constants = [d for d in constants if d not in mine]
        if not summary(definition.node):
            raise ValueError(f"{name} needs a docstring, whose first line describes its fold")
        code = "\n".join(texts[d] for d in mine) + "\n\n\n" + texts[definition]
        yield Part(code.lstrip(), name, summary(definition.node))
    for definition in constants:  # those that only the program's own lines use
        yield Part(texts[definition])


def _own_parts(file: list[Definition], algorithm: str) -> Iterator[Part]:
    """Yield the file from below its imports, with each documented function or class apart."""
    last = [d for d in file if _is_import(d)][-1]
    lines, start = last.source.splitlines(), last.node.end_lineno

    def between(start: int | None, stop: int | None) -> str:
        return "\n".join(lines[start:stop]).strip("\n")

    for node in (d.node for d in file if summary(d.node) and algorithm not in bound(d.node)):
        (name,) = bound(node)
        if before := between(start, first_line(node)):
            yield Part(before)
        yield Part(between(first_line(node), node.end_lineno), name, summary(node))
        start = node.end_lineno
    yield Part(between(start, None))


def _is_callable(definition: Definition) -> bool:
    return isinstance(definition.node, ast.FunctionDef | ast.ClassDef)


def _is_import(definition: Definition) -> bool:
    return isinstance(definition.node, ast.Import | ast.ImportFrom)


def _reading_order(definition: Definition) -> int:
    """The task, then the estimate, then the algorithm's helpers."""
    return ("estimates" in definition.module) + 2 * ("algorithms" in definition.module)


def _check(program: str, borrowed: list[Definition]) -> None:
    for node in ast.walk(ast.parse(program)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = (getattr(node, "module", None) or node.names[0].name).split(".")[0]
            if package not in {"numpy", *sys.stdlib_module_names}:
                raise ValueError(f"it needs {package}, and may import only NumPy")
    names = [name for definition in borrowed for name in bound(definition.node)]
    if twice := {name for name in names if names.count(name) > 1}:
        raise ValueError(f"two of its modules define {', '.join(sorted(twice))}")
    if (lines := len(program.splitlines())) > MAX_LINES:
        raise ValueError(f"it has {lines} lines, and may have {MAX_LINES}:\n{program}")
