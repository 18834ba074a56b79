"""Spread jobs over fresh processes, which import the library and the figures as they are now."""

import gc
import logging
import time
import traceback
import warnings
from collections.abc import Iterable
from concurrent.futures import as_completed
from typing import Any

from loky import ProcessPoolExecutor, cpu_count
from mkdocs.exceptions import PluginError

from scripts.site.cache import Job

log = logging.getLogger("mkdocs.semigrad")


def complete(jobs: Iterable[Job]) -> None:
    """Do the jobs that have no result yet. The first that fails stops the build."""
    cold = {job.path: job for job in jobs if not job.path.exists()}.values()
    if not cold:
        return
    warnings.filterwarnings("ignore", "A worker was restarted")  # loky frees what Numba held
    pool = ProcessPoolExecutor(
        min(len(cold), cpu_count()),
        initializer=gc.set_threshold,  # Numba makes so many objects that collecting them is slow
        initargs=(50_000,),
        env={"TQDM_DISABLE": "1"},
    )
    try:
        names = {pool.submit(_attempt, job): job.name for job in cold}
        for future in as_completed(names):
            log.info("Computed %s in %.1f s", names[future], future.result())
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise
    pool.shutdown()


def fetch(job: Job) -> Any:
    """Return a job's result, without ever doing its work in this process."""
    complete([job])
    return job.result()


def _attempt(job: Job) -> float:
    start = time.perf_counter()
    try:
        job.ensure()
    except PluginError:
        raise
    except Exception:
        raise PluginError(f"{job.name} failed:\n{traceback.format_exc()}") from None
    return time.perf_counter() - start
