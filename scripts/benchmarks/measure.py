"""Stopwatches, and the peak memory of a process with its children."""

import contextlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import psutil


def timed(work: Callable[[], Any], repeats: int = 3) -> tuple[float, Any]:
    """Do some work once to warm up, then return its best time in seconds, and its result."""
    result, seconds = work(), []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def process(*arguments: Any, cwd: Path | None = None, **environment: str) -> dict[str, Any]:
    """Run Python, for its seconds, its output, and the peak of its family's resident megabytes."""
    command, peak = [sys.executable, *map(str, arguments)], 0
    with TemporaryFile("w+") as output:
        start = time.perf_counter()
        child = psutil.Popen(command, cwd=cwd, env=os.environ | environment, stdout=output)
        while child.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
                family = [child, *child.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
                child.wait(0.1)
        seconds = time.perf_counter() - start
        if child.returncode:
            raise subprocess.CalledProcessError(child.returncode, command)
        output.seek(0)
        return {"seconds": seconds, "megabytes": peak / 1e6, "output": output.read()}


def apart(
    case: Callable[..., dict[str, Any]], *arguments: Any, **environment: str
) -> dict[str, Any]:
    """Measure a case in a process of its own, and add that process's peak memory."""
    call = f"{case.__name__}(*{arguments!r})"
    code = f"import json; from {case.__module__} import *; print(json.dumps({call}))"
    ran = process("-c", code, cwd=None, **environment)
    return json.loads(ran["output"].splitlines()[-1]) | {"megabytes": ran["megabytes"]}
