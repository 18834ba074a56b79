"""What a browser needs to run Python: Pyodide, NumPy and the library.

Run this module to fetch NumPy's wheel ahead of a build, which then needs no network.
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from scripts.site.cache import CACHE, digest
from scripts.site.paths import LIBRARY, NODE_MODULES, ROOT

# These must suit the version of Pyodide in package.json.
NUMPY, PYTHON, PLATFORM = "2.6.0", "3.14", "pyemscripten_2026_0_wasm32"

WHEELS = NODE_MODULES / ".wheels"  # a dependency, so it outlives the build's caches
SCRIPTS = "pyodide.mjs", "pyodide.asm.mjs"
FETCHED = "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"


def files() -> dict[str, Path]:
    """Map addresses in the site to the files that are published there."""
    pyodide, wheel = NODE_MODULES / "pyodide", numpy_wheel()
    sources = {f"semigrad/{p.relative_to(LIBRARY).as_posix()}": p for p in LIBRARY.rglob("*.py")}
    sources |= {f"browser/{p.name}": p for p in (ROOT / "scripts" / "browser").glob("*.py")}
    fetched = [*(pyodide / name for name in FETCHED), wheel]

    folder = CACHE / "python" / digest(sorted(sources), *sorted(sources.values()), wheel.name)
    library, manifest = folder / "library.zip", folder / "manifest.json"
    if not manifest.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with ZipFile(library, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for name, path in sorted(sources.items()):
                archive.write(path, name)
        size = sum(path.stat().st_size for path in [*fetched, library])  # for the progress bar
        manifest.write_text(json.dumps({"numpy": wheel.name, "bytes": size}))

    python = [*(pyodide / name for name in SCRIPTS), *fetched, library, manifest]
    return {f"assets/python/{path.name}": path for path in python}


def numpy_wheel() -> Path:
    """Return NumPy's own wheel for WebAssembly, which pip fetches the first time."""
    tag = f"cp{PYTHON.replace('.', '')}"
    wheel = WHEELS / f"numpy-{NUMPY}-{tag}-{tag}-{PLATFORM}.whl"
    if not wheel.exists():
        WHEELS.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=WHEELS) as folder:
            command = f"pip download -q --disable-pip-version-check --no-deps numpy=={NUMPY}"
            target = f"--only-binary=:all: --python-version {PYTHON} --platform {PLATFORM}"
            arguments = [*command.split(), *target.split(), "--dest", folder]
            subprocess.run([sys.executable, "-m", *arguments], check=True)
            Path(folder, wheel.name).replace(wheel)
    return wheel


if __name__ == "__main__":
    numpy_wheel()
