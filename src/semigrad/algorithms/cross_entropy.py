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
    spread = np.full(len(w), noise)  # σ, for each weight
    candidates, returns = [], []
    for _ in range(episodes):
        candidate = w + spread * rng.standard_normal(len(w))
        g = play_greedy(env, q, candidate, rng)
        candidates.append(candidate)
        returns.append(g)
        if len(candidates) == population:
            elite = best_quarter(candidates, returns)
            w[:] = mean(elite)
            variance = mean([(member - w) ** 2 for member in elite])
            spread = np.sqrt(variance + (0.1 * noise) ** 2)  # a little extra keeps it above 0
            candidates.clear()
            returns.clear()


def best_quarter(candidates: list[Vector], returns: list[float]) -> list[Vector]:
    """Return the quarter of the candidates whose returns are highest."""
    ranking = np.argsort(-np.array(returns), kind="mergesort")  # best first; ties keep their order
    return [candidates[i] for i in ranking[: len(candidates) // 4]]


def mean(vectors: list[Vector]) -> Vector:
    """Average some vectors."""
    total = np.zeros(len(vectors[0]))
    for vector in vectors:
        total += vector
    return total / len(vectors)
