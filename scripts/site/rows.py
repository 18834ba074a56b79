"""Math beside NumPy. A row is a function of docs/rows: its docstring has the name and equation."""

import ast
import textwrap
from dataclasses import dataclass

from scripts.site.definitions import statements
from scripts.site.paths import DOCS, read


@dataclass(frozen=True)
class Row:
    """An idea's name, its equation in TeX, a remark (or ""), and its code."""

    title: str
    equation: str
    remark: str
    code: str


def row(name: str) -> Row:
    """Return the row of that function. Its code is the body, less a final `return`."""
    paths = [path for path in (DOCS / "rows").glob("*.py") if f"def {name}(" in read(path)]
    if len(paths) != 1:
        raise LookupError(f"{len(paths)} files of docs/rows define {name}, and one must")
    nodes = (definition.node for definition in statements(f"docs.rows.{paths[0].stem}"))
    function = next(n for n in nodes if isinstance(n, ast.FunctionDef) and n.name == name)
    parts = (ast.get_docstring(function) or "").split("$$")
    if len(parts) != 3:
        raise ValueError(f"the docstring of {name} needs a name, then one $$ equation $$")
    title, equation, remark = (" ".join(part.split()) for part in parts)
    last = function.body[-1]
    stop = last.lineno - 1 if isinstance(last, ast.Return) else last.end_lineno
    body = read(paths[0]).splitlines()[function.body[0].end_lineno : stop]
    return Row(title.removesuffix("."), equation, remark, textwrap.dedent("\n".join(body)).strip())
