"""The estimate that `run` chooses when it is given none: from the states, never from a name."""

import math
from typing import Any

import numpy as np

from semigrad.algorithms.hill_climb import hill_climb
from semigrad.environments.tasks import Task
from semigrad.estimates import recipes
from semigrad.estimates.recipes import Recipe

FEW = 250  # distinct states in the survey
MAX_GRID = 100_000  # states
MAX_PAIRED, MAX_JOINED = 16, 6  # state variables that are tiled in pairs, and all together
TILES, ROOM = 10, 3  # tiles across a range, or across this many times what the survey saw of it
FINE = 0.75  # standard deviations, which no tile exceeds unless some tiling covers every variable


def default_estimate(task: Task) -> Recipe:
    """Choose a table where the states are few, and otherwise tiles."""
    survey, count = task.survey, len(task.stated)
    numbered = all(isinstance(r, range) for r in task.stated)
    few = survey.repeats and (len(survey.visits) <= FEW or count > MAX_PAIRED)
    if not (few or (numbered and count <= 2)):
        return default_tiles(task)
    if fits_grid(task):
        return recipes.grid()
    return recipes.table(size=min(max(128 * len(survey.visits), 2**14), 2**18))


def default_for_search(task: Task, algorithm: Any) -> Recipe:
    """Choose few weights, as a search learns them all from one number an episode."""
    return recipes.grid() if fits_grid(task) else recipes.linear(scaled=algorithm is not hill_climb)


def fits_grid(task: Task) -> bool:
    """Whether the task numbers its states truly, and they are few enough to list."""
    numbered = all(isinstance(r, range) and task.is_credible(d) for d, r in enumerate(task.stated))
    return numbered and math.prod(map(len, task.stated)) <= MAX_GRID


def default_tiles(task: Task) -> Recipe:
    """Tile each pair of state variables, to generalise, and all together, to tell states apart."""
    spans, count, whole = task.ranges(), len(task.stated), task.survey.whole
    numbered = all(isinstance(r, range) for r in task.stated) and count > 1
    joined = whole or count <= MAX_JOINED
    tiles = [
        len(span) if numbered else tiles_across(span, seen, fine=not joined)
        for span, seen in zip(spans, task.survey.states.T, strict=True)
    ]
    together = min(count, 2) if count <= MAX_PAIRED else 1
    groups = math.comb(count, together)
    tilings = 1 if numbered else max(32 // groups, 8 if groups < 30 else 4)
    plan = {together: tilings}
    if count > together and joined:
        plan[count] = groups * tilings // (1 if whole else 2)
    size = max(2**15, 400 * groups * tilings)
    across = tiles[0] if len(set(tiles)) == 1 else tiles
    if len(plan) == 1:
        return recipes.tiles(tilings, across, together=together, size=size)
    return recipes.tiles([*plan.values()], across, together=[*plan], size=size)


def tiles_across(span: Any, seen: Any, fine: bool) -> int:
    """Use more tiles where the states fill only a small part of their range."""
    widest = min(ROOM * np.ptp(seen) / TILES, FINE * np.std(seen) if fine else math.inf)
    needed = (span[-1] - span[0]) / widest if widest else TILES
    return round(min(max(needed, TILES), 1000 * TILES))
