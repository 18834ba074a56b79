"""Results kept on disk under a digest of all that they depend on."""

import hashlib
import pickle
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from filelock import FileLock

from scripts.site.paths import FIGURES, LIBRARY, NODE_MODULES, ROOT

CACHE = ROOT / ".cache" / "site"
TOOLS = Path(__file__).parent


def digest(*parts: object) -> str:
    """Hash values by their `repr`, and paths by their content."""
    contents = [part.read_bytes() if isinstance(part, Path) else part for part in parts]
    return hashlib.sha256(repr(contents).encode()).hexdigest()[:20]


@cache
def library_digest() -> str:
    """Hash all of the library that can change a result."""
    apart = {"plotting", "cli.py", "site.py"}
    sources = [p for p in LIBRARY.rglob("*.py") if p.relative_to(LIBRARY).parts[0] not in apart]
    return digest(*sorted(sources), *map(version, ["numpy", "numba", "scipy", "gymnasium"]))


@cache
def plotting_digest() -> str:
    """Hash all that can change a drawing of the same result."""
    sources = sorted(path for path in (LIBRARY / "plotting").rglob("*.*") if path.suffix != ".pyc")
    tools = [TOOLS / name for name in ("drawing.py", "language.py", "results.py")]
    katex = NODE_MODULES / "katex" / "package.json"  # live figures carry typeset math
    tools += [TOOLS / "typeset.py", TOOLS / "katex.mjs", katex, FIGURES / "__init__.py"]
    return digest(*sources, *tools, *map(version, ["matplotlib", "av", "pillow"]))


def refresh() -> None:
    """Begin a build: look at the library anew, and drop results that are a month old."""
    library_digest.cache_clear()
    plotting_digest.cache_clear()
    for path in CACHE.rglob("*.pickle"):
        with suppress(FileNotFoundError):  # another build may be dropping it too
            if time.time() - path.stat().st_mtime > 30 * 24 * 3600:
                path.unlink()
                path.with_suffix(".lock").unlink()


@dataclass(frozen=True)
class Job:
    """Work that is done once for each key, however many processes ask for it at a time."""

    name: str
    key: str
    work: Callable[[], Any]

    @property
    def path(self) -> Path:
        """The file that holds the result."""
        return CACHE / self.name / f"{self.key}.pickle"

    def ensure(self) -> None:
        """Do the work unless its result is there."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path.with_suffix(".lock")):
            if not self.path.exists():
                unfinished = self.path.with_suffix(".part")
                unfinished.write_bytes(pickle.dumps(self.work()))
                unfinished.replace(self.path)

    def result(self) -> Any:
        """Return what the work returned."""
        if not self.path.exists():
            self.ensure()
        return pickle.loads(self.path.read_bytes())
