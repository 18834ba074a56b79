"""Hill climbing with adaptive noise."""

import numpy as np

from semigrad.algorithms.frozen import play_softmax
from semigrad.protocols import Environment, Estimate, Vector


def hill_climb(
    env: Environment,
    h: Estimate,
    w: Vector,
    rng: np.random.Generator,
    episodes: int,
    gamma: float,
    noise: float,
) -> float:
    """Try a disturbed copy of the best weights in each episode, and keep it if it does as well.

    The policy is the softmax of h. Leaves the best weights in `w`; returns their score.
    """
    record = -np.inf
    candidate = w + 1e-4 * rng.random(len(w))  # a small random start: w itself is usually 0
    for _ in range(episodes):
        g = play_softmax(env, h, candidate, rng, gamma)  # [play]
        if g >= record:
            w[:] = candidate
            record = g
            noise = max(noise / 2, 0.001)
        else:
            noise = min(noise * 2, 2.0)
        # Each draw is from 0 to 1, so weights only grow. But what counts is one action's
        # weight minus the other's, and that can go either way.
        candidate = w + noise * rng.random(len(w))  # [disturb]
    return record
