"""Numbers in prose: `{{ module.name:format }}`."""

import difflib
import math
import re

from scripts.site import results
from scripts.site.language import Language
from scripts.site.workers import fetch

PLACEHOLDER = re.compile(r"\{\{ ([a-z_]\w*)(\.[^:{}]+?)(?::(\S+))? \}\}")
MATH = re.compile(r"(\$\$.+?\$\$|\$[^$\n]+\$)", re.S)


def modules(markdown: str) -> set[str]:
    """Return the modules that a page quotes."""
    return {module for module, _, _ in PLACEHOLDER.findall(markdown)}


def fill(markdown: str, language: Language) -> str:
    """Replace each placeholder with its number."""
    numbers: dict[str, object] = {}
    for module in modules(markdown):
        numbers |= fetch(results.job(module, Language())).numbers

    def lookup(match: re.Match[str]) -> object:
        if (name := match[1] + match[2]) not in numbers:
            near = ", ".join(difflib.get_close_matches(name, numbers, cutoff=0))
            raise LookupError(f"there is no number {name} (the nearest: {near})")
        if isinstance(value := numbers[name], float) and not math.isfinite(value):
            raise ValueError(f"{name} is {value}")
        return value

    def in_prose(match: re.Match[str]) -> str:
        if isinstance(value := lookup(match), str):
            return language.translate(value)
        return language.numbers(_format(value, match[3])).replace("-", "\N{MINUS SIGN}")

    def in_math(match: re.Match[str]) -> str:
        return _format(lookup(match), match[3]).replace(",", r"\,").replace("%", r"\%")

    unbroken = markdown.replace(" ± {{", "\N{NO-BREAK SPACE}±\N{NO-BREAK SPACE}{{")
    parts = enumerate(MATH.split(unbroken))
    return "".join(PLACEHOLDER.sub(in_math if i % 2 else in_prose, part) for i, part in parts)


def _format(value: object, spec: str | None) -> str:
    return format(value, spec or {int: ",", float: ",g"}.get(type(value), ""))
