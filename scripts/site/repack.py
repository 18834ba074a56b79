"""Repack the standard library and NumPy so that Python starts quickly in a browser.

Most of a plain start goes to compiling modules, so those that every start imports get their
bytecode. Bytecode suits one version of Python only: repack.mjs runs this file inside Pyodide.
"""

import py_compile
import re
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import cache_from_source
from itertools import filterfalse
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

AT_START = "numpy.random", "dataclasses", "json", "traceback"
UNUSED = re.compile(r"/tests/|\.(pyi|a|h)$")
TRUSTED = py_compile.PycInvalidationMode.UNCHECKED_HASH  # unpacking changes the sources' dates


def repack(source: str, target: str, home: str, bytecode_of: Callable[[str], str]) -> None:
    """Copy an archive whose modules are imported from `home`. Sources stay, for tracebacks."""
    imported = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name in filterfalse(UNUSED.search, old.namelist()):
            new.writestr(ZipInfo(name), old.read(name), ZIP_DEFLATED)  # undated, so builds agree
            path = f"{home}/{name}"
            if name.endswith(".py") and path in imported:
                file = old.extract(name, "/tmp")
                py_compile.compile(file, "/tmp/pyc", path, doraise=True, invalidation_mode=TRUSTED)
                bytecode = Path("/tmp/pyc").read_bytes()
                new.writestr(ZipInfo(bytecode_of(name)), bytecode, ZIP_DEFLATED)


if __name__ == "__main__":
    [wheel] = map(str, Path("/folder").glob("*.whl"))
    [stdlib] = (path for path in sys.path if path.endswith(".zip"))
    ZipFile(wheel).extractall("/opt")  # where the site's worker puts it
    sys.path.append("/opt")
    for module in AT_START:
        import_module(module)
    repack(stdlib, "/folder/python_stdlib.zip", stdlib, lambda name: f"{name}c")
    repack(wheel, "/folder/numpy.zip", "/opt", cache_from_source)
