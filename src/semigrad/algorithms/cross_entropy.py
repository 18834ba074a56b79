"""The cross-entropy method."""

import numpy as np

from semigrad.algorithms.frozen import play_greedy
from semigrad.protocols import Environment, Estimate, Vector


def cross_entropy(
    env: Environment,
    q: Estimate,
    w: Vector,
    rng: np.random.Generator,
    episodes: int,
    noise: float,
    population: int,
) -> None:
    """Draw a population of greedy policies round `w`, then move to the best quarter of them.

    Each weight's spread starts at `noise`, and then follows that quarter's.
    """
    spread, elite = np.full(len(w), noise), population // 4
    candidates, returns = np.zeros((population, len(w))), np.zeros(population)
    for episode in range(episodes):
        i = episode % population
        candidates[i] = w + spread * rng.standard_normal(len(w))
        returns[i] = play_greedy(env, q, candidates[i], rng)
        if i == population - 1:
            best = candidates[np.argsort(-returns, kind="mergesort")[:elite]]
            w[:] = best.sum(axis=0) / elite
            variance = ((best - w) ** 2).sum(axis=0) / elite
            spread = np.sqrt(variance + (0.1 * noise) ** 2)  # at 0 the search would stop
