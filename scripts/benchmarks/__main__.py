"""Run the benchmarks, on an idle machine. Each section replaces its part of the record."""

import argparse
import datetime
import json
import platform
import re
from collections import defaultdict
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from scripts.benchmarks import commands, library, playground, suite
from scripts.benchmarks.measure import apart, process
from scripts.figures._timings import RECORD
from semigrad.engine.workers import cores

FILE = Path(__file__).parents[1] / "figures" / "_timings.py"
HEADING = '''"""Written by `make bench`."""

from typing import Any

RECORD: dict[str, Any] = '''
FASTEST, TURNS = ("gymnax_jit", "semigrad"), 3
OTHERS = {"long": ("gymnasium_loop", "envpool_vector", "gymnasium_vector"), "short": ()}
INTERFACES = "run", "continuing", "sweep", "evaluate"
SIZES = {
    "small": (2, 10_000),
    "base": (100, 100_000),
    "runs": (1000, 100_000),
    "steps": (100, 10**6),
}
TASKS = {"cart_pole": "CartPole-v1", "mountain_car": "MountainCar-v0", "acrobot": "Acrobot-v1"}


def machine() -> dict[str, Any]:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    packages = ("numpy", "numba", "gymnasium", "envpool", "gymnax", "jax")
    return {
        "date": datetime.date.today().isoformat(),
        "processor": model[1] if model else platform.processor(),
        "cores": cores(),
        "software": [platform.system(), f"Python {platform.python_version()}"]
        + [f"{name} {version(name)}" for name in packages],
    }


def rival(name: str, race: str) -> dict[str, Any]:
    with TemporaryDirectory() as empty:  # so that a first call includes compiling, as a peer's does
        return apart(library.rival, name, race, NUMBA_CACHE_DIR=empty)


def peers() -> dict[str, Any]:
    """The two fastest take turns, each in a new process, and each keeps its best turn."""
    turns = defaultdict(list)
    for race, others in OTHERS.items():
        for name in others + FASTEST * TURNS:
            turns[f"{name}_{race}"].append(rival(name, race))
    return {key: max(tries, key=lambda figures: figures["speed"]) for key, tries in turns.items()}


def interface(name: str) -> dict[str, Any]:
    """The sizes take turns for their times. For its memory, each has a process to itself."""
    seconds = apart(library.interface, name, SIZES, 7)
    alone = {size: apart(library.interface, name, {size: SIZES[size]}, 1) for size in SIZES}
    return {
        size: {"seconds": seconds[size], "megabytes": alone[size]["megabytes"]} for size in SIZES
    }


SECTIONS: dict[str, Callable[[], Any]] = {
    "machine": machine,
    "peers": peers,
    "costs": lambda: apart(library.costs),
    "start": commands.start_up,
    "site": commands.site,
    "defaults": lambda: {key: apart(library.defaults, name) for key, name in TASKS.items()},
    "suite": lambda: apart(suite.table),
    "features": lambda: apart(library.features),
    "interfaces": lambda: {name: interface(name) for name in INTERFACES},
    "playground": playground.measure,
    "tests": commands.tests,
}
UNRECORDED = "features", "interfaces", "playground", "tests"  # no page quotes them


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=", ".join(SECTIONS))
    chosen = parser.parse_args().sections
    if unknown := set(chosen) - set(SECTIONS):
        parser.error(f"there is no section {unknown.pop()}")
    record = {name: RECORD[name] for name in SECTIONS if name in RECORD and name not in UNRECORDED}
    for name in ["machine", *(chosen or [*SECTIONS][1:])]:
        text = json.dumps(SECTIONS[name]())
        figures = json.loads(text, parse_float=lambda x: float(f"{float(x):.4g}"))
        print(name, json.dumps(figures), flush=True)
        if name not in UNRECORDED:
            record[name] = figures
            FILE.write_text(HEADING + repr(record), "utf-8")
            process("-m", "ruff", "format", FILE)


if __name__ == "__main__":
    main()
