"""Ways to choose an action from an estimate."""

from typing import Any

import numpy as np

from semigrad.protocols import Estimate, Vector


def epsilon_greedy(q: Estimate, s: Any, w: Vector, epsilon: float, rng: np.random.Generator) -> int:
    """With probability ε choose any action; otherwise the best, with ties broken at random."""
    if epsilon > 0 and rng.random() < epsilon:
        return int(rng.random() * q.actions)
    best, top, ties = 0, q.value(s, 0, w), 1
    for a in range(1, q.actions):
        value = q.value(s, a, w)
        if value == top:
            ties += 1
            best = a if rng.random() * ties < 1 else best
        else:
            best, top, ties = (a, value, 1) if value > top else (best, top, ties)
    return best


def softmax(scores: Vector) -> Vector:
    """Turn scores into probabilities. Subtracting the largest changes nothing but the overflow."""
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


def softmax_choice(q: Estimate, s: Any, w: Vector, rng: np.random.Generator) -> int:
    """Draw an action with the softmax of its score as its probability."""
    probabilities = softmax(np.array([q.value(s, a, w) for a in range(q.actions)]))
    a, draw = 0, rng.random() - probabilities[0]
    while draw >= 0 and a < q.actions - 1:
        a += 1
        draw -= probabilities[a]
    return a
