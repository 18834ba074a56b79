"""Which pages a build holds. PAGES="control/* index" builds only those, for a quick look."""

import os
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from typing import Any

from scripts.site.language import Language
from scripts.site.paths import DOCS

PATTERNS = os.environ.get("PAGES", "").split()


def is_wanted(name: str) -> bool:
    """Say whether to build a page, given its path in docs/."""
    stem = str(PurePosixPath(name).with_suffix(""))
    return not PATTERNS or any(fnmatch(stem, pattern) for pattern in PATTERNS)


def sources(code: str) -> dict[str, Path]:
    """Return the wanted Markdown that is written in a language, by its English path in docs/."""
    folder = DOCS if code == "en" else DOCS / code
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*.md"))}
    return {name: path for name, path in paths.items() if is_wanted(name) and name[:3] != "es/"}


def navigation(entries: list[Any], language: Language) -> list[Any]:
    """Return the `nav` setting with only the wanted pages, and its titles translated."""
    kept = []
    for entry in entries:
        ((title, target),) = entry.items()
        target = navigation(target, language) if isinstance(target, list) else target
        if target and (isinstance(target, list) or is_wanted(target)):
            kept.append({language.translate(title): target})
    return kept
