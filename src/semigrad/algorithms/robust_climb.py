"""Hill climbing that doubts its own record."""

import numpy as np

from semigrad.algorithms.frozen import play_greedy
from semigrad.protocols import Environment, Estimate, Vector


def robust_climb(
    env: Environment,
    q: Estimate,
    w: Vector,
    rng: np.random.Generator,
    episodes: int,
    noise: float,
    perfect: float,
) -> float:
    """Climb with a greedy policy, whose weights keep a length of 1. Replay the best to test it.

    A replay's return replaces the record, so luck is forgotten. The best is replayed now and then,
    and for as long as it earns `perfect`, a return that needs no improving.
    Leaves the best weights in `w`; returns their latest score.
    """
    record = -np.inf
    candidate = nearby(w, noise, rng)
    replay = False  # whether the candidate is w itself, played again
    for episode in range(1, episodes + 1):
        g = play_greedy(env, q, candidate, rng)
        if replay or g >= record:  # a replay counts even if it is worse, so luck does not last
            w[:] = candidate
            record = g
        # Test w again in every tenth episode, and for as long as it earns the perfect return.
        replay = record >= perfect or episode % 10 == 0
        if replay:
            candidate = w.copy()
        elif episode == 1:
            candidate = -w  # the opposite of a bad policy is often a good one
        else:
            candidate = nearby(w, noise, rng)
    return record


def nearby(w: Vector, noise: float, rng: np.random.Generator) -> Vector:
    """Step about `noise` in a random direction, then rescale to length 1."""
    direction = rng.standard_normal(len(w)) / np.sqrt(len(w))  # its length is about 1
    moved = w + noise * direction
    length = np.sqrt(np.sum(moved**2))
    return moved / length  # only the direction matters to a greedy policy
