"""What `run` chooses when it is not told: from the algorithm and the ranges, never from a name."""

import math
from typing import Any

import numpy as np

from semigrad.algorithms.hill_climb import hill_climb
from semigrad.experiments import recipes
from semigrad.experiments.plan import Plan
from semigrad.experiments.recipes import Recipe
from semigrad.experiments.settings import Kind
from semigrad.experiments.tasks import Task
from semigrad.protocols import Ranges

MAX_TABLE = 100_000
FIXED = {"gamma": 0.99, "lam": 0.9, "n": 4, "noise": 0.01, "beta": 0.001, "epsilon": 0.1}


def default_estimate(algorithm: Any, kind: Kind, ranges: Ranges) -> Recipe:
    """Choose an estimate."""
    if kind == "search":
        return recipes.linear(scaled=algorithm is not hill_climb)
    if all(isinstance(r, range) for r in ranges) and math.prod(map(len, ranges)) <= MAX_TABLE:
        return recipes.grid()
    return recipes.tiles(together=None if len(ranges) <= 4 else 2)


def default_setting(name: str, task: Task, plan: Plan) -> Any:
    """Choose a setting, or return None if there is no sound choice."""
    if name == "alpha":
        return 0.1 / feature_size(task, plan.q)
    return FIXED.get(name)


def feature_size(task: Task, q: Any) -> float:
    """Average x·x over some states. A step size of 1 over it removes a whole error at once."""
    w = q.start(np.random.default_rng(0)) if hasattr(q, "start") else np.zeros(q.size)
    gradients = (q.gradient(q.encode(state), 0, w) for state in task.survey[::100])
    return float(np.mean([x @ x for x in gradients])) or 1.0
