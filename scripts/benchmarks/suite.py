"""Score `sarsa_lambda` with no settings, on tasks whose best return is known.

    python -m scripts.benchmarks.suite [NAME...]

A score is the share of the way from random play, 0, to the best play, 1, on fresh episodes.
"""

import copy
import sys
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import numpy as np

import semigrad as sg
from scripts.benchmarks.held_out import HELD_OUT
from scripts.benchmarks.tuned_on import TUNED_ON

SEEDS = range(10)
JUDGED_STEPS = 50_000  # about how many are played to find a mean return
MEDIAN, SECOND_WORST = 0.9, 0.75  # the scores that pass

# Episodes, and the best mean return or, from CartPole-v1 on, Gymnasium's threshold.
GYMNASIUM = {
    "FrozenLake-v1": (5000, 0.744),
    "FrozenLake8x8-v1": (10_000, 0.913),
    "Taxi-v4": (5000, 7.93),
    "Blackjack-v1": (50_000, -0.043),
    "CartPole-v1": (500, 475.0),
    "MountainCar-v0": (1000, -110.0),
    "Acrobot-v1": (500, -100.0),
}
if find_spec("Box2D"):  # which is no dependency: pip install box2d
    GYMNASIUM["LunarLander-v3"] = (2000, 200.0)
OWN: dict[str, Any] = {task.__name__: task for task in (*TUNED_ON, *HELD_OUT)}


def mean_return(env: Any, policy: Callable[[Any], int]) -> float:
    """Play a policy without learning."""
    env, rng, returns, steps = copy.deepcopy(env), np.random.default_rng(1), [], 0
    while steps < JUDGED_STEPS:
        state, total, t, terminal = env.reset(rng), 0.0, 0, False
        while not terminal and t < env.max_steps:
            state, reward, terminal = env.step(state, policy(state), rng)
            total, t = total + reward, t + 1
        returns.append(total)
        steps += t
    return float(np.mean(returns))


def row(name: str) -> dict[str, Any]:
    """Learn one task on every seed, and score the frozen policies."""
    if name in OWN:
        env = OWN[name]()
        episodes, best = env.episodes, mean_return(env, env.expert)
    else:
        env, (episodes, best) = name, GYMNASIUM[name]
    runs = sg.run(sg.sarsa_lambda, env, seeds=SEEDS, episodes=episodes, progress=False)
    rng, actions = np.random.default_rng(2), runs.setup.env.actions
    floor = mean_return(runs.setup.env, lambda _: int(rng.random() * actions))
    fresh = int(np.clip(JUDGED_STEPS / runs.steps[:, -50:].mean(), 100, 20_000))
    scores = np.sort(runs.evaluate(fresh, progress=False).mean(axis=1) - floor) / (best - floor)
    median = float(np.median(scores))
    return {
        "held_out": OWN.get(name) in HELD_OUT,
        "episodes": episodes,
        "median": median,
        "second_worst": float(scores[1]),
        "passes": bool(median >= MEDIAN and scores[1] >= SECOND_WORST),
    }


def table() -> dict[str, dict[str, Any]]:
    """Score every task."""
    return {name: row(name) for name in (*GYMNASIUM, *OWN)}


if __name__ == "__main__":
    for name in sys.argv[1:] or (*GYMNASIUM, *OWN):
        print(name, row(name), flush=True)
